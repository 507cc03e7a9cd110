/** The file that holds a folder's instructions. */
import { isInside, join } from "../../base/paths";
import { foldersUpFrom, parentOf } from "../../base/project-paths";
import { literalNamesOf, unescapeGlob, WILDCARD } from "../../loading/glob-parts";
import { AGENTS_FILES, CLAUDE_FILES, LOCAL_FILE } from "../../loading/locations";
import type { Snapshot } from "../../snapshot/snapshot";
import { isTaken } from "../../workspace/workspace";
import { isWithheld, type Destination } from "./destination";
import type { Origin } from "./origin";

export const personalFileIn = (folder: string): Destination => ({
  path: join(folder, LOCAL_FILE),
  audience: "personal",
});

/**
 * Its CLAUDE.md. A new one can import the AGENTS.md beside it, but at launch it switches off those of the folders
 * below as well. Where there are such, the folder's AGENTS.md is the file. A file that git ignores gives way to any
 * other that loads for the folder.
 */
export function sharedFileIn(snapshot: Snapshot, folder: string): Destination {
  const audience = snapshot.inProject(folder) === undefined ? "user" : "team";
  const existing = (names: readonly string[]) =>
    names.map((name) => join(folder, name)).filter((path) => isTaken(snapshot.workspace, path));
  const guardsOthers = () =>
    isInside(folder, snapshot.loader.folders.launchDir) &&
    snapshot.inventory().slots.some((slot) => slot.kind === "agents" && slot.folder !== folder);
  const [claudeFiles, agentsFiles] = [existing(CLAUDE_FILES), existing(AGENTS_FILES)];
  const usual = claudeFiles[0] ?? (guardsOthers() ? agentsFiles[0] : undefined) ?? join(folder, CLAUDE_FILES[0]);
  const others = [...claudeFiles, ...agentsFiles].filter((path) => snapshot.memoryFileAt(path)?.entries.length);
  return { path: [usual, ...others].find((path) => !isWithheld(snapshot, path, audience)) ?? usual, audience };
}

/** For text that is about the folder's files alone. */
export function fileForFolder(snapshot: Snapshot, folder: string, audience: "team" | "personal"): Destination {
  const file = audience === "personal" ? personalFileIn(folder) : sharedFileIn(snapshot, folder);
  const isNested = !isInside(folder, snapshot.loader.folders.launchDir);
  return { ...file, onDemand: isNested ? { folder, isScoped: false } : undefined };
}

/** For a scope within one folder: the tracked file that loads wherever a rule would. */
export function folderFileFor(snapshot: Snapshot, origin: Origin, globs: readonly string[]): Destination | undefined {
  const [first = "", ...others] = globs.map((glob) =>
    WILDCARD.test(glob) ? literalNamesOf(glob).join("/") : parentOf(glob),
  );
  const shared = foldersUpFrom(first).find((folder) => others.every((other) => `${other}/`.startsWith(`${folder}/`)));
  const isAnchored = globs.every((glob) => !glob.startsWith("**/"));
  const folder = shared && isAnchored && !origin.paths && join(origin.folder, unescapeGlob(shared));
  const to =
    folder && snapshot.workspace.kindOf(folder) === "folder" ? fileForFolder(snapshot, folder, "team") : undefined;
  return to && !isWithheld(snapshot, to.path, "team") ? to : undefined;
}
