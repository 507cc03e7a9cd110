/**
 * The moves that change when a whole file loads, and leave its text where it is. They edit the files that import it, so
 * they come after all moves of text. Among themselves they can come in any order.
 */
import { Refused } from "../../edits/plan";
import { dropNeedlessImport } from "../drop-import";
import { folderForImport, importFromFolder } from "../move-import-to-folder";
import type { Draft } from "../move/draft";
import { tryLoading } from "../move/trial";
import { asLink, unimportFromLaunch } from "../move/unimport";
import { givePaths } from "../scope-rule";
import type { Choice } from "./row";

export function scopeInPlace(draft: Draft, { row: { source }, globs }: Choice): void {
  const file = draft.before.memoryFileAt(source.file.path) ?? source.file;
  givePaths(draft, { ...source, file }, { paths: globs });
}

export function moveImport(draft: Draft, { row, to, dir, description, pointer = description }: Choice): void {
  const { source, target = "" } = row;
  const importer = draft.before.memoryFileAt(source.file.path) ?? source.file;
  if (to === "delete") return dropNeedlessImport(draft, importer, target);
  if (to === "doc") return linkImport(draft, target, pointer);
  if (to !== "nested") throw new Refused("An import can only move to a folder, become a link, or be removed.");
  const folder = dir ?? row.dir ?? folderForImport(draft.before, { importer, target })?.folder;
  importFromFolder(draft, importer, target, folder ?? "");
}

/** Within a sentence the import becomes a link, and on a line of its own a pointer. */
function linkImport(draft: Draft, target: string, when?: string): void {
  unimportFromLaunch(draft, target, asLink(when), "a link would save nothing");
  tryLoading(draft.before, draft.after(), { destinations: [], released: [target] });
  draft.note(`${draft.name(target)} is no longer imported at launch. Claude reads it if it follows the link.`);
}
