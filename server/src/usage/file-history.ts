/** Since when each of today's files has stood where it is, and what it was called before. */
import { groupBy, only } from "../base/collections";
import { memoize } from "../base/memo";
import { join } from "../base/paths";
import { sentTextOf } from "../loading/sent-text";
import { ruleFilesOf } from "../semantics/coverage";
import type { Snapshot } from "../snapshot/snapshot";
import { GitFailure } from "../workspace/git";
import type { Logs } from "../workspace/workspace";

/** A commit brought a file to its path. With `from`, it was a rename. */
interface Arrival {
  readonly path: string;
  readonly from?: string;
  /** In milliseconds. It is infinite for a change that is only staged. */
  readonly time: number;
}

/** None of these runs a program that a repository configures, or reads the working tree. */
const CHANGES = "--name-status -z --diff-filter=AR --find-renames -l1000 --relative --no-textconv --no-ext-diff";
const COMMITTED = `log --first-parent -m --root --no-show-signature --no-follow --format=%x00@%ct ${CHANGES}`;
const STAGED = `diff-index --cached ${CHANGES} HEAD`;
const RECORD = /\0@(\d+)\0|A\0([^\0]+)\0|R\d+\0([^\0]+)\0([^\0]+)\0/g;

export class FileHistory {
  private readonly savedAt = memoize((path: string) => this.logs.modifiedAt(path) ?? Infinity);
  private readonly lastArrivals: ReadonlyMap<string, Arrival>;
  private readonly renames: readonly Arrival[];
  private readonly filesByText;

  /** The arrivals come oldest first. */
  private constructor(
    private readonly snapshot: Snapshot,
    private readonly logs: Logs,
    arrivals: readonly Arrival[],
  ) {
    this.lastArrivals = new Map(arrivals.map((arrival) => [arrival.path, arrival]));
    this.renames = arrivals.filter(({ from }) => from !== undefined);
    this.filesByText = groupBy(snapshot.memoryFiles(), ({ document }) => sentTextOf(document).text);
  }

  static async of(snapshot: Snapshot, logs: Logs): Promise<FileHistory> {
    const [staged, committed] = await Promise.all([arrivalsIn(snapshot, STAGED), arrivalsIn(snapshot, COMMITTED)]);
    return new FileHistory(snapshot, logs, [...staged, ...committed].reverse());
  }

  /** Of a file that loaded at that time with that text. Git knows most renames, and the text tells the others. */
  pathToday(path: string, text: string, time: number): string {
    const renamed = this.renames.reduce(
      (now, rename) => (rename.from === now && rename.time >= time ? rename.path : now),
      path,
    );
    if (this.snapshot.workspace.kindOf(renamed)) return renamed;
    return only(this.filesByText.get(text.trim()) ?? [])?.path ?? renamed;
  }

  /** Whether the file is proven to have been at its path by then. */
  existedAt(path: string, time: number): boolean {
    return (this.lastArrivals.get(path)?.time ?? Infinity) <= time || this.isUnchangedSince(path, time);
  }

  /** A file that is moved keeps its date, so that alone is no proof. */
  isUnchangedSince(path: string, time: number): boolean {
    const arrival = this.lastArrivals.get(path);
    return this.savedAt(path) <= time && (arrival?.from === undefined || arrival.time <= time);
  }
}

/** The newest first. There are none without git. */
async function arrivalsIn(snapshot: Snapshot, command: string): Promise<Arrival[]> {
  const { root, workspace } = snapshot;
  const imported = ruleFilesOf(snapshot).flatMap((path) =>
    path.endsWith(".md") ? [] : (snapshot.inProject(path) ?? []),
  );
  const args = [...command.split(" "), "--", "*.md", ...imported.map((path) => `:(literal)${path}`)];
  try {
    let time = Infinity;
    return [...((await workspace.sources.git?.(root, args)) ?? "").matchAll(RECORD)].flatMap(
      ([, seconds, added, from, to]) => {
        if (seconds !== undefined) time = Number(seconds) * 1000;
        const path = added ?? to;
        return path === undefined ? [] : { path: join(root, path), from: from && join(root, from), time };
      },
    );
  } catch (error) {
    if (error instanceof GitFailure) return [];
    throw error;
  }
}
