/** The page of the context map. It runs in a browser, and in the editor's webview. */
import { approximately, counted } from "../client/src/wording";
import type { ContextMap, MapFolder, MapMessage } from "../server/src/protocol";
import { button, element, faint } from "./elements";
import { inWords, type Item, type Selection } from "./items";
import { tableOf } from "./table";
import { drawTreemap, type Scene } from "./treemap";

declare const acquireVsCodeApi: (() => { postMessage(message: MapMessage): void }) | undefined;

const editor = typeof acquireVsCodeApi === "undefined" ? undefined : acquireVsCodeApi();
const map = JSON.parse(document.getElementById("data")?.textContent ?? "") as ContextMap;

const trail = element("nav", { ariaLabel: "Folder" });
const area = element("div", { className: "treemap", role: "group", ariaLabel: "Treemap", tabIndex: -1 });
const details = element("p", { role: "status" }, "Size is files, and colour is the most tokens that one of them adds.");
const table = element("div");
let scene: Scene = { map, folder: map.top, choose };

function show(changes: Partial<Scene>): void {
  scene = { ...scene, ...changes };
  trail.replaceChildren(...foldersDownTo(map.top).map((folder) => button(() => enter(folder), `${folder.name}/`)));
  drawTreemap(area, scene);
  table.replaceChildren(tableOf(scene));
}

function foldersDownTo(top: MapFolder): MapFolder[] {
  const next = top.folders.find(({ path }) => `${scene.folder.path}/`.startsWith(`${path}/`));
  return next ? [top, ...foldersDownTo(next)] : [top];
}

/** The button that led here is drawn anew, so the focus is put back where it was. */
function enter(folder: MapFolder): void {
  const part = table.contains(document.activeElement) ? table : area;
  show({ folder });
  part.querySelector("button")?.focus();
}

function choose(item: Item): void {
  const rules = (item.file && map.groups[item.file[1]]?.rules) ?? [];
  const names = rules.map((rule) => map.rules[rule]?.label).join(", ");
  details.textContent = inWords(item) + (names && `, from ${names}`);
  if (item.folder) enter(item.folder);
  else editor?.postMessage({ file: item.path });
}

function toggle(label: string, note: string, selection: Selection): HTMLElement {
  const made = button(
    () => {
      const isOn = made.ariaPressed !== "true";
      for (const other of document.querySelectorAll("[aria-pressed]"))
        other.ariaPressed = String(isOn && other === made);
      show({ selection: isOn ? selection : undefined });
    },
    element("span", {}, label),
    faint(note),
  );
  made.ariaPressed = "false";
  return made;
}

function ruleList(title: string, isListed: (rule: ContextMap["rules"][number]) => boolean): HTMLElement[] {
  const rules = [...map.rules.entries()]
    .filter(([, rule]) => isListed(rule))
    .sort(([, a], [, b]) => b.tokens - a.tokens);
  const toggles = rules.map(([number, { label, files, tokens, atLaunch }]) => {
    const holds = map.groups.map((group) => atLaunch || group.rules.includes(number));
    return toggle(
      label,
      `${approximately(tokens)} tokens · ${counted(files, "file")}`,
      ([, group]) => holds[group] === true,
    );
  });
  return toggles.length > 0 ? [element("h2", {}, title), ...toggles] : [];
}

const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

area.addEventListener("keydown", (event) => {
  const tiles = [...area.querySelectorAll("button")];
  const step = ARROWS[event.key];
  if (step) tiles[tiles.findIndex((tile) => tile === event.target) + step]?.focus();
  else if (event.key === "Backspace" || event.key === "Escape") enter(foldersDownTo(map.top).at(-2) ?? map.top);
  else return;
  event.preventDefault();
});

const summary = `${approximately(map.launchTokens)} tokens at launch · one file adds up to ${approximately(map.top.maxTokens)}`;
document.body.append(
  element("header", {}, element("h1", {}, map.top.name), faint(summary)),
  element(
    "aside",
    { ariaLabel: "Rules" },
    toggle("Source files with no rule", counted(map.top.filesWithoutRules, "file"), ([, , lacksRules]) => lacksRules),
    ...ruleList("Dead: load for no file", ({ files }) => files === 0),
    ...ruleList("On demand", ({ files, atLaunch }) => files > 0 && !atLaunch),
    ...ruleList("At launch", ({ files, atLaunch }) => files > 0 && atLaunch),
  ),
  element("main", {}, trail, details, element("details", {}, element("summary", {}, "As a table"), table), area),
);
show({});
new ResizeObserver(() => drawTreemap(area, scene)).observe(area);
