import { uniqueBy } from "../../base/collections";
import { derived } from "../../base/memo";
import { join, relative } from "../../base/paths";
import { LOCAL_SETTINGS, PROJECT_SETTINGS } from "../../loading/locations";
import { readSettingsFile, type SettingsFile, type SettingsScope } from "../../loading/settings";
import type { FileIndex } from "../../project/file-index";
import { ownerOf } from "../../project/ownership";
import { memoryFoldersOf } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";

/** The settings of this launch, and those that apply to whoever starts Claude Code in another folder of the project. */
export function allSettingsFiles(snapshot: Snapshot): SettingsFile[] {
  const { workspace, root, index, loader } = snapshot;
  const read = (scope: SettingsScope, path: string) => {
    // A link is checked where its target is.
    return (
      (index.has(relative(root, path)) &&
        workspace.realPath(path) === path &&
        readSettingsFile(workspace, scope, path)) ||
      []
    );
  };
  const others = settingsFoldersOf(index)
    .map((folder) => join(root, folder))
    .filter((folder) => ownerOf(`${relative(snapshot.root, folder)}/`) === "project")
    .flatMap((folder) =>
      [read("project", join(folder, PROJECT_SETTINGS)), read("local", join(folder, LOCAL_SETTINGS))].flat(),
    );
  return uniqueBy([...loader.settings.files, ...others], ({ path }) => path);
}

const settingsFoldersOf = derived((index: FileIndex) =>
  memoryFoldersOf(index).filter((folder) => index.hasFolder(folder === "" ? ".claude" : `${folder}/.claude`)),
);
