/** What the map's two pictures show, in one shape: the project's files, and the parts of what loads at launch. */
import { counted } from "../client/src/wording";
import type { LaunchPart, MapFolder, MapPage, MapPlace } from "../server/src/protocol";

export interface Item {
  /** A part is text that loads at launch. A bundle stands for items of one parent that are too small to draw. */
  readonly kind: "folder" | "file" | "part" | "bundle";
  readonly name: string;
  /** What a reader needs to find it: a path, or a file and a heading. */
  readonly fullName: string;
  /** Its area: a number of files, or for parts, of tokens. */
  readonly size: number;
  /** What a file adds on demand, or what a part costs. A folder has those of its costliest file. */
  readonly tokens: number;
  /** The largest first. */
  readonly children: readonly Item[];
  /** The numbers of the rules that load on demand for a file. */
  readonly rules?: readonly number[];
  readonly lacksRules?: boolean;
  readonly place?: MapPlace;
}

export const sum = <Value>(values: readonly Value[], amountOf: (value: Value) => number): number =>
  values.reduce((total, value) => total + amountOf(value), 0);

const largestFirst = (items: Item[]): Item[] => items.sort((a, b) => b.size - a.size || b.tokens - a.tokens);

export function itemOfFolder({ name, path, files, maxTokens, folders, own }: MapFolder, map: MapPage): Item {
  const ownItems = own.map(([name, group, lacksRules]): Item => {
    const { tokens = 0, rules } = map.groups[group] ?? {};
    return {
      kind: "file",
      name,
      fullName: path ? `${path}/${name}` : name,
      size: 1,
      tokens,
      children: [],
      rules,
      lacksRules,
    };
  });
  const children = largestFirst([...folders.map((folder) => itemOfFolder(folder, map)), ...ownItems]);
  return { kind: "folder", name: `${name}/`, fullName: `${path || name}/`, size: files, tokens: maxTokens, children };
}

export function itemOfPart({ name, tokens, place, parts }: LaunchPart, fullName = name, isTop = true): Item {
  const own = tokens - sum(parts, (part) => part.tokens);
  const lead = parts.length > 0 && own > 0 ? [{ name: "(opening text)", tokens: own, place, parts: [] }] : [];
  // A file's only heading would repeat the file.
  const isWhole = !isTop && lead.length === 0 && parts.length === 1 && parts[0]?.parts.length === 0 && place;
  const children = (isWhole ? [] : [...lead, ...parts])
    .filter((part) => part.tokens > 0)
    .map((part) => itemOfPart(part, isTop ? part.name : `${fullName} › ${part.name}`, false));
  return { kind: "part", name, fullName, size: tokens, tokens, place, children: largestFirst(children) };
}

export function bundleOf(items: readonly Item[], parent: Item, name: string): Item {
  const size = sum(items, (item) => item.size);
  const tokens = countsTokens(parent) ? size : items.reduce((most, item) => Math.max(most, item.tokens), 0);
  return { kind: "bundle", name, fullName: `${name} in ${parent.fullName}`, size, tokens, children: items };
}

/** Whether it is part of what loads at launch, where size is tokens. */
export const countsTokens = ({ kind, children: [first] }: Item): boolean =>
  kind === "bundle" && first ? countsTokens(first) : kind === "part";

export const leavesOf = (item: Item): readonly Item[] =>
  item.children.length > 0 ? item.children.flatMap(leavesOf) : [item];

/** The tokens of the middle one of some leaves, so that one costly file does not speak for its folder. */
export const typicalTokensOf = (leaves: readonly Item[]): number =>
  leaves.map(({ tokens }) => tokens).sort((a, b) => a - b)[Math.floor((leaves.length - 1) / 2)] ?? 0;

/** Folders are compared by their typical file, then by their average, and then by size. */
export function costliestOf<Value>(values: readonly Value[], itemOf: (value: Value) => Item): Value | undefined {
  const costs = values.map((value) => {
    const item = itemOf(value);
    const leaves = countsTokens(item) ? [item] : leavesOf(item);
    return {
      value,
      typical: typicalTokensOf(leaves),
      average: sum(leaves, ({ tokens }) => tokens) / leaves.length,
      size: item.size,
    };
  });
  return costs.sort((a, b) => b.typical - a.typical || b.average - a.average || b.size - a.size)[0]?.value;
}

/** The way down to the costliest folder below `top`, if any adds tokens. */
export function wayToCostliestFolder(top: Item): Item[] | undefined {
  const waysBelow = (way: Item[], { children }: Item): Item[][] =>
    children
      .filter(({ kind, tokens }) => kind === "folder" && tokens > 0)
      .flatMap((folder) => [[...way, folder], ...waysBelow([...way, folder], folder)]);
  return costliestOf(waysBelow([top], top), (way) => way.at(-1) ?? top);
}

/** A whole sentence. */
export function inWords(item: Item, { rules }: MapPage): string {
  const about = (tokens: number) => `about ${counted(tokens, "token")}`;
  if (countsTokens(item)) return `${item.fullName}: ${about(item.tokens)} in every conversation.`;
  if (item.kind === "file") {
    const from = item.rules?.map((rule) => rules[rule]?.label).join(", ");
    return `${item.fullName}: ${from ? `adds ${about(item.tokens)}, from ${from}` : "nothing more loads for it"}.`;
  }
  const leaves = leavesOf(item);
  const costliest = leaves.filter(({ tokens }) => tokens === item.tokens);
  const start = `${item.fullName}: ${counted(item.size, "file")}.`;
  if (item.tokens === 0) return `${start} Nothing more loads for ${item.size === 1 ? "it" : "them"}.`;
  if (costliest.length === leaves.length)
    return `${start} ${item.size === 1 ? "It" : "Each"} adds ${about(item.tokens)}.`;
  const typical = typicalTokensOf(leaves);
  const usually = `${start} A typical one adds ${typical > 0 ? about(typical) : "nothing"}`;
  if (typical === item.tokens) return `${usually}, and none adds more.`;
  const which =
    costliest.length === 1 ? `${costliest[0]?.name ?? ""} adds` : `${counted(costliest.length, "file")} add`;
  return `${usually}, and ${which} ${about(item.tokens)}.`;
}
