/** A glob that matches nothing in the file index may still match files that the index does not have. */
import { derived } from "../base/memo";
import { extname, foldersBetween, isInside, join, relative } from "../base/paths";
import { namedPathOf, sampleOf, WILDCARD } from "../loading/glob-parts";
import { PatternList } from "../loading/pattern-list";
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
  if (!WILDCARD.test(pattern)) return false;
  if (unlistedFolders(project).some((folder) => isInside(named, join(root, folder)))) return true;
  const patterns = new PatternList([pattern]);
  return pathsThroughLinksOf(project).some(
    (path) => isInside(named, path) && patterns.indexFor(relative(base, path)) >= 0,
  );
}

/**
 * The other paths that the project's files have through links to its folders. The index has such a link as a file, and
 * only names without an extension are tried, since trying every file would be slow.
 */
const pathsThroughLinksOf = derived(({ workspace, root, index }: Project): string[] =>
  index
    .filesWithName((name) => extname(name) === "")
    .map((file) => join(root, file))
    .flatMap((link) => {
      const target = workspace.readLink(link) && workspace.realPath(link);
      if (!target || !isInside(root, target)) return [];
      return index.filesUnder(relative(root, target)).map((file) => join(link, relative(target, join(root, file))));
    }),
);
