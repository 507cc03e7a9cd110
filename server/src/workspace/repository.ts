import { basename, dirname, foldersDownTo, join, resolve } from "../base/paths";
import { fromNative } from "./platform";
import { textOf, type Workspace } from "./workspace";

export interface Repository {
  /** The folder that holds `.git`. */
  readonly root: string;
  /** For a linked worktree, the main checkout. Otherwise the root. */
  readonly mainRoot: string;
}

/** The git repository around a folder, found without running git. */
export function repositoryOf(workspace: Workspace, folder: string): Repository | undefined {
  const root = foldersDownTo(folder).findLast((candidate) => workspace.kindOf(join(candidate, ".git")));
  return root === undefined ? undefined : { root, mainRoot: mainCheckoutOf(workspace, root) ?? root };
}

/** Undefined unless the folder is the root of a linked worktree. */
export function mainCheckoutOf(workspace: Workspace, folder: string): string | undefined {
  const pathIn = (base: string, text: string) => resolve(base, fromNative(workspace.platform.os, text.trim()));
  const pointer = /^gitdir:(.+)/.exec(textOf(workspace, join(folder, ".git")) ?? "")?.[1];
  if (pointer === undefined) return undefined;
  const gitFolder = pathIn(folder, pointer);
  // A submodule has a pointer too, but no commondir.
  const common = textOf(workspace, join(gitFolder, "commondir"));
  if (common === undefined) return undefined;
  const shared = pathIn(gitFolder, common);
  return workspace.realPath(basename(shared) === ".git" ? dirname(shared) : shared);
}
