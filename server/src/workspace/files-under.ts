import { join } from "../base/paths";
import type { Layout } from "./workspace";

/** All below a folder that is no folder itself, ignored or not. Symlinks are followed, each folder once. */
export function filesUnder(layout: Layout, folder: string, visited = new Set<string>()): string[] {
  const real = layout.realPath(folder);
  if (real === undefined || visited.has(real)) return [];
  visited.add(real);
  return layout.list(folder).flatMap((name) => {
    const path = join(folder, name);
    return layout.kindOf(path) === "folder" ? filesUnder(layout, path, visited) : [path];
  });
}

/** What a move of a path takes along: files and symlinks, ignored or not. A folder that `isLeaf` stands for all in it. */
export function leavesAt(layout: Layout, path: string, isLeaf?: (folder: string) => boolean): string[] {
  if (!isRealFolder(layout, path) || isLeaf?.(path)) return [path];
  return layout.list(path).flatMap((name) => leavesAt(layout, join(path, name), isLeaf));
}

/** To git, and to a move, a symlink to a folder is a file. */
export const isRealFolder = (layout: Layout, path: string): boolean =>
  layout.kindOf(path) === "folder" && layout.readLink(path) === undefined;
