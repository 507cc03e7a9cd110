/** The parts of a project that the file index does not show. */
import { derived } from "../base/memo";
import { dirname, join } from "../base/paths";
import { foldersUpFrom } from "../base/project-paths";
import { isTaken } from "../workspace/workspace";
import { unlistedFolders, type Project } from "./project";

const opaqueFoldersOf = derived((project: Project) => new Set(unlistedFolders(project)));

/**
 * Whether the index cannot tell what is at a path: it is in a submodule or a nested repository, or below something
 * that git lists as a file, as it does a submodule or a link to a folder.
 */
export function isOpaque(project: Project, path: string): boolean {
  const opaque = opaqueFoldersOf(project);
  return foldersUpFrom(path).some((above) => opaque.has(above) || project.index.has(above));
}

/** The index also lacks empty folders, what the user's own git settings ignore, and what Restricted Mode hides. */
export function isOutOfSight(project: Project, path: string): boolean {
  const absolute = join(project.root, path);
  return isOpaque(project, path) || !project.workspace.canSee(absolute) || isTaken(project.workspace, absolute);
}

/** Whether a shortened path may start in a submodule, by naming its folder. */
export function startsInOpaqueFolder(project: Project, path: string): boolean {
  return opaqueNamesOf(project).has(path.split("/")[0] ?? "");
}

const opaqueNamesOf = derived(
  (project: Project) => new Set([...opaqueFoldersOf(project)].flatMap((folder) => folder.split("/").slice(-1))),
);

/** In Restricted Mode, a folder that is no repository's root may be one package of a project that cannot be read. */
export function isPartOfUnseen({ workspace, root }: Project): boolean {
  return !workspace.canSee(dirname(root)) && !workspace.kindOf(join(root, ".git"));
}
