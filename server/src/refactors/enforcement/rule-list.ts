/** Each firm rule that a program could check, with what enforces it. */
import { covers, type CodeRule } from "../../../../hooks/code/code-rule";
import { groupBy } from "../../base/collections";
import { derived } from "../../base/memo";
import { overlaps, type Span } from "../../base/span";
import { stringsOf } from "../../ecosystems/data";
import { enforceablesOf, isFirm, subjectsOf, type Enforceable } from "../../prose/enforceable";
import { isExample } from "../../prose/heading-context";
import type { Moment } from "../../prose/moments";
import type { Strength } from "../../prose/qualifiers";
import type { Answers } from "../../protocol";
import { isThirdPartys, isWrittenByPeople } from "../../snapshot/file-traits";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Statement } from "../../syntax/statements";
import {
  codeRuleOf,
  confirmedCodeRules,
  confirmedFor,
  patternsOf,
  sharePatterns,
  type ConfirmedCodeRule,
} from "./code/confirmed";
import { codeProposalsOf } from "./code/proposal";
import { enforcerOf, itemsOf, OUR_HOOK } from "./enforcers";
import { negatingLabelOf, reasonOf } from "./forbidden-commands";
import { answersFor } from "./kinds";
import { linterFor } from "./linters";
import { obstacleTo } from "./measures";
import { commandsOfCheck } from "./required-checks";
import { allStatementsIn, extentOf, type Rule } from "./rules-at";

export type RuleKind = "code" | "command" | "path" | "before" | "after-edit" | "ask";

export interface ListedRule {
  readonly file: MemoryFile;
  readonly span: Span;
  readonly statement: Statement;
  readonly text: string;
  readonly kind: RuleKind;
  readonly subjects: readonly string[];
  /** Of a check that must come before something. */
  readonly moment?: Moment;
  /** What is read from the sentence. A ban on code has none, and neither has a ban whose command the user typed. */
  readonly reading?: Rule;
  /** What keeps it from holding every time. */
  readonly condition?: Pick<Strength, "limit" | "qualifier">;
  /** In a few words: "a hook", "ESLint's no-console". */
  readonly enforcedBy?: string;
  /** Why enforcing it would go further than it does, or what that still needs. */
  readonly obstacle?: string;
  /** Whether `answers` are not enough for Enforce, since the user has more to say or to change. */
  readonly isRefused?: boolean;
  /** The confirmed rule, or else the proposal. Its globs start from the root. */
  readonly code?: CodeRule;
  /** The item of a hook's list, if somebody has confirmed `code`. */
  readonly confirmed?: ConfirmedCodeRule;
  /** For Enforce at `span`, so that it means this rule of the sentence. */
  readonly answers: Answers;
}

/** In the order of the files and their text. It reads no source file. */
export const listRules = derived((snapshot: Snapshot): readonly ListedRule[] =>
  snapshot.memoryFiles().flatMap((file) => rulesIn(file, snapshot)),
);

/** Only the project's own people can act on a rule, so the list has none that Claude or a third party wrote. */
export const isListed = (file: MemoryFile): boolean => isWrittenByPeople(file) && !isThirdPartys(file);

export const rulesIn = (file: MemoryFile, snapshot: Snapshot): ListedRule[] =>
  isListed(file) ? allRulesIn(file, snapshot) : [];

/** From 1. */
export const lineOf = ({ file, span }: ListedRule): number => file.document.lines().lineAt(span.start) + 1;

/** The same in every snapshot, for as long as the rule keeps its file and its words. */
export const keyOf = ({ file, statement, kind, subjects }: ListedRule): string =>
  JSON.stringify([file.path, statement.text, kind, subjects]);

/** Whoever wrote the file. */
export function allRulesIn(file: MemoryFile, snapshot: Snapshot): ListedRule[] {
  const isExcluded = snapshot
    .inventory()
    .refusals.some(({ reason, path }) => reason === "excluded" && path === file.path);
  if (isExcluded) return [];
  const read = allStatementsIn(file.document).flatMap((statement) => rulesOf(statement, file, snapshot));
  return [...read, ...typedBansIn(file, read, snapshot)].sort((a, b) => a.span.start - b.span.start);
}

/** The guard's bans that the user has typed for a sentence in which we read none. Their reason leads back to it. */
function typedBansIn(file: MemoryFile, read: readonly ListedRule[], snapshot: Snapshot): ListedRule[] {
  return [...groupBy(itemsOf("guard", snapshot), ({ reason }) => String(reason))].flatMap(([reason, items]) => {
    const quoted = allStatementsIn(file.document).filter(
      (statement) => reason.includes(statement.text) && reason === reasonOf({ statement, file }),
    );
    const subjects = items.flatMap(({ command }) => stringsOf(command));
    const statement = quoted.find(({ text }) => subjects.some((command) => text.includes(command))) ?? quoted[0];
    if (!statement || read.some(({ kind, span }) => kind === "command" && quoted.some((one) => overlaps(one, span))))
      return [];
    return { ...placeOf(statement, file), kind: "command", subjects, enforcedBy: OUR_HOOK, answers: {} };
  });
}

const placeOf = (statement: Statement, file: MemoryFile) => ({
  file,
  statement,
  span: { start: statement.start, end: statement.end },
  text: [negatingLabelOf(statement) ?? [], statement.text].flat().join(" "),
});

function rulesOf(statement: Statement, file: MemoryFile, snapshot: Snapshot): ListedRule[] {
  const others = enforceablesOf(statement)
    .filter((rule) => isFirm(rule) && !((rule.kind === "check" || rule.kind === "after-edit") && isExample(statement)))
    .map((rule): Rule => ({ ...rule, statement, file }))
    .map((rule) => ({ ...rowOf(rule, snapshot), span: extentOf(rule) }));
  const taken = others.flatMap(({ subjects }) => subjects);
  const code = codeRowsOf(statement, file, snapshot).filter(
    ({ subjects }) => !subjects.every((one) => taken.includes(one)),
  );
  return [...others, ...code].map((row) => ({ ...placeOf(statement, file), ...row }));
}

type Row = Omit<ListedRule, "file" | "statement" | "span" | "text">;

function rowOf(rule: Rule, snapshot: Snapshot): Row {
  const enforcedBy = enforcerOf(rule, snapshot);
  const refusal = obstacleTo({ ...rule, isAbsolute: true }, snapshot);
  const obstacle = enforcedBy === undefined ? (refusal ?? obstacleTo(rule, snapshot)) : undefined;
  const subjects = rule.kind === "check" ? (commandsOfCheck(rule, snapshot) ?? rule.tasks) : subjectsOf(rule);
  const isRefused = refusal !== undefined;
  const moment = rule.kind === "check" ? rule.before : undefined;
  return {
    kind: KINDS[rule.kind],
    subjects,
    moment,
    reading: rule,
    condition: rule.isAbsolute ? undefined : rule,
    enforcedBy,
    obstacle,
    isRefused,
    answers: answersFor(rule, snapshot),
  };
}

const KINDS: Record<Enforceable["kind"], RuleKind> = {
  "forbidden-command": "command",
  "protected-path": "path",
  ask: "ask",
  check: "before",
  "after-edit": "after-edit",
};

/** What was confirmed for a sentence takes the place of what is read from it. */
function codeRowsOf(statement: Statement, file: MemoryFile, snapshot: Snapshot): Row[] {
  const proposals = codeProposalsOf(statement, file, snapshot);
  const confirmed = confirmedCodeRules(snapshot);
  const own = confirmedFor({ statement, file }, snapshot);
  const proposed = proposals.flatMap(({ ban: { subjects }, rule, condition, obstacle }): Row[] => {
    if (own.some((item) => proposals.length === 1 || sharePatterns(item, rule))) return [];
    const other = confirmed.find((item) => includesRule(item, rule, snapshot));
    const answers = { as: "code", subject: subjects[0] };
    const enforcedBy = (other && hookOf(other)) ?? linterFor(rule, snapshot);
    return [
      {
        kind: "code",
        subjects,
        code: rule,
        condition,
        enforcedBy,
        obstacle: enforcedBy ? undefined : obstacle,
        answers,
      },
    ];
  });
  const rows = own.map((item): Row => {
    const subjects = proposals.find(({ rule }) => sharePatterns(item, rule))?.ban.subjects ?? patternsOf(item);
    const answers = { as: "code", subject: subjects[0] };
    return {
      kind: "code",
      subjects,
      code: codeRuleOf(item),
      confirmed: item,
      enforcedBy: hookOf(item) ?? linterFor(item, snapshot),
      answers,
    };
  });
  return [...rows, ...proposed];
}

const hookOf = ({ isActive, warn }: ConfirmedCodeRule): string | undefined =>
  isActive ? (warn ? "a hook that only warns" : "a hook") : undefined;

const includesRule = (wider: CodeRule, rule: CodeRule, { index }: Snapshot): boolean =>
  patternsOf(rule).every((pattern) => patternsOf(wider).includes(pattern)) &&
  index.files.every((file) => covers(wider, file) || !covers(rule, file));
