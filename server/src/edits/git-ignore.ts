import { dirname, foldersBetween, join, relative } from "../base/paths";
import type { Snapshot } from "../snapshot/snapshot";
import { GitIgnore } from "../workspace/git-ignore";
import { OverlayWorkspace } from "../workspace/overlay-workspace";
import { textOf } from "../workspace/workspace";
import type { PlanBuilder } from "./plan-builder";

/** Has git ignore a path of the project, and says whether that took a line. Without a repository it takes none. */
export function makeIgnored(
  plan: PlanBuilder,
  snapshot: Snapshot,
  path: string,
  kind: "file" | "folder" = "file",
): boolean {
  const { root, workspace, loader, project } = snapshot;
  if (!loader.folders.repository || snapshot.inProject(path) === undefined || project.gitIgnore.ignores(path, kind))
    return false;
  const lineIn = (folder: string) => `${escapeForGitIgnore(relative(folder, path))}${kind === "folder" ? "/" : ""}\n`;
  const worksIn = (folder: string) => {
    const file = join(folder, ".gitignore");
    const overlay = new OverlayWorkspace(
      workspace,
      new Map([[file, `${textOf(workspace, file) ?? ""}\n${lineIn(folder)}`]]),
    );
    return new GitIgnore(overlay, root).ignores(path, kind);
  };
  // A deeper .gitignore may take the path back, which no line at the root can overrule.
  const folder = foldersBetween(root, dirname(path)).find(worksIn) ?? root;
  plan.append(join(folder, ".gitignore"), lineIn(folder));
  return true;
}

/** Makes a pattern that takes each character of a path literally. */
export const escapeForGitIgnore = (path: string): string => path.replace(/[\\*?[\]]|^[#!]| $/g, "\\$&");
