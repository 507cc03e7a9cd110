/** A worktree inside its main checkout has its own copy of the shared files, and Claude Code takes only one of the two. */
import { isInside, join, relative } from "../base/paths";
import type { LaunchFolders } from "./launch";

const WORKTREES_FOLDER = ".claude/worktrees";

/** Started in the worktree, it skips the folders of the main checkout. */
export function isSkippedMainCheckout({ repository }: LaunchFolders, folder: string): boolean {
  if (!repository) return false;
  const { root, mainRoot } = repository;
  return isInside(mainRoot, root) && isInside(mainRoot, folder) && !isInside(root, folder);
}

/** Started in the main checkout, it knows a worktree by its place alone. This is the top of the one that holds a folder. */
export function worktreeAround({ launchDir }: LaunchFolders, folder: string): string | undefined {
  const worktrees = join(launchDir, WORKTREES_FOLDER);
  if (folder === worktrees || !isInside(worktrees, folder)) return undefined;
  return join(worktrees, relative(worktrees, folder).replace(/\/.*/s, ""));
}
