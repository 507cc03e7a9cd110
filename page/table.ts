import { counted } from "../client/src/wording";
import { button, element } from "./elements";
import { itemsIn, litIn } from "./items";
import type { Scene } from "./treemap";

const PAGE_ROWS = 200;

/** All that the treemap shows of a folder, for those who cannot see it. */
export function tableOf({ map, folder, selection, choose }: Scene): HTMLElement {
  const items = itemsIn(folder, map);
  const titles = [
    "Name",
    "Files",
    "Source files with no rule",
    "Most tokens added",
    ...(selection ? ["Lit files"] : []),
  ];
  const body = element("tbody");
  const more = button(() => addRows()[0]?.querySelector("button")?.focus());

  function addRows(): HTMLElement[] {
    const rows = items.slice(body.rows.length, body.rows.length + PAGE_ROWS).map((item) => {
      const numbers = [
        item.files,
        item.filesWithoutRules,
        item.maxTokens,
        ...(selection ? [litIn(item, selection)] : []),
      ];
      const name = button(() => choose(item), item.folder ? `${item.name}/` : item.name);
      return element(
        "tr",
        {},
        element("th", { scope: "row" }, name),
        ...numbers.map((number) => element("td", {}, number.toLocaleString("en"))),
      );
    });
    body.append(...rows);
    more.hidden = body.rows.length === items.length;
    more.textContent = `Show more of ${counted(items.length, "row")}`;
    return rows;
  }

  addRows();
  const head = element(
    "thead",
    {},
    element("tr", {}, ...titles.map((title) => element("th", { scope: "col" }, title))),
  );
  return element(
    "div",
    {},
    element("table", {}, element("caption", {}, `In ${folder.path || map.top.name}/`), head, body),
    more,
  );
}
