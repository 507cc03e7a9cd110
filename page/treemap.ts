import { hierarchy, treemap, type HierarchyRectangularNode } from "d3-hierarchy";
import { approximately } from "../client/src/wording";
import type { ContextMap, MapFolder } from "../server/src/protocol";
import { button, element, faint } from "./elements";
import { inWords, itemOf, itemsIn, litIn, type Item, type Selection } from "./items";

/** In square pixels. A folder whose files would be smaller is one tile, so the number of tiles is bound by the screen. */
const MIN_TILE = 900;
const MIN_OPEN_FOLDER = 14_000;
const MAX_SMALL_TILES = 500;
const TITLE_HEIGHT = 20;
/** In pixels, the least side of a tile that shows its cost. */
const ROOM_FOR_COST = 38;

export interface Scene {
  readonly map: ContextMap;
  readonly folder: MapFolder;
  readonly selection?: Selection;
  readonly choose: (item: Item) => void;
}

export function drawTreemap(area: HTMLElement, scene: Scene): void {
  const { map, folder } = scene;
  const { clientWidth: width, clientHeight: height } = area;
  const perFile = (width * height) / Math.max(1, folder.files);
  const childrenOf = (item: Item) => {
    const isOpen = item.folder === folder || (item.files * perFile >= MIN_OPEN_FOLDER && item.name !== REST);
    return item.folder && isOpen ? withRest(item.folder, map, MIN_TILE / perFile, item.folder === folder) : undefined;
  };
  const root = hierarchy(itemOf(folder), childrenOf);
  const leaves = new Set(root.leaves().map(({ data }) => data));
  const layout = treemap<Item>()
    .size([width, height])
    .round(true)
    .padding(({ depth }) => (depth === 0 ? 0 : 2))
    .paddingInner(2)
    .paddingTop(({ depth }) => (depth === 0 ? 0 : TITLE_HEIGHT));
  const nodes = layout(root.sum((item) => (leaves.has(item) ? item.files : 0))).descendants();
  const tiles = nodes
    .filter(({ depth, x0, x1, y0, y1 }) => depth > 0 && x1 > x0 && y1 > y0)
    .map((node) => tileOf(node, scene));
  const focused = area.querySelector<HTMLElement>(":focus");
  area.replaceChildren(...tiles);
  // A resize draws the tiles anew, and must not lose the keyboard's place.
  if (focused) (tiles.find(({ title }) => title === focused.title) ?? tiles[0])?.focus();
}

const REST = "…";

/** Items too small to see share a tile, which leads to their folder. */
function withRest(folder: MapFolder, map: ContextMap, minFiles: number, isTop: boolean): Item[] {
  const items = itemsIn(folder, map);
  // At the top some are shown however small, or there would be no way in.
  const large = items.filter(({ files }) => files >= minFiles).length || (isTop ? MAX_SMALL_TILES : 0);
  const small = items.slice(large);
  if (small.length < 2) return items;
  const rest: MapFolder = {
    name: REST,
    path: folder.path,
    files: small.reduce((sum, { files }) => sum + files, 0),
    filesWithoutRules: small.reduce((sum, { filesWithoutRules }) => sum + filesWithoutRules, 0),
    maxTokens: small.reduce((most, { maxTokens }) => Math.max(most, maxTokens), 0),
    folders: small.flatMap((item) => item.folder ?? []),
    own: small.flatMap(({ file }) => (file ? [file] : [])),
  };
  return [...items.slice(0, large), itemOf(rest)];
}

function tileOf(
  { data: item, children, x0, x1, y0, y1 }: HierarchyRectangularNode<Item>,
  { map, selection, choose }: Scene,
) {
  const lit = selection && litIn(item, selection);
  const cost =
    !children && item.maxTokens > 0 && Math.min(x1 - x0, y1 - y0) >= ROOM_FOR_COST
      ? [faint(approximately(item.maxTokens))]
      : [];
  const tile = button(
    () => choose(item),
    element("span", {}, item.folder && item.name !== REST ? `${item.name}/` : item.name),
    ...cost,
  );
  tile.title = tile.ariaLabel = inWords(item) + (lit ? `, ${lit} lit` : "");
  tile.className = [children ? "frame" : "tile", lit === undefined ? "" : lit > 0 ? "lit" : "unlit"].join(" ");
  Object.assign(tile.style, { left: `${x0}px`, top: `${y0}px`, width: `${x1 - x0}px`, height: `${y1 - y0}px` });
  // The square root makes small costs visible beside large ones.
  const scale = Math.max(map.budget, map.top.maxTokens);
  tile.style.setProperty("--cost", `${item.maxTokens && Math.round(12 + 58 * Math.sqrt(item.maxTokens / scale))}%`);
  tile.style.setProperty("--share", `${Math.ceil((100 * (lit ?? 0)) / item.files)}%`);
  return tile;
}
