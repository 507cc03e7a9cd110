/** Long lists of files, in few words. */
import { compareText, groupBy } from "../base/collections";
import { parentOf } from "../base/project-paths";

export interface FolderSum {
  /** A folder with its closing slash, or a file if the folder has only that one. The root is "./". */
  readonly label: string;
  readonly files: readonly string[];
}

/**
 * Groups paths from the root by the deepest folders that keep the list within `limit` entries, the fullest first.
 * No sum is of a folder inside another, apart from the root. The top folders are never joined, so there may be more.
 */
export function sumByFolder(files: readonly string[], limit: number): FolderSum[] {
  const atDepth = (depth: number) => groupBy(files, (file) => file.split("/").slice(0, -1).slice(0, depth).join("/"));
  const deepest = files.reduce((most, file) => Math.max(most, file.split("/").length - 1), 0);
  const fits = (folders: readonly string[]) =>
    folders.length <= limit && !folders.some((outer) => folders.some((inner) => inner.startsWith(`${outer}/`)));
  let depth = 1;
  while (depth < deepest && fits([...atDepth(depth + 1).keys()])) depth++;
  return [...atDepth(depth)]
    .map(([, inside]) => ({
      label: inside.length === 1 ? inside.join() : `${sharedFolderOf(inside) || "."}/`,
      files: inside,
    }))
    .sort((a, b) => b.files.length - a.files.length || compareText(a.label, b.label));
}

function sharedFolderOf(files: readonly string[]): string {
  let folder = parentOf(files[0] ?? "");
  while (folder !== "" && !files.every((file) => file.startsWith(`${folder}/`))) folder = parentOf(folder);
  return folder;
}
