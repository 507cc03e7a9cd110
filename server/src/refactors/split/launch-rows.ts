/** The rows for all that a project loads at launch: its rules without `paths`, its imports, and the sections of the rest. */
import { uniqueBy } from "../../base/collections";
import { basename } from "../../base/paths";
import type { Entry } from "../../loading/entry";
import { roleOf } from "../../loading/locations";
import { foreignScopeOf } from "../../semantics/globs/foreign-scope";
import { projectLaunchEntries, sizeOfEntries } from "../../semantics/launch-cost";
import { obstacleIn } from "../../semantics/scope/reach";
import { Snapshot } from "../../snapshot/snapshot";
import { isFirm, natureOf } from "../move/nature";
import { originOf, type Origin } from "../move/origin";
import { outlineOf } from "../move/outline";
import { RANK, type Advice, type Row } from "./row";
import { scopeAdvice, sectionRowsOf } from "./section-rows";

/** Written for people first, so their sections are not ours to move. */
const FOR_PEOPLE = /^(?:README|CONTRIBUTING|CHANGELOG|SECURITY)\b/i;
/** Of a file's pieces. A manual says "must" now and then. */
const MAX_FIRM_SHARE = 0.05;

export function launchRowsOf(snapshot: Snapshot): Row[] {
  const entries = projectLaunchEntries(snapshot);
  return uniqueBy(entries, ({ realPath }) => realPath).flatMap((entry) => {
    const file = snapshot.memoryFileAt(entry.realPath);
    const importRow = importRowOf(snapshot, entry, entries);
    if (importRow && (importRow.to || !file || FOR_PEOPLE.test(basename(file.path)))) return importRow;
    if (!file || obstacleIn(snapshot, file)) return [];
    const origin = originOf(snapshot, file);
    return (
      (file.kind === "rule" && !entry.via && ruleRowOf(snapshot, origin, entry)) || sectionRowsOf(snapshot, origin)
    );
  });
}

function ruleRowOf(snapshot: Snapshot, origin: Origin, entry: Entry): Row | undefined {
  const { document, path } = origin.file;
  const globs = foreignScopeOf(document)?.globs ?? [];
  const advice: Advice | undefined =
    globs.length > 0
      ? { to: "rule", globs, rank: RANK.always, evidence: "its author gave these globs to another tool" }
      : scopeAdvice(snapshot, origin, { start: document.bodyStart, end: document.text.length });
  if (!advice || document.imports().length > 0) return undefined;
  const source = { ...origin, pieces: outlineOf(document) };
  return {
    ...advice,
    unit: "file",
    line: 1,
    title: snapshot.label(path),
    source,
    size: sizeOfEntries(snapshot, [entry]),
  };
}

/** An import becomes a link, and its file stays as it is. */
function importRowOf(snapshot: Snapshot, entry: Entry, entries: readonly Entry[]): Row | undefined {
  const importer = entry.via && snapshot.memoryFileAt(entry.via.importer.realPath);
  if (!entry.via || !importer || obstacleIn(snapshot, importer) || roleOf(entry.realPath)) return undefined;
  // It would take other files along, which have rows of their own.
  if (entries.some(({ via }) => via?.importer === entry)) return undefined;
  const document = snapshot.memoryFileAt(entry.realPath)?.document;
  const natures = document ? outlineOf(document).map((piece) => natureOf(document, piece)) : [];
  const isManual = FOR_PEOPLE.test(basename(entry.realPath)) || !natures.includes("ban");
  const holdsRules =
    !isManual ||
    natures.filter((nature) => isFirm(nature) || nature === "advice").length > natures.length * MAX_FIRM_SHARE;
  return {
    ...(holdsRules
      ? { rank: RANK.never, evidence: "it holds standing rules" }
      : { to: "doc", rank: RANK.plain, purpose: "reference", evidence: "reference, which a link will do for" }),
    unit: "import",
    line: importer.document.lines().lineAt(snapshot.spanOf(entry.via).start) + 1,
    title: `@${snapshot.label(entry.realPath)}`,
    target: entry.realPath,
    source: { ...originOf(snapshot, importer), pieces: [] },
    size: sizeOfEntries(snapshot, [entry]),
  };
}
