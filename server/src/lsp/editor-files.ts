import { TextDocuments, type Connection } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { URI } from "vscode-uri";
import { isInside, join, relative } from "../base/paths";
import { fromNative } from "../workspace/platform";
import { realPathToBe } from "../workspace/real-path";
import { DiskWorkspace } from "../workspace/disk-workspace";
import type { Workspace } from "../workspace/workspace";

interface OpenFile {
  readonly realPath: string;
  /** Whether the editor has text that the disk may never have had. */
  unsaved: boolean;
}

/** What the editor has open, and the way between its URIs and our paths. */
export class EditorFiles {
  readonly documents = new TextDocuments(TextDocument);
  /** By URI, the one edited last at the end. */
  private readonly open = new Map<string, OpenFile>();
  private openedFolders: readonly { uri: string; named: string; real: string }[] = [];
  private readonly disk = new DiskWorkspace();

  listen(connection: Connection, { onText, onSave }: { onText: () => void; onSave: () => void }): void {
    // This fires on opening too.
    this.documents.onDidChangeContent(({ document: { uri } }) => {
      const [path, known] = [this.pathOf(uri), this.open.get(uri)];
      if (path === undefined) return;
      const realPath = known?.realPath ?? realPathToBe(this.disk, path);
      this.open.delete(uri);
      this.open.set(uri, { realPath, unsaved: known !== undefined || !this.disk.kindOf(realPath) });
      onText();
    });
    this.documents.onDidSave(({ document: { uri } }) => {
      const file = this.open.get(uri);
      if (file) file.unsaved = false;
      onSave();
    });
    this.documents.onDidClose(({ document: { uri } }) => {
      if (this.open.delete(uri)) onText();
    });
    this.documents.listen(connection);
  }

  /** Real paths. */
  get folders(): string[] {
    return this.openedFolders.map(({ real }) => real);
  }

  changeFolders(added: readonly string[], removed: readonly string[]): void {
    const kept = this.openedFolders.filter(({ uri }) => !removed.includes(uri));
    const opened = added.flatMap((uri) => {
      const named = this.spelledPathOf(uri)?.replace(/(?<=[^:/])\/$/, "");
      return named === undefined ? [] : [{ uri, named, real: realPathToBe(this.disk, named) }];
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
    return URI.file(folder ? join(folder.named, relative(folder.real, path)) : path).toString();
  }

  /** More than one if a file and a symlink to it are both open. The one edited last comes first. */
  openUrisOf(realPath: string): string[] {
    return [...this.open].flatMap(([uri, file]) => (file.realPath === realPath ? [uri] : [])).reverse();
  }

  /** Real paths, the one edited last first. */
  openPaths(): string[] {
    return [...this.open.values()].map(({ realPath }) => realPath).reverse();
  }

  versionOf(uri: string): number | undefined {
    return this.documents.get(uri)?.version;
  }

  /** The open texts that differ from the saved ones. */
  unsavedTexts(saved: Workspace): Map<string, string> {
    const texts = new Map<string, string>();
    for (const [uri, { realPath, unsaved }] of this.open) {
      const [text, file] = [
        this.documents
          .get(uri)
          ?.getText()
          .replace(/^\ufeff/, ""),
        saved.read(realPath),
      ];
      // An editor keeps a deleted file's tab open, and shows UTF-16 as Claude will never see it.
      const differs =
        "text" in file ? file.text !== text && file.encoding !== "utf-16" : unsaved && file.problem === "missing";
      if (text !== undefined && differs) texts.set(realPath, text);
    }
    return texts;
  }

  private spelledPathOf(uri: string): string | undefined {
    const parsed = URI.parse(uri);
    return parsed.scheme === "file" ? fromNative(this.disk.platform.os, parsed.fsPath) : undefined;
  }
}
