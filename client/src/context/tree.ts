import {
  commands,
  Disposable,
  EventEmitter,
  ThemeColor,
  ThemeIcon,
  TreeItem,
  TreeItemCollapsibleState,
  window,
  workspace,
  type TreeDataProvider,
  type TreeView,
} from "vscode";
import type { ContextView } from "../../../server/src/protocol";
import { setContextKey } from "../context-keys";
import { nameOf } from "../navigation";
import type { Server } from "../server";
import { joined } from "../wording";
import type { Focus } from "./focus";
import { groupsOf, launchFolderOf } from "./groups";
import { markDecorations, uriOfMarks } from "./marks";
import type { Row } from "./row";

export const VIEW_ID = "rulelens.effectiveContext";

/** Takes a `Place`. */
export const OPEN_ROW_COMMAND = "rulelens.openRow";

export interface TreeNode {
  readonly id: string;
  readonly row: Row;
}

/** The Effective Context view. It asks the server only while it can be seen. */
export class ContextTree implements TreeDataProvider<TreeNode>, Disposable {
  private readonly changed = new EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view: TreeView<TreeNode>;
  private readonly subscriptions: Disposable;
  private groups: readonly Row[] = [];
  private refreshes = 0;

  constructor(
    private readonly server: Server,
    private readonly focus: Focus,
  ) {
    this.view = window.createTreeView(VIEW_ID, { treeDataProvider: this });
    const refresh = () => void this.refresh();
    this.subscriptions = Disposable.from(
      this.view,
      this.changed,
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

  getChildren(parent?: TreeNode): TreeNode[] {
    const seen = new Map<string, number>();
    return (parent ? (parent.row.children ?? []) : this.groups).map((row) => {
      // Two sections can have one title.
      const occurrence = (seen.get(row.key) ?? 0) + 1;
      seen.set(row.key, occurrence);
      return { id: `${parent?.id ?? ""}\n${row.key}\n${occurrence}`, row };
    });
  }

  getTreeItem({ id, row }: TreeNode): TreeItem {
    const { Collapsed, Expanded, None } = TreeItemCollapsibleState;
    const item = new TreeItem(row.label, row.children?.length ? (row.startsOpen ? Expanded : Collapsed) : None);
    item.id = id;
    item.description = row.description;
    // A string, so that nothing in it is read as Markdown.
    item.tooltip = row.details.join("\n");
    item.accessibilityInformation = { label: row.details.map((line) => line.replace(/\.$/, "")).join(". ") };
    if (row.icon) item.iconPath = new ThemeIcon(row.icon, row.color ? new ThemeColor(row.color) : undefined);
    if (row.marks) item.resourceUri = uriOfMarks(row.marks);
    if (row.notLoaded) item.contextValue = "notLoaded";
    if (row.remedy) item.contextValue = row.remedy.refactor;
    if (row.command) item.command = { title: row.label, command: row.command };
    if (row.place) item.command = { title: "Open", command: OPEN_ROW_COMMAND, arguments: [row.place] };
    return item;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async refresh(): Promise<void> {
    if (!this.view.visible) return;
    const refresh = ++this.refreshes;
    const request = this.server.request("rulelens/context", this.focus.params);
    if (this.groups.length === 0)
      window.withProgress({ location: { viewId: VIEW_ID } }, () => Promise.allSettled([request]));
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
    const { hasMemoryFiles, launch, listed, hooks, unread, agent, otherAgent } = context;
    if (!otherAgent && !hasMemoryFiles && launch.length + listed.length + hooks.length + unread.length === 0)
      return this.showWelcome("noMemoryFiles");
    const {
      file,
      isPinned,
      params: { afterCompact = false },
    } = this.focus;
    const subject = file ? `For ${workspace.asRelativePath(file)}` : "Open a file to see what it adds";
    // For Claude the launch folder has a group of its own.
    const folder = otherAgent && launchFolderOf(context);
    this.view.message = joined(
      [
        otherAgent?.name,
        subject,
        agent && `in ${agent}`,
        folder && `started in ${folder}`,
        isPinned && "pinned",
        afterCompact && "after /compact",
      ],
      " · ",
    );
    this.setGroups(groupsOf(context, { fileName: file && nameOf(file), afterCompact }));
    setContextKey("viewState", "rows");
  }

  private showWelcome(state: "noProject" | "noMemoryFiles" | "failed"): void {
    this.view.message = undefined;
    this.setGroups([]);
    setContextKey("viewState", state);
  }

  private setGroups(groups: readonly Row[]): void {
    // Redrawing the same rows would close their tooltips.
    if (JSON.stringify(groups) === JSON.stringify(this.groups)) return;
    this.groups = groups;
    this.changed.fire(undefined);
  }
}
