/** The states of a project that git stores, whole or in part, and what each of them takes from the disk. */
import { memoize } from "../base/memo";
import { dirname, join, relative } from "../base/paths";
import { foldersUpFrom } from "../base/project-paths";
import { GitIgnore } from "./git-ignore";
import type { GitIndex, StoredTree } from "./stored-tree";
import type { StoredState } from "./stored-workspace";
import { isTaken, type ProjectListing, type Workspace } from "./workspace";

const checkedOutOf = (tree: StoredTree, index: GitIndex) => (file: string) =>
  !index.skipped.has(file) && index.files.get(file)?.id === tree.get(file)?.id;

/** The tree and nothing else, as a fresh clone would have it. */
export function cloneOf(tree: StoredTree, index: GitIndex): StoredState {
  const isTracked = (file: string) => tree.has(file);
  const listing = { files: [...tree.keys()], opaqueFolders: [], ignored: [], isTracked, truncated: false };
  return { tree, listing, showsThrough: () => false, isCheckedOut: checkedOutOf(tree, index) };
}

/** The tree among today's ignored files, so that these make no difference between it and the work tree. */
export function pastOf(
  tree: StoredTree,
  index: GitIndex,
  disk: Workspace,
  root: string,
  today: ProjectListing,
): StoredState {
  const listed = new Set(today.files);
  for (const file of today.ignored) listed.delete(file);
  const holdsListed = new Set([...listed].filter((file) => !tree.has(file)).flatMap((file) => foldersUpFrom(file)));
  const gitIgnore = new GitIgnore(disk, root);
  const showsThrough = memoize((path: string): boolean => {
    const name = relative(root, path);
    // A folder may have become a link since, and what that leads to was not here.
    if (listed.has(name) || disk.realPath(dirname(path)) !== dirname(path)) return false;
    if (holdsListed.has(name)) return disk.list(path).some((child) => showsThrough(join(path, child)));
    const isInSubmodule = foldersUpFrom(name).some((folder) => listed.has(folder));
    return !isInSubmodule || gitIgnore.ignores(path, disk.kindOf(path) === "folder" ? "folder" : "file");
  });
  const ignored = today.ignored.filter((file) => !tree.has(file));
  const clone = cloneOf(tree, index);
  const files = [...clone.listing.files, ...ignored];
  return { ...clone, showsThrough, listing: { ...clone.listing, files, ignored, opaqueFolders: today.opaqueFolders } };
}

/** The work tree with what is not checked out: the rest of a sparse checkout, and submodules. Undefined if all is. */
export function completionOf(
  index: GitIndex,
  disk: Workspace,
  root: string,
  listing: ProjectListing,
): StoredState | undefined {
  const leftOut = [...index.files].filter(([file, { kind }]) =>
    index.skipped.has(file) && !isTaken(disk, join(root, file))
      ? true
      : kind === "submodule" && disk.kindOf(join(root, file)) === "folder" && !disk.kindOf(join(root, `${file}/.git`)),
  );
  if (leftOut.length === 0) return undefined;
  return { tree: new Map(leftOut), listing, showsThrough: () => true, isCheckedOut: () => false };
}
