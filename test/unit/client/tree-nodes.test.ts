import { expect, test } from "vitest";
import type { Row } from "../../../client/src/context/row";
import { nodesOf, updateNodes } from "../../../client/src/tree-nodes";

const row = (key: string, more: Partial<Row> = {}): Row => ({ key, label: key, details: [], ...more });
const group = (key: string, ...children: Row[]) => row(key, { children });

const ROWS = [group("open", row("log"), row("stash")), group("done", row("eval"))];

const redrawnFor = (rows: Row[], shown = nodesOf(ROWS)) => updateNodes(shown, nodesOf(rows))?.map(({ row }) => row.key);

test("the same rows redraw nothing", () => {
  expect(redrawnFor(structuredClone(ROWS))).toEqual([]);
});

test("a count that arrives redraws its row alone, as the node that the editor knows", () => {
  const shown = nodesOf(ROWS);
  const [log, stash] = shown[0].children;
  const counted = row("log", { description: "4 breaches" });

  const outdated = updateNodes(shown, nodesOf([group("open", counted, row("stash")), ROWS[1]]));

  expect(outdated).toHaveLength(1);
  expect(outdated[0]).toBe(log);
  expect(log.row).toBe(counted);
  expect(shown[0].children[1]).toBe(stash);
});

test.each([
  ["comes", [row("log"), row("stash"), row("tag")]],
  ["goes", [row("stash")]],
  ["moves", [row("stash"), row("log")]],
])("a row that %s redraws its parent", (_, children) => {
  const shown = nodesOf(ROWS);
  expect(redrawnFor([group("open", ...children), ROWS[1]], shown)).toEqual(["open"]);
  expect(shown[0].children.map(({ row }) => row)).toEqual(children);
});

test("a changed parent is redrawn with its changed children, which are not listed again", () => {
  const shown = nodesOf(ROWS);
  const done = row("done", { description: "1", children: [row("eval", { description: "ESLint" })] });
  expect(redrawnFor([ROWS[0], done], shown)).toEqual(["done"]);
  expect(shown[1].children[0].row.description).toBe("ESLint");
});

test("a row at the top that comes or goes redraws all", () => {
  expect(redrawnFor([ROWS[0]])).toBeUndefined();
  expect(redrawnFor(ROWS, [])).toBeUndefined();
});

test("children that are fetched later are redrawn only for a new version", () => {
  const at = (version: number) => [row("log", { laterChildren: { version, fetch: () => Promise.resolve([]) } })];
  const shown = nodesOf(at(1));
  expect(redrawnFor(at(1), shown)).toEqual([]);
  expect(redrawnFor(at(2), shown)).toEqual(["log"]);
});

test("rows with one key are told apart, among siblings and across parents", () => {
  const nodes = nodesOf([group("a", row("x"), row("x")), group("b", row("x"))]);
  expect(new Set(nodes.flatMap(({ children }) => children.map(({ id }) => id))).size).toBe(3);
});
