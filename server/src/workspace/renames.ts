/** Finds moved files by their contents. Git could do so only for staged moves, and only if it has all the old texts. */
import { addTo, compareText, groupBy, sum } from "../base/collections";
import { basename, join } from "../base/paths";
import { BLOBS_A_BATCH, blobIdsOf, isStoredAs, readBlobs } from "./blobs";
import { likelyMoves, ownLinesOf, sizeToProveAmong, type Likeness } from "./likely-moves";
import { gitFolderOf } from "./repository";
import type { StoredTree } from "./stored-tree";
import type { ReadResult, Workspace } from "./workspace";

/** All paths are from the root. */
export interface Renames {
  /** From old path to new. */
  readonly moves: ReadonlyMap<string, string>;
  /** The files that are gone and may have moved, which cannot be told since git lacks their text. */
  readonly untraced: readonly string[];
}

/** As in git, a file has moved if this share of the longer text is in both. */
const MIN_SIMILARITY = 0.5;
/** A line that more old files have does not say which of them a new file comes from. */
const MAX_FILES_A_LINE = 20;

/** `files` are those of the workspace. The index spares reading those that have not been edited. */
export function findRenames(
  workspace: Workspace,
  root: string,
  before: StoredTree,
  files: readonly string[],
  index: StoredTree,
): Renames {
  const present = new Set(files);
  const gone = new Map([...before].flatMap(([file, { id }]) => (present.has(file) ? [] : [[file, id] as const])));
  const fresh = new Set(files.filter((file) => !before.has(file)));
  const [anyId] = gone.values();
  if (anyId === undefined) return { moves: new Map(), untraced: [] };
  const read = (file: string) => workspace.sources.read(join(root, file));
  const pairs: { from: string; to: string; likeness: Likeness }[] = [];
  const pair = (from: string, to: string, likeness: Likeness) => {
    if (!gone.has(from) || !fresh.delete(to)) return;
    gone.delete(from);
    pairs.push({ from, to, likeness });
  };
  const moves = () => {
    const sizeToProve = sizeToProveAmong(gone.keys(), fresh);
    const isWeak = (to: string, needed: number) => needed > 0 && contentsOf(to, read(to)).size < needed;
    return likelyMoves(
      pairs.map(({ from, to, likeness }) => ({ from, to, isWeak: isWeak(to, sizeToProve(from, to, likeness)) })),
    );
  };

  const oldIds = new Set(gone.values());
  const copies = [...fresh].flatMap((file) => {
    const staged = index.get(file)?.id;
    const text = staged !== undefined && oldIds.has(staged) ? undefined : read(file);
    const id = text ? "text" in text && blobIdsOf(text, anyId).find((hash) => oldIds.has(hash)) : staged;
    return id ? [[file, id] as const] : [];
  });
  // Of files with one text, those whose paths end alike belong together.
  for (const names of [3, 2, 1, 0]) {
    const keyOf = ([file, id]: readonly [string, string]) =>
      [id, ...file.split("/").reverse().slice(0, names)].join("/");
    const waiting = groupBy(
      copies.filter(([file]) => fresh.has(file)),
      keyOf,
    );
    for (const [from, id] of gone) {
      const [to] = waiting.get(keyOf([from, id]))?.shift() ?? [];
      // An empty file has only its name to be known by.
      if (to !== undefined && (names > 0 || !isStoredAs({ text: "", encoding: "utf-8" }, id))) pair(from, to, "same");
    }
  }
  if (fresh.size === 0) return { moves: moves(), untraced: [] };

  const oldFiles = [...gone].filter(([file]) => before.get(file)?.kind === "file");
  const contents = readContents(gitFolderOf(workspace, root), oldFiles);
  for (const { from, to } of similarPairs(contents, fresh, read)) pair(from, to, "similar");
  const untraced = fresh.size > 0 ? oldFiles.flatMap(([file]) => (contents.has(file) ? [] : file)) : [];
  return { moves: moves(), untraced };
}

interface Contents {
  /** By the text of each line, the characters that it takes in all. */
  readonly lines: ReadonlyMap<string, number>;
  readonly size: number;
}

function contentsOf(file: string, result: ReadResult): Contents {
  const lines = new Map<string, number>();
  for (const line of ownLinesOf(file, "text" in result ? result.text : ""))
    lines.set(line, (lines.get(line) ?? 0) + line.length);
  return { lines, size: sum([...lines.values()], (size) => size) };
}

/** Takes paths with their blobs' ids, and leaves out those that git lacks. */
function readContents(gitFolder: string, files: readonly (readonly [string, string])[]): Map<string, Contents> {
  const contents = new Map<string, Contents>();
  for (let at = 0; at < files.length; at += BLOBS_A_BATCH) {
    const batch = files.slice(at, at + BLOBS_A_BATCH);
    const ids = batch.map(([, id]) => id);
    const blobs = readBlobs(gitFolder, ids);
    for (const [file, id] of batch) {
      const blob = blobs.get(id);
      if (blob) contents.set(file, contentsOf(file, blob));
    }
  }
  return contents;
}

/** The most similar come first, and among equals those that keep their name. */
function similarPairs(
  gone: ReadonlyMap<string, Contents>,
  fresh: Iterable<string>,
  read: (file: string) => ReadResult,
) {
  const filesByLine = new Map<string, [string, Contents][]>();
  for (const old of gone) for (const line of old[1].lines.keys()) addTo(filesByLine, line, old);
  const pairs = [...fresh].flatMap((to) => {
    const contents = contentsOf(to, read(to));
    const sharers = [...contents.lines.keys()].map((line) => filesByLine.get(line) ?? []);
    const candidates = new Set(sharers.filter(({ length }) => length <= MAX_FILES_A_LINE).flat());
    return [...candidates]
      .map(([from, old]) => ({ from, to, similarity: similarityOf(old, contents) }))
      .filter(({ similarity }) => similarity >= MIN_SIMILARITY);
  });
  const keepsName = ({ from, to }: { from: string; to: string }) => Number(basename(from) === basename(to));
  return pairs.sort((a, b) => b.similarity - a.similarity || keepsName(b) - keepsName(a) || compareText(a.to, b.to));
}

function similarityOf(a: Contents, b: Contents): number {
  const longer = Math.max(a.size, b.size);
  if (Math.min(a.size, b.size) < longer * MIN_SIMILARITY) return 0;
  let shared = 0;
  for (const [line, size] of a.lines) shared += Math.min(size, b.lines.get(line) ?? 0);
  return shared / longer;
}
