/** Which of the renames that git finds in a commit are real, since any two files with little text are alike. */
import { basename, join } from "../base/paths";
import { parentOf, type ProjectPath } from "../base/project-paths";
import type { Project } from "../project/project";
import { likelyMoves, ownLinesOf, sizeToProveAmong, type Pair } from "../workspace/likely-moves";
import { findRenames } from "../workspace/renames";
import { MAX_RENAME_CANDIDATES, type FileChange } from "./git";

export interface Moves {
  /** From the old path to the new, for each file that has surely moved. */
  readonly destinations: ReadonlyMap<ProjectPath, ProjectPath>;
  /** Whether the commit adds a file, or moves one to that path. */
  brings(file: ProjectPath): boolean;
  /** Whether git pairs a deleted file with a new one, or the commit adds a file of its name, or puts a folder or another kind of file in its place. */
  mayHaveMoved(file: ProjectPath): boolean;
}

/** The id of the empty blob, under SHA-1 or SHA-256. */
const EMPTY_BLOB = /^(?:e69de29bb2d1d643|473a0f4c3be8a936)/;

const withoutExtension = (file: ProjectPath): string => file.replace(/(?<=[^/])\.\w+$/, "");

/** Takes the changes of one commit. `textOf` gives nothing for a blob that is too large to read. */
export async function movesAmong(
  changes: readonly FileChange[],
  textOf: (blob: string) => Promise<string | undefined>,
): Promise<Moves> {
  const pathsWithout = (side: "before" | "after") => changes.flatMap((change) => (change[side] ? [] : change.path));
  const [deleted, added] = [pathsWithout("after"), pathsWithout("before")];
  const sizeToProve = sizeToProveAmong(deleted, added);
  const pairOf = async ({ path: from, renamedTo: to = "", before = "", after = "" }: FileChange) => {
    const needed = sizeToProve(from, to, before === after ? "same" : "similar");
    const text = needed > 0 ? await textOf(after) : undefined;
    const isShort = text !== undefined && ownLinesOf(to, text).join("").length < needed;
    return { from, to, isWeak: isShort || EMPTY_BLOB.test(before) };
  };
  return movesOf(await Promise.all(changes.filter(({ renamedTo }) => renamedTo).map(pairOf)), deleted, added);
}

/** From a commit's blobs, by path, to the present files. Git cannot pair those that are not staged. */
export async function movesSince(
  blobs: ReadonlyMap<ProjectPath, string>,
  { workspace, root, index }: Project,
  textOf: (blob: string) => Promise<string | undefined>,
): Promise<Moves> {
  const gone = new Map([...blobs].filter(([file]) => !index.has(file)));
  const fresh = index.files.filter((file) => !blobs.has(file));
  const goneNames = new Set([...gone.keys()].map(basename));
  // A folder of packages that git does not ignore would take long to read.
  const candidates =
    fresh.length > MAX_RENAME_CANDIDATES ? fresh.filter((file) => goneNames.has(basename(file))) : fresh;
  const { pairs } = await findRenames(gone, candidates, {
    read: (file) => workspace.sources.read(join(root, file)),
    oldTextsOf: (ids) => Promise.all(ids.map(textOf)),
  });
  const paired = new Set(pairs.flatMap(({ from, to }) => [from, to]));
  const unpaired = (files: Iterable<ProjectPath>) => [...files].filter((file) => !paired.has(file));
  return movesOf(pairs, unpaired(gone.keys()), unpaired(fresh));
}

/** The deleted and the added files are those that are in no pair. */
function movesOf(pairs: readonly Pair[], deleted: readonly ProjectPath[], added: readonly ProjectPath[]): Moves {
  const [paired, addedNames] = [new Set(pairs.map(({ from }) => from)), new Set(added.map(basename))];
  const brought = new Set([...added, ...pairs.map(({ to }) => to)]);
  const addedPlaces = new Set(added.flatMap((file) => [withoutExtension(file), parentOf(file)]));
  const isTooLarge = added.length * deleted.length > MAX_RENAME_CANDIDATES ** 2;
  return {
    brings: (file) => brought.has(file),
    destinations: likelyMoves(pairs),
    mayHaveMoved: (file) =>
      isTooLarge || paired.has(file) || addedNames.has(basename(file)) || addedPlaces.has(withoutExtension(file)),
  };
}
