import { lazy } from "../../base/memo";
import { isInside, join, relative } from "../../base/paths";
import { FileIndex } from "../../project/file-index";
import type { Snapshot } from "../../snapshot";

/** Of a file or a folder. Both are absolute, and their folders are real. */
export interface Rename {
  readonly from: string;
  readonly to: string;
}

/** Where things will be once some files and folders have moved. */
export class Renaming {
  constructor(
    readonly snapshot: Snapshot,
    readonly renames: readonly Rename[],
  ) {}

  /** The rename that moves a path, if any does. */
  of(path: string): Rename | undefined {
    return this.renames.find(({ from }) => isInside(from, path));
  }

  after(path: string): string {
    const rename = this.of(path);
    return rename ? join(rename.to, relative(rename.from, path)) : path;
  }

  /** For each of the index's files that moves, where it goes. Both are absolute. */
  readonly movedFiles = lazy((): ReadonlyMap<string, string> => {
    const { root, index } = this.snapshot;
    const names = this.renames.flatMap(({ from }) => {
      const name = this.snapshot.inProject(from);
      return name === undefined ? [] : index.has(name) ? [name] : index.filesUnder(name);
    });
    return new Map(names.map((name) => join(root, name)).map((path) => [path, this.after(path)]));
  });

  readonly indexAfter = lazy((): FileIndex => {
    const { root, index } = this.snapshot;
    const moved = new Map(
      [...this.movedFiles()].map(([from, to]) => [relative(root, from), this.snapshot.inProject(to)]),
    );
    return new FileIndex({
      ...index.listing,
      files: index.files.flatMap((file) => (moved.has(file) ? (moved.get(file) ?? []) : file)),
    });
  });
}
