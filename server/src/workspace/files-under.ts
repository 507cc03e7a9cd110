import { join } from "../base/paths";
import type { Workspace } from "./workspace";

/** All below a folder that is no folder itself, ignored or not. Symlinks are followed, each folder once. */
export function filesUnder(workspace: Workspace, folder: string, visited = new Set<string>()): string[] {
  const real = workspace.realPath(folder);
  if (real === undefined || visited.has(real)) return [];
  visited.add(real);
  return workspace.list(folder).flatMap((name) => {
    const path = join(folder, name);
    return workspace.kindOf(path) === "folder" ? filesUnder(workspace, path, visited) : [path];
  });
}
