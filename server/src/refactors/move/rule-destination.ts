/** The rule that takes some text: a new one, or one that has the same scope already. */
import { unique } from "../../base/collections";
import { countLines } from "../../base/line-index";
import { lazy } from "../../base/memo";
import { isInside, join, relative } from "../../base/paths";
import { code } from "../../base/wording";
import { freeName, markdownFileName, ruleStemOf } from "../../edits/file-names";
import { pathsFrontmatter } from "../../edits/paths-frontmatter";
import { Refused, unlessRefused } from "../../edits/plan";
import { isInUse } from "../../edits/plan-builder";
import { RulePaths, rulePathsOf } from "../../loading/rule-paths";
import type { Answers, Option, Question } from "../../protocol";
import type { ScopeProposal } from "../../semantics/scope/scope-proposal";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import { textOf } from "../../workspace/workspace";
import { textAnswer } from "../refactor";
import { withArrival } from "./arrival";
import { compose, partsOf } from "./compose";
import { isWithheld, requireNoNamesake, requireShared, requireUsable, type Destination } from "./destination";
import { Draft } from "./draft";
import { chosenGlobs, globsQuestion } from "./globs";
import { isPrivate, type Origin } from "./origin";
import type { Piece } from "./outline";
import { passageOf } from "./passage";
import { subjectOfTitle } from "./titles";

const NAMES_MEMORY_FILE = /^(?:CLAUDE|AGENTS)\.md.*/i;

export type RulesHome = Pick<Origin, "file" | "folder" | "paths" | "audience" | "rulesFolder"> & {
  readonly pieces?: readonly Piece[];
};

export const PERSONAL_ENDING = ".local.md";

/** `taken` are the names that the same plan has given away. */
export function nameForRule(
  snapshot: Snapshot,
  home: RulesHome,
  title: string,
  globs: readonly string[],
  taken: ReadonlySet<string> = new Set(),
): string {
  const stem = ruleStemOf(subjectOfTitle(title.replace(NAMES_MEMORY_FILE, "")), globs[0] ?? "");
  const isFree = (name: string) => !taken.has(name) && !isInUse(snapshot, pathOfRule(home, name));
  const isIgnored = (name: string) => isWithheld(snapshot, pathOfRule(home, name), home.audience);
  return freeName(stem, isFree, isIgnored);
}

/** Throws `Refused` at a bad answer, and before any if no rule could take the text. */
export function ruleQuestions(
  snapshot: Snapshot,
  home: RulesHome,
  title: string,
  proposal: ScopeProposal,
  answers: Answers,
): Question[] {
  if (home.audience === "team" && rulesOpenTo(snapshot, home).length === 0)
    requireShared(snapshot, home.rulesFolder, "folder");
  const globs = answers.paths === undefined ? [] : chosenGlobs(new Draft(snapshot), home, answers);
  // Whether a rule that exists can take the text depends on the globs.
  if (answers.paths !== undefined && answers.name !== undefined)
    ruleDestination(snapshot, home, textAnswer(answers, "name"), globs);
  return [globsQuestion(snapshot, home, proposal), nameQuestion(snapshot, home, title, globs)];
}

function nameQuestion(snapshot: Snapshot, home: RulesHome, title: string, globs: readonly string[]): Question {
  const initial = nameForRule(snapshot, home, title, globs);
  const existing = rulesToJoin(snapshot, home, globs);
  const prompt = `Name the rule, in ${snapshot.label(home.rulesFolder)}`;
  if (existing.length === 0) return { key: "name", kind: "text", prompt, initial };
  const options: Option[] = [
    ...existing.map((name) => ({
      value: name,
      label: name,
      description: "add to this rule, which has the same scope",
    })),
    { value: initial, label: initial, description: "a new rule" },
  ];
  return { key: "name", kind: "one", prompt, options, allowsOther: true };
}

/** Those with the same scope that can take the text, and keep within their budget. */
export function rulesToJoin(snapshot: Snapshot, home: RulesHome, globs: readonly string[]): string[] {
  const { document } = home.file;
  const text = lazy(() =>
    compose(partsOf(document, passageOf(document, home.pieces ?? []).carried), {
      opening: "",
      closing: "\n",
      lineBreak: "\n",
    }),
  );
  return rulesWithScope(snapshot, home, globs).filter((name) => {
    const joined = unlessRefused(() => withArrival(textOf(snapshot.workspace, pathOfRule(home, name)) ?? "", text()));
    return joined !== undefined && countLines(joined) <= snapshot.config.budgets.fileLines;
  });
}

/** By name. */
export function rulesWithScope(snapshot: Snapshot, home: RulesHome, globs: readonly string[]): string[] {
  const wanted = scopeKey(RulePaths.of(globs));
  return rulesOpenTo(snapshot, home).flatMap((path) => {
    const rule = snapshot.memoryFileAt(path);
    if (!rule || !isScopedOnly(rule) || scopeKey(rulePathsOf(rule.document)) !== wanted) return [];
    const isPersonal = path.endsWith(PERSONAL_ENDING);
    return isPersonal === (home.audience === "personal") ? relative(home.rulesFolder, path).replace(/\.md$/, "") : [];
  });
}

/** The other rules in the folder, but for those that git keeps from the text's readers. */
function rulesOpenTo(snapshot: Snapshot, { file, rulesFolder, audience }: RulesHome): string[] {
  return snapshot
    .inventory()
    .slots.flatMap(({ path, kind }) => (kind === "rule" && isInside(rulesFolder, path) ? path : []))
    .filter((path) => snapshot.memoryFileAt(path) !== file && !isWithheld(snapshot, path, audience));
}

const isScopedOnly = ({ entries }: MemoryFile): boolean =>
  entries.length > 0 && entries.every(({ trigger }) => trigger?.paths);

/** Throws `Refused`. A rule is never overwritten. */
export function ruleDestination(
  snapshot: Snapshot,
  home: RulesHome,
  name: string,
  globs: readonly string[],
): Destination {
  const path = pathOfRule(home, name);
  const isPersonal = home.audience === "personal";
  const existing = snapshot.memoryFileAt(path);
  const shown = code(snapshot.label(path));
  if (existing && scopeKey(rulePathsOf(existing.document)) !== scopeKey(RulePaths.of(globs))) {
    throw new Refused(`${shown} already exists, with another scope. Choose another name.`);
  }
  if (existing && isPersonal && !isPrivate(snapshot, existing.path)) {
    throw new Refused(`${shown} is shared, and this text is personal. Choose another name.`);
  }
  if (isPersonal && !snapshot.loader.folders.repository) {
    throw new Refused("This text is personal, and without git nothing would keep a rule from being shared.");
  }
  const onDemand = globs.length > 0 ? { folder: home.folder, isScoped: true } : undefined;
  const to = { path, frontmatter: pathsFrontmatter(globs), audience: home.audience, onDemand };
  requireUsable(snapshot, home.file.path, to);
  requireNoNamesake(snapshot, path);
  return to;
}

export function pathOfRule({ rulesFolder, audience }: RulesHome, name: string): string {
  const file = markdownFileName(name);
  return join(rulesFolder, audience === "personal" ? file.replace(/(?:\.local)?\.md$/, PERSONAL_ENDING) : file);
}

/** Equal for globs that differ only in spelling or, where no `!` makes it matter, in order. */
export function scopeKey(paths: RulePaths | undefined): string {
  const patterns = unique((paths?.globs ?? []).flatMap((glob) => glob.patterns.map((text) => text.toLowerCase())));
  return JSON.stringify(patterns.some((pattern) => pattern.startsWith("!")) ? patterns : patterns.sort());
}
