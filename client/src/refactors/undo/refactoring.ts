import { Uri, type TextDocument } from "vscode";
import type { OpenedPlan } from "../opened-plan";
import { arrivingIn, type ChangedFile, type Side, type Text } from "./writes";

export interface Rename {
  readonly oldUri: Uri;
  readonly newUri: Uri;
}

export interface RefactoredFile extends ChangedFile {
  /** Where it is now. */
  uri: Uri;
  /** The outermost folder that was made for it. */
  newFolder?: string;
}

/** What one plan does to the user's files, in a form that can be taken back and done again. */
export class Refactoring {
  readonly title: string;
  readonly files: RefactoredFile[];
  /** The side that the user last asked for. The files follow. */
  side: Side = "before";
  /** The side that the names of its renamed files are on. */
  nameSide: Side = "before";
  /** An edit within the file that the user is in is the user's to save. */
  saves = true;
  private readonly renames: readonly Rename[];

  constructor({ plan, rewrites }: OpenedPlan) {
    this.title = plan.title;
    this.files = [
      ...plan.changes.flatMap((change) =>
        change.kind === "create" ? [fileOf(Uri.parse(change.uri), undefined, change.text)] : [],
      ),
      ...rewrites.map(({ change, document, before, after }) =>
        fileOf(document.uri, before, change.kind === "delete" ? undefined : after),
      ),
    ];
    this.renames = plan.changes.flatMap((change) =>
      change.kind === "rename" ? [{ oldUri: Uri.parse(change.uri), newUri: Uri.parse(change.newUri) }] : [],
    );
  }

  /** Whether any part of it is. */
  get isApplied(): boolean {
    return this.side === "after" || this.files.some(({ side }) => side === "after");
  }

  /** The lines that it moves, for each destination. */
  get passages(): string[][] {
    return this.files.map((file) => arrivingIn(file, "after", this.files)).filter((lines) => lines.length > 0);
  }

  fileAt(uri: Uri): RefactoredFile | undefined {
    return this.files.find((file) => isSame(file.uri, uri));
  }

  /** Takes in a file that it does not change, so that an undo there can reach it. */
  include({ uri }: TextDocument): RefactoredFile {
    const file = { ...fileOf(uri, "", ""), side: this.side };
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
      done.some((other) => isSame(other.oldUri, oldUri) && isSame(other.newUri, newUri));
    return needed.length > 0 && needed.every(isDone);
  }

  /** Keeps track of its files when they, or their folders, are renamed. */
  follow({ oldUri, newUri }: Rename): void {
    for (const file of this.files) {
      const { path } = file.uri;
      if (`${path}/`.startsWith(`${oldUri.path}/`))
        file.uri = newUri.with({ path: newUri.path + path.slice(oldUri.path.length) });
    }
  }
}

const isSame = (a: Uri, b: Uri): boolean => a.toString() === b.toString();

function fileOf(uri: Uri, before: Text, after: Text): RefactoredFile {
  return { uri, isMarkdown: /\.md$/i.test(uri.path), texts: { before, after }, side: "before" };
}
