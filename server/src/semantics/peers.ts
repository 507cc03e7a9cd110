import { addTo, unique } from "../base/collections";
import { derived, derivedFromAll } from "../base/memo";
import type { MemoryFile } from "../snapshot/memory-files";
import { neighbourhoodsOf, type Project } from "../snapshot/overlap";
import type { Statement } from "../syntax/statements";

/** Up to this many files, looking into each is cheaper than indexing them. */
const FEW_FILES = 16;
/** Keeps the work linear where thousands of files say one thing. */
const MAX_FILES_A_KEY = 100;

/** Takes a file, and gives the positions in a large group of the files that may concern it. */
type Search = (file: MemoryFile) => readonly number[];

/** Gives a function that finds the other files which may load together with one, and may concern it. */
export function peerFinder(searchIn: (group: readonly MemoryFile[], project: Project) => Search) {
  const searchesOf = derived((project: Project) => derived((group: readonly MemoryFile[]) => searchIn(group, project)));
  return (project: Project, file: MemoryFile): MemoryFile[] => {
    const peers = neighbourhoodsOf(project, file).flatMap((group) =>
      group.length <= FEW_FILES
        ? group
        : unique(searchesOf(project)(group)(file))
            .sort((a, b) => a - b)
            .map((position) => group[position] as MemoryFile),
    );
    return unique(peers).filter((peer) => peer !== file);
  };
}

/** Which of these indexes have each key. Groups are made anew on each keystroke, mostly of the same documents. */
export const positionsByKey = derivedFromAll((indexes: readonly ReadonlyMap<string, unknown>[]) => {
  const positions = new Map<string, number[]>();
  indexes.forEach((index, position) => {
    for (const key of index.keys())
      if ((positions.get(key)?.length ?? 0) < MAX_FILES_A_KEY) addTo(positions, key, position);
  });
  return positions;
});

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
