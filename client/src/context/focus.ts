import { Disposable, EventEmitter, window, type Uri } from "vscode";
import type { ContextParams } from "../../../server/src/protocol";
import { setContextKey } from "../context-keys";
import { isNamedAsMemory } from "../memory-files";

interface State {
  readonly file?: Uri;
  readonly pinned: boolean;
  readonly launchDir?: string;
  readonly afterCompact: boolean;
}

/** Undefined for an untitled text, the output and the like. */
export function activeFile(): Uri | undefined {
  const uri = window.activeTextEditor?.document.uri;
  return uri?.scheme === "file" ? uri : undefined;
}

/** The session that the view imagines: which file Claude works on, where it was launched, and whether it has compacted. */
export class Focus implements Disposable {
  private readonly changed = new EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private current: State = { pinned: false, afterCompact: false };
  private lastWorkFile: Uri | undefined;
  private passingThrough: string | undefined;
  private readonly subscriptions = Disposable.from(
    this.changed,
    window.onDidChangeActiveTextEditor(() => this.follow()),
    window.tabGroups.onDidChangeTabs(({ closed }) => closed.length > 0 && this.follow()),
  );

  constructor() {
    this.change({ file: activeFile() });
  }

  get state(): State {
    return this.current;
  }

  get params(): ContextParams {
    const { file, launchDir, afterCompact } = this.current;
    return { uri: file?.toString(), launchDir, afterCompact };
  }

  /** What "why isn't this loaded?" is asked against. By then the active file is the memory file itself. */
  get workFile(): Uri | undefined {
    return this.current.pinned ? this.current.file : this.lastWorkFile;
  }

  change(changes: Partial<State>): void {
    this.current = { ...this.current, ...changes };
    const { file, pinned, afterCompact } = this.current;
    if (!file || !isNamedAsMemory(file)) this.lastWorkFile = file;
    setContextKey("pinned", pinned);
    setContextKey("afterCompact", afterCompact);
    this.changed.fire();
  }

  unpin(): void {
    this.change({ pinned: false, file: activeFile() ?? this.current.file });
  }

  /** A file that is opened from the view is not followed, or the rows would change under the pointer. */
  stayWhileOpening(uri: Uri): void {
    this.passingThrough = uri.toString();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private follow(): void {
    const file = activeFile();
    const hasTabs = window.tabGroups.all.some(({ tabs }) => tabs.length > 0);
    if (file ? file.toString() === this.passingThrough : hasTabs) return;
    this.passingThrough = undefined;
    if (!this.current.pinned && file?.toString() !== this.current.file?.toString()) this.change({ file });
  }
}
