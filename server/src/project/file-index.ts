import { addTo, countLeading, groupBy, only } from "../base/collections";
import { lazy } from "../base/memo";
import { basename } from "../base/paths";
import type { ProjectPath } from "../base/project-paths";
import type { MovedWorkspace } from "../workspace/moved-workspace";
import type { OverlayWorkspace } from "../workspace/overlay-workspace";
import type { ProjectListing } from "../workspace/workspace";

/** The project's files, by paths relative to its root; the root itself is "". It outlives edits to their text. */
export class FileIndex {
  /** Sorted. */
  readonly files: readonly ProjectPath[];

  constructor(readonly listing: ProjectListing) {
    this.files = listing.files.toSorted();
  }

  /** With the files that come and go in a view of the workspace. This same index if none does. */
  under(view: OverlayWorkspace | MovedWorkspace, root: string): FileIndex {
    const listing = view.reshape(root, this.listing);
    return listing === this.listing ? this : new FileIndex(listing);
  }

  has(file: ProjectPath): boolean {
    return this.files[this.positionOf(file)] === file;
  }

  hasFolder(folder: ProjectPath): boolean {
    return folder === "" || this.files[this.positionOf(`${folder}/`)]?.startsWith(`${folder}/`) === true;
  }

  holds(path: ProjectPath): boolean {
    return this.has(path) || this.hasFolder(path);
  }

  /** At any depth. */
  filesUnder(folder: ProjectPath): readonly ProjectPath[] {
    const { start, end } = this.rangeOf(folder);
    return folder === "" ? this.files : this.files.slice(start, end);
  }

  /** Where in `files` those under a folder stand. */
  rangeOf(folder: ProjectPath): { start: number; end: number } {
    if (folder === "") return { start: 0, end: this.files.length };
    // "0" is the character after "/".
    return { start: this.positionOf(`${folder}/`), end: this.positionOf(`${folder}0`) };
  }

  /** Whatever the letter case and the Unicode form. */
  filesNamed(name: string): readonly ProjectPath[] {
    return this.filesByName().get(foldName(name)) ?? [];
  }

  /** Whatever the letter case and the Unicode form. */
  foldersNamed(name: string): readonly ProjectPath[] {
    return this.foldersByName().get(foldName(name)) ?? [];
  }

  /** Sorted. Names repeat, so this is quicker than testing each path. */
  filesWithName(test: (name: string) => boolean): string[] {
    return [...this.tree().filesByName].flatMap(([name, files]) => (test(name) ? files : [])).sort();
  }

  /** Each once. */
  fileNames(): string[] {
    return [...this.tree().filesByName.keys()];
  }

  /** Every folder but the root, each after its parent. */
  folders(): readonly ProjectPath[] {
    return this.tree().folders;
  }

  private positionOf(path: string): number {
    return countLeading(this.files, (file) => file < path);
  }

  private readonly tree = lazy(() => treeOf(this.files));

  private readonly filesByName = lazy(() => folded(this.tree().filesByName));

  private readonly foldersByName = lazy(() => groupBy(this.folders(), (folder) => foldName(basename(folder))));
}

/** One spelling for names that macOS would take for the same. */
export const foldName = (name: string): string => name.normalize().toLowerCase();

function treeOf(sortedFiles: readonly string[]) {
  const folders: string[] = [];
  const filesByName = new Map<string, string[]>();
  let prefix = "";
  for (const file of sortedFiles) {
    // Sorting keeps a folder's files together, so a folder is new unless the previous file is in it.
    if (!file.startsWith(prefix) || file.includes("/", prefix.length)) {
      const previous = prefix;
      prefix = "";
      for (let slash = file.indexOf("/"); slash >= 0; slash = file.indexOf("/", slash + 1)) {
        prefix = file.slice(0, slash + 1);
        if (!previous.startsWith(prefix)) folders.push(file.slice(0, slash));
      }
    }
    addTo(filesByName, file.slice(prefix.length), file);
  }
  return { folders, filesByName };
}

function folded(filesByName: ReadonlyMap<string, readonly string[]>): Map<string, readonly string[]> {
  const merged = new Map<string, readonly string[]>();
  for (const [key, spellings] of groupBy(filesByName, ([name]) => foldName(name)))
    merged.set(key, only(spellings)?.[1] ?? spellings.flatMap(([, files]) => files).sort());
  return merged;
}
