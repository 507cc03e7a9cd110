/** Draws the tiles, and moves the keyboard among them. */
import { approximately, counted, joined } from "../client/src/wording";
import { button, element, note } from "./elements";
import { costliestOf, countsTokens, inWords, leavesOf, typicalTokensOf, type Item } from "./items";
import { neighbourOf, tilesOf, type Direction, type Tile } from "./layout";
import { LIT, paintFor, PLAIN, type Paint } from "./scale";
import type { Scene } from "./scene";

/** In pixels. */
const LINE_HEIGHT = 16;
const MIX_HEIGHT = 6;
/** A narrower tile has its name run downwards. */
const MIN_WIDTH = 44;

/** The keyboard enters at the tile of `wanted`, or else at the costliest. */
export function drawTreemap(area: HTMLElement, scene: Scene, wanted?: Item): void {
  const tiles = tilesOf(scene.top, area.clientWidth, area.clientHeight);
  const buttons = new Map(tiles.map((tile) => [tile, buttonOf(tile, scene)]));
  const focused = area.querySelector(":focus");
  const entry =
    tiles.find(({ item }) => item.fullName === wanted?.fullName) ??
    tiles.find((tile) => buttons.get(tile)?.ariaLabel === focused?.ariaLabel) ??
    costliestOf(tiles, ({ item }) => item);
  for (const [tile, made] of buttons) {
    made.tabIndex = tile === entry ? 0 : -1;
    made.onfocus = () => {
      for (const other of buttons.values()) other.tabIndex = other === made ? 0 : -1;
      scene.describe(made.title);
    };
    made.onkeydown = (event) => {
      if (!event.key.startsWith("Arrow") || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      buttons.get(neighbourOf(tile, event.key as Direction, tiles) ?? tile)?.focus();
    };
  }
  area.replaceChildren(...buttons.values());
  // A resize draws the tiles anew, and must not lose the keyboard's place.
  if (focused && entry) buttons.get(entry)?.focus();
}

function buttonOf({ item, above, isFrame, left, top, width, height }: Tile, scene: Scene): HTMLButtonElement {
  const { map, steps, selection } = scene;
  const leaves = countsTokens(item) ? [item] : leavesOf(item);
  const lit = selection && leaves.filter(selection.has).length;
  const made = button(() => scene.choose([...above, item]));
  const litWords = selection && `${selection.label}: ${shareOf(lit ?? 0, item)}.`;
  made.title = made.ariaLabel = joined([inWords(item, map), litWords], " ");
  made.onmouseenter = () => scene.describe(made.title);
  made.className = joined([isFrame ? "frame" : "tile", Boolean(lit) && "lit"], " ");
  Object.assign(made.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });

  const name = element("span", { className: "name" }, item.name);
  // A figure that does not fit is left out whole, since its first digits would read as another.
  const figures = (lit === undefined ? costOf(item, leaves) : [lit > 0 && item.kind !== "file" && shareOf(lit, item)])
    .filter((figure) => figure !== false)
    .map(note);
  const line = element("span", { className: "figures" }, ...figures);
  if (isFrame) {
    made.append(name, line);
    return made;
  }
  const isUpright = width < MIN_WIDTH && height > width;
  const lines = Math.floor((height - 2) / LINE_HEIGHT);
  made.classList.toggle("upright", isUpright);
  // A heading may take several lines, while a file's name has no good place to break.
  if (lines > 2 && !isUpright && item.name.includes(" ")) {
    name.classList.add("wrapped");
    name.style.webkitLineClamp = String(lines - 1);
  }
  made.append(name, lines > 1 && !isUpright ? line : "");
  const paintOf = (leaf: Item) => (selection ? (selection.has(leaf) ? LIT : PLAIN) : paintFor(steps, leaf.tokens));
  // Many small parts together must not look like one costly part.
  const tokens = item.kind === "bundle" && countsTokens(item) ? 0 : typicalTokensOf(leaves);
  const { fill, ink } = lit === undefined ? paintFor(steps, tokens) : lit * 2 > leaves.length ? LIT : PLAIN;
  Object.assign(made.style, { background: fill, color: ink });
  if (height >= LINE_HEIGHT + MIX_HEIGHT)
    made.append(...mixOf(leaves.toSorted((a, b) => a.tokens - b.tokens).map(paintOf)));
  return made;
}

function costOf(item: Item, leaves: readonly Item[]): (string | false)[] {
  const typical = typicalTokensOf(leaves);
  const files = item.kind === "folder" && counted(item.size, "file");
  const most = typical < item.tokens && `up to ${approximately(item.tokens)}`;
  return typical > 0 ? [approximately(typical), most, files] : [files, most && `some cost ${most}`];
}

const shareOf = (lit: number, { size }: Item): string => `${lit.toLocaleString("en")} of ${counted(size, "file")}`;

/** A strip along the foot of a tile whose files differ, with each colour's share. */
function mixOf(paints: readonly Paint[]): HTMLElement[] {
  const counts = new Map<string, number>();
  for (const { fill } of paints) counts.set(fill, (counts.get(fill) ?? 0) + 1);
  const shares = [...counts].map(([background, count]) => {
    const share = element("i");
    Object.assign(share.style, { background, flexGrow: String(count) });
    return share;
  });
  return shares.length > 1 ? [element("span", { className: "mix" }, ...shares)] : [];
}
