/** What each glob of a rule matches. */
import { dirname, join } from "../base/paths";
import { touches } from "../base/span";
import { LimitExceeded } from "../base/time-guard";
import { code, counted } from "../base/wording";
import { alone, RulePaths, rulePathsOf, type WrittenGlob } from "../loading/rule-paths";
import { filesMatching } from "../project/glob-search";
import type { MemoryFile } from "../snapshot/memory-files";
import type { Snapshot } from "../snapshot/snapshot";
import type { Hover } from "./imports";

const FILES_IN_HOVER = 5;

export interface GlobMatches {
  readonly glob: WrittenGlob;
  /** The rule's folder and the files, relative to the root. For a negation, the files that it takes back. */
  readonly base: string;
  readonly files: readonly string[];
  /** "12 files". */
  readonly summary: string;
}

export function globMatchesIn(file: MemoryFile, snapshot: Snapshot): GlobMatches[] {
  const { paths, base } = scopeOf(file, snapshot) ?? {};
  return paths && base !== undefined ? paths.globs.flatMap((glob) => matchesOf(glob, paths, base, snapshot)) : [];
}

export function globMatchesAt(file: MemoryFile, offset: number, snapshot: Snapshot): GlobMatches | undefined {
  const { paths, base } = scopeOf(file, snapshot) ?? {};
  const glob = paths?.globs.find((candidate) => touches(candidate, offset));
  return glob && paths && base !== undefined ? matchesOf(glob, paths, base, snapshot)[0] : undefined;
}

export const absolutePathsOf = ({ files }: GlobMatches, { root }: Snapshot): string[] =>
  files.map((file) => join(root, file));

/** `paths` counts only under a rules folder. */
function scopeOf(file: MemoryFile, snapshot: Snapshot) {
  const folder =
    file.entries.find(({ trigger }) => trigger?.paths)?.trigger?.folder ??
    (file.kind === "rule" ? file.folder : undefined);
  const paths = rulePathsOf(file.document);
  return paths && folder !== undefined ? { paths, base: snapshot.inProject(folder) } : undefined;
}

function matchesOf(glob: WrittenGlob, paths: RulePaths<WrittenGlob>, base: string, { index }: Snapshot): GlobMatches[] {
  try {
    if (!glob.text.startsWith("!")) {
      const files = filesMatching(index, base, alone(glob));
      return [{ glob, base, files, summary: counted(files.length, "file") }];
    }
    const kept = new Set(filesMatching(index, base, paths));
    const without = new RulePaths(paths.globs.filter((other) => other !== glob));
    const files = filesMatching(index, base, without).filter((file) => !kept.has(file));
    return [{ glob, base, files, summary: `${counted(files.length, "file")} left out` }];
  } catch (error) {
    // skipped-file says so.
    if (error instanceof LimitExceeded) return [];
    throw error;
  }
}

export function globHover(matches: GlobMatches): Hover {
  const { glob, files, summary } = matches;
  const more = files.length > FILES_IN_HOVER ? ", …" : "";
  const examples =
    files
      .slice(0, FILES_IN_HOVER)
      .map((file) => code(file))
      .join(", ") + more;
  return {
    span: glob,
    paragraphs: [`${code(glob.text)}: ${summary}`, examples, deeperMatch(matches) ?? ""].filter(Boolean),
  };
}

/** With its final `/**` dropped, `src/**` is a bare name, which matches at any depth. */
function deeperMatch({ glob, base, files }: GlobMatches): string | undefined {
  if (!glob.text.includes("/") || /^[*!/]/.test(glob.text)) return undefined;
  const anchored = RulePaths.of([`/${glob.text}`]);
  const skip = base === "" ? 0 : base.length + 1;
  const deeper = files.filter((file) => !anchored.matches(file.slice(skip)));
  const [example] = deeper;
  if (example === undefined) return undefined;
  return (
    `It also matches ${counted(deeper.length, "file")} in a deeper folder of that name, as in ${code(`${dirname(`/${example}`).slice(1)}/`)}. ` +
    `Write ${code(`/${glob.text}`)} to match only the top-level folder.`
  );
}
