import { basename, dirname, join } from "../base/paths";
import type { Layout } from "./workspace";

/** The real path of a file, or the one that it would have if it were created. */
export function realPathToBe(workspace: Layout, path: string): string {
  const parent = dirname(path);
  return workspace.realPath(path) ?? (parent === path ? path : join(realPathToBe(workspace, parent), basename(path)));
}
