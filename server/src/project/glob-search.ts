/** Which of the project's files a rule's globs match. Matching is slow, so literal text narrows the field first. */
import { sum } from "../base/collections";
import { derived, memoize, memoizeTexts } from "../base/memo";
import { basename } from "../base/paths";
import { LimitExceeded } from "../base/time-guard";
import { literalFolderOf } from "../loading/glob-parts";
import { PatternList } from "../loading/pattern-list";
import type { RulePaths } from "../loading/rule-paths";
import type { FileIndex } from "./file-index";

/** Of patterns times the files that each must be tried on: some seconds of work. */
const MAX_TRIES = 50_000_000;
const NOT_LITERAL = /[*?\\]|\[.*\]/;

/** Relative to the root, as `base` is. Throws `LimitExceeded` for too many patterns on too many files. */
export function filesMatching(index: FileIndex, base: string, paths: RulePaths): readonly string[] {
  return search(index, base, paths, Infinity);
}

/** Much cheaper than listing them all. */
export function firstMatch(index: FileIndex, base: string, paths: RulePaths): string | undefined {
  return search(index, base, paths, 1)[0];
}

const search = (index: FileIndex, base: string, { globs }: RulePaths, limit: number): readonly string[] =>
  searchesOf(index)(limit)(base, ...globs.flatMap(({ patterns }) => patterns));

/** By text, so that the answers last while a rule is being typed in. */
const searchesOf = derived((index: FileIndex) =>
  memoize((limit: number) => memoizeTexts((base = "", ...patterns) => collect(index, base, patterns, limit))),
);

function collect(index: FileIndex, base: string, patterns: readonly string[], limit: number): string[] {
  const positive = patterns.filter((pattern) => !pattern.startsWith("!"));
  const searches = positive.flatMap((pattern) =>
    foldersToSearch(index, base, pattern).map((folder) => ({ pattern, ...index.rangeOf(folder) })),
  );
  // A negation can take a file back, so then each file that is found is tried on all patterns.
  const whole = positive.length < patterns.length ? new PatternList(patterns) : undefined;
  const tries = sum(searches, ({ start, end }) => end - start);
  if (tries + (whole ? Math.min(tries, index.files.length) * patterns.length : 0) > MAX_TRIES)
    throw new LimitExceeded("its globs have too many patterns for a project of this size");

  const [seen, found] = [new Set<string>(), [] as string[]];
  const skip = base === "" ? 0 : base.length + 1;
  for (const { pattern, start, end } of searches) {
    const alone = new PatternList([pattern]);
    for (const at of filesWithAll(index, literalsOf(pattern), start, end)) {
      const file = index.files[at] ?? "";
      const path = file.slice(skip);
      if (seen.has(file) || alone.indexFor(path) < 0) continue;
      seen.add(file);
      if ((!whole || whole.indexFor(path) >= 0) && found.push(file) >= limit) return found;
    }
  }
  return found.sort();
}

/** All paths as one text, since one search through it is many times quicker than one in each path. */
const lowerCaseFilesOf = derived(({ files }: FileIndex) => {
  const text = `${files.join("\0")}\0`.toLowerCase();
  const offsets = new Uint32Array(files.length + 1);
  for (let at = 1; at <= files.length; at++) offsets[at] = text.indexOf("\0", offsets[at - 1]) + 1;
  return { text, offsets };
});

/** The positions, from `start` to `end`, of the files whose paths hold all of these. */
function* filesWithAll(index: FileIndex, literals: readonly string[], start: number, end: number): Generator<number> {
  const { text, offsets } = lowerCaseFilesOf(index);
  const head = text.slice(0, offsets[end]);
  for (let at = start; at < end; at++) {
    const found = head.indexOf(literals[0] ?? "", offsets[at]);
    if (found < 0) return;
    while ((offsets[at + 1] as number) <= found) at++;
    const path = text.slice(offsets[at], offsets[at + 1]);
    if (literals.every((literal) => path.includes(literal))) yield at;
  }
}

/** The longest first, since it rules out most files. */
const literalsOf = (pattern: string): string[] =>
  pattern
    .toLowerCase()
    .split(NOT_LITERAL)
    .flatMap((part) => part.trim().split("/"))
    .filter(Boolean)
    .sort((a, b) => b.length - a.length);

/** A pattern with a slash before its end starts at the base, so its leading names say where to look. */
function foldersToSearch(index: FileIndex, base: string, pattern: string): string[] {
  const leading = literalFolderOf(pattern);
  if (leading === "") return [base];
  const wanted = (base === "" ? leading : `${base}/${leading}`).toLowerCase();
  return index
    .foldersNamed(basename(wanted))
    .filter((folder) => folder.toLowerCase() === wanted && folder.startsWith(base));
}
