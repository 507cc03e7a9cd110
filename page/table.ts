import { counted } from "../client/src/wording";
import { button, element } from "./elements";
import { countsTokens, leavesOf, typicalTokensOf, type Item } from "./items";
import type { Scene } from "./scene";

const PAGE_ROWS = 200;

type Column = readonly [title: string, figureOf: (item: Item) => number];

function columnsOf({ top, selection }: Scene): Column[] {
  if (countsTokens(top)) return [["Tokens", ({ tokens }) => tokens]];
  const counting = (title: string, has: (file: Item) => unknown): Column => [
    title,
    (item) => leavesOf(item).filter(has).length,
  ];
  return [
    ["Files", ({ size }) => size],
    ["Tokens for a typical file", (item) => typicalTokensOf(leavesOf(item))],
    ["For the costliest", ({ tokens }) => tokens],
    selection
      ? counting(selection.label, selection.has)
      : counting("Source files with no scoped rule", ({ lacksRules }) => lacksRules),
  ];
}

/** All that the treemap shows, for those who cannot see it. */
export function tableOf(scene: Scene): HTMLElement {
  const [columns, items] = [columnsOf(scene), scene.top.children];
  const body = element("tbody");
  const more = button(() => addRows()[0]?.querySelector("button")?.focus());

  function addRows(): HTMLElement[] {
    const rows = items.slice(body.rows.length, body.rows.length + PAGE_ROWS).map((item) => {
      const name = button(() => scene.choose([item]), item.name);
      const cells = columns.map(([, figureOf]) => element("td", {}, figureOf(item).toLocaleString("en")));
      return element("tr", {}, element("th", { scope: "row" }, name), ...cells);
    });
    body.append(...rows);
    more.hidden = body.rows.length === items.length;
    more.textContent = `Show more of ${counted(items.length, "row")}`;
    return rows;
  }

  addRows();
  const titles = ["Name", ...columns.map(([title]) => title)].map((title) => element("th", { scope: "col" }, title));
  const head = element("thead", {}, element("tr", {}, ...titles));
  return element("div", {}, element("table", { ariaLabel: scene.top.fullName }, head, body), more);
}
