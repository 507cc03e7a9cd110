/** When a line of a memory file was written, and what the project was like then. */
import { derived } from "../base/memo";
import type { ProjectPath } from "../base/project-paths";
import type { Span } from "../base/span";
import type { Facts } from "../evidence/facts";
import { isOlder, UNCOMMITTED, type Commit, type History } from "../evidence/history";
import type { NameSearch } from "../evidence/name-search";
import { query, type Query } from "../evidence/query";
import { removalOf, type Removal } from "../evidence/removals";
import type { MemoryFile } from "../snapshot/memory-files";
import type { Snapshot } from "../snapshot/snapshot";

/** Takes a snapshot's `base`. */
export const memoryPathsOf = derived((base: Snapshot): readonly ProjectPath[] =>
  base.checkedFiles().flatMap(({ path, kind }) => (kind === "record" ? [] : (base.inProject(path) ?? []))),
);

/** Whoever calls `wasWrittenBefore` or `followsRename` must ask this. */
export const authorshipQuery = ({ base }: Snapshot) => authorshipQueryOf(base);

const authorshipQueryOf = derived((base: Snapshot) =>
  query(["authorship"], (history) => history.authorshipOf(...memoryPathsOf(base))),
);

/** A memory file, and the snapshot that it belongs to. */
export interface FileInProject {
  readonly file: MemoryFile;
  readonly snapshot: Snapshot;
}

const lineAt = ({ file: { path, document }, snapshot }: FileInProject, { start }: Span): [ProjectPath, string] => [
  snapshot.inProject(path) ?? "",
  document.lines().textOf(document.lines().lineAt(start)),
];

/** A query about the commit that wrote a line. For a line that is not committed, there is no answer. */
export function whenWritten<Value>(
  holder: FileInProject,
  span: Span,
  texts: readonly string[],
  ask: (commit: Commit, history: History, names: NameSearch) => Promise<Value | undefined>,
): Query<Value> {
  const line = lineAt(holder, span);
  const files = memoryPathsOf(holder.snapshot.base);
  return query([...texts, ...line], async (history, names) => {
    const commit = files.includes(line[0]) ? (await history.authorshipOf(...files)).commitOf(...line) : undefined;
    return commit && ask(commit, history, names);
  });
}

const commitOfLine = (holder: FileInProject, span: Span, facts: Facts): Commit | undefined =>
  holder.snapshot.inProject(holder.file.path) === undefined
    ? undefined
    : facts.valueOf(authorshipQuery(holder.snapshot))?.commitOf(...lineAt(holder, span));

/** If so, the line was about what that commit changed, and cannot be telling of the change. This holds in any language. */
export const wasWrittenBefore = (holder: FileInProject, span: Span, commit: Commit, facts: Facts): boolean =>
  isOlder(commitOfLine(holder, span, facts), commit) || (commit === UNCOMMITTED && isUntracked(holder));

/** The lines of such a file have no dates, and it is no part of the commit in the making. */
function isUntracked({ file, snapshot }: FileInProject): boolean {
  const path = snapshot.inProject(file.path);
  return path === undefined || snapshot.index.listing.isTracked?.(path) === false;
}

/** Whether one change wrote the line and removed the path. Such a line tells of the removal, unless it only came along with its file. */
export const wasWrittenWith = (holder: FileInProject, span: Span, removal: Removal, facts: Facts): boolean =>
  (commitOfLine(holder, span, facts) ?? UNCOMMITTED) === removal.commit &&
  !removal.alsoMovedTo(lineAt(holder, span)[0]);

/** Whether git proves that what a line named when it was written is the removal's successor today. */
export function followsRename(holder: FileInProject, span: Span, removal: Removal | undefined, facts: Facts): boolean {
  const written = commitOfLine(holder, span, facts);
  return written !== undefined && removal?.successor !== undefined && removal.isPlainRenameSince(written);
}

/** What became of the file or the folder at one path. */
export const removalQuery = ({ index }: Snapshot, path: ProjectPath): Query<Removal> =>
  query(["removal", path], (history) => removalOf(history, [path], index));

/** The text that another file had when a line was written. */
export const textWhenWritten = (holder: FileInProject, span: Span, source: ProjectPath): Query<string> =>
  whenWritten(holder, span, ["text", source], (written, history) => history.textAt(written, source));
