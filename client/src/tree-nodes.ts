/** The nodes that a view shows, and which of them new rows outdate. */
import type { Row } from "./context/row";

/** The editor knows a node by its identity, so one that stays in its place is updated and not replaced. */
export interface TreeNode {
  readonly id: string;
  row: Row;
  children: readonly TreeNode[];
}

export function nodesOf(rows: readonly Row[], parentId = ""): TreeNode[] {
  const seen = new Map<string, number>();
  return rows.map((row) => {
    // Two sections can have one title.
    const occurrence = (seen.get(row.key) ?? 0) + 1;
    seen.set(row.key, occurrence);
    const id = `${parentId}\n${row.key}\n${occurrence}`;
    return { id, row, children: nodesOf(row.children ?? [], id) };
  });
}

/**
 * Gives the shown nodes the rows of the wanted ones, and returns those to redraw with all that is below them.
 * If a node has come, gone or moved, it changes nothing and returns undefined, and the parent must be redrawn.
 */
export function updateNodes(shown: readonly TreeNode[], wanted: readonly TreeNode[]): TreeNode[] | undefined {
  if (shown.length !== wanted.length || shown.some(({ id }, index) => id !== wanted[index]?.id)) return undefined;
  return shown.flatMap((node, index) => {
    const { row, children } = wanted[index] ?? node;
    const outdatedBelow = looksOf(node.row) === looksOf(row) ? updateNodes(node.children, children) : undefined;
    node.row = row;
    if (!outdatedBelow) node.children = children;
    return outdatedBelow ?? node;
  });
}

const looksOf = (row: Row): string => JSON.stringify({ ...row, children: undefined });
