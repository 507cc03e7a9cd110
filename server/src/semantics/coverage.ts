/** Which memory files load on demand for each of the project's files. */
import { sum, unique } from "../base/collections";
import { derived, memoize } from "../base/memo";
import { isInside, join } from "../base/paths";
import type { ProjectPath } from "../base/project-paths";
import type { Entry } from "../loading/entry";
import type { Snapshot } from "../snapshot/snapshot";
import { triggeringFilesOf } from "../snapshot/triggering-files";

/** The files for which the same entries load. A large project has few. */
export interface Group {
  readonly entries: readonly Entry[];
}

/** The project's files for which a memory file loads. */
export function reachOf({ project, index }: Snapshot, entries: readonly Entry[]): readonly ProjectPath[] {
  if (entries.some(({ trigger }) => !trigger)) return index.files;
  const lists = entries.flatMap(({ trigger }) => (trigger ? [triggeringFilesOf(project, trigger).all()] : []));
  return lists.length > 1 ? unique(lists.flat()) : (lists[0] ?? []);
}

/** The ways in which each file loads that does not at launch. */
export const onDemandIn = ({ base }: Snapshot): (readonly Entry[])[] =>
  [...base.inventory().entriesAt.values()].filter((entries) => entries.every(({ trigger }) => trigger));

/** Pass a snapshot's `base`. A file for which nothing loads has no group. */
export const coverageOf = derived((snapshot: Snapshot) => {
  const { root, loader } = snapshot;
  const isFree = loader.folders.launchDir === root && !loader.permissions("deny").some(({ tool }) => tool === "Read");
  const canOpen = (path: string) => isInside(loader.folders.launchDir, path) && !loader.deniedBy(path);
  const groups = new Map<ProjectPath, Group>();
  const counts = new Map<string, number>();
  for (const entries of onDemandIn(snapshot)) {
    const files = reachOf(snapshot, entries).filter((file) => isFree || canOpen(join(root, file)));
    const grown = memoize((group: Group | undefined): Group => ({
      entries: [...(group?.entries ?? []), ...entries.slice(0, 1)],
    }));
    for (const file of files) groups.set(file, grown(groups.get(file)));
    for (const { realPath } of entries) counts.set(realPath, files.length);
  }
  /** Each group, with one of its files. */
  const examples = new Map([...groups].reverse().map(([file, group]) => [group, file]));
  return { groups, counts, examples };
});

export const tokensOfGroup = (snapshot: Snapshot, { entries }: Group): number =>
  sum(entries, (entry) => snapshot.sentOf(entry).tokens());

/** Every file that can load, or is meant to, by real path. Sorted. */
export function ruleFilesOf(snapshot: Snapshot): string[] {
  const meant = snapshot.memoryFiles().filter(({ kind }) => kind !== "memory-topic");
  return unique([...snapshot.inventory().entriesAt.keys(), ...meant.map(({ path }) => path)]).sort();
}
