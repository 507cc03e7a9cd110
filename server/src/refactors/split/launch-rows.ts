/** The rows for all that a project loads at launch: its imports, its rules without `paths`, and the sections of the rest. */
import { uniqueBy } from "../../base/collections";
import { rulePathsOf } from "../../loading/rule-paths";
import { foreignScopeOf } from "../../semantics/globs/foreign-scope";
import { projectLaunchEntries } from "../../semantics/launch-cost";
import { isForPeople } from "../../semantics/scope/for-people";
import { ownFolderOf } from "../../semantics/scope/own-folder";
import { obstacleIn } from "../../semantics/scope/reach";
import type { Snapshot } from "../../snapshot/snapshot";
import { originOf, type Origin } from "../move/origin";
import { outlineOf, type Piece } from "../move/outline";
import { importRowsOf, importTextOf, launchImportsOf } from "./import-rows";
import { scopeProposalFor } from "./proposals";
import { sizeOf, type MovableText, type Proposal, type SplitRow } from "./row";
import { figureRowsOf, piecesTakenBy, sectionRowsOf } from "./section-rows";

/** The files that text can be moved out of. */
export const launchOriginsOf = (snapshot: Snapshot): Origin[] =>
  uniqueBy(projectLaunchEntries(snapshot), ({ realPath }) => realPath).flatMap(({ realPath }) => {
    const file = snapshot.memoryFileAt(realPath);
    return file && !obstacleIn(snapshot, file) ? originOf(snapshot, file) : [];
  });

/** The moves that edit a few lines and need no guess at a scope come first, with the largest saving at the top. */
export function launchRowsOf(snapshot: Snapshot): SplitRow[] {
  const within = launchOriginsOf(snapshot).flatMap((origin) => rowsWithin(snapshot, origin));
  const shrinking = new Set(within.flatMap(({ isTicked, source }) => (isTicked ? source.file.path : [])));
  // A file that loses its figures by default would otherwise be counted twice.
  const imports = importRowsOf(snapshot).filter(
    ({ to, target = "" }) => to === "delete" || to === "nested" || !shrinking.has(target),
  );
  const rows = [...imports, ...within];
  const isCheap = (row: SplitRow) =>
    row.unit === "import"
      ? row.to === "nested" || row.to === "delete"
      : row.unit === "file" && namesItsScope(snapshot, row.source);
  return [...rows.filter(isCheap).sort((a, b) => weightOf(b) - weightOf(a)), ...rows.filter((row) => !isCheap(row))];
}

/** Imports that are dropped all save next to nothing, and so keep the order of their file. */
const weightOf = ({ to, size }: SplitRow): number => (to === "delete" ? 0 : size.tokens);

const namesItsScope = (snapshot: Snapshot, { file }: Origin): boolean =>
  !!(rulePathsOf(file.document) ?? foreignScopeOf(file.document)?.globs[0] ?? ownFolderOf(snapshot, file));

/** Every import and rule that a plan can name, whether or not a move is proposed for it. */
export const wholeFilesOf = (snapshot: Snapshot): MovableText[] => [
  ...launchImportsOf(snapshot).map((live) => importTextOf(snapshot, live)),
  ...launchOriginsOf(snapshot).flatMap((origin) => (origin.file.kind === "rule" ? wholeRuleOf(snapshot, origin) : [])),
];

function rowsWithin(snapshot: Snapshot, origin: Origin): SplitRow[] {
  if (isForPeople(snapshot, origin.file)) return [];
  const scope = origin.file.kind === "rule" ? scopeOfRule(snapshot, origin) : undefined;
  if (!scope) return sectionRowsOf(snapshot, origin);
  // The first line is the id of the whole rule.
  const figures = figureRowsOf(snapshot, origin).filter(({ line }) => line > 1);
  const evidence = origin.file.entries[0]?.via ? `${scope.evidence}; its import is removed too` : scope.evidence;
  return [{ ...wholeRuleOf(snapshot, origin, piecesTakenBy(figures)), ...scope, evidence }, ...figures];
}

function scopeOfRule(snapshot: Snapshot, origin: Origin): Proposal | undefined {
  const { document } = origin.file;
  if (document.imports().length > 0) return undefined;
  const own = rulePathsOf(document)?.globs.map(({ text }) => text);
  if (own) return { to: "rule", globs: own, evidence: "it has these `paths`, which do nothing while it is imported" };
  const globs = foreignScopeOf(document)?.globs ?? [];
  return globs.length > 0
    ? { to: "rule", globs, evidence: "its frontmatter has these globs, under a key that Claude Code ignores" }
    : scopeProposalFor(snapshot, origin, { start: document.bodyStart, end: document.text.length });
}

function wholeRuleOf(snapshot: Snapshot, origin: Origin, without: ReadonlySet<Piece> = new Set()): MovableText {
  const { document, path } = origin.file;
  const pieces = outlineOf(document).filter((piece) => !without.has(piece));
  const source = { ...origin, pieces };
  return { unit: "file", line: 1, title: snapshot.label(path), source, size: sizeOf(pieces, document) };
}
