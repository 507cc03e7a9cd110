import { TextDocuments, type Connection } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { URI } from "vscode-uri";
import { isInside, join, relative } from "../base/paths";
import { DiskWorkspace } from "../workspace/disk-workspace";
import { fromNative } from "../workspace/platform";
import { realPathToBe } from "../workspace/real-path";
import { textOf, type Workspace } from "../workspace/workspace";

interface OpenFile {
  realPath: string;
  /** Whether the user has typed text that the disk may never have had. */
  unsaved: boolean;
  /** What the disk held when the editor last read or wrote the file. */
  savedText: string | undefined;
}

interface Listeners {
  readonly onOpen: (realPath: string) => void;
  readonly onText: () => void;
  readonly onSave: () => void;
}

/** What the editor has open, and the way between its URIs and our paths. */
export class EditorFiles {
  readonly documents = new TextDocuments(TextDocument);
  /** By URI, the one edited last at the end. */
  private readonly open = new Map<string, OpenFile>();
  private openedFolders: readonly { uri: string; named: string; real: string }[] = [];
  private readonly disk = new DiskWorkspace();

  listen(connection: Connection, { onOpen, onText, onSave }: Listeners): void {
    // This fires on opening too, and when the editor reloads a file that has changed on disk.
    this.documents.onDidChangeContent(({ document: { uri } }) => {
      const [path, known] = [this.pathOf(uri), this.open.get(uri)];
      if (path === undefined) return;
      const realPath = known?.realPath ?? realPathToBe(this.disk, path);
      const onDisk = textOf(this.disk, realPath);
      const unsaved = known ? this.textAt(uri) !== onDisk : !this.disk.kindOf(realPath);
      this.open.delete(uri);
      this.open.set(uri, { realPath, unsaved, savedText: known && unsaved ? known.savedText : onDisk });
      if (!known) onOpen(realPath);
      onText();
    });
    this.documents.onDidSave(({ document: { uri } }) => {
      const file = this.open.get(uri);
      if (file) this.open.set(uri, { ...file, unsaved: false, savedText: textOf(this.disk, file.realPath) });
      onSave();
    });
    this.documents.onDidClose(({ document: { uri } }) => {
      if (this.open.delete(uri)) onText();
    });
    this.documents.listen(connection);
  }

  /** An open file may have become a symlink, or a symlink may lead elsewhere. */
  followLinksAgain(): void {
    for (const [uri, file] of this.open) file.realPath = realPathToBe(this.disk, this.pathOf(uri) ?? file.realPath);
  }

  /** Real paths. */
  get folders(): string[] {
    return this.openedFolders.map(({ real }) => real);
  }

  changeFolders(added: readonly string[], removed: readonly string[]): void {
    const kept = this.openedFolders.filter(({ uri }) => !removed.includes(uri));
    const opened = added.flatMap((uri) => {
      const spelled = this.spelledPathOf(uri);
      if (spelled === undefined) return [];
      // Without a final slash, unless it is a drive or a share.
      const named = join(spelled, ".");
      return [{ uri, named, real: realPathToBe(this.disk, named) }];
    });
    this.openedFolders = [...kept, ...opened];
  }

  /** Undefined for anything but a file. A folder that was opened through a symlink is resolved; links inside it are not. */
  pathOf(uri: string): string | undefined {
    const path = this.spelledPathOf(uri);
    const folder = path === undefined ? undefined : this.openedFolders.find(({ named }) => isInside(named, path));
    return path !== undefined && folder ? join(folder.real, relative(folder.named, path)) : path;
  }

  /** The URI under which the editor knows a file. */
  uriOf(path: string): string {
    return this.openUrisOf(path)[0] ?? this.closedUriOf(path);
  }

  /** The URI of this very path, even if a symlink to it is open. */
  closedUriOf(path: string): string {
    const folder = this.openedFolders.find(({ real }) => isInside(real, path));
    const named = folder && folder.named !== folder.real ? join(folder.named, relative(folder.real, path)) : path;
    return URI.file(named).toString();
  }

  /** More than one if a file and a symlink to it are both open. The one whose text counts comes first. */
  openUrisOf(realPath: string): string[] {
    const twins = [...this.open].filter(([, file]) => file.realPath === realPath);
    return byPrecedence(twins)
      .map(([uri]) => uri)
      .reverse();
  }

  /** Real paths, the one edited last first. */
  openPaths(): string[] {
    return [...this.open.values()].map(({ realPath }) => realPath).reverse();
  }

  versionOf(uri: string): number | undefined {
    return this.documents.get(uri)?.version;
  }

  /** Whether another program has written an open file, and the editor does not show that text. */
  isBehindDisk(uri: string): boolean {
    const file = this.open.get(uri);
    const onDisk = file && textOf(this.disk, file.realPath);
    return onDisk !== undefined && onDisk !== file?.savedText && onDisk !== this.textAt(uri);
  }

  /** The open texts that differ from the saved ones. */
  unsavedTexts(saved: Workspace): Map<string, string> {
    const texts = new Map<string, string>();
    for (const [uri, { realPath, unsaved }] of byPrecedence([...this.open])) {
      const [text, file] = [this.textAt(uri), saved.read(realPath)];
      // An editor keeps a deleted file's tab open, and shows UTF-16 as Claude will never see it.
      const differs =
        "text" in file ? file.text !== text && file.encoding !== "utf-16" : unsaved && file.problem === "missing";
      if (text !== undefined && differs) texts.set(realPath, text);
    }
    return texts;
  }

  private textAt(uri: string): string | undefined {
    return this.documents
      .get(uri)
      ?.getText()
      .replace(/^\ufeff/, "");
  }

  private spelledPathOf(uri: string): string | undefined {
    const parsed = URI.parse(uri);
    return parsed.scheme === "file" ? fromNative(this.disk.platform.os, parsed.fsPath) : undefined;
  }
}

/** The least first: an unsaved text outranks a twin that was merely opened later. */
const byPrecedence = (files: [uri: string, file: OpenFile][]) =>
  files.sort(([, a], [, b]) => Number(a.unsaved) - Number(b.unsaved));
