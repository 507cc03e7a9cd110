/** Where the tiles of a treemap are, and which one is next to which. */
import { hierarchy, treemap, treemapSquarify, type HierarchyRectangularNode } from "d3-hierarchy";
import { counted } from "../client/src/wording";
import { bundleOf, countsTokens, leavesOf, sum, type Item } from "./items";

interface Box {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

export interface Tile extends Box {
  readonly item: Item;
  /** The items between the one that fills the picture and this one. */
  readonly above: readonly Item[];
  /** A frame is a title above the tiles of its children. */
  readonly isFrame: boolean;
}

/** In square pixels. Smaller items share a tile, and no tile gets less, so that a label has room. */
const MIN_TILE = 3000;
const MIN_FRAME = 22_000;
/** In pixels. */
const MIN_SIDE = 22;
const TITLE_HEIGHT = 20;
/** Tiles are wider than they are high, as their labels are. */
const STRETCH = 2;
const MAX_RUNS = 12;

export function tilesOf(top: Item, width: number, height: number): Tile[] {
  const areaOf = ({ size }: Item) => (size * width * height) / top.size;
  function childrenOf(item: Item): readonly Item[] | undefined {
    if (item !== top && (item.kind === "bundle" || areaOf(item) < MIN_FRAME)) return undefined;
    if (item !== top && !top.children.includes(item) && isUniform(item)) return undefined;
    const large = item.children.filter((child) => areaOf(child) >= MIN_TILE);
    const small = item.children.slice(large.length);
    if (small.length < 2) return item.children;
    if (large.length > 0) return [...large, bundleOf(small, item, restNameOf(small, item))];
    return item === top ? runsOf(item) : undefined;
  }
  const root = hierarchy(top, childrenOf);
  const leaves = new Set(root.leaves().map(({ data }) => data));
  const layout = treemap<Item>()
    .tile(wideTiles)
    .size([width, height])
    .round(true)
    .padding(({ depth }) => (depth === 0 ? 0 : 3))
    .paddingInner(2)
    .paddingTop(({ depth }) => (depth === 0 ? 0 : TITLE_HEIGHT));
  return layout(root.sum((item) => (leaves.has(item) ? Math.max(areaOf(item), MIN_TILE) : 0)))
    .descendants()
    .filter(({ depth, x0, x1, y0, y1 }) => depth > 0 && x1 > x0 && y1 > y0)
    .map((node) => ({
      item: node.data,
      above: node
        .ancestors()
        .slice(1, -1)
        .reverse()
        .map(({ data }) => data),
      isFrame: node.children !== undefined,
      ...{ left: node.x0, top: node.y0, width: node.x1 - node.x0, height: node.y1 - node.y0 },
    }));
}

/** Whether the same rules load for all of a folder's files, so that its inside would show nothing new. */
function isUniform(item: Item): boolean {
  return item.kind === "folder" && new Set(leavesOf(item).map(({ rules }) => rules)).size === 1;
}

function wideTiles(node: HierarchyRectangularNode<Item>, x0: number, y0: number, x1: number, y1: number): void {
  treemapSquarify.ratio(1)(node, x0 / STRETCH, y0, x1 / STRETCH, y1);
  for (const child of node.children ?? []) [child.x0, child.x1] = [child.x0 * STRETCH, child.x1 * STRETCH];
  widenLast(node.children ?? [], ["x0", "x1"], x0, x1);
  widenLast(node.children ?? [], ["y0", "y1"], y0, y1);
}

/** The smallest tiles come last, and beside a very large one they would be a strip too thin for a label. */
function widenLast(
  nodes: readonly HierarchyRectangularNode<Item>[],
  edges: readonly ["x0", "x1"] | readonly ["y0", "y1"],
  start: number,
  end: number,
): void {
  const [edge, wanted] = [Math.max(...nodes.map((node) => node[edges[0]])), end - MIN_SIDE];
  if (edge <= wanted || wanted <= start + MIN_SIDE) return;
  const moved = (at: number) =>
    at <= edge
      ? start + ((at - start) * (wanted - start)) / (edge - start)
      : end - ((end - at) * MIN_SIDE) / (end - edge);
  for (const node of nodes) for (const side of edges) node[side] = moved(node[side]);
}

function restNameOf(items: readonly Item[], parent: Item): string {
  const files = sum(items, ({ size }) => size);
  return countsTokens(parent) ? counted(items.length, "smaller part") : counted(files, "other file");
}

/** Where every child is too small, runs of them lead further in. */
function runsOf(parent: Item): Item[] {
  const length = Math.ceil(parent.children.length / MAX_RUNS);
  if (length === 1) return [...parent.children];
  const byName = parent.children.toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  return Array.from({ length: Math.ceil(byName.length / length) }, (_, at) => {
    const run = byName.slice(at * length, (at + 1) * length);
    const name = `${run[0]?.name ?? ""} to ${run.at(-1)?.name ?? ""}`;
    return bundleOf(
      run.sort((a, b) => b.size - a.size),
      parent,
      name,
    );
  });
}

export type Direction = "ArrowLeft" | "ArrowRight" | "ArrowUp" | "ArrowDown";

/** The nearest tile on that side that is in line with this one. A frame counts as its title. */
export function neighbourOf(from: Tile, direction: Direction, tiles: readonly Tile[]): Tile | undefined {
  const sign = direction === "ArrowRight" || direction === "ArrowDown" ? 1 : -1;
  const spansOf = ({ left, top, width, height, isFrame }: Tile) => {
    const across = { start: left, end: left + width };
    const down = { start: top, end: top + (isFrame ? Math.min(height, TITLE_HEIGHT) : height) };
    return direction === "ArrowLeft" || direction === "ArrowRight"
      ? { along: across, aside: down }
      : { along: down, aside: across };
  };
  const own = spansOf(from);
  const candidates = tiles.flatMap((tile) => {
    const { along, aside } = spansOf(tile);
    const gap = sign > 0 ? along.start - own.along.end : own.along.start - along.end;
    const overlap = Math.min(aside.end, own.aside.end) - Math.max(aside.start, own.aside.start);
    return gap >= 0 && overlap > 0 ? [{ tile, gap, overlap }] : [];
  });
  // The padding of a frame sets its tiles back by a few pixels, which is no distance to the eye.
  const nearest = Math.min(...candidates.map(({ gap }) => gap)) + TITLE_HEIGHT / 2;
  return candidates.filter(({ gap }) => gap <= nearest).sort((a, b) => b.overlap - a.overlap)[0]?.tile;
}
