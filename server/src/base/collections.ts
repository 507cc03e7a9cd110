export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) addTo(groups, keyOf(item), item);
  return groups;
}

export function addTo<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

export const unique = <Item>(items: Iterable<Item>): Item[] => [...new Set(items)];

/** Like `flat`, which is many times slower. */
export function concatenated<Item>(lists: readonly (readonly Item[])[]): Item[] {
  const items: Item[] = [];
  for (const list of lists) for (const item of list) items.push(item);
  return items;
}

/** Keeps the first item of each key. */
export function uniqueBy<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[] {
  const seen = new Set<unknown>();
  return items.filter((item) => seen.size < seen.add(keyOf(item)).size);
}

/** The item, if there is exactly one. */
export const only = <Item>(items: readonly Item[]): Item | undefined => (items.length === 1 ? items[0] : undefined);

export function sum<Item>(items: readonly Item[], amountOf: (item: Item) => number): number {
  return items.reduce((total, item) => total + amountOf(item), 0);
}

/** How many items at the start of a sorted list satisfy the test. */
export function countLeading<Item>(sorted: readonly Item[], test: (item: Item) => boolean): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(sorted[middle] as Item)) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** An order that does not depend on the locale. */
export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

export const sortedSet = (ids: readonly string[]): readonly string[] =>
  ids.length < 2 ? ids : ids.toSorted().filter((id, index, sorted) => id !== sorted[index - 1]);

/** For a list of names that is written with spaces between them. */
export const setOf = (names: string): ReadonlySet<string> => new Set(names.match(/\S+/g));

/** The runs of items between separators. Some may be empty. */
export function splitAt<Item>(items: readonly Item[], isSeparator: (item: Item) => boolean): Item[][] {
  const runs: Item[][] = [[]];
  for (const item of items) {
    if (isSeparator(item)) runs.push([]);
    else runs.at(-1)?.push(item);
  }
  return runs;
}
