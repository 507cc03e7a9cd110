import { commands, Disposable, window, workspace } from "vscode";
import type { ContextView } from "../../../server/src/protocol";
import { setContextKey } from "../context-keys";
import { nameOf } from "../navigation";
import { RowTree } from "../row-tree";
import type { Server } from "../server";
import { joined } from "../wording";
import type { Focus } from "./focus";
import { choicesIn, groupsOf } from "./groups";
import { markDecorations } from "./marks";
import { ROW_ROOM, shortLabel } from "./short-label";

export const VIEW_ID = "rulelens.effectiveContext";

/** The message above the rows is not indented, and the editor does not wrap it within a path. */
const PATH_ROOM = ROW_ROOM + 6;

/** The Effective Context view. It asks the server only while it can be seen. */
export class ContextTree implements Disposable {
  private readonly tree = new RowTree();
  private readonly view = window.createTreeView(VIEW_ID, { treeDataProvider: this.tree });
  private readonly subscriptions: Disposable;
  private refreshes = 0;

  constructor(
    private readonly server: Server,
    private readonly focus: Focus,
  ) {
    const refresh = () => void this.refresh();
    this.subscriptions = Disposable.from(
      this.view,
      this.tree,
      window.registerFileDecorationProvider(markDecorations),
      this.view.onDidChangeVisibility(refresh),
      server.onDidChange(refresh),
      focus.onDidChange(refresh),
    );
    refresh();
  }

  async reveal(): Promise<void> {
    await commands.executeCommand(`${VIEW_ID}.focus`);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async refresh(): Promise<void> {
    if (!this.view.visible) return;
    const refresh = ++this.refreshes;
    const request = this.server.request("rulelens/context", this.focus.params);
    if (this.tree.isEmpty) window.withProgress({ location: { viewId: VIEW_ID } }, () => Promise.allSettled([request]));
    try {
      const context = await request;
      if (refresh === this.refreshes) this.show(context);
    } catch (error) {
      this.server.log(error);
      if (refresh === this.refreshes) this.showWelcome("failed");
    }
  }

  private show(context: ContextView | null): void {
    if (!context) return this.showWelcome("noProject");
    const { hasMemoryFiles, launch, listed, hooks, unread, otherAgent } = context;
    if (!otherAgent && !hasMemoryFiles && launch.length + listed.length + hooks.length + unread.length === 0)
      return this.showWelcome("noMemoryFiles");
    const {
      file,
      isPinned,
      params: { afterCompact = false },
    } = this.focus;
    const subject = file
      ? `For ${shortLabel(workspace.asRelativePath(file), PATH_ROOM)}`
      : "Open a source file to see what it adds";
    this.view.message = joined([subject, ...choicesIn(context, afterCompact), isPinned && "pinned"], " · ");
    this.tree.show(groupsOf(context, { fileName: file && nameOf(file), afterCompact }));
    setContextKey("viewState", "rows");
  }

  private showWelcome(state: "noProject" | "noMemoryFiles" | "failed"): void {
    this.view.message = undefined;
    this.tree.show([]);
    setContextKey("viewState", state);
  }
}
