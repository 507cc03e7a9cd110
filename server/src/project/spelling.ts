import { groupBy, only } from "../base/collections";
import { derived } from "../base/memo";
import { isInside, join, relative, rootOf } from "../base/paths";
import { foldName } from "./file-index";
import type { Project } from "./project";

const byFoldedName = derived((names: readonly string[]) => groupBy(names, foldName));

/**
 * The path with the letter case and the Unicode form that its folders list, or undefined if nothing has such a name.
 * It compares names itself, so the answer is the same on a disk that ignores case and on one that does not.
 */
export function spellingOnDisk({ workspace, root, index }: Project, path: string): string | undefined {
  const top = isInside(root, path) ? root : rootOf(path);
  const below = relative(top, path);
  if (top === root && index.has(below) && workspace.kindOf(path)) return path;
  let folder = top;
  for (const written of below.split("/").filter(Boolean)) {
    const names = byFoldedName(workspace.list(folder)).get(foldName(written)) ?? [];
    const name = names.includes(written) ? written : only(names);
    if (name === undefined) return workspace.kindOf(path) && path;
    folder = join(folder, name);
  }
  return workspace.kindOf(folder) && folder;
}
