import type { ProjectPath } from "../base/project-paths";

export const MAX_COMMITS = 20_000;
/** Past the square of this many pairs of deleted and added files, only unchanged files are seen to be renamed. */
export const MAX_RENAME_CANDIDATES = 1000;

/** All that Rulelens asks of a repository's history. Commits and blobs go by their ids. Each call may reject with a `GitFailure`. */
export interface Git {
  /** The commit that is checked out, and whether the history before it has been cut off. */
  head(): Promise<{ readonly id: string; readonly isShallow: boolean }>;
  /** The commits that are read, newest first. No commit comes before one that builds on it. */
  commits(): Promise<readonly string[]>;
  /** By path, the blobs of the commit that is checked out. */
  filesAtHead(): Promise<ReadonlyMap<ProjectPath, string>>;
  /** The files that each commit deleted or moved, in the order of the commits. */
  deletionsIn(commits: readonly string[]): Promise<readonly FileChange[]>;
  /** The files that each commit added, deleted or renamed. */
  renamesIn(commits: readonly string[]): Promise<readonly FileChange[]>;
  /** For each commit, the files that differ between it and the one that is checked out. Markdown may be left out unless it is asked for. */
  changesSince(commits: readonly string[], withMarkdown: boolean): Promise<readonly FileChange[]>;
  /** Each change to some files that a commit does not yet have, newest first. */
  changesTo(files: readonly ProjectPath[], since: string): Promise<readonly FileChange[]>;
  /** The lines that each commit added to some files and took out of them, newest first. */
  lineChangesTo(files: readonly ProjectPath[]): Promise<readonly LineChange[]>;
  /** Takes ids, or names such as `commit:path`. The result has a gap for each that names no file or folder. */
  find(names: readonly string[]): Promise<readonly (StoredObject | undefined)[]>;
  /** By id, the contents of blobs. */
  read(ids: readonly string[]): Promise<ReadonlyMap<string, Buffer>>;
}

export interface FileChange {
  readonly commit: string;
  readonly path: ProjectPath;
  /** The new path, if it is a rename. */
  readonly renamedTo?: ProjectPath;
  /** The blob before the change. An added file has none. */
  readonly before?: string;
  /** The blob after the change. A deleted file has none. */
  readonly after?: string;
}

export interface LineChange {
  readonly commit: string;
  readonly path: ProjectPath;
  readonly added: readonly string[];
  readonly removed: readonly string[];
}

export interface StoredObject {
  readonly id: string;
  readonly isFolder: boolean;
  /** In bytes. */
  readonly size: number;
}
