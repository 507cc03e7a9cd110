import {
  EventEmitter,
  ThemeColor,
  ThemeIcon,
  TreeItem,
  TreeItemCollapsibleState,
  type Disposable,
  type TreeDataProvider,
} from "vscode";
import { uriOfMarks } from "./context/marks";
import type { Row } from "./context/row";
import { nodesOf, updateNodes, type TreeNode } from "./tree-nodes";

/** Takes a `Place`. */
export const OPEN_ROW_COMMAND = "rulelens.openRow";

/** Gives the rows of a view to the editor. */
export class RowTree implements TreeDataProvider<TreeNode>, Disposable {
  private readonly changed = new EventEmitter<TreeNode[] | undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  private roots: readonly TreeNode[] = [];

  get isEmpty(): boolean {
    return this.roots.length === 0;
  }

  /** Redraws as little as it can. The editor forgets all below a node that it redraws, and meanwhile loses clicks there. */
  show(rows: readonly Row[]): void {
    const wanted = nodesOf(rows);
    const outdated = updateNodes(this.roots, wanted);
    if (!outdated) this.roots = wanted;
    if (outdated?.length !== 0) this.changed.fire(outdated);
  }

  async getChildren(parent?: TreeNode): Promise<TreeNode[]> {
    const later = parent?.row.laterChildren;
    return later ? nodesOf(await later.fetch(), parent.id) : [...(parent?.children ?? this.roots)];
  }

  getTreeItem({ id, row }: TreeNode): TreeItem {
    const { Collapsed, Expanded, None } = TreeItemCollapsibleState;
    const hasChildren = row.laterChildren !== undefined || Boolean(row.children?.length);
    const item = new TreeItem(row.label, hasChildren ? (row.startsOpen ? Expanded : Collapsed) : None);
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
    this.changed.dispose();
  }
}
