/** Whether a rule can be given a scope without ceasing to reach Claude. */
import { isInside, join, relative } from "../../base/paths";
import { namedPathOf } from "../../loading/glob-parts";
import { alone, type Glob, type RulePaths } from "../../loading/rule-paths";
import { firstMatch } from "../../project/glob-search";
import type { Project } from "../../project/project";
import { findMisreadGlobs } from "./misread-globs";

/**
 * `folders` are those from which the globs start. A glob may wait for a kind of file, but none may name a place that is
 * gone: its files may lie elsewhere now, and would lose the rule.
 */
export function isLiveScope(project: Project, folders: readonly string[], paths: RulePaths): boolean {
  const { root, index, workspace } = project;
  const isLiveIn = (folder: string) => {
    const matches = (some: RulePaths) => firstMatch(index, relative(root, folder), some) !== undefined;
    const hasPlace = (glob: Glob) =>
      glob.text.startsWith("!") ||
      matches(alone(glob)) ||
      workspace.kindOf(join(folder, namedPathOf(glob.text))) === "folder";
    return matches(paths) && paths.globs.every(hasPlace) && findMisreadGlobs(project, folder, paths.globs).length === 0;
  };
  return folders.length > 0 && folders.every((folder) => isInside(root, folder) && isLiveIn(folder));
}
