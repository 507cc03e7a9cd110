import { beforeEach, expect, test } from "vitest";
import type { Row } from "../../../client/src/context/row";
import { emptyNode, setChildren, type TreeNode } from "../../../client/src/tree-nodes";

const row = (key: string, more: Partial<Row> = {}): Row => ({ key, label: key, details: [], ...more });
const group = (key: string, ...children: Row[]) => row(key, { children });
const keysOf = (nodes: readonly TreeNode[]) => nodes.map(({ row }) => row.key);

const ROWS = [group("open", row("log"), row("stash")), group("done", row("eval"))];

let root: TreeNode;
beforeEach(() => {
  root = emptyNode();
  setChildren(root, ROWS);
});

const redrawnFor = (...rows: Row[]) => keysOf(setChildren(root, rows));

test("the same rows redraw nothing", () => {
  expect(redrawnFor(...structuredClone(ROWS))).toEqual([]);
});

test("a count that arrives redraws its row alone, as the node that the editor knows", () => {
  const [log] = root.children[0].children;
  const counted = row("log", { description: "4 breaches" });

  const outdated = setChildren(root, [group("open", counted, row("stash")), ROWS[1]]);

  expect(outdated).toHaveLength(1);
  expect(outdated[0]).toBe(log);
  expect(log.row).toBe(counted);
});

test.each([
  ["comes", ["log", "stash", "tag"]],
  ["goes", ["stash"]],
  ["moves", ["stash", "log"]],
])("a row that %s redraws its parent, and the others keep their nodes", (_, keys) => {
  const [, stash] = root.children[0].children;
  expect(redrawnFor(group("open", ...keys.map((key) => row(key))), ROWS[1])).toEqual(["open"]);
  expect(keysOf(root.children[0].children)).toEqual(keys);
  expect(root.children[0].children[keys.indexOf("stash")]).toBe(stash);
});

test("a changed parent is redrawn with its changed children, which are not listed again", () => {
  const done = row("done", { description: "1", children: [row("eval", { description: "ESLint" })] });
  expect(redrawnFor(ROWS[0], done)).toEqual(["done"]);
  expect(root.children[1].children[0].row.description).toBe("ESLint");
});

test("a row at the top that goes redraws the root", () => {
  expect(setChildren(root, [ROWS[0]])).toEqual([root]);
});

test("rows with one key are told apart, among siblings and across parents", () => {
  setChildren(root, [group("a", row("x"), row("x")), group("b", row("x"))]);
  expect(new Set(root.children.flatMap(({ children }) => children.map(({ id }) => id))).size).toBe(3);
});
