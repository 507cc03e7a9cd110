import { setImmediate as nextTurn } from "node:timers/promises";

/** Gathers the calls of one turn of the event loop, and answers them together. The results are in the order of the items. */
export function batched<Item, Result>(
  answerAll: (items: readonly Item[]) => Promise<readonly Result[]>,
): (item: Item) => Promise<Result> {
  let open: { items: Item[]; results: Promise<readonly Result[]> } | undefined;
  function start() {
    const items: Item[] = [];
    const results = nextTurn().then(() => {
      open = undefined;
      return answerAll(items);
    });
    return { items, results };
  }
  return async (item) => {
    const { items, results } = (open ??= start());
    const position = items.push(item) - 1;
    return (await results)[position] as Result;
  };
}
