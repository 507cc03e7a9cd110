import type { Rename, Text } from "./editor";
import { arrivalsIn, type ChangedFile, type Side } from "./writes";

/** What a plan does, in whole texts. */
export interface Changes {
  readonly title: string;
  readonly files: readonly { readonly uri: string; readonly before: Text; readonly after: Text }[];
  readonly renames: readonly Rename[];
}

export interface RefactoredFile extends ChangedFile {
  /** The outermost folder that was made for it. */
  newFolder?: string;
}

/** What one plan does to the user's files, in a form that can be taken back and done again. */
export class Refactoring {
  readonly title: string;
  readonly files: RefactoredFile[];
  /** The lines that it moves, for each destination. */
  readonly passages: readonly string[][];
  /** The side that the user last asked for. The files follow. */
  side: Side = "before";
  /** The side that the names of its renamed files are on. */
  nameSide: Side = "before";
  /** An edit within the file that the user is in is the user's to save. */
  saves = true;
  private readonly renames: readonly Rename[];

  constructor({ title, files, renames }: Changes) {
    this.title = title;
    this.files = files.map(({ uri, before, after }) => ({ uri, texts: { before, after }, side: "before" }));
    this.renames = renames;
    const arrivals = arrivalsIn(this.isRename ? [] : this.files, "after");
    this.passages = [...arrivals.values()].filter((lines) => lines.length > 0);
  }

  /** Whether any part of it is. */
  get isApplied(): boolean {
    return this.side === "after" || this.files.some(({ side }) => side === "after");
  }

  get isRename(): boolean {
    return this.renames.length > 0;
  }

  has(uri: string): boolean {
    return this.files.some((file) => file.uri === uri);
  }

  /** Takes in a file that it does not change, so that an undo there can reach it. */
  include(uri: string): RefactoredFile {
    const file = { uri, texts: { before: "", after: "" }, side: this.side };
    this.files.push(file);
    return file;
  }

  renamesTo(side: Side): readonly Rename[] {
    if (side === this.nameSide) return [];
    return side === "after"
      ? this.renames
      : this.renames.map(({ oldUri, newUri }) => ({ oldUri: newUri, newUri: oldUri }));
  }

  /** Whether these renames are just what it takes to bring its names to a side. */
  isReachedBy(side: Side, done: readonly Rename[]): boolean {
    const needed = this.renamesTo(side);
    const isDone = ({ oldUri, newUri }: Rename) =>
      done.some((other) => other.oldUri === oldUri && other.newUri === newUri);
    return needed.length > 0 && needed.every(isDone);
  }

  /** Keeps track of its files when they, or their folders, are renamed. */
  follow({ oldUri, newUri }: Rename): void {
    for (const file of this.files) if (isWithin(oldUri, file.uri)) file.uri = newUri + file.uri.slice(oldUri.length);
  }
}

const isWithin = (folderOrFile: string, uri: string): boolean => `${uri}/`.startsWith(`${folderOrFile}/`);
