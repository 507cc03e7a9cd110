/** A project's history up to its present files. The change that is not committed yet counts as one more commit. */
import { unique } from "../base/collections";
import { lazy } from "../base/memo";
import type { ProjectPath } from "../base/project-paths";
import { FileIndex } from "../project/file-index";
import type { Project } from "../project/project";
import type { Commit, CommitLog } from "./commit-log";
import { movesSince, type Moves } from "./moves";

export { isOlder, type Commit } from "./commit-log";

/** All that differs between HEAD and the present files, whether it is staged or not. */
export const UNCOMMITTED: Commit = { id: "uncommitted", age: -1 };

/** As a message names it. */
export const commitName = (commit: Commit): string =>
  commit === UNCOMMITTED ? "an uncommitted change" : `commit ${commit.id.slice(0, 7)}`;

/** The files that commits have deleted or moved. Some of them may be back. */
export interface Deletions {
  readonly index: FileIndex;
  /** The commits that took a file away, newest first. */
  commitsOf(file: ProjectPath): readonly Commit[];
}

export class History {
  constructor(
    readonly log: CommitLog,
    private readonly project: Project,
  ) {}

  readonly deletions = lazy(async (): Promise<Deletions> => {
    const [committed, atHead] = await Promise.all([this.log.deletions(), this.log.filesAtHead()]);
    const { index } = this.project;
    const going = new Set(index.listing.truncated ? [] : [...atHead.keys()].filter((file) => !index.has(file)));
    const files = unique([...going, ...committed.keys()]);
    return {
      index: new FileIndex({ files, opaqueFolders: [], ignored: [], truncated: false }),
      commitsOf: (file) => [...(going.has(file) ? [UNCOMMITTED] : []), ...(committed.get(file) ?? [])],
    };
  });

  movesIn(commit: Commit): Promise<Moves> {
    return commit === UNCOMMITTED ? this.uncommittedMoves() : this.log.movesIn(commit);
  }

  async filesAt(commit: Commit, folder: ProjectPath): Promise<readonly ProjectPath[]> {
    return commit === UNCOMMITTED ? this.project.index.filesUnder(folder) : this.log.filesAt(commit, folder);
  }

  // These are about the commit that wrote a line, and a line that is not committed has none.
  readonly authorshipOf: CommitLog["authorshipOf"] = (...files) => this.log.authorshipOf(...files);
  readonly textAt: CommitLog["textAt"] = (commit, file) => this.log.textAt(commit, file);

  /** The commit since which a file's text no longer passes a test, which it did at an older commit. */
  async commitThatEnded(
    file: ProjectPath,
    since: Commit,
    holds: (text: string) => boolean,
  ): Promise<Commit | undefined> {
    const commit = await this.log.commitThatEnded(file, since, holds);
    if (commit) return commit;
    const blob = (await this.log.filesAtHead()).get(file);
    const text = blob && (await this.log.textOf(blob));
    return text && holds(text) ? UNCOMMITTED : undefined;
  }

  private readonly uncommittedMoves = lazy(async () =>
    movesSince(await this.log.filesAtHead(), this.project, this.log.textOf),
  );
}
