import { join, relative } from "../base/paths";
import { GitIgnore } from "./git-ignore";
import { ALWAYS_LISTED, MAX_PROJECT_FILES, type ProjectListing, type Workspace } from "./workspace";

/** A symlink to a folder is not a folder here: like git, a walk does not follow it. */
type ListEntries = (folder: string) => readonly { name: string; isFolder: boolean }[];

/** Lists a project as git would, for when git cannot or must not run. */
export function listByWalking(workspace: Workspace, root: string, entriesOf: ListEntries): ProjectListing {
  const gitIgnore = new GitIgnore(workspace, root);
  const files: string[] = [];
  const opaqueFolders: string[] = [];
  const ignored: string[] = [];
  const pending = [root];
  for (let folder; (folder = pending.pop()) !== undefined && files.length <= MAX_PROJECT_FILES;) {
    const entries = entriesOf(folder);
    if (folder !== root && entries.some(({ name }) => name === ".git")) {
      opaqueFolders.push(relative(root, folder));
      continue;
    }
    for (const { name, isFolder } of entries) {
      const path = join(folder, name);
      // A folder outside any repository has nobody to tell us that its dependencies are not its own.
      if (name === ".git" || name === "node_modules") continue;
      if (gitIgnore.ignores(path, isFolder ? "folder" : "file")) {
        if (isFolder || !ALWAYS_LISTED.includes(name)) continue;
        ignored.push(relative(root, path));
      }
      if (isFolder) pending.push(path);
      else files.push(relative(root, path));
    }
  }
  return {
    files: files.slice(0, MAX_PROJECT_FILES).sort(),
    opaqueFolders,
    ignored,
    truncated: files.length > MAX_PROJECT_FILES,
  };
}
