/** What a change does to the context: which memory files load, and for which of the project's files. */
import { compareText } from "../base/collections";
import { withLineBreaks } from "../base/line-index";
import { lazy } from "../base/memo";
import type { ProjectPath } from "../base/project-paths";
import type { Entry } from "../loading/entry";
import type { Size } from "../protocol";
import { diffLoading } from "../snapshot/diff-loading";
import { Snapshot } from "../snapshot/snapshot";
import { reachOf } from "./coverage";
import { launchTokensOf, sizeOfEntries } from "./launch-cost";
import { pathsAfter } from "./paths-after";
import { diffSetup, type SetupDiff } from "./setup-diff";
import type { TextDiff } from "./text-diff/text-diff";

export interface ContextDiff extends SetupDiff {
  readonly launchTokens: { readonly before: number; readonly after: number };
  readonly files: readonly MemoryFileChange[];
  readonly text: TextDiff;
  readonly unknown: readonly UnknownChange[];
}

/** A part of the change that git has too little of to tell what it does. */
export interface UnknownChange {
  readonly path: string;
  /** A submodule that has changed and is not checked out, or a file that is gone and may have moved. */
  readonly reason: "submodule" | "old-text";
}

export interface MemoryFileChange {
  /** Real, and after any rename. */
  readonly path: string;
  readonly change: "starts-loading" | "stops-loading" | "text" | "scope";
  /** Undefined on the side on which it does not load. */
  readonly before?: Loading;
  readonly after?: Loading;
  readonly isReworded: boolean;
  /** From the root. A file that is itself new or gone counts only where the memory file starts or stops loading. */
  readonly gained: readonly ProjectPath[];
  readonly lost: readonly ProjectPath[];
}

export interface Loading extends Size {
  readonly atLaunch: boolean;
}

/** `renames` go from old path to new, from the root. */
export function diffContext(
  before: Snapshot,
  after: Snapshot,
  renames: ReadonlyMap<string, string>,
): Omit<ContextDiff, "text" | "unknown"> {
  const moved = (file: string) => renames.get(file) ?? file;
  const pathAfter = pathsAfter(before, after, renames);
  const { stopped, started, kept } = diffLoading(before, after, pathAfter);
  const existed = lazy(() => new Set(before.index.files.map(moved)));
  const entriesIn = (snapshot: Snapshot, path: string) => snapshot.inventory().entriesAt.get(path) ?? [];

  const changed = kept.flatMap((file): MemoryFileChange[] => {
    const [old, fresh] = [loadingOf(before, file.before), loadingOf(after, file.after)];
    const isReworded = textOfEntries(before, file.before) !== textOfEntries(after, file.after);
    const [was, is] =
      old.atLaunch && fresh.atLaunch ? [[], []] : [reachOf(before, file.before).map(moved), reachOf(after, file.after)];
    const gained = lacking(is, was).filter((name) => existed().has(name));
    const lost = lacking(was, is).filter((name) => after.index.has(name));
    const isRescoped = gained.length + lost.length > 0 || old.atLaunch !== fresh.atLaunch;
    const change = isRescoped ? "scope" : "text";
    return isRescoped || isReworded
      ? [{ path: pathAfter(file.path), change, before: old, after: fresh, isReworded, gained, lost }]
      : [];
  });
  const files: MemoryFileChange[] = [
    ...stopped.map((path): MemoryFileChange => {
      const entries = entriesIn(before, path);
      const lost = reachOf(before, entries)
        .map(moved)
        .filter((name) => after.index.has(name));
      return { path, change: "stops-loading", before: loadingOf(before, entries), isReworded: false, gained: [], lost };
    }),
    ...started.map((path): MemoryFileChange => {
      const entries = entriesIn(after, path);
      return {
        path,
        change: "starts-loading",
        after: loadingOf(after, entries),
        isReworded: false,
        gained: reachOf(after, entries),
        lost: [],
      };
    }),
    ...changed.sort((a, b) => compareText(a.change, b.change) || compareText(a.path, b.path)),
  ];
  const launchTokens = { before: launchTokensOf(before), after: launchTokensOf(after) };
  return { launchTokens, files, ...diffSetup(before, after) };
}

function loadingOf(snapshot: Snapshot, entries: readonly Entry[]): Loading {
  return { ...sizeOfEntries(snapshot, entries.slice(0, 1)), atLaunch: entries.some(({ trigger }) => !trigger) };
}

const textOfEntries = (snapshot: Snapshot, [entry]: readonly Entry[]): string =>
  entry ? withLineBreaks(snapshot.sentOf(entry).text, "\n") : "";

function lacking(items: readonly string[], others: readonly string[]): string[] {
  const known = new Set(others);
  return items.filter((item) => !known.has(item)).sort();
}
