import { countLeading, groupBy } from "../base/collections";
import { lazy, memoize } from "../base/memo";
import { basename } from "../base/paths";
import type { ProjectListing } from "../workspace/workspace";

/** The project's files, by paths relative to its root; the root itself is "". It outlives edits to their text. */
export class FileIndex {
  /** Sorted. */
  readonly files: readonly string[];

  constructor(readonly listing: ProjectListing) {
    this.files = listing.files.toSorted();
  }

  has(file: string): boolean {
    return this.files[this.positionOf(file)] === file;
  }

  hasFolder(folder: string): boolean {
    return folder === "" || this.files[this.positionOf(`${folder}/`)]?.startsWith(`${folder}/`) === true;
  }

  /** At any depth. */
  filesUnder(folder: string): readonly string[] {
    // "0" is the character after "/".
    return folder === "" ? this.files : this.files.slice(this.positionOf(`${folder}/`), this.positionOf(`${folder}0`));
  }

  /** Whatever the letter case and the Unicode form. */
  filesNamed(name: string): readonly string[] {
    return this.filesByName().get(foldName(name)) ?? [];
  }

  /** Whatever the letter case and the Unicode form. */
  foldersNamed(name: string): readonly string[] {
    return this.foldersByName().get(foldName(name)) ?? [];
  }

  /** Every folder but the root, each after its parent. */
  readonly folders = lazy((): readonly string[] => {
    const folders: string[] = [];
    let previous = "";
    for (const file of this.files) {
      const length = file.lastIndexOf("/") + 1;
      if (length === previous.length && file.startsWith(previous)) continue;
      // Sorting keeps a folder's files together, so a folder is new unless the previous file is in it.
      for (let slash = file.indexOf("/"); slash >= 0; slash = file.indexOf("/", slash + 1)) {
        if (!previous.startsWith(file.slice(0, slash + 1))) folders.push(file.slice(0, slash));
      }
      previous = file.slice(0, length);
    }
    return folders;
  });

  private positionOf(path: string): number {
    return countLeading(this.files, (file) => file < path);
  }

  private readonly filesByName = lazy(() => byFoldedName(this.files));

  private readonly foldersByName = lazy(() => byFoldedName(this.folders()));
}

/** One spelling for names that macOS would take for the same. */
export const foldName = (name: string): string => name.normalize().toLowerCase();

function byFoldedName(paths: readonly string[]): Map<string, string[]> {
  // Names repeat, and folding is slow.
  const folded = memoize(foldName);
  return groupBy(paths, (path) => folded(basename(path)));
}
