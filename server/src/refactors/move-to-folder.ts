import { isInside, relative, resolve } from "../base/paths";
import { code, counted } from "../base/wording";
import { Refused } from "../edits/plan";
import { RulePaths } from "../loading/rule-paths";
import type { Question } from "../protocol";
import { escapeGlob } from "../semantics/globs/literal-glob";
import { proposeScopeWithinOwnFolder } from "../semantics/scope/own-folder";
import type { Snapshot } from "../snapshot/snapshot";
import { fromNative } from "../workspace/platform";
import { requireUsable, type Destination } from "./move/destination";
import { Draft, placeInWords } from "./move/draft";
import { fileForFolder } from "./move/folder-destination";
import { strayFile } from "./move/globs";
import type { Origin } from "./move/origin";
import { relocate } from "./move/relocate";
import { spanOfPieces } from "./move/selection";
import { availabilityAt, sourceAt, type Source } from "./move/source";
import { textAnswer, type Refactor } from "./refactor";

export const moveToFolder: Refactor = {
  id: "move-to-folder",
  title: "Move to a folder's CLAUDE.md",
  kind: "move",

  availability: (target, snapshot) =>
    availabilityAt(target, snapshot, ({ audience }) => (audience === "user" ? "hidden" : "available")),

  questions(target, snapshot, answers) {
    const source = sourceAt(target, snapshot);
    if (answers.dir !== undefined) destinationIn(snapshot, source, textAnswer(answers, "dir"));
    return [folderQuestion(snapshot, source)];
  },

  plan(target, snapshot, answers) {
    const source = sourceAt(target, snapshot);
    const draft = new Draft(snapshot);
    const to = destinationIn(snapshot, source, textAnswer(answers, "dir"));
    relocate(draft, source, [{ pieces: source.pieces, to }]);
    return draft.plan(this.title);
  },
};

export function folderQuestion(snapshot: Snapshot, source: Source): Question {
  const { folders } = proposeScopeWithinOwnFolder(snapshot, source.file, spanOfPieces(source.pieces));
  const offered = folders.map((folder) => ({ folder }));
  return choiceOfFolder(snapshot, "Which folder is the text about?", offered);
}

/** The user may also type a folder, and has to if none is offered. */
export function choiceOfFolder(
  { index }: Snapshot,
  prompt: string,
  offered: readonly { folder: string; detail?: string }[],
): Question {
  const options = offered.map(({ folder, ...rest }) => ({
    value: folder,
    label: `${folder}/`,
    description: counted(index.filesUnder(folder).length, "file"),
    ...rest,
  }));
  if (options.length === 0) return { key: "dir", kind: "text", prompt, initial: "" };
  return { key: "dir", kind: "one", prompt, options, allowsOther: true };
}

/** Throws `Refused`. */
export function destinationIn(snapshot: Snapshot, source: Source, typed: string): Destination {
  const folder = chosenFolder(snapshot, source, typed);
  const to = fileForFolder(snapshot, folder, source.audience === "team" ? "team" : "personal");
  requireUsable(snapshot, source.file.path, to);
  return to;
}

/** The real path of a folder that is typed from the root. Throws `Refused`. */
export function chosenFolder(snapshot: Snapshot, source: Origin, typed: string): string {
  const { workspace, root } = snapshot;
  if (source.audience === "user") {
    throw new Refused("This text loads in other projects too, and in a folder it would load in this one alone.");
  }
  if (typed.trim() === "")
    throw new Refused("No folder was given, and the text names none. Say which one it is about.");
  const folder = workspace.realPath(resolve(root, fromNative(workspace.platform.os, typed)));
  if (folder === undefined || workspace.kindOf(folder) !== "folder")
    throw new Refused(`${code(typed)} is not a folder.`);
  if (!isInside(root, folder)) throw new Refused(`${code(typed)} is outside the project.`);
  if (/(?:^|\/)\.(?:git|claude)(?:\/|$)/.test(relative(root, folder))) {
    throw new Refused(`${code(typed)} belongs to git or Claude Code. Choose a folder of the project's own files.`);
  }
  const below = relative(source.folder, folder);
  const everything = RulePaths.of([below === "" ? "*" : `/${escapeGlob(below)}/**`]);
  if (
    !isInside(source.folder, folder) ||
    (source.paths && strayFile(snapshot, source.folder, everything, source.paths))
  ) {
    throw new Refused(
      `In ${placeInWords(snapshot, folder)} the text would load for files that it does not load for now. If you want that, move it to the root CLAUDE.md.`,
    );
  }
  return folder;
}
