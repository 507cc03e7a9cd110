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
  type TextDocumentShowOptions,
} from "vscode";
import type { ContextParams, NamedAgent, Place } from "../../../server/src/protocol";
import { track } from "../activity";
import { setContextKey } from "../context-keys";
import { isMarkdown, isNamedAsMemory } from "../memory-files";
import { goTo, typeOf } from "../navigation";
import type { Server } from "../server";
import { isKnownAsMemory } from "./known-files";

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
  /** Files opened from the view. They are not followed until the user comes back to them, or the rows would change under the pointer. */
  private readonly visited = new Set<string>();
  /** Showing a file's context changes no tab, and must outlast events about the same one. */
  private lastActive: string | undefined;
  private readonly deletions = workspace.createFileSystemWatcher("**", true, true, false);
  private readonly subscriptions = Disposable.from(
    this.changed,
    this.deletions,
    this.deletions.onDidDelete((deleted) => {
      const isAffected = (uri = "") => `${uri}/`.startsWith(`${deleted.toString()}/`);
      if (isAffected(this.current.uri) || isAffected(this.current.launchDir)) this.forgetWhatIsGone();
    }),
    window.tabGroups.onDidChangeTabGroups(() => this.follow()),
    window.tabGroups.onDidChangeTabs(({ closed }) => {
      for (const tab of closed) this.visited.delete(String(fileOf(tab)));
      this.follow();
    }),
  );

  constructor(
    private readonly storage: Memento,
    private readonly server: Server,
  ) {
    const { state = {}, active } = storage.get<{ state?: State; active?: string }>(STORAGE_KEY, {});
    this.current = state;
    this.lastActive = active;
    this.change({});
    this.follow();
    this.forgetWhatIsGone();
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
    const { otherAgent, agent, launchDir, afterCompact } = this.current;
    setContextKey("hasChoices", [otherAgent, agent, launchDir, afterCompact].some(Boolean));
    void this.storage.update(STORAGE_KEY, { state: this.current, active: this.lastActive });
    this.changed.fire();
  }

  /** A memory file of another root takes the view there. */
  workOn(file: Uri, isMemory = isNamedAsMemory(file)): void {
    if (!isMemory) return this.change({ uri: file.toString(), projectUri: file.toString() });
    const [root, working] = [workspace.getWorkspaceFolder(file), this.file];
    if (working && (!root || root.index === workspace.getWorkspaceFolder(working)?.index)) return this.change({});
    this.change({ uri: undefined, projectUri: file.toString() });
  }

  unpin(): void {
    this.lastActive = undefined;
    this.change({ pinned: false });
    this.follow();
  }

  /** Opens a place that an answer has named, and keeps to the file that the answer was about. */
  visit(place: Place, options?: TextDocumentShowOptions): Promise<void> {
    const uri = Uri.parse(place.uri).toString();
    if (uri !== this.current.uri) this.visited.add(uri);
    return goTo(place, options);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private follow(): void {
    const file = activeFile();
    if (!file || file.toString() === this.lastActive) return;
    if (this.lastActive !== undefined) this.visited.delete(this.lastActive);
    this.lastActive = file.toString();
    if (this.isPinned || this.visited.has(this.lastActive)) this.change({});
    else this.inBackground(this.turnTo(file));
  }

  /** A page that a memory file imports can have any name, so only the server can tell it. */
  private async turnTo(file: Uri): Promise<void> {
    const mustAsk = isMarkdown(file) && !isNamedAsMemory(file) && this.server.isRunning;
    const isMemory = mustAsk ? await isKnownAsMemory(file, this.server).catch(() => false) : isNamedAsMemory(file);
    if (this.lastActive !== file.toString() || this.isPinned) return;
    this.workOn(file, isMemory);
    // The tab of a deleted file stays open.
    this.forgetWhatIsGone();
  }

  private forgetWhatIsGone(): void {
    const forget = async (key: "uri" | "launchDir", reset: State) => {
      const uri = this.current[key];
      const isGone = uri !== undefined && (await typeOf(Uri.parse(uri))) === undefined;
      if (isGone && this.current[key] === uri) this.change(reset);
    };
    this.inBackground(forget("uri", { uri: undefined, pinned: false }));
    this.inBackground(forget("launchDir", { launchDir: undefined }));
  }

  private inBackground(work: Promise<void>): void {
    track(work).catch((error: unknown) => this.server.log(error));
  }
}
