/** What a checkout held when the turn began, by which the breaches that the turn has added are told from all others. */
import { existsSync } from "node:fs";
import path from "node:path";
import { addedAmong, covers, occurrencesOfEach, type Breach, type CodeRule, type Trace } from "./code/code-rule";
import { changedSince, commitsOf, git, headOf, versionsOf } from "./git";
import { pathIn, textOf } from "./project";
import { hashOf } from "./turn";

export interface Baseline {
  readonly project: string;
  /** The project's folder, or that of a submodule. */
  readonly folder: string;
  readonly time: number;
  readonly head: string;
  /** The latest commits of the branches, and the stash. */
  readonly tips: readonly string[];
  /** The length of the reflog, whose later entries are the turn's. */
  readonly moves: number;
  /** The files with uncommitted changes, and the hashes of their breaches. */
  readonly changed: Readonly<Record<string, readonly RuleTrace[]>>;
}

interface RuleTrace extends Trace {
  readonly rule: string;
}

const MAX_TIPS = 50;
/** The entries of the reflog that make a commit. The others, such as a pull or a switch, bring commits that existed. */
const MAKES_COMMIT = /^\w+ (?:commit|am\b|cherry-pick|revert|[^:]*\((?:pick|continue|squash|fixup|reword|edit)\))/;

const reflogOf = (folder: string): string[] =>
  git(folder, "log", "-g", "--format=%H %gs")?.split("\n").filter(Boolean) ?? [];

export const idOf = (rule: CodeRule): string => hashOf(JSON.stringify(rule));

/** A file may yet move into a rule's scope, so outside it the rule is taken without one. */
const widened = (rule: CodeRule, name: string): CodeRule =>
  covers(rule, name) ? rule : { code: rule.code, imports: rule.imports };

function tracesIn(name: string, text: string, rules: readonly CodeRule[]) {
  const all = occurrencesOfEach(
    rules.map((rule) => widened(rule, name)),
    name,
    text,
  );
  return rules.flatMap((rule, at) =>
    (all[at] ?? []).map((one) => ({ rule: idOf(rule), text: hashOf(one.text), context: hashOf(one.context), one })),
  );
}

export function baselineOf(project: string, folder: string, rules: readonly CodeRule[]): Baseline | undefined {
  const head = headOf(folder);
  if (head === undefined) return undefined;
  const changed = changedSince(folder, head).map((file) => {
    const name = pathIn(project, path.join(folder, file)) ?? file;
    const text = rules.some((rule) => covers(widened(rule, name), name)) ? textOf(path.join(folder, file)) : "";
    return [
      file,
      tracesIn(name, text ?? "", rules).map(({ rule, text, context }) => ({ rule, text, context })),
    ] as const;
  });
  // A stash keeps untracked files in its third parent.
  const tips = commitsOf(folder, "--branches", "refs/stash", "refs/stash^3").slice(0, MAX_TIPS);
  const moves = reflogOf(folder).length;
  return { project, folder, time: Date.now(), head, tips, moves, changed: Object.fromEntries(changed) };
}

export function breachesSince<Rule extends CodeRule>(
  baseline: Baseline,
  rules: readonly Rule[],
): (Breach & { rule: Rule; file: string })[] {
  const { project, folder, head, changed } = baseline;
  const files = [...new Set([...changedSince(folder, head), ...Object.keys(changed)])];
  const suspects = files.flatMap((file) => {
    const name = pathIn(project, path.join(folder, file)) ?? file;
    const own = rules.filter((rule) => covers(rule, name));
    const text = own.length > 0 ? (textOf(path.join(folder, file)) ?? "") : "";
    const now = tracesIn(name, text, own);
    return now.length > 0 ? [{ file, name, own, text, now }] : [];
  });
  if (suspects.length === 0) return [];

  const gone = files.filter((file) => !existsSync(path.join(folder, file)));
  const wasClean = (file: string) => !Object.hasOwn(changed, file);
  const committed = versionsOf(folder, [head], [...suspects.map(({ file }) => file), ...gone].filter(wasClean));
  // A line of a file that is gone has only moved.
  const lostLines = new Set(gone.flatMap((file) => committed.get(file)?.flatMap(linesOf) ?? []));
  const lostTraces = new Set(
    gone.flatMap((file) => (wasClean(file) ? [] : (changed[file] ?? []).map(({ text }) => text))),
  );
  const raised = suspects.flatMap(({ file, name, own, text, now }) => {
    const before = wasClean(file) ? tracesIn(name, committed.get(file)?.[0] ?? "", own) : (changed[file] ?? []);
    const lines = linesOf(text);
    const added = own.flatMap((rule) => {
      const isOwn = (trace: RuleTrace) => trace.rule === idOf(rule);
      return addedAmong(now.filter(isOwn), before.filter(isOwn))
        .filter(({ text, one }) => !lostTraces.has(text) && !lostLines.has(lines[one.line - 1] ?? ""))
        .map(({ one: { line, text } }) => ({ rule, file: name, line, text }));
    });
    return added.length > 0 ? [{ file, lines, added }] : [];
  });
  return raised.length > 0 ? withoutOlderWork(baseline, raised) : [];
}

const linesOf = (text: string): string[] => text.split("\n").map((line) => line.trim());

/** Leaves out the lines that git has only brought into their files. */
function withoutOlderWork<One extends Breach>(
  { folder, time, head, tips, moves }: Baseline,
  raised: readonly { file: string; lines: string[]; added: One[] }[],
): One[] {
  // A rebase, a squash or a stash hides where a line is from, so the same file is looked up in what existed before.
  const entries = reflogOf(folder).reverse().slice(moves);
  const made = entries.filter((entry) => MAKES_COMMIT.test(entry));
  const hasMoved = made.length < entries.length;
  // From an earlier turn, ORIG_HEAD may be a commit that the user has thrown away.
  const fetched = commitsOf(
    folder,
    `--min-age=${Math.floor(time / 1000) - 1}`,
    "--remotes",
    ...(hasMoved ? ["ORIG_HEAD"] : []),
  );
  const versions = versionsOf(
    folder,
    [head, ...tips, ...fetched.slice(0, MAX_TIPS)],
    raised.map(({ file }) => file),
  );
  return raised.flatMap(({ file, lines, added }) => {
    const others = versions.get(file)?.map(linesOf) ?? [];
    const unseen = added.filter(({ line }) => {
      const countIn = (all: string[]) => all.filter((each) => each === lines[line - 1]).length;
      return others.every((other) => countIn(other) < countIn(lines));
    });
    const brought = unseen.length > 0 && hasMoved ? linesNotFrom(made, folder, file) : [];
    return unseen.filter(({ line }) => !brought.includes(line));
  });
}

/** The numbers of a file's lines that come from commits other than those of some entries of the reflog. */
function linesNotFrom(entries: readonly string[], folder: string, file: string): number[] {
  const blame = git(folder, "blame", "--porcelain", "--", file) ?? "";
  return [...blame.matchAll(/^(?!0+ )([\da-f]{40,}) \d+ (\d+)/gm)]
    .filter(([, commit = ""]) => !entries.some((entry) => entry.startsWith(commit)))
    .map(([, , line]) => Number(line));
}
