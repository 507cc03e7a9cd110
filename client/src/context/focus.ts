import {
  Disposable,
  EventEmitter,
  TabInputCustom,
  TabInputNotebook,
  TabInputText,
  TabInputTextDiff,
  Uri,
  window,
  workspace,
  type Memento,
  type Tab,
} from "vscode";
import type { ContextParams, NamedAgent } from "../../../server/src/protocol";
import { setContextKey } from "../context-keys";
import { isNamedAsMemory } from "../memory-files";

const STORAGE_KEY = "focus";

interface State extends Omit<ContextParams, "for"> {
  readonly pinned?: boolean;
  readonly otherAgent?: NamedAgent;
}

function fileOf(tab: Tab | undefined): Uri | undefined {
  const input = tab?.input;
  const isOneFile =
    input instanceof TabInputText || input instanceof TabInputNotebook || input instanceof TabInputCustom;
  const uri = isOneFile ? input.uri : input instanceof TabInputTextDiff ? input.modified : undefined;
  return uri?.scheme === "file" ? uri : undefined;
}

/** A text, a notebook or an image. Undefined for an untitled text, the output and the like. */
export const activeFile = (): Uri | undefined => fileOf(window.tabGroups.activeTabGroup.activeTab);

/**
 * The conversation that the view, Find, Why, the status item and the code lenses imagine: which file Claude works on,
 * where it was launched, and so on. A memory file is what one asks about, so it never becomes the working file.
 */
export class Focus implements Disposable {
  private readonly changed = new EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private current: State;
  /** Files opened from the view. They are not followed, or the rows would change under the pointer. */
  private readonly visited = new Set<string>();
  /** Showing a file's context changes no tab, and must outlast events about the same one. */
  private lastActive: string | undefined;
  private readonly subscriptions = Disposable.from(
    this.changed,
    window.tabGroups.onDidChangeTabGroups(() => this.follow()),
    window.tabGroups.onDidChangeTabs(({ closed }) => {
      for (const tab of closed) this.visited.delete(String(fileOf(tab)));
      this.follow();
    }),
  );

  constructor(private readonly storage: Memento) {
    const { state = {}, active } = storage.get<{ state?: State; active?: string }>(STORAGE_KEY, {});
    this.current = state;
    this.lastActive = active;
    this.change({});
    this.follow();
  }

  get file(): Uri | undefined {
    return this.current.uri === undefined ? undefined : Uri.parse(this.current.uri);
  }

  get isPinned(): boolean {
    return this.current.pinned === true;
  }

  /** Who receives the context, as a message names it. */
  get reader(): string {
    return this.current.otherAgent?.name ?? "Claude";
  }

  get params(): ContextParams {
    const { pinned, otherAgent, ...params } = this.current;
    return { ...params, for: otherAgent?.id };
  }

  change(changes: State): void {
    this.current = { ...this.current, ...changes };
    setContextKey("pinned", this.isPinned);
    setContextKey("afterCompact", this.current.afterCompact === true);
    setContextKey("otherAgent", this.current.otherAgent !== undefined);
    void this.storage.update(STORAGE_KEY, { state: this.current, active: this.lastActive });
    this.changed.fire();
  }

  /** A memory file of another root takes the view there. */
  workOn(file: Uri | undefined): void {
    if (!file) return;
    if (!isNamedAsMemory(file)) return this.change({ uri: file.toString(), projectUri: file.toString() });
    const [root, working] = [workspace.getWorkspaceFolder(file), this.file];
    if (working && (!root || root.index === workspace.getWorkspaceFolder(working)?.index)) return this.change({});
    this.change({ uri: undefined, projectUri: file.toString() });
  }

  unpin(): void {
    this.change({ pinned: false });
    this.workOn(activeFile());
  }

  stayWhileOpening(uri: Uri): void {
    if (uri.toString() !== this.current.uri) this.visited.add(uri.toString());
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private follow(): void {
    const file = activeFile();
    if (!file || file.toString() === this.lastActive) return;
    this.lastActive = file.toString();
    if (this.isPinned || this.visited.has(this.lastActive)) this.change({});
    else this.workOn(file);
  }
}
