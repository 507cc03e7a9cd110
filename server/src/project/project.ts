import { dirname, foldersBetween, isInside, join, relative, type AbsolutePath } from "../base/paths";
import { GitIgnore } from "../workspace/git-ignore";
import { mayBeSparse, repositoryOf, submodulesOf } from "../workspace/repository";
import { isTaken, type Workspace } from "../workspace/workspace";
import type { FileIndex } from "./file-index";

/** A repository's files. It outlasts edits to Markdown, of which it knows nothing, and so does what is derived from it. */
export class Project {
  readonly gitIgnore: GitIgnore;

  constructor(
    readonly workspace: Workspace,
    readonly root: AbsolutePath,
    readonly index: FileIndex,
    /** Whether the user's own files take part. */
    readonly hasUserFiles: boolean,
  ) {
    this.gitIgnore = new GitIgnore(workspace, root);
  }
}

/** Whether what lies at a path may bear on a finding. Unless the user's files take part, it must be in every clone. */
export function isInView({ workspace, root, index, gitIgnore, hasUserFiles }: Project, path: string): boolean {
  if (!workspace.canSee(path)) return false;
  if (hasUserFiles) return true;
  if (!isInside(root, path)) return false;
  const listed = relative(root, path);
  return index.has(listed) || index.hasFolder(listed) || !gitIgnore.ignores(path);
}

/** Whether a missing path is a fault: it is not private, generated, or in a part that is not checked out. */
export function shouldExist(project: Project, path: string): boolean {
  const { workspace, root, index, gitIgnore } = project;
  if (!isInView(project, path)) return false;
  if (!isInside(root, path)) return true;
  if (gitIgnore.ignores(path) || gitIgnore.ignores(path, "folder")) return false;
  const isLeftOutOfSparseCheckout = index.has(relative(root, path)) && !isTaken(workspace, path);
  return (
    !isLeftOutOfSparseCheckout && !foldersBetween(root, dirname(path)).some((above) => mayLackFiles(project, above))
  );
}

/** Whether a folder may have more in another clone than it has here. A submodule that is wholly checked out has not. */
function mayLackFiles(project: Project, folder: string): boolean {
  const { workspace, root } = project;
  const holder = folder === root ? undefined : repositoryOf(workspace, dirname(folder))?.root;
  const isSubmodule = holder !== undefined && submodulesOf(workspace, holder).includes(relative(holder, folder));
  if (!isSubmodule) return isUnlisted(project, folder);
  return !workspace.kindOf(join(folder, ".git")) || mayBeSparse(workspace, folder);
}

/** A submodule, a nested repository or a link: the index does not tell what is below it. */
export function isUnlisted(project: Project, folder: string): boolean {
  const { workspace, root, index } = project;
  const listed = relative(root, folder);
  const isLeadingOut = () => !isInside(root, workspace.realPath(folder) ?? "");
  // Git lists a submodule as if it were a file.
  if (index.has(listed))
    return workspace.readLink(folder) === undefined ? workspace.kindOf(folder) !== "file" : isLeadingOut();
  return unlistedFolders(project).includes(listed);
}

/** Relative to the root. */
export const unlistedFolders = ({ workspace, root, index }: Project): string[] => [
  ...index.listing.opaqueFolders,
  ...submodulesOf(workspace, root),
];
