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
