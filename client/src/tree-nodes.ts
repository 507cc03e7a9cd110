/** The nodes that a view shows, and which of them new rows outdate. */
import type { Row } from "./context/row";

/** The editor knows a node by its identity, so a node is updated and not replaced. */
export interface TreeNode {
  readonly id: string;
  row: Row;
  children: readonly TreeNode[];
}

export const emptyNode = (id = ""): TreeNode => ({ id, row: { key: "", label: "", details: [] }, children: [] });

/** Puts these rows below a node, and returns the nodes that must be redrawn, each with all that is below it. */
export function setChildren(parent: TreeNode, rows: readonly Row[]): TreeNode[] {
  const former = parent.children;
  const byId = new Map(former.map((node) => [node.id, node]));
  const seen = new Map<string, number>();
  const outdated: TreeNode[] = [];
  parent.children = rows.map((row) => {
    // Two sections can have one title.
    const occurrence = (seen.get(row.key) ?? 0) + 1;
    seen.set(row.key, occurrence);
    const id = `${parent.id}\n${row.key}\n${occurrence}`;
    const node = byId.get(id) ?? emptyNode(id);
    outdated.push(...setRow(node, row));
    return node;
  });
  const isSameList = former.length === rows.length && former.every((node, index) => node === parent.children[index]);
  return isSameList ? outdated : [parent];
}

function setRow(node: TreeNode, row: Row): TreeNode[] {
  if (node.row === row) return [];
  const looksSame = looksOf(node.row) === looksOf(row);
  node.row = row;
  const outdatedBelow = setChildren(node, row.children ?? []);
  return looksSame ? outdatedBelow : [node];
}

const looksOf = (row: Row): string => JSON.stringify({ ...row, children: undefined });
