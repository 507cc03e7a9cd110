import { derived } from "../base/memo";
import { Mask, masked } from "../syntax/hazards/mask";
import type { Snapshot } from "./snapshot";

/** For output about a project, which may quote any of its memory files and settings. */
export const maskOf = derived(
  (snapshot: Snapshot) =>
    new Mask([...snapshot.memoryFiles().map(({ document }) => document), ...snapshot.loader.settings.files]),
);

/** For output that may be about any of several projects, or about none. */
export const maskedFor = (snapshots: readonly Snapshot[], text: string): string =>
  snapshots.length === 0 ? masked(text) : snapshots.reduce((rest, snapshot) => maskOf(snapshot).over(rest), text);
