/** Finds the statements of other files that may concern one, without looking into each file. */
import { addTo, concatenated } from "../base/collections";
import { derived, memoize } from "../base/memo";
import type { MemoryFile } from "../snapshot/memory-files";
import { neighbourhoodsOf } from "../snapshot/overlap";
import type { Snapshot } from "../snapshot/snapshot";
import type { Document } from "../syntax/document";
import type { Statement } from "../syntax/statements";

/** Keeps the work linear where thousands of files say one thing. */
const MAX_FILES_A_KEY = 100;

export interface Peer<Item> {
  readonly file: MemoryFile;
  readonly items: readonly Item[];
}

export class PeerIndex<Item> {
  constructor(private readonly itemsOf: (document: Document) => ReadonlyMap<string, readonly Item[]>) {}

  /** By key, the other files that may load together with this one. The index of those that are not being edited outlasts a keystroke. */
  around(snapshot: Snapshot, file: MemoryFile): (key: string) => readonly Peer<Item>[] {
    const { base, edited } = snapshot;
    const inBase = this.lookups(base)(file.path);
    const inEdited = this.indexOf(
      [...edited].flatMap((path) => (path === file.path ? [] : (snapshot.memoryFileAt(path) ?? []))),
    );
    return (key) => [...inBase(key).filter((peer) => !edited.has(peer.file.path)), ...(inEdited.get(key) ?? [])];
  }

  private readonly lookups = derived((base: Snapshot) =>
    memoize((path: string) => {
      const file = base.memoryFileAt(path);
      const indexes = file ? neighbourhoodsOf(base, file).map(this.indexOf) : [];
      return (key: string) =>
        concatenated(indexes.map((index) => index.get(key) ?? [])).filter((peer) => peer.file !== file);
    }),
  );

  private readonly indexOf = derived((group: readonly MemoryFile[]) => {
    const index = new Map<string, Peer<Item>[]>();
    for (const file of group)
      for (const [key, items] of this.itemsOf(file.document))
        if ((index.get(key)?.length ?? 0) < MAX_FILES_A_KEY) addTo(index, key, { file, items });
    return index;
  });
}

/** False past the point at which Claude Code cuts the file short. */
export const isSent = (snapshot: Snapshot, { entries }: MemoryFile, { start }: Statement): boolean =>
  entries.length === 0 || entries.some((entry) => start < (snapshot.sentOf(entry).cutAt ?? Infinity));
