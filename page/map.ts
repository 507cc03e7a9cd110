/** The page of the context map. It runs in a browser, and in the editor's webview. */
import { approximately } from "../client/src/wording";
import type { MapMessage, MapPage } from "../server/src/protocol";
import { button, element } from "./elements";
import { countsTokens, inWords, itemOfFolder, itemOfPart, leavesOf, wayToCostliestFolder, type Item } from "./items";
import { tilesOf } from "./layout";
import { legendOf } from "./legend";
import { ruleListOf } from "./rule-list";
import { stepsFor } from "./scale";
import type { Scene, Selection } from "./scene";
import { tableOf } from "./table";
import { drawTreemap } from "./treemap";

declare const acquireVsCodeApi: (() => { postMessage(message: MapMessage): void }) | undefined;

const editor = typeof acquireVsCodeApi === "undefined" ? undefined : acquireVsCodeApi();
const map = JSON.parse(document.getElementById("data")?.textContent ?? "") as MapPage;
const files = itemOfFolder(map.top, map);
const launch = itemOfPart({ name: "At launch", tokens: map.launchTokens, parts: map.launch });
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

const trail = element("nav", { ariaLabel: "Where you are" });
const legend = element("div", { className: "legend", role: "group", ariaLabel: "Legend" });
const area = element("div", { className: "treemap", role: "group", ariaLabel: "Treemap" });
const table = element("div", { className: "table", hidden: true });
const status = element("p", { role: "status" });

/** From the root of one of the two pictures down to the item that fills it. */
let way: readonly Item[] = [files.tokens === 0 && launch.tokens > 0 ? launch : files];
let selection: Selection | undefined;

function isDark(): boolean {
  const { vscodeThemeKind: kind } = document.body.dataset;
  return kind === undefined ? systemIsDark.matches : !kind.endsWith("light");
}

/** A file has the same colour in every folder. The parts of a text get their colours among those that are drawn. */
function costsToColour(top: Item): number[] {
  if (!countsTokens(top)) return leavesOf(files).map(({ tokens }) => tokens);
  return tilesOf(top, area.clientWidth, area.clientHeight).flatMap(({ item, isFrame }) =>
    isFrame || item.kind === "bundle" ? [] : item.tokens,
  );
}

function draw(wanted?: Item): void {
  const top = way.at(-1) ?? files;
  const describe = (words: string) => (status.textContent = words);
  const scene: Scene = { map, top, steps: stepsFor(costsToColour(top), isDark()), selection, choose, describe };
  legend.replaceChildren(...legendOf(scene));
  if (table.hidden) drawTreemap(area, scene, wanted);
  else table.replaceChildren(tableOf(scene));
}

function go(to: readonly Item[], wanted?: Item): void {
  way = to;
  for (const [root, tab] of tabs) tab.ariaPressed = String(root === way[0]);
  trail.replaceChildren(...way.map((item, at) => button(() => go(way.slice(0, at + 1), way[at + 1]), item.name)));
  const act = way[0] === launch ? "a section to open it" : "a file to see all that Claude gets for it";
  status.textContent = `Point at a tile for its figures.${editor ? ` Choose ${act}.` : ""} Arrow keys move, Enter goes in, and Backspace goes up.`;
  draw(wanted);
}

function focusPicture(): void {
  (table.hidden ? area.querySelector<HTMLElement>("[tabindex='0']") : table.querySelector("button"))?.focus();
}

function choose(below: readonly Item[]): void {
  const item = below.at(-1);
  if (!item) return;
  if (item.children.length > 0) {
    go([...way, ...below]);
    return focusPicture();
  }
  status.textContent = inWords(item, map);
  editor?.postMessage(item.place ?? { file: item.fullName });
}

function light(next: Selection | undefined): void {
  selection = next;
  for (const toggle of rules.querySelectorAll("[aria-pressed]")) toggle.ariaPressed = "false";
}

function tabOf(root: Item, figure: string, words: string): [Item, HTMLElement] {
  const onclick = () => {
    light(undefined);
    go([root]);
  };
  return [root, button(onclick, element("strong", {}, figure), element("span", {}, words))];
}

const tabs = [
  launch.tokens > 0
    ? tabOf(launch, `At launch: ${approximately(launch.tokens)} tokens`, "Every conversation starts with these.")
    : tabOf(launch, "At launch: nothing", "No memory file loads when Claude Code starts."),
  files.tokens > 0
    ? tabOf(files, `On demand: up to ${approximately(files.tokens)} more`, "Added when Claude reads a file.")
    : tabOf(files, "On demand: nothing", "No path-scoped rule or nested CLAUDE.md loads for these files."),
];

const rules = ruleListOf(map, {
  light(next) {
    light(next);
    go(way[0] === files ? way : [files]);
  },
  showAtLaunch(source) {
    const file = launch.children.find(({ place }) => place?.source === source);
    light(undefined);
    go(file?.children.length ? [launch, file] : [launch], file);
  },
  open: editor && ((source) => editor.postMessage({ source })),
});

function shortcutToCostliest(): HTMLElement | string {
  const costliest = wayToCostliestFolder(files) ?? [];
  const onclick = () => {
    go(costliest);
    focusPicture();
  };
  const folder = costliest.at(-1);
  return folder ? button(onclick, `Costliest folder: ${folder.fullName}`) : "";
}

const switcher = button(() => {
  [table.hidden, area.hidden, legend.hidden] = [area.hidden, table.hidden, table.hidden];
  switcher.textContent = table.hidden ? "As a table" : "As a picture";
  draw();
}, "As a table");

const bar = element("div", { className: "bar" }, trail, shortcutToCostliest(), switcher);
const main = element("main", {}, bar, area, table, legend, status);
const header = element("header", {}, element("h1", {}, map.top.name), ...tabs.map(([, tab]) => tab));
document.body.append(header, main, rules);

document.addEventListener("keydown", (event) => {
  if (event.key.startsWith("Arrow") && event.target === document.body) focusPicture();
  if ((event.key !== "Backspace" && event.key !== "Escape") || way.length === 1) return;
  event.preventDefault();
  go(way.slice(0, -1), way.at(-1));
  focusPicture();
});
trail.addEventListener("click", focusPicture);
go(way);
// The picture is not watched itself, since its size depends on the legend, which depends on its size.
new ResizeObserver(() => table.hidden && draw()).observe(main);
new MutationObserver(() => draw()).observe(document.body, { attributeFilter: ["data-vscode-theme-kind"] });
systemIsDark.addEventListener("change", () => draw());
