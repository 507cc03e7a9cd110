import { only, unique } from "../base/collections";
import { lineBreakOf } from "../base/line-index";
import { isInside } from "../base/paths";
import { listed } from "../base/wording";
import { Refused } from "../edits/plan";
import { importFrom } from "../edits/rebase";
import { operationRulesIn } from "../prose/operations";
import type { Answers } from "../protocol";
import { ownFolderOf, type OwnFolder } from "../semantics/scope/own-folder";
import type { MemoryFile } from "../snapshot/memory-files";
import type { Snapshot } from "../snapshot/snapshot";
import { choiceOfFolder, chosenFolder } from "./move-to-folder";
import { Draft, placeInWords } from "./move/draft";
import { fileForFolder } from "./move/folder-destination";
import { originOf } from "./move/origin";
import { deliver, settle } from "./move/relocate";
import { reportOn } from "./move/report";
import { asPath, importsAt, unimportFromLaunch, type LiveImport } from "./move/unimport";
import { textAnswer, type Refactor, type Target } from "./refactor";

export const moveImportToFolder: Refactor = {
  id: "move-import-to-folder",
  title: "Import it from its own folder instead",
  kind: "move",

  availability: (target, snapshot) =>
    importsAt(target, snapshot).some((live) => folderForImport(snapshot, live)) ? "available" : "hidden",

  questions(target, snapshot, answers) {
    const live = only(importsMeant(target, snapshot, answers));
    if (!live) return [];
    if (answers.dir !== undefined) requireFolder(snapshot, live.importer, textAnswer(answers, "dir"));
    const own = folderForImport(snapshot, live);
    const offered = own ? [{ folder: own.folder, detail: `Evidence: ${own.evidence}.` }] : [];
    return [choiceOfFolder(snapshot, "For which folder should the file load?", offered)];
  },

  plan(target, snapshot, answers) {
    const draft = new Draft(snapshot);
    for (const live of importsMeant(target, snapshot, answers)) {
      const dir = textAnswer(answers, "dir") || (folderForImport(snapshot, live)?.folder ?? "");
      draft.andThen((next) => importFromFolder(next, live.importer, live.target, dir));
    }
    reportOn(draft);
    return draft.plan(this.title);
  },
};

/** The folder to propose, for a document that an import brings at launch. */
export function folderForImport(
  snapshot: Snapshot,
  { importer, target }: Omit<LiveImport, "found">,
): OwnFolder | undefined {
  const [file, [entry]] = [snapshot.memoryFileAt(target), importer.entries];
  if (!file || file.kind === "rule" || !entry || entry.trigger || snapshot.inProject(importer.path) === undefined)
    return undefined;
  return ownFolderOf(snapshot, file);
}

/** Of several imports, those that have a folder of their own, or the given one. Throws `Refused`. */
function importsMeant(target: Target, snapshot: Snapshot, answers: Answers): LiveImport[] {
  const imports = importsAt(target, snapshot);
  if (imports.length === 0) throw new Refused("There is no import here.");
  const placed = imports.filter((live) => folderForImport(snapshot, live));
  const named = placed.filter((live) => folderForImport(snapshot, live)?.folder === textAnswer(answers, "dir"));
  return [named, placed].find(({ length }) => length > 0) ?? imports;
}

/** `dir` starts from the root. The old import becomes a path. Throws `Refused`. */
export function importFromFolder(draft: Draft, importer: MemoryFile, target: string, dir: string): void {
  const { before: snapshot } = draft;
  const folder = requireFolder(snapshot, importer, dir);
  const importers = unimportFromLaunch(draft, target, asPath, "importing it from a folder would save nothing");
  const entries = draft.after().inventory().entriesAt.get(target) ?? [];
  const audience = importers.some((file) => originOf(snapshot, file).audience === "team") ? "team" : "personal";
  const to = fileForFolder(snapshot, folder, audience);
  const loadsThere = entries.some(({ trigger, via }) => {
    const isSameFile = !via || via.importer.realPath === draft.real(to.path);
    return isSameFile && trigger?.folder === folder && !trigger.paths;
  });
  if (!loadsThere) {
    const line = importFrom(importer.path, target) + lineBreakOf(importer.document.text);
    deliver(draft, importer.path, line, to);
  }
  settle(draft, importer, [...(loadsThere ? [] : [to]), { path: target, audience }], { carried: [target] });
  draft.note(`${draft.name(target)} now loads when Claude opens a file in ${draft.name(folder)}.`);
  warnOfWhatLeaves(draft, target);
}

/** The edit shows one import, and not what stands behind it. */
function warnOfWhatLeaves(draft: Draft, target: string): void {
  const atLaunch = (snapshot: Snapshot) => unique(snapshot.loader.atLaunch().entries.map(({ realPath }) => realPath));
  const after = draft.after();
  const staying = new Set(atLaunch(after));
  const leaving = atLaunch(draft.before).filter((path) => !staying.has(path));
  const others = leaving.filter((path) => path !== target && after.inventory().entriesAt.has(path));
  if (others.length > 0)
    draft.warn(
      `What ${draft.name(target)} imports no longer loads at launch either: ${listed(others.map((path) => draft.name(path)))}.`,
    );
  for (const path of leaving) {
    const document = draft.before.memoryFileAt(path)?.document;
    if (document && operationRulesIn(document).length > 0)
      draft.warn(
        `${draft.name(path)} has rules on commits, pushes or deploys, which may be needed before any file is open.`,
      );
  }
}

/** Throws `Refused`. */
function requireFolder(snapshot: Snapshot, importer: MemoryFile, dir: string): string {
  const folder = chosenFolder(snapshot, originOf(snapshot, importer), dir);
  if (!isInside(folder, snapshot.loader.folders.launchDir)) return folder;
  throw new Refused(
    `The CLAUDE.md in ${placeInWords(snapshot, folder)} loads at launch too. Choose a folder below it.`,
  );
}
