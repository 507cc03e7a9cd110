/** What became of each stretch of a file's old text. */
import type { Span } from "../../base/span";
import { DEMANDS, NEGATIONS } from "../../prose/polarity";
import { says } from "../../prose/sentence";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Document } from "../../syntax/document";
import { loadsOf, type Loads } from "./loads";
import type { Piece } from "./pieces";
import type { Source } from "./sources";
import { saysNothing, type Landing, type Spot, type Trace } from "./trace";

export type Fate =
  | { readonly kind: "kept" }
  | { readonly kind: "removed" }
  | { readonly kind: "reworded"; readonly twin: Spot; readonly now: Loads }
  | { readonly kind: "moved"; readonly landing: Landing; readonly now: Loads };

/** Pieces that follow one another and fared alike. The fate is that of the first. */
export interface Stretch extends Span {
  readonly source: Source;
  readonly pieces: readonly Piece[];
  readonly fate: Fate;
}

/** Lines count from 1. */
export interface Place {
  readonly path: string;
  readonly line: number;
}

const MAX_TITLE_WORDS = 6;

export const lineOf = (document: Document, offset: number): number => document.lines().lineAt(offset) + 1;

export const placeOf = ({ path, document }: Pick<Spot, "path" | "document">, { start }: Span): Place => ({
  path,
  line: lineOf(document, start),
});

export function stretchesOf(
  after: Snapshot,
  { source, pieces, landings }: Trace,
  resemblanceOf: (piece: Piece) => Spot | undefined,
): Stretch[] {
  const fateOf = (piece: Piece): Fate => {
    const landing = landings.get(piece);
    if (!landing) {
      const twin = resemblanceOf(piece);
      return twin ? { kind: "reworded", twin, now: loadsOf(after, twin.path, source.isShared) } : { kind: "removed" };
    }
    if (landing.path === source.successor?.path && source.successor.loadsAlike) return { kind: "kept" };
    return { kind: "moved", landing, now: loadsOf(after, landing.path, source.isShared) };
  };
  const runs: { fate: Fate; pieces: Piece[] }[] = [];
  for (const piece of pieces) {
    const last = runs.at(-1);
    const fate = last && saysNothing(piece) && !landings.has(piece) ? last.fate : fateOf(piece);
    if (last && areAlike(last.fate, fate)) last.pieces.push(piece);
    else runs.push({ fate, pieces: [piece] });
  }
  return runs.flatMap((run, at) => {
    const [first, last] = [run.pieces[0], run.pieces.at(-1)];
    if (!first || !last || run.pieces.every(saysNothing)) return [];
    // A move or a merge of sections gives them other titles, and no instruction is lost by that.
    if (run.fate.kind !== "moved" && run.pieces.every(isTitle)) return [];
    // The fences of a block of code go with it when all its lines do.
    const cut = [runs[at - 1]?.pieces.at(-1)?.block, runs[at + 1]?.pieces[0]?.block];
    const widened = (piece: Piece): Span =>
      piece.kind === "code" && piece.block && !cut.includes(piece.block) ? piece.block : piece;
    return { ...run, source, start: widened(first).start, end: widened(last).end };
  });
}

/** A heading that is longer, or has a word such as "never", may be a rule by itself. */
const isTitle = ({ block, words, key }: Piece): boolean =>
  block?.kind === "heading" && words.length <= MAX_TITLE_WORDS && !says(key, ...NEGATIONS, ...DEMANDS);

/** The file that has the text now, in the same words or in others, unless it has stayed or is gone. */
export function destinationOf(fate: Fate): (Loads & { readonly path: string }) | undefined {
  if (fate.kind === "moved") return { path: fate.landing.path, ...fate.now };
  return fate.kind === "reworded" ? { path: fate.twin.path, ...fate.now } : undefined;
}

function areAlike(a: Fate, b: Fate): boolean {
  if (a.kind === "reworded" && b.kind === "reworded") return a.twin.piece === b.twin.piece;
  if (a.kind === "moved" && b.kind === "moved")
    return a.landing.path === b.landing.path && a.landing.wasThere === b.landing.wasThere;
  return a.kind === b.kind;
}
