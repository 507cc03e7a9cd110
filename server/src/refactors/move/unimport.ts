/** The one way in which a file stops being imported. Each step reads the draft's text, so it can follow any other move. */
import { uniqueBy } from "../../base/collections";
import { basename } from "../../base/paths";
import { overlaps, touches } from "../../base/span";
import { Refused } from "../../edits/plan";
import { linkFrom } from "../../edits/rebase";
import type { Entry } from "../../loading/entry";
import { resolveImport } from "../../semantics/imports/import-graph";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import { parseDocument } from "../../syntax/document";
import { maskFor } from "../../syntax/hazards/mask";
import type { Import } from "../../syntax/imports";
import type { Target } from "../refactor";
import { keepAgentsLoaded } from "./agents-md";
import { codeSpan } from "./as-code";
import type { Draft } from "./draft";
import { withoutImports, type Replacement } from "./import-removal";
import { purposeOf, whenToRead } from "./page-destination";
import { asPointer, pointerTo } from "./pointers";
import { isForOtherTools, isOnlyRule } from "./relocate";

/** An import of a file that exists. */
export interface LiveImport {
  readonly importer: MemoryFile;
  readonly found: Import;
  /** The real path of its file. */
  readonly target: string;
}

/** The first import of each file, among all of the importer's or some of them. */
export const liveImportsOf = (
  { workspace }: Snapshot,
  importer: MemoryFile,
  imports = importer.document.imports(),
): LiveImport[] =>
  uniqueBy(
    imports.map((found) => ({ importer, found, target: resolveImport(workspace, importer.path, found) })),
    ({ target }) => target,
  ).filter(({ target }) => target !== importer.path && workspace.kindOf(target) === "file");

/** The one at the cursor, or else all on its line or in the selection. None in a file that is not ours to edit. */
export function importsAt({ path, span }: Target, snapshot: Snapshot): LiveImport[] {
  const file = snapshot.memoryFileAt(path);
  if (!file || file.scope === "auto-memory" || file.scope === "managed" || file.document.limit()) return [];
  const imports = file.document.imports();
  if (imports.length === 0) return [];
  const isCursor = span.start === span.end;
  const around = isCursor ? file.document.lines().wholeLines(span) : span;
  const touched = isCursor ? imports.filter((found) => touches(found, span.start)) : [];
  return liveImportsOf(snapshot, file, touched.length > 0 ? touched : imports.filter((one) => overlaps(one, around)));
}

/** How an importer names a file that it no longer imports. */
export type Wording = (snapshot: Snapshot, importer: string, target: string) => Replacement;

/** For a file that Claude gets unasked. Other tools know no rules, so in their file the path stays. */
export const asNothing: Wording = (snapshot, importer, target) => {
  const path = codeSpan(snapshot.label(target));
  return { path, mention: path, pointer: isForOtherTools(snapshot, importer) ? path : undefined };
};

/** For a file that Claude gets only at times, and can look up at others. */
export const asPath: Wording = (snapshot, _, target) => {
  const path = codeSpan(snapshot.label(target));
  return { path, mention: path, pointer: path };
};

/** `when` says when to read the file. */
export const asLink =
  (when = ""): Wording =>
  (snapshot, importer, target) => {
    const [name, document] = [basename(target), snapshot.memoryFileAt(target)?.document];
    const title = document ? maskFor(document).over(document.sections()[0]?.title ?? name) : name;
    const around = snapshot.memoryFileAt(importer)?.document;
    const usual = around && whenToRead(around, purposeOf(title));
    const link = `[${name}](${linkFrom(importer, target)})`;
    const remark = asPointer(when).replace(/\.$/, "");
    return {
      path: codeSpan(snapshot.label(target)),
      mention: remark ? `${link} (${remark})` : link,
      pointer: pointerTo(importer, target, title, when || (usual ?? "")),
    };
  };

/** Takes all of one file's imports of the target out, and says whether it had any. Throws `Refused`. */
export function unimport(draft: Draft, importer: MemoryFile, target: string, wording: Wording): boolean {
  const { before: snapshot } = draft;
  const document = parseDocument(draft.read(importer.path) ?? "");
  const isMeant = (found: Import) => resolveImport(snapshot.workspace, importer.path, found) === target;
  if (!document.imports().some(isMeant)) return false;
  if (document.limit()) throw new Refused(`${draft.name(importer.path)} cannot be edited: ${document.limit() ?? ""}.`);
  const text = withoutImports(document, isMeant, wording(snapshot, importer.path, target));
  draft.write(importer.path, text === "" && isOnlyRule(draft, importer) ? null : text);
  keepAgentsLoaded(draft, [], importer);
  return true;
}

/**
 * Takes out each import by which the target loads too early, and gives the files that had them. The loader records only
 * the first way to a file, so it is asked again after each. Throws `Refused`.
 */
export function unimportWherever(
  draft: Draft,
  target: string,
  isTooEarly: (entry: Entry) => boolean,
  wording: Wording,
): MemoryFile[] {
  const { before: snapshot } = draft;
  const isOurs = (path: string) => snapshot.inProject(path) !== undefined;
  const importers: MemoryFile[] = [];
  for (;;) {
    const entries = draft.after().inventory().entriesAt.get(target) ?? [];
    const path = entries.find((entry) => entry.via && isTooEarly(entry))?.via?.importer.realPath;
    if (path === undefined) return importers;
    const importer = snapshot.memoryFileAt(path);
    const isEditable = importer && importer.scope !== "managed" && (isOurs(path) || !isOurs(target));
    if (!isEditable || importers.includes(importer) || !unimport(draft, importer, target, wording)) {
      throw new Refused(
        `${draft.name(target)} would load as it does now, because ${draft.name(path)} imports it. Remove that import first.`,
      );
    }
    importers.push(importer);
  }
}

/** Gives the files that imported the target. `ifInVain` completes "…, so" where it loads without them. Throws `Refused`. */
export function unimportFromLaunch(draft: Draft, target: string, wording: Wording, ifInVain: string): MemoryFile[] {
  const isAtLaunch = ({ trigger }: Entry) => !trigger;
  const importers = unimportWherever(draft, target, isAtLaunch, wording);
  if (draft.after().inventory().entriesAt.get(target)?.some(isAtLaunch))
    throw new Refused(`${draft.name(target)} loads at launch without any import, so ${ifInVain}.`);
  if (importers.length === 0) throw new Refused(`No import loads ${draft.name(target)} at launch.`);
  return importers;
}
