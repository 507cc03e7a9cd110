/** Finds moved files by their contents. Git could do so only for staged moves, and only if it has all the old texts. */
import { addTo, compareText, groupBy, sum } from "../base/collections";
import { basename } from "../base/paths";
import { BLOBS_A_BATCH, blobIdsOf, isStoredAs } from "./blobs";
import { ownLinesOf, sizeToProveAmong, type Likeness, type Pair } from "./likely-moves";
import type { ReadResult } from "./workspace";

/** All paths are from the root. */
export interface Renames {
  readonly pairs: readonly Pair[];
  /** The files that are gone and may have moved, which cannot be told since git lacks their text. */
  readonly untraced: readonly string[];
}

/** The contents of the two sides of a change. */
export interface Sides {
  readonly read: (file: string) => ReadResult;
  /** For at most a batch of blobs. The result has a gap for each that git lacks. */
  readonly oldTextsOf: (ids: readonly string[]) => Promise<readonly (string | undefined)[]>;
  /** The blob that the index has for a new file, which spares reading one that has not been edited. */
  readonly stagedIdOf?: (file: string) => string | undefined;
}

/** As in git, a file has moved if this share of the longer text is in both. */
const MIN_SIMILARITY = 0.5;
/** A line that more old files have does not say which of them a new file comes from. */
const MAX_FILES_A_LINE = 20;

/** Takes the files that a change removes, with their blobs' ids, and those that it adds. */
export async function findRenames(
  removed: ReadonlyMap<string, string>,
  added: readonly string[],
  { read, oldTextsOf, stagedIdOf }: Sides,
): Promise<Renames> {
  const [gone, fresh] = [new Map(removed), new Set(added)];
  const [anyId] = gone.values();
  if (anyId === undefined) return { pairs: [], untraced: [] };
  const contentsAt = (file: string, result = read(file)) => contentsOf(file, "text" in result ? result.text : "");
  const pairs: { from: string; to: string; likeness: Likeness }[] = [];
  const pair = (from: string, to: string, likeness: Likeness) => {
    if (!gone.has(from) || !fresh.delete(to)) return;
    gone.delete(from);
    pairs.push({ from, to, likeness });
  };

  const oldIds = new Set(gone.values());
  const copies = [...fresh].flatMap((file) => {
    const staged = stagedIdOf?.(file);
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

  const oldFiles = fresh.size > 0 ? [...gone] : [];
  const contents = await readContents(oldFiles, oldTextsOf);
  for (const { from, to } of similarPairs(contents, fresh, contentsAt)) pair(from, to, "similar");
  const sizeToProve = sizeToProveAmong(gone.keys(), fresh);
  const isWeak = (to: string, needed: number) => needed > 0 && contentsAt(to).size < needed;
  return {
    pairs: pairs.map(({ from, to, likeness }) => ({ from, to, isWeak: isWeak(to, sizeToProve(from, to, likeness)) })),
    untraced: fresh.size > 0 ? oldFiles.flatMap(([file]) => (contents.has(file) ? [] : file)) : [],
  };
}

interface Contents {
  /** By the text of each line, the characters that it takes in all. */
  readonly lines: ReadonlyMap<string, number>;
  readonly size: number;
}

function contentsOf(file: string, text: string): Contents {
  const lines = new Map<string, number>();
  for (const line of ownLinesOf(file, text)) lines.set(line, (lines.get(line) ?? 0) + line.length);
  return { lines, size: sum([...lines.values()], (size) => size) };
}

/** Takes paths with their blobs' ids, and leaves out those that git lacks. */
async function readContents(
  files: readonly (readonly [string, string])[],
  textsOf: Sides["oldTextsOf"],
): Promise<Map<string, Contents>> {
  const contents = new Map<string, Contents>();
  for (let start = 0; start < files.length; start += BLOBS_A_BATCH) {
    const batch = files.slice(start, start + BLOBS_A_BATCH);
    const texts = await textsOf(batch.map(([, id]) => id));
    for (const [at, [file]] of batch.entries()) {
      const text = texts[at];
      if (text !== undefined) contents.set(file, contentsOf(file, text));
    }
  }
  return contents;
}

/** The most similar come first, and among equals those that keep their name. */
function similarPairs(
  gone: ReadonlyMap<string, Contents>,
  fresh: Iterable<string>,
  contentsAt: (file: string) => Contents,
) {
  const filesByLine = new Map<string, [string, Contents][]>();
  for (const old of gone) for (const line of old[1].lines.keys()) addTo(filesByLine, line, old);
  const pairs = [...fresh].flatMap((to) => {
    const contents = contentsAt(to);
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
