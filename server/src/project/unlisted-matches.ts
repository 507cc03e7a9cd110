/** A glob that matches nothing in the file index may still match files that the index does not have. */
import { foldersBetween, isInside, join } from "../base/paths";
import { namedPathOf, sampleOf, WILDCARD } from "../loading/glob-parts";
import { isUnlisted, unlistedFolders, type Project } from "./project";

/** Whether the pattern reaches into what git ignores, a submodule, or a linked folder. */
export function mayMatchUnlisted(project: Project, base: string, pattern: string): boolean {
  const { root, gitIgnore, workspace } = project;
  const named = join(base, namedPathOf(pattern));
  const samples = ["x", ""].map((filler) => join(base, sampleOf(pattern, filler)));
  if (samples.some((path) => gitIgnore.ignores(path) || gitIgnore.ignores(join(path, "x")))) return true;
  const isLink = (folder: string) => workspace.readLink(folder) !== undefined;
  if (foldersBetween(base, named).some((folder) => isUnlisted(project, folder) || isLink(folder))) return true;
  if (/(?:^|\/)(?:node_modules|\.git)(?:\/|$)/.test(pattern)) return true;
  return WILDCARD.test(pattern) && unlistedFolders(project).some((folder) => isInside(named, join(root, folder)));
}
