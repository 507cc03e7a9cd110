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
import { Refusal } from "./refusal";
import { emptyNode, setChildren, type TreeNode } from "./tree-nodes";

/** Takes a `Place`. */
export const OPEN_ROW_COMMAND = "rulelens.openRow";

/** The row whose button was pressed. The editor passes no node if the row has gone, or its parent is being redrawn. */
export function pressedRow(node: TreeNode | undefined): Row {
  if (!node) throw new Refusal("The list changed just as you clicked. Choose the row again.");
  return node.row;
}

/** Gives the rows of a view to the editor. */
export class RowTree implements TreeDataProvider<TreeNode>, Disposable {
  private readonly changed = new EventEmitter<TreeNode[] | undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly root = emptyNode();

  get isEmpty(): boolean {
    return this.root.children.length === 0;
  }

  /** Redraws as little as will do. The editor forgets all that is below a node while it redraws it, and loses clicks there. */
  show(rows: readonly Row[]): void {
    const outdated = setChildren(this.root, rows);
    if (outdated.length > 0) this.changed.fire(outdated.includes(this.root) ? undefined : outdated);
  }

  /** It must not wait for anything, since the editor would keep an answer that a redraw has overtaken. */
  getChildren(parent = this.root): TreeNode[] {
    return [...parent.children];
  }

  getTreeItem({ id, row, children }: TreeNode): TreeItem {
    const { Collapsed, Expanded, None } = TreeItemCollapsibleState;
    const item = new TreeItem(row.label, children.length > 0 ? (row.startsOpen ? Expanded : Collapsed) : None);
    item.id = id;
    item.description = row.description;
    // A string, so that nothing in it is read as Markdown.
    item.tooltip = row.details.join("\n");
    item.accessibilityInformation = { label: row.details.map((line) => line.replace(/\.$/, "")).join(". ") };
    if (row.icon) item.iconPath = new ThemeIcon(row.icon, row.color ? new ThemeColor(row.color) : undefined);
    if (row.marks) item.resourceUri = uriOfMarks(row.marks);
    if (row.notLoaded) item.contextValue = "notLoaded";
    if (row.remedy) item.contextValue = row.remedy.refactor;
    if (row.command)
      item.command = { title: row.label, command: row.command, arguments: row.commandArguments?.slice() };
    if (row.place) item.command = { title: "Open", command: OPEN_ROW_COMMAND, arguments: [row.place] };
    return item;
  }

  dispose(): void {
    this.changed.dispose();
  }
}
