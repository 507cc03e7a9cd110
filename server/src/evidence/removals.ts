/** What history says of a file or a folder that is gone. */
import { groupBy } from "../base/collections";
import { basename, extname } from "../base/paths";
import { parentOf, type ProjectPath } from "../base/project-paths";
import { code } from "../base/wording";
import type { FileIndex } from "../project/file-index";
import { unlessGitFailed } from "../workspace/git";
import { commitName, isOlder, UNCOMMITTED, type Commit, type Deletions, type History } from "./history";

export interface Removal {
  readonly path: ProjectPath;
  /** The commit that took it away from that path. */
  readonly commit: Commit;
  /** The commit that moved or deleted it last. It is a later one if there were several steps. */
  readonly lastCommit: Commit;
  /** Where it is today, if git records that it moved. */
  readonly successor?: ProjectPath;
  /** Whether nothing suggests that it lives on under another name. */
  readonly isDeleted: boolean;
  /** Whether the successor is just what the path named at a commit, so that one may stand for the other. */
  isPlainRenameSince(commit: Commit): boolean;
  /** Whether the commit that took it away also moved another file to this path. */
  alsoMovedTo(file: ProjectPath): boolean;
}

/** Of the paths, the one that went last, followed through its renames to the end. `index` has today's files. */
export async function removalOf(
  history: History,
  paths: readonly ProjectPath[],
  index: FileIndex,
): Promise<Removal | undefined> {
  const deletions = await history.deletions();
  const [last] = paths
    .flatMap((path) => lostFrom(deletions, path).map(({ commit }) => ({ path, commit })))
    .sort((a, b) => a.commit.age - b.commit.age);
  // A path that is back, perhaps as a link that leads nowhere, was not lost through those commits.
  return last && !index.holds(last.path) ? follow(history, last.path, last.commit, index) : undefined;
}

interface Loss {
  readonly file: ProjectPath;
  readonly commit: Commit;
}

/** So many of the last commits that took files from a folder are searched for renames. */
const MAX_STEPS = 5;

/** Each time that a file left a path, or the folder at that path. */
const lostFrom = (deletions: Deletions, path: ProjectPath): Loss[] =>
  (deletions.index.has(path) ? [path] : deletions.index.filesUnder(path)).flatMap((file) =>
    deletions.commitsOf(file).map((commit) => ({ file, commit })),
  );

async function follow(history: History, path: ProjectPath, commit: Commit, index: FileIndex): Promise<Removal> {
  const deletions = await history.deletions();
  const lost = lostFrom(deletions, path);
  const files = lost.filter((loss) => loss.commit === commit).map(({ file }) => file);
  const isFile = files.includes(path);
  // A partial clone lacks the texts by which git finds renames.
  const moves = await history.movesIn(commit).catch(unlessGitFailed);
  const destination = moves && destinationOf(path, files, moves.destinations);
  const alsoMovedTo = (file: ProjectPath) => [...(moves?.destinations.values() ?? [])].includes(file);
  const step = { path, commit, lastCommit: commit, isDeleted: false, isPlainRenameSince: () => false, alsoMovedTo };
  if (!moves || destination === undefined) {
    const isCopied = isFile && hasNamesake(index, path);
    return { ...step, isDeleted: !isCopied && !(await mayHaveMoved(history, lost)) };
  }

  // The new name of a folder that was split up, or merged with another, covers other files than the old one did.
  const isWhole =
    isFile ||
    ([...moves.destinations].every(([from, to]) => from.startsWith(`${path}/`) === to.startsWith(`${destination}/`)) &&
      (await history.filesAt(commit, destination)).every((file) => moves.brings(file)));
  // Git has no record of a move until it is staged.
  const isRecorded =
    commit !== UNCOMMITTED || files.every((file) => index.listing.isTracked?.(moves.destinations.get(file) ?? ""));
  const isPlain = (since: Commit) =>
    isWhole &&
    isRecorded &&
    isOlder(since, commit) &&
    files.length * 2 > lost.filter((loss) => isOlder(since, loss.commit)).length;
  // If the file went again later, one that has its new name today is another.
  const later = lostFrom(deletions, destination).filter((loss) => isOlder(commit, loss.commit));
  const newestFirst = later.map((loss) => loss.commit).sort((a, b) => a.age - b.age);
  const next = isFile ? newestFirst.at(-1) : index.holds(destination) ? undefined : newestFirst[0];
  if (!next)
    return { ...step, successor: index.holds(destination) ? destination : undefined, isPlainRenameSince: isPlain };
  const rest = await follow(history, destination, next, index);
  return {
    ...rest,
    path,
    commit,
    alsoMovedTo,
    isPlainRenameSince: (since) => isPlain(since) && rest.isPlainRenameSince(commit),
  };
}

/** A file may have been copied to another folder, or ported to another language, before it was deleted. */
function hasNamesake(index: FileIndex, file: ProjectPath): boolean {
  const stem = `${file.slice(0, file.length - extname(file).length)}.`;
  const isPort = (other: ProjectPath) => other.startsWith(stem) && other === stem + extname(other).slice(1);
  return index.filesNamed(basename(file)).length > 0 || index.filesUnder(parentOf(file)).some(isPort);
}

/** A folder may have moved in one commit, and lost its last file in another. */
async function mayHaveMoved(history: History, lost: readonly Loss[]): Promise<boolean> {
  const latest = [...groupBy(lost, ({ commit }) => commit)].sort(([a], [b]) => a.age - b.age).slice(0, MAX_STEPS);
  const answers = latest.map(async ([commit, losses]) => {
    const moves = await history.movesIn(commit).catch(unlessGitFailed);
    return !moves || losses.some(({ file }) => moves.mayHaveMoved(file));
  });
  return (await Promise.all(answers)).includes(true);
}

/** A folder has moved if most of its files went to the same places below another. */
function destinationOf(path: ProjectPath, files: readonly ProjectPath[], renames: ReadonlyMap<string, string>) {
  const destinations = files.flatMap((file) => {
    const [rest, moved] = [file.slice(path.length), renames.get(file)];
    return moved?.endsWith(rest) ? moved.slice(0, moved.length - rest.length) : [];
  });
  return [...groupBy(destinations, (folder) => folder)].find(([, votes]) => votes.length * 2 > files.length)?.[0];
}

/** Such as "which commit 3f2a1c9 moved to `x`". */
export function whatHappened({ commit, lastCommit, successor, isDeleted }: Removal): string {
  const [first, last] = [commitName(commit), commitName(lastCommit)];
  if (successor !== undefined)
    return `which ${first} moved${first === last ? "" : `, and ${last} moved again,`} to ${code(successor)}`;
  if (!isDeleted) return `which is gone since ${first}`;
  return first === last ? `which ${first} removed` : `which ${first} moved and ${last} removed`;
}
