import { addTo, unique } from "../base/collections";
import { derived } from "../base/memo";
import type { MemoryFile } from "../reach/memory-files";
import { neighbourhoodsOf, type Project } from "../reach/overlap";
import type { Document } from "../syntax/document";
import type { Statement } from "../syntax/statements";

/** Up to this many files, looking into each is cheaper than indexing them. */
const FEW_FILES = 16;
/** Keeps the work linear where thousands of files say one thing. */
const MAX_FILES_A_KEY = 100;

/** Gives a function that finds the other files which may load together with one, and may have a key in common with it. */
export function peerFinder(indexOf: (document: Document) => ReadonlyMap<string, unknown>) {
  const filesByKey = derived((group: readonly MemoryFile[]) => {
    const files = new Map<string, MemoryFile[]>();
    for (const file of group) {
      for (const key of indexOf(file.document).keys())
        if ((files.get(key)?.length ?? 0) < MAX_FILES_A_KEY) addTo(files, key, file);
    }
    return files;
  });
  return (project: Project, file: MemoryFile): MemoryFile[] => {
    const peers = neighbourhoodsOf(project, file).flatMap((group) =>
      group.length <= FEW_FILES
        ? group
        : [...indexOf(file.document).keys()].flatMap((key) => filesByKey(group).get(key) ?? []),
    );
    return unique(peers).filter((peer) => peer !== file);
  };
}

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
