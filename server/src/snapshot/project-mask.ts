import { derived } from "../base/memo";
import { Mask, masked, type Quotable } from "../syntax/hazards/mask";
import type { Snapshot } from "./snapshot";

/** For output about a project, which may quote any of its memory files and settings. */
export const maskOf = derived((snapshot: Snapshot) => maskWith(snapshot, []));

/** For output that quotes further texts too. */
export const maskWith = (snapshot: Snapshot, others: readonly Quotable[]): Mask =>
  new Mask(
    [...snapshot.memoryFiles().map(({ document }) => document), ...snapshot.loader.settings.files, ...others],
    (value) => pathsIn(snapshot.base).includes(value.toLowerCase()),
  );

/** The paths that an output may mention, one to a line and in lower case. */
const pathsIn = derived((snapshot: Snapshot): string => {
  const { root, index } = snapshot;
  const memoryPaths = snapshot.memoryFiles().map(({ path }) => path);
  return [root, ...memoryPaths, ...index.files].join("\n").toLowerCase();
});

/** For output that may be about any of several projects, or about none. */
export const maskedFor = (snapshots: readonly Snapshot[], text: string): string =>
  snapshots.length === 0 ? masked(text) : snapshots.reduce((rest, snapshot) => maskOf(snapshot).over(rest), text);
