/** The rows for all that a project loads at launch: its rules without `paths`, its imports, and the sections of the rest. */
import { uniqueBy } from "../../base/collections";
import { basename } from "../../base/paths";
import type { Entry } from "../../loading/entry";
import { roleOf } from "../../loading/locations";
import { foreignScopeOf } from "../../semantics/globs/foreign-scope";
import { projectLaunchEntries, sizeOfEntries } from "../../semantics/launch-cost";
import { obstacleIn } from "../../semantics/scope/reach";
import type { Snapshot } from "../../snapshot/snapshot";
import { originOf, type Origin } from "../move/origin";
import { outlineOf, type Piece } from "../move/outline";
import { givesOrder } from "./orders";
import { scopeProposalFor } from "./proposals";
import { sizeOf, type MovableText, type Proposal, type SplitRow } from "./row";
import { figureRowsOf, piecesTakenBy, sectionRowsOf } from "./section-rows";

/** Written for people first, so their sections are not ours to move. */
const FOR_PEOPLE = /^(?:README|CONTRIBUTING|CHANGELOG|SECURITY)\b/i;

/** One entry for each file. */
export const launchEntriesOf = (snapshot: Snapshot): Entry[] =>
  uniqueBy(projectLaunchEntries(snapshot), ({ realPath }) => realPath);

export function launchRowsOf(snapshot: Snapshot): SplitRow[] {
  return launchEntriesOf(snapshot).flatMap((entry) => {
    const rows = rowsWithin(snapshot, entry);
    const link = importOf(snapshot, entry);
    if (!link) return rows;
    const hasOrders = snapshot
      .documentOf(entry)
      .statements()
      .some(({ text }) => givesOrder(text));
    if (rows.some(({ isTicked }) => isTicked || hasOrders)) return rows;
    const evidence = hasOrders ? "it is imported, and may have rules in it" : "no rule was found in it";
    return { ...link, to: "doc", evidence };
  });
}

function rowsWithin(snapshot: Snapshot, entry: Entry): SplitRow[] {
  const origin = originAt(snapshot, entry);
  if (!origin || (entry.via && FOR_PEOPLE.test(basename(entry.realPath)))) return [];
  const scope = isOwnRule(origin, entry) ? scopeOfRule(snapshot, origin) : undefined;
  if (!scope) return sectionRowsOf(snapshot, origin);
  // The first line is the id of the whole rule.
  const figures = figureRowsOf(snapshot, origin).filter(({ line }) => line > 1);
  return [{ ...wholeRuleOf(snapshot, origin, piecesTakenBy(figures)), ...scope }, ...figures];
}

/** Undefined if no text can be moved out of the file. */
export function originAt(snapshot: Snapshot, { realPath }: Entry): Origin | undefined {
  const file = snapshot.memoryFileAt(realPath);
  return file && !obstacleIn(snapshot, file) ? originOf(snapshot, file) : undefined;
}

export const isOwnRule = ({ file }: Origin, { via }: Entry): boolean => file.kind === "rule" && !via;

function scopeOfRule(snapshot: Snapshot, origin: Origin): Proposal | undefined {
  const { document } = origin.file;
  if (document.imports().length > 0) return undefined;
  const globs = foreignScopeOf(document)?.globs ?? [];
  return globs.length > 0
    ? { to: "rule", globs, evidence: "its author gave these globs to another tool" }
    : scopeProposalFor(snapshot, origin, { start: document.bodyStart, end: document.text.length });
}

export function wholeRuleOf(snapshot: Snapshot, origin: Origin, without: ReadonlySet<Piece> = new Set()): MovableText {
  const { document, path } = origin.file;
  const pieces = outlineOf(document).filter((piece) => !without.has(piece));
  const source = { ...origin, pieces };
  return { unit: "file", line: 1, title: snapshot.label(path), source, size: sizeOf(pieces, document) };
}

/** An import that could become a link, while its file stays as it is. */
export function importOf(snapshot: Snapshot, entry: Entry): MovableText | undefined {
  const importer = entry.via && originAt(snapshot, entry.via.importer);
  if (!entry.via || !importer || roleOf(entry.realPath)) return undefined;
  // It would take other files along, which have rows of their own.
  if (snapshot.loader.atLaunch().entries.some(({ via }) => via?.importer === entry)) return undefined;
  return {
    unit: "import",
    line: importer.file.document.lines().lineAt(snapshot.spanOf(entry.via).start) + 1,
    title: `@${snapshot.label(entry.realPath)}`,
    target: entry.realPath,
    source: { ...importer, pieces: [] },
    size: sizeOfEntries(snapshot, [entry]),
  };
}
