import { dirname, foldersBetween, join, relative } from "../base/paths";
import type { Snapshot } from "../snapshot";
import { textOf } from "../workspace/workspace";
import type { PlanBuilder } from "./plan-builder";

/** Has git ignore a file of the project, and says whether that took a line. Without a repository it takes none. */
export function makeIgnored(plan: PlanBuilder, snapshot: Snapshot, path: string): boolean {
  const { root, gitIgnore, loader } = snapshot;
  if (!loader.site.repository || snapshot.inProject(path) === undefined || gitIgnore.ignores(path)) return false;
  // A deeper .gitignore may take the file back, and only a later line in the deepest one overrules that.
  const folders = [root, ...foldersBetween(root, dirname(path)).slice(1).reverse()];
  const folder = folders.find((candidate) => wouldIgnore(snapshot, candidate, path)) ?? root;
  plan.append(join(folder, ".gitignore"), lineFor(folder, path));
  return true;
}

function wouldIgnore(snapshot: Snapshot, folder: string, path: string): boolean {
  const file = join(folder, ".gitignore");
  const text = `${textOf(snapshot.workspace, file) ?? ""}\n${lineFor(folder, path)}`;
  return snapshot.with(new Map([[file, text]])).gitIgnore.ignores(path);
}

function lineFor(folder: string, path: string): string {
  return `${escapeForGitIgnore(relative(folder, path))}\n`;
}

/** Makes a pattern that takes each character of a path literally. */
export const escapeForGitIgnore = (path: string): string => path.replace(/[\\*?[\]]|^[#!]| $/g, "\\$&");
