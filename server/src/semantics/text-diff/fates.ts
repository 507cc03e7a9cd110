/** What became of each stretch of a file's old text. */
import type { Span } from "../../base/span";
import type { Document } from "../../syntax/document";
import { loadsOf, type Loads } from "./loads";
import type { Fragment } from "./fragments";
import type { ChangedFile, SnapshotPair } from "./changed-files";
import { wordRowOf } from "./alignment";
import { isAltered } from "./alterations";
import { isTitle } from "./orders";
import { displacementOf, type Displacement } from "./surroundings";
import { saysNothing, type Match, type FragmentInFile, type Trace } from "./trace";

export type Fate =
  | { readonly kind: "kept" }
  | { readonly kind: "removed"; readonly displaced?: Displacement & { readonly match: Match } }
  | { readonly kind: "reworded"; readonly twin: FragmentInFile; readonly now: Loads }
  | { readonly kind: "moved"; readonly match: Match; readonly now: Loads };

/** Fragments that follow one another and fared alike. The fate is that of the first. */
export interface Stretch extends Span {
  readonly source: ChangedFile;
  readonly fragments: readonly Fragment[];
  readonly fate: Fate;
}

/** Lines count from 1. */
export interface FileLine {
  readonly path: string;
  readonly line: number;
}

export const lineOf = (document: Document, offset: number): number => document.lines().lineAt(offset) + 1;

export const placeOf = ({ path, document }: Pick<FragmentInFile, "path" | "document">, { start }: Span): FileLine => ({
  path,
  line: lineOf(document, start),
});

/** The new fragments that old ones may have been reworded into. */
export interface Twins {
  readonly inPlace: ReadonlyMap<Fragment, FragmentInFile>;
  readonly anywhere: (fragment: Fragment) => FragmentInFile | undefined;
}

export function stretchesOf(sides: SnapshotPair, trace: Trace, twins: Twins): Stretch[] {
  const { source, fragments, matches } = trace;
  const loadsAt = ({ path }: FragmentInFile) => loadsOf(sides.after, path, source.isShared);
  const rewordedAs = (twin: FragmentInFile | undefined): Fate =>
    twin ? { kind: "reworded", twin, now: loadsAt(twin) } : { kind: "removed" };
  const fateOf = (fragment: Fragment): Fate => {
    const twin = twins.inPlace.get(fragment);
    // A line that is still among its neighbours, corrected or not, is not accounted for by an old copy elsewhere.
    const match = twin ? asMatch(fragment, twin) : matches.get(fragment);
    if (!match) return rewordedAs(twin ?? twins.anywhere(fragment));
    if (isAltered(sides, source, fragment, match) && !isTitle(fragment))
      return rewordedAs(match.wasThere || !match.mayBeQuoted ? twins.anywhere(fragment) : match);
    const displacement = match.mayBeQuoted && displacementOf(trace, fragment, match);
    if (displacement) return { kind: "removed", displaced: { ...displacement, match } };
    if (match.path === source.successor?.path && source.successor.loadsAlike) return { kind: "kept" };
    return { kind: "moved", match, now: loadsAt(match) };
  };
  const runs: { fate: Fate; fragments: Fragment[] }[] = [];
  for (const fragment of fragments) {
    const last = runs.at(-1);
    const fate = last && saysNothing(fragment) && !matches.has(fragment) ? last.fate : fateOf(fragment);
    if (last && areAlike(last.fate, fate)) last.fragments.push(fragment);
    else runs.push({ fate, fragments: [fragment] });
  }
  return runs.flatMap((run, at) => {
    const [first, last] = [run.fragments[0], run.fragments.at(-1)];
    if (!first || !last || run.fragments.every(saysNothing)) return [];
    // A move or a merge of sections gives them other titles, and no instruction is lost by that.
    if (run.fate.kind !== "moved" && run.fragments.every(isTitle)) return [];
    // The fences of a block of code go with it when all its lines do.
    const cut = [runs[at - 1]?.fragments.at(-1)?.block, runs[at + 1]?.fragments[0]?.block];
    const widened = (fragment: Fragment): Span =>
      fragment.kind === "code" && fragment.block && !cut.includes(fragment.block) ? fragment.block : fragment;
    return { ...run, source, start: widened(first).start, end: widened(last).end };
  });
}

/** Undefined unless the twin has the very words of the old fragment. */
function asMatch(old: Fragment, twin: FragmentInFile): Match | undefined {
  const position = wordRowOf(twin.document).startOf.get(twin.fragment);
  if (twin.fragment.key !== old.key || position === undefined) return undefined;
  return { ...twin, position, wasThere: false, mayBeQuoted: true, hasNewWords: () => false };
}

/** The file that has the text now, in the same words or in others, unless it has stayed or is gone. */
export function destinationOf(fate: Fate): (Loads & { readonly path: string }) | undefined {
  if (fate.kind === "moved") return { path: fate.match.path, ...fate.now };
  return fate.kind === "reworded" ? { path: fate.twin.path, ...fate.now } : undefined;
}

function areAlike(a: Fate, b: Fate): boolean {
  if (a.kind === "reworded" && b.kind === "reworded") return a.twin.fragment === b.twin.fragment;
  if (a.kind === "moved" && b.kind === "moved")
    return a.match.path === b.match.path && a.match.wasThere === b.match.wasThere;
  if (a.kind === "removed" && b.kind === "removed")
    return a.displaced?.was === b.displaced?.was && a.displaced?.now === b.displaced?.now;
  return a.kind === b.kind;
}
