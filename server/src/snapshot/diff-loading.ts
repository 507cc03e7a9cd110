/** What a change does to the loading of files. All paths are real. */
import type { Entry } from "../loading/entry";
import type { Snapshot } from "./snapshot";

export interface LoadingDiff {
  /** By their paths from before. */
  readonly stopped: readonly string[];
  readonly started: readonly string[];
  /** The files that load on both sides, with every way in which they do, the launch first. */
  readonly kept: readonly {
    readonly path: string;
    readonly before: readonly Entry[];
    readonly after: readonly Entry[];
  }[];
}

/** `pathAfter` says where the change moves a file. */
export function diffLoading(before: Snapshot, after: Snapshot, pathAfter = (path: string) => path): LoadingDiff {
  const [old, fresh] = [before.inventory().entriesAt, after.inventory().entriesAt];
  const pairs = [...old].map(([path, entries]) => ({ path, before: entries, after: fresh.get(pathAfter(path)) ?? [] }));
  const known = new Set(pairs.map(({ path }) => pathAfter(path)));
  return {
    stopped: pairs.flatMap(({ path, after }) => (after.length === 0 ? path : [])),
    started: [...fresh.keys()].filter((path) => !known.has(path)),
    kept: pairs.filter(({ after }) => after.length > 0),
  };
}
