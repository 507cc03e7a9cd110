import { keyOfTexts } from "../base/memo";
import type { History } from "./history";
import type { NameSearch } from "./name-search";

/** Something that only history, or a search of the sources, can tell. */
export interface Query<Value> {
  /** Equal queries have equal keys. A key holds no offset, so that an answer outlasts edits to other lines. */
  readonly key: string;
  /** Gives nothing if there is no such thing. It may reject with a `GitFailure` or a `LimitExceeded`. */
  readonly ask: (history: History, names: NameSearch) => Promise<Value | undefined>;
}

/** The first of the texts names the kind of query, and the others are all that its answer depends on, apart from the files and the history. */
export const query = <Value>(texts: readonly string[], ask: Query<Value>["ask"]): Query<Value> => ({
  key: keyOfTexts(texts),
  ask,
});
