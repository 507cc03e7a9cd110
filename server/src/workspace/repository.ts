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

/** Where git keeps a checkout's index. For a linked worktree or a submodule, `.git` only points there. */
export function gitFolderOf(workspace: Workspace, root: string): string {
  const pointer = /^gitdir:(.+)/.exec(textOf(workspace, join(root, ".git")) ?? "")?.[1];
  return pointer === undefined ? join(root, ".git") : pathFrom(workspace, root, pointer);
}

/** Where git keeps what all of a repository's worktrees share. */
export function commonGitFolderOf(workspace: Workspace, root: string): string {
  const gitFolder = gitFolderOf(workspace, root);
  // A submodule has a pointer too, but no commondir.
  const common = gitFolder === join(root, ".git") ? undefined : textOf(workspace, join(gitFolder, "commondir"));
  return common === undefined ? gitFolder : pathFrom(workspace, gitFolder, common);
}

/** The folders that a repository's `.gitmodules` declares, from its root. */
export function submodulesOf(workspace: Workspace, root: string): string[] {
  const declared = (textOf(workspace, join(root, ".gitmodules")) ?? "").matchAll(/^[ \t]*path[ \t]*=(.+)/gm);
  return [...declared].map(([, path = ""]) => path.trim().replace(/^"|\/?"?$/g, ""));
}

/** Git keeps the patterns when a sparse checkout is switched off, so only "no" is certain. */
export const mayBeSparse = (workspace: Workspace, root: string): boolean =>
  workspace.kindOf(join(gitFolderOf(workspace, root), "info/sparse-checkout")) !== undefined;

/** Undefined unless the folder is the root of a linked worktree. */
function mainCheckoutOf(workspace: Workspace, folder: string): string | undefined {
  const shared = commonGitFolderOf(workspace, folder);
  if (shared === gitFolderOf(workspace, folder)) return undefined;
  return workspace.realPath(basename(shared) === ".git" ? dirname(shared) : shared);
}

const pathFrom = ({ platform }: Workspace, base: string, written: string): string =>
  resolve(base, fromNative(platform.os, written.trim()));
