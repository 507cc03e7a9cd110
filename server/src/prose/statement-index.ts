import type { MemoryFile } from "../reach/memory-files";
import type { Statement } from "../syntax/statements";

/** The two values of each key that both indexes have, at the cost of the smaller one. */
export function sharedKeys<Value>(
  ours: ReadonlyMap<string, Value>,
  theirs: ReadonlyMap<string, Value>,
): [Value, Value][] {
  const pairs: [Value, Value][] = [];
  for (const key of (ours.size < theirs.size ? ours : theirs).keys()) {
    const [own, other] = [ours.get(key), theirs.get(key)];
    if (own && other) pairs.push([own, other]);
  }
  return pairs;
}

/** False past the point at which Claude Code cuts the file short. */
export const isSent = ({ entries }: MemoryFile, { start }: Statement): boolean =>
  entries.length === 0 || entries.some(({ sent }) => start < (sent.cutAt ?? Infinity));
