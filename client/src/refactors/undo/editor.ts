/** All that the history needs of the editor. Files are known by their URIs, as the editor spells them. */

/** Undefined where there is no file. */
export type Text = string | undefined;

export interface Rename {
  readonly oldUri: string;
  readonly newUri: string;
}

/** A file that the editor holds in memory, whether or not a tab shows it. */
export interface TextBuffer {
  readonly text: string;
  readonly isDirty: boolean;
  /** Whether a save now would format or trim it. The editor can skip that for the active file only. */
  readonly isFormattedOnSave: boolean;
}

export interface TextChange {
  readonly uri: string;
  readonly text: string;
  /** Typing, formatting, our own edits and a reload from the disk are all edits. */
  readonly reason: "edit" | "undo" | "redo";
  /** Whether it can be the user's typing. */
  readonly isAtCursor: boolean;
}

export interface Subscription {
  dispose(): void;
}

/** The editor notices these writes only some time later, and then reloads the buffers that are not dirty. */
export interface Disk {
  read(uri: string): Promise<Text>;
  /** Fails if the file exists. Gives the outermost folder that it had to make. */
  create(uri: string, text: string): Promise<string | undefined>;
  overwrite(uri: string, text: string): Promise<void>;
  /** Also removes the folders that were made for the file, if nothing else has come into them. */
  delete(uri: string, newFolder: string | undefined): Promise<void>;
}

export interface Editor {
  readonly disk: Disk;
  bufferOf(uri: string): TextBuffer | undefined;
  /** Loads a file without showing it. */
  load(uri: string): Promise<TextBuffer>;
  /** One undo step. False if the buffer changes first, or is read-only. */
  replace(uri: string, text: string): Promise<boolean>;
  /** Whether the file is active, and a save would not damage it. */
  takesEmptyStep(uri: string): Promise<boolean>;
  /** An undo step that changes nothing. */
  pushEmptyStep(uri: string): Promise<boolean>;
  /** Says nothing of its success, since the editor also reports a failure when another save overtakes this one. */
  save(uri: string): Promise<void>;
  closeTabs(uri: string): Promise<void>;
  rename(renames: readonly Rename[]): Promise<boolean>;
  /** Whether the editor is set to update Markdown links after a rename. */
  updatesLinks(): boolean;
  /** Only the files that are watched at the time of a change are read, since one comes with every keystroke. */
  onDidChange(isWatched: (uri: string) => boolean, listener: (change: TextChange) => void): Subscription;
  onDidRename(listener: (renames: readonly Rename[]) => void): Subscription;
  onDidSave(listener: (uri: string) => void): Subscription;
  /** Waits for the news that is on its way. A buffer is marked as dirty only after its change is told. */
  catchUp(): Promise<void>;
  delay(milliseconds: number): Promise<void>;
  nameOf(uri: string): string;
  showError(error: unknown): void;
}
