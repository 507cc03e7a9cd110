import type { AbsolutePath } from "../base/paths";
import type { Platform } from "./platform";

/** Claude Code skips larger files, and so do we. */
export const MAX_FILE_BYTES = 4 * 1024 * 1024;

export const MAX_PROJECT_FILES = 1_000_000;

/** A longer chain of symlinks counts as a loop, as on Linux. */
export const MAX_LINK_HOPS = 40;

/** Listed even when git ignores them, unless it ignores their folder: they load all the same. */
export const ALWAYS_LISTED = ["CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", "settings.local.json"];

/** `other` is a FIFO, a socket or a device. */
export type FileKind = "file" | "folder" | "other";

export interface FileText {
  /** Decoded as UTF-8, as Claude Code does, and without a byte order mark, as an editor shows it. */
  readonly text: string;
  /** With `utf-16` and `unknown` the text is garbled in places: writing it back would lose bytes. */
  readonly encoding: "utf-8" | "utf-8-bom" | "utf-16" | "unknown";
  /** For UTF-16, with or without a byte order mark: the text that its author sees. */
  readonly intended?: string;
}

export interface ReadFailure {
  readonly problem: "missing" | "not-a-file" | "too-large" | "unreadable" | "restricted";
  /** The system's error code, where there is one. */
  readonly cause?: string;
}

export type ReadResult = FileText | ReadFailure;

export interface ProjectListing {
  /** Relative to the root: files and symlinks that git tracks or does not ignore. */
  readonly files: readonly string[];
  /** Relative to the root: submodules and nested repositories, whose contents are not listed. */
  readonly opaqueFolders: readonly string[];
  /** Those of the files that are ignored, and listed only for being in `ALWAYS_LISTED`. */
  readonly ignored: readonly string[];
  /** Which of the files git tracks. Unknown when git did not run. */
  readonly isTracked?: (file: string) => boolean;
  /** What the user must be told if this is a repository, and git failed in it. */
  readonly gitWarning?: string;
  /** Whether the listing stopped at `MAX_PROJECT_FILES`. */
  readonly truncated: boolean;
}

/** Which files, folders and links there are. Nothing here throws, and all but `readLink` follow symlinks. */
export interface Layout {
  readonly platform: Platform;
  kindOf(path: AbsolutePath): FileKind | undefined;
  /** The names in a folder, sorted. */
  list(folder: AbsolutePath): readonly string[];
  /** With symlinks resolved and letter case as on disk. Undefined if nothing is there. */
  realPath(path: AbsolutePath): AbsolutePath | undefined;
  /** The target of a symlink as it is written. Undefined for anything else. */
  readLink(path: AbsolutePath): string | undefined;
  /** False where Restricted Mode forbids a look: there, "missing" means "unknown". */
  canSee(path: AbsolutePath): boolean;
}

/** All that Rulelens knows of the outside world. */
export interface Workspace extends Layout {
  /** Set if this is another workspace with some texts changed, and no file added or deleted. */
  readonly dirty?: DirtyFiles;
  readonly sources: Sources;
  /** Follows symlinks, and never throws. */
  read(path: AbsolutePath): ReadResult;
  listProject(root: AbsolutePath): Promise<ProjectListing>;
}

/** The saved files and their history. Nothing here is cached, since a search reads far more than is worth keeping. */
export interface Sources {
  read(path: AbsolutePath): ReadResult;
  /** Changes whenever a file's text does, and costs less than reading it. Undefined where that cannot be told. */
  readonly versionOf?: (path: AbsolutePath) => string | undefined;
  /** Undefined where git may not run. */
  readonly git?: GitRunner;
  /** The same for output that is no text, such as the contents of files. */
  readonly gitBytes?: (root: AbsolutePath, args: readonly string[], input: string) => Promise<Buffer>;
  /** The commit at which the history ends, if that is not HEAD. */
  readonly head?: string;
  /** Undefined where nothing is kept from one run to the next. */
  readonly cache?: AnswerCache;
  /** Undefined where the user's transcripts may not be read. */
  readonly logs?: Logs;
}

/** Gives what git prints, or rejects with a `GitFailure`. `indexFile` stands in for the repository's own index. */
export type GitRunner = (
  root: AbsolutePath,
  args: readonly string[],
  input?: string,
  indexFile?: string,
) => Promise<string>;

/** A key is stored as its hash, and a value is a blob's id or empty, so that the cache holds no text of any project. */
export interface AnswerCache {
  get(key: readonly string[]): string | undefined;
  set(key: readonly string[], value: string): void;
  save(): void;
}

export interface Logs {
  /** A few lines at a time, of a file of any size. */
  linesOf(path: AbsolutePath): AsyncIterable<readonly string[]>;
  /** In milliseconds. Undefined if nothing is there. */
  modifiedAt(path: AbsolutePath): number | undefined;
}

export interface DirtyFiles {
  readonly original: Workspace;
  /** Real paths. */
  readonly files: ReadonlySet<string>;
}

export function textOf(workspace: Workspace, path: string): string | undefined {
  const result = workspace.read(path);
  return "text" in result ? result.text : undefined;
}

/** Whether anything has this name, even a symlink that leads nowhere. */
export const isTaken = (layout: Layout, path: string): boolean =>
  layout.kindOf(path) !== undefined || layout.readLink(path) !== undefined;
