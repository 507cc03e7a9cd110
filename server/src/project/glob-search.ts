/** Which of the project's files a rule's globs match. Matching is slow, so literal text narrows the field first. */
import { derived, memoize } from "../base/memo";
import { basename } from "../base/paths";
import { LimitExceeded } from "../base/time-guard";
import { RulePaths, type Glob } from "../loading/rule-paths";
import type { FileIndex } from "./file-index";

const MAX_SEARCH_MS = 10_000;
const WILDCARD = /[*?\\]|\[.*\]/;

/** Relative to the root, as `base` is. Throws `LimitExceeded` for globs that take too long. */
export function filesMatching(index: FileIndex, base: string, paths: RulePaths): readonly string[] {
  return search(index, base, paths, Infinity);
}

/** Much cheaper than listing them all. */
export function firstMatch(index: FileIndex, base: string, paths: RulePaths): string | undefined {
  return search(index, base, paths, 1)[0];
}

function search(index: FileIndex, base: string, { globs }: RulePaths, limit: number): readonly string[] {
  return searchesOf(index)(JSON.stringify([base, String(limit), ...globs.flatMap(({ patterns }) => patterns)]));
}

/** Keyed by text, so that the answers last while a rule is being typed in. */
const searchesOf = derived((index: FileIndex) =>
  memoize((key: string) => {
    const [base = "", limit, ...patterns] = JSON.parse(key) as string[];
    const glob: Glob = { text: "", patterns, overflows: false };
    return collect(index, base, new RulePaths([glob]), patterns, Number(limit));
  }),
);

function collect(
  index: FileIndex,
  base: string,
  paths: RulePaths,
  patterns: readonly string[],
  limit: number,
): string[] {
  const found = new Set<string>();
  const deadline = performance.now() + MAX_SEARCH_MS;
  let tried = 0;
  const skip = base === "" ? 0 : base.length + 1;
  for (const pattern of patterns.filter((candidate) => !candidate.startsWith("!"))) {
    const literals = pattern
      .toLowerCase()
      .split(WILDCARD)
      .flatMap((part) => part.trim().split("/"))
      .filter(Boolean);
    for (const folder of foldersToSearch(index, base, pattern)) {
      for (const file of index.filesUnder(folder)) {
        if (++tried % 256 === 0 && performance.now() > deadline)
          throw new LimitExceeded("its globs take too long to match");
        const lowerCase = file.toLowerCase();
        if (!literals.every((literal) => lowerCase.includes(literal)) || !paths.matches(file.slice(skip))) continue;
        if (found.add(file).size >= limit) return [...found];
      }
    }
  }
  return [...found].sort();
}

/** A pattern with a slash before its end starts at the base, so its leading names say where to look. */
function foldersToSearch(index: FileIndex, base: string, pattern: string): string[] {
  const segments = pattern.replace(/\/$/, "").split("/").slice(0, -1);
  const firstWild = segments.findIndex((segment) => WILDCARD.test(segment));
  const leading = segments.slice(0, firstWild < 0 ? undefined : firstWild).filter(Boolean);
  if (leading.length === 0) return [base];
  const wanted = [base, ...leading].filter(Boolean).join("/").toLowerCase();
  return index
    .foldersNamed(basename(wanted))
    .filter((folder) => folder.toLowerCase() === wanted && folder.startsWith(base));
}
