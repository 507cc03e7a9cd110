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

/** Takes a `Place`. */
export const OPEN_ROW_COMMAND = "rulelens.openRow";

export interface TreeNode {
  readonly id: string;
  readonly row: Row;
}

/** Gives the rows of a view to the editor. */
export class RowTree implements TreeDataProvider<TreeNode>, Disposable {
  private readonly changed = new EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  private rows: readonly Row[] = [];

  get isEmpty(): boolean {
    return this.rows.length === 0;
  }

  show(rows: readonly Row[]): void {
    // Redrawing the same rows would close their tooltips.
    if (JSON.stringify(rows) === JSON.stringify(this.rows)) return;
    this.rows = rows;
    this.changed.fire(undefined);
  }

  async getChildren(parent?: TreeNode): Promise<TreeNode[]> {
    const rows = parent ? (parent.row.children ?? (await parent.row.laterChildren?.fetch()) ?? []) : this.rows;
    const seen = new Map<string, number>();
    return rows.map((row) => {
      // Two sections can have one title.
      const occurrence = (seen.get(row.key) ?? 0) + 1;
      seen.set(row.key, occurrence);
      return { id: `${parent?.id ?? ""}\n${row.key}\n${occurrence}`, row };
    });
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
