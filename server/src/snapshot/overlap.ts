/** Whether two memory files load for one and the same file, for which, and in what order. */
import { addTo, compareText, countLeading, unique } from "../base/collections";
import { derived, memoize } from "../base/memo";
import { foldersDownTo, isInside, join } from "../base/paths";
import { contextOf, entriesOf } from "../loading/context";
import type { Trigger } from "../loading/entry";
import { literalFolderOf } from "../loading/glob-parts";
import type { Inventory, MemoryFile } from "./memory-files";
import type { Snapshot } from "./snapshot";
import { triggeringFilesOf } from "./triggering-files";

export interface Overlap {
  /** A file for which both load, from the root. Undefined if both load at launch, and so for every file. */
  readonly witness?: string;
}

/** Empty for a file that loads at launch or never. */
export function triggersOf({ entries }: MemoryFile): Trigger[] {
  const triggers = entries.map(({ trigger }) => trigger);
  return triggers.every((trigger) => trigger !== undefined) ? triggers : [];
}

/** The groups of files that may load together with this one, judged by their folders alone. They are the base's files. */
export function neighbourhoodsOf(snapshot: Snapshot, file: MemoryFile): (readonly MemoryFile[])[] {
  const { at, below } = territoriesOf(snapshot.base.inventory());
  const groups = foldersOf(file).flatMap((folder) => [
    ...lineageOf(folder).map((above) => at.get(above)),
    below(folder),
  ]);
  return unique(groups).filter((group) => group !== undefined);
}

/** With `endings`, only a file whose name ends in one of them will do as a witness. */
export function overlapOf(
  snapshot: Snapshot,
  a: MemoryFile,
  b: MemoryFile,
  endings: readonly string[] = [],
): Overlap | undefined {
  if (a === b) return {};
  if (a.entries.length === 0 || b.entries.length === 0) return undefined;
  const [ofA, ofB] = [triggersOf(a), triggersOf(b)];
  if (ofA.length + ofB.length === 0) return {};
  const everywhere: Trigger[] = [{ folder: snapshot.root }];
  for (const first of ofA.length > 0 ? ofA : everywhere) {
    for (const second of ofB.length > 0 ? ofB : everywhere) {
      const witness = triggeringFilesOf(snapshot.project, first).sharedWith(
        triggeringFilesOf(snapshot.project, second),
        endings,
      );
      if (witness !== undefined) return { witness };
    }
  }
  return undefined;
}

/** The one that Claude receives second. */
export function laterOf({ loader, root }: Snapshot, a: MemoryFile, b: MemoryFile, { witness }: Overlap): MemoryFile {
  const entries = entriesOf(contextOf(loader, witness === undefined ? [] : [join(root, witness)]));
  const first = entries.find(({ realPath }) => realPath === a.path || realPath === b.path);
  return first?.realPath === b.path ? a : b;
}

/** Whether all that `inner` loads for, `outer` loads for too. */
export function covers(snapshot: Snapshot, outer: MemoryFile, inner: MemoryFile): boolean {
  const [wide, narrow] = [triggersOf(outer), triggersOf(inner)];
  if (wide.length === 0 || narrow.length === 0) return wide.length === 0;
  return narrow.every(
    (trigger) =>
      wide.some(({ folder, paths }) => !paths && isInside(folder, trigger.folder)) ||
      triggeringFilesOf(snapshot.project, trigger).areAmong(
        wide.map((other) => triggeringFilesOf(snapshot.project, other)),
      ),
  );
}

const ANYWHERE = "";

const lineageOf = (folder: string): string[] =>
  folder === ANYWHERE ? [ANYWHERE] : [ANYWHERE, ...foldersDownTo(folder)];

/** The folders outside of which the file does not load, in lower case, as globs ignore it. */
function foldersOf(file: MemoryFile): string[] {
  const folders = new Set<string>();
  for (const { trigger } of file.entries) {
    if (!trigger) return [ANYWHERE];
    for (const pattern of trigger.paths?.globs.flatMap(({ patterns }) => patterns) ?? [""])
      if (!pattern.startsWith("!")) folders.add(join(trigger.folder, literalFolderOf(pattern)).toLowerCase());
  }
  return [...folders];
}

const territoriesOf = derived(({ files }: Inventory) => {
  const at = new Map<string, MemoryFile[]>();
  for (const file of files.values()) for (const folder of foldersOf(file)) addTo(at, folder, file);
  const folders = [...at.keys()].sort();
  const below = memoize((folder: string): MemoryFile[] => {
    const prefix = folder === ANYWHERE || folder.endsWith("/") ? folder : `${folder}/`;
    const start = countLeading(folders, (other) => other <= prefix);
    const end = countLeading(folders, (other) => other <= prefix || other.startsWith(prefix));
    const inside = folders.slice(start, end).flatMap((other) => at.get(other) ?? []);
    return inside.sort((a, b) => compareText(a.path, b.path));
  });
  return { at, below };
});
