/** What a checkout held when the turn began, by which the breaches that the turn has added are told from all others. */
import { existsSync } from "node:fs";
import path from "node:path";
import { addedBreaches, breachesIn, covers, type Breach, type CodeRule } from "./code/code-rule";
import { changedSince, git, headOf } from "./git";
import { pathIn, textOf } from "./project";

export interface Baseline {
  readonly project: string;
  /** The project's folder, or that of a submodule. */
  readonly folder: string;
  readonly head: string;
  /** The length of the reflog, whose later entries are the turn's. */
  readonly moves: number;
  /** The files with uncommitted changes. A text is kept only if it breaks a rule, and a deleted file has none. */
  readonly changed: Readonly<Record<string, string | null>>;
}

/** The entries of the reflog that make a commit. The others, such as a pull or a switch, bring commits that existed. */
const MAKES_COMMIT = /^\w+ (?:commit|am\b|cherry-pick|revert|[^:]*\((?:pick|continue|squash|fixup|reword|edit)\))/;

const reflogOf = (folder: string): string[] =>
  git(folder, "log", "-g", "--format=%H %gs")?.split("\n").filter(Boolean) ?? [];

export function baselineOf(project: string, folder: string, rules: readonly CodeRule[]): Baseline | undefined {
  const head = headOf(folder);
  if (head === undefined) return undefined;
  // A file may yet move into a rule's scope.
  const wide = rules.flatMap((rule) => [rule, { code: rule.code, imports: rule.imports }]);
  const changed = changedSince(folder, head).map((file) => {
    const name = pathIn(project, path.join(folder, file)) ?? file;
    const text = wide.some((rule) => covers(rule, name)) ? textOf(path.join(folder, file)) : "";
    return [
      file,
      text === undefined ? null : wide.some((rule) => breachesIn(rule, name, text).length > 0) ? text : "",
    ] as const;
  });
  return { project, folder, head, moves: reflogOf(folder).length, changed: Object.fromEntries(changed) };
}

export function breachesSince<Rule extends CodeRule>(
  { project, folder, head, moves, changed }: Baseline,
  rules: readonly Rule[],
): (Breach & { rule: Rule; file: string })[] {
  const files = [...new Set([...changedSince(folder, head), ...Object.keys(changed)])];
  const textBefore = (file: string) =>
    Object.hasOwn(changed, file) ? changed[file] : git(folder, "cat-file", "blob", `${head}:./${file}`);
  const linesOf = (text: string) => text.split("\n").map((line) => line.trim());
  let lostLines: Set<string> | undefined;
  const lost = () =>
    (lostLines ??= new Set(
      files.flatMap((file) => (existsSync(path.join(folder, file)) ? [] : linesOf(textBefore(file) ?? ""))),
    ));

  return files.flatMap((file) => {
    const name = pathIn(project, path.join(folder, file)) ?? file;
    const text = rules.some((rule) => covers(rule, name)) ? (textOf(path.join(folder, file)) ?? "") : "";
    const broken = rules.filter((rule) => breachesIn(rule, name, text).length > 0);
    if (broken.length === 0) return [];
    const [before, lines] = [textBefore(file), linesOf(text)];
    const added = broken
      .flatMap((rule) =>
        addedBreaches(rule, name, before ?? "", text).map((breach) => ({ ...breach, rule, file: name })),
      )
      // A line of a file that is gone has only moved.
      .filter(({ line }) => !lost().has(lines[line - 1] ?? ""));
    const older = added.length > 0 ? olderLinesOf(folder, file, moves) : [];
    return added.filter(({ line }) => !older.includes(line));
  });
}

/** The numbers of a file's lines that come from commits which the turn did not make. */
function olderLinesOf(folder: string, file: string, moves: number): number[] {
  const made = reflogOf(folder)
    .reverse()
    .slice(moves)
    .filter((entry) => MAKES_COMMIT.test(entry));
  const blame = git(folder, "blame", "--porcelain", "--", file) ?? "";
  return [...blame.matchAll(/^(?!0+ )([\da-f]{40,}) \d+ (\d+)/gm)]
    .filter(([, commit = ""]) => !made.some((entry) => entry.startsWith(commit)))
    .map(([, , line]) => Number(line));
}
