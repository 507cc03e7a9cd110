/** The file that holds a folder's instructions. */
import { isInside, join } from "../../base/paths";
import type { Destination } from "../../edits/relocation/relocate";
import { AGENTS_FILES, CLAUDE_FILES, LOCAL_FILE } from "../../loading/locations";
import type { Snapshot } from "../../snapshot";
import { isTaken } from "../../workspace/workspace";

export const personalFileIn = (folder: string): Destination => ({ path: join(folder, LOCAL_FILE), isPersonal: true });

/**
 * Its CLAUDE.md. A new one can import the AGENTS.md beside it, but at launch it switches off those of the folders
 * below as well. Where there are such, the folder's AGENTS.md is the file.
 */
export function sharedFileIn(snapshot: Snapshot, folder: string): Destination {
  const existing = (names: readonly string[]) =>
    names.map((name) => join(folder, name)).find((path) => isTaken(snapshot.workspace, path));
  const guardsOthers = () =>
    isInside(folder, snapshot.loader.site.launchDir) &&
    snapshot.inventory().slots.some((slot) => slot.kind === "agents" && slot.folder !== folder);
  const path = existing(CLAUDE_FILES) ?? (guardsOthers() ? existing(AGENTS_FILES) : undefined);
  return { path: path ?? join(folder, CLAUDE_FILES[0]), isPersonal: false };
}
