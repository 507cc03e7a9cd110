/** Sets what a conversation loaded against what our model says. */
import { unique } from "../base/collections";
import { memoize } from "../base/memo";
import { isInside } from "../base/paths";
import { launchDifferences } from "../ide/launch-dirs";
import type { Entry } from "../loading/entry";
import type { Snapshot } from "../snapshot/snapshot";
import type { FileHistory } from "./file-history";
import type { Thread, Written } from "./thread";

export interface LoadMismatch {
  readonly path: string;
  readonly expected: "loaded" | "not-loaded";
}

export class Expectations {
  constructor(
    private readonly snapshot: Snapshot,
    private readonly history: FileHistory,
  ) {}

  private readonly launchIn = memoize((launchDir: string) => {
    const view = this.snapshot.launched({ launchDir });
    const triggeredBy = memoize((file: string) => {
      const { entries, agents } = view.loader.onDemand(file);
      return [...entries, ...agents];
    });
    return { view, atLaunch: view.loader.atLaunch().entries, triggeredBy };
  });

  /** The launch files of the root that it did without. One that is newer than the conversation counts only if it would still be lost. */
  missingIn(thread: Thread, launchDir: string): string[] {
    const there = this.launchIn(launchDir).atLaunch;
    const wouldBeLost = (path: string) => !there.some(({ realPath }) => realPath === path);
    return this.launchIn(this.snapshot.root)
      .atLaunch.filter(({ scope }) => scope !== "user" && scope !== "managed")
      .map(({ realPath }) => realPath)
      .filter((path) => !thread.loadedAsOfToday.has(path) && (wouldBeLost(path) || this.predates(path, thread)));
  }

  /** Whether its rows account for all that it loaded. They do not if they lack a launch that there must have been. */
  isFullRecord(thread: Thread, launchDir: string): boolean {
    if (!thread.isWhole || !thread.recordsLaunch) return false;
    const existed = ({ realPath }: Entry) => this.history.existedAt(realPath, thread.start ?? 0);
    return [...thread.loaded.values()].includes(true) || !this.launchIn(launchDir).atLaunch.some(existed);
  }

  /** The settings files of the root whose hooks or deny rules do not apply there. */
  settingsLostIn(launchDir: string): string[] {
    if (!isInside(this.snapshot.root, launchDir)) return [];
    const differences = launchDifferences(this.launchIn(launchDir).view);
    const files = this.snapshot.loader.settings.files.map(({ path }) => path);
    return files.filter((path) =>
      differences.some(({ kind, label }) => kind === "loss" && label === this.snapshot.label(path)),
    );
  }

  /** The memory files that an edit of that file would have loaded then, and that Claude did not have. */
  missedBy(written: Written, thread: Thread, launchDir: string): string[] {
    // The globs of a rule, and what a file imports, may have been others if it has been saved since.
    const applied = ({ realPath, trigger, via }: Entry): boolean =>
      (trigger?.paths ? this.predates(realPath, thread) : this.history.existedAt(realPath, thread.start ?? 0)) &&
      (!via || (this.predates(via.importer.realPath, thread) && applied(via.importer)));
    const entries = this.launchIn(launchDir).triggeredBy(written.file).filter(applied);
    return unique(entries.map(({ realPath }) => realPath)).filter(
      (path) => path !== written.file && !thread.knew(path, written),
    );
  }

  /** Among the project's files, and only if all that decides it is as it was. */
  differencesIn(thread: Thread, launchDir: string): LoadMismatch[] {
    const { view, atLaunch, triggeredBy } = this.launchIn(launchDir);
    const isOurs = (path: string) => isInside(this.snapshot.root, path);
    const deciding = [
      ...[...thread.loaded.keys()].filter(isOurs),
      ...view.loader.settings.files.map(({ path }) => path),
    ];
    if (!deciding.every((path) => this.predates(path, thread))) return [];
    const isOld = ({ realPath, via }: Entry): boolean =>
      this.predates(realPath, thread) && (!via || isOld(via.importer));
    const sure = [...atLaunch, ...[...thread.read].flatMap(triggeredBy)];
    // A shell command may have opened any file.
    const possible = [
      ...atLaunch,
      ...(thread.usedShell ? view.inventory().entries : [...thread.touched].flatMap(triggeredBy)),
    ];
    // A new CLAUDE.md switches AGENTS.md off.
    const unexpected = atLaunch.filter(({ realPath }) => isOurs(realPath)).every(isOld)
      ? [...thread.loaded.keys()]
      : [];
    const paths = new Set(possible.map(({ realPath }) => realPath));
    const absent = sure.filter(
      (entry) =>
        !thread.loaded.has(entry.realPath) && !(entry.trigger && thread.touched.has(entry.realPath)) && isOld(entry),
    );
    return [
      ...absent.map(({ realPath }): LoadMismatch => ({ path: realPath, expected: "loaded" })),
      ...unexpected.filter((path) => !paths.has(path)).map((path): LoadMismatch => ({ path, expected: "not-loaded" })),
    ].filter(({ path }) => isOurs(path));
  }

  private predates(path: string, { start = 0 }: Thread): boolean {
    return this.history.isUnchangedSince(path, start);
  }
}
