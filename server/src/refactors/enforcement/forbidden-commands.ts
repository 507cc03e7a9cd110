/** What a deny rule or the guard needs, to forbid the commands that a rule names. */
import { runs } from "../../../../hooks/commands";
import { escapeRegExp } from "../../../../hooks/globs";
import { unique } from "../../base/collections";
import { textAt } from "../../base/span";
import { code } from "../../base/wording";
import { Refused } from "../../edits/plan";
import { enforceablesOf } from "../../prose/enforceable";
import { headingContextOf } from "../../prose/heading-context";
import { openingFor } from "../../prose/openings";
import { has, startsWith } from "../../prose/phrases";
import { NEGATIONS } from "../../prose/polarity";
import { says, tokensOf } from "../../prose/sentence";
import { maskFor } from "../../syntax/hazards/mask";
import type { Statement } from "../../syntax/statements";
import type { Rule } from "./rules-at";
import { statementsAround } from "./rules-at";

export interface GuardItem {
  readonly command: string;
  readonly reason: string;
  readonly except?: readonly string[];
  readonly branches?: readonly string[];
  /** `npm install <package>` is not `npm install`. */
  readonly needsOperand?: true;
}

const MAX_REASON_LENGTH = 400;
const PLACEHOLDER = / (?:<[\w ./|-]+>|\[[\w ./|-]+\]|\.{3}|…)+(?= |$)/g;
/** To `rm` and `git add` a star is an operand. To others it stands for any arguments. */
const ANY_ARGUMENTS = /(?<!^(?:rm|git add)\b.*) \*$/;
/** The guard passes over redirections and assignments, so it would block the command without them too. */
const UNSEEN_BY_GUARD = /[<>]|^\w+=/;
const QUOTED = /'[^']*'|"[^"]*"/g;
/** In a deny rule a star is a wildcard, and each command of a line is matched by itself. */
const PLAIN_WORDS = /^[\p{L}\p{N} _./:=@+,~^-]+$/u;
/** It starts a program in the project's own environment. */
const RUNNER = /[a-z][\w-]* (?:run|exec)/;
const PROGRAM_AND_SUBCOMMANDS = /^[a-z][\w-]*(?: [a-z][\w:-]*)*$/;

export const withoutPlaceholders = (command: string): string =>
  command.replace(PLACEHOLDER, "").replace(ANY_ARGUMENTS, "");

export function guardItems(rule: Rule<"forbidden-command">): GuardItem[] {
  return rule.commands.map((written) => {
    const command = withoutPlaceholders(written);
    if (UNSEEN_BY_GUARD.test(command.replace(QUOTED, "")) || !runs(command, command)) {
      throw new Refused(
        `${code(command)} cannot be blocked, since its program and arguments do not set it apart from other commands.`,
      );
    }
    const { branches } = rule;
    const isException = (other: string) => runs(other, command) && runs(command, command, [other]);
    const except = branches ? [] : unique(recommendedFor(command, rule).filter(isException));
    const needsOperand = / <[^<>]+>$/.test(written) && !/ -\S*$/.test(command);
    return {
      command,
      reason: reasonOf(rule),
      ...(except.length > 0 && { except }),
      ...(branches && { branches }),
      ...(needsOperand && { needsOperand }),
    };
  });
}

/** Undefined where a deny rule forbids no more than the rule does. */
export function whyNoDenyRule({ command, except, branches, needsOperand }: GuardItem): string | undefined {
  if (branches) return "A deny rule cannot tell which branch a push goes to.";
  if (needsOperand) return `A deny rule would also block ${code(command)} without arguments.`;
  if (except) return `A deny rule for ${code(command)} could not make an exception of ${code(except[0] ?? "")}.`;
  return PLAIN_WORDS.test(command) ? undefined : `A deny rule cannot match ${code(command)} as a shell reads it.`;
}

/** A deny rule matches the start of a command, which is enough for a program and its subcommands. */
export const gapsInDenyRule = ({ command }: GuardItem): string[] =>
  PROGRAM_AND_SUBCOMMANDS.test(command)
    ? []
    : [`The deny rule misses ${code(command)} with its arguments in another order or spelling. A hook would not.`];

/**
 * "Never run `pytest`. Use `uv run`." must not block what it asks for. Further off in the file, only a command that the
 * guard would take for another spelling counts: `uv run pytest`, `python3`, `artisan migrate:status`.
 */
function recommendedFor(command: string, rule: Rule): string[] {
  const beside = namedWithoutBan(statementsAround(rule));
  // After "never directly", any way round that the file shows is the right one.
  const isAdvice = says(rule.statement.text, "manners")
    ? ({ text }: Statement) => !says(text, ...NEGATIONS)
    : isOrderToUse;
  const advice = rule.file.document.statements().filter(isAdvice);
  const runner = command.includes(" ") ? "" : `(?:${RUNNER.source} )?`;
  const spelling = new RegExp(String.raw`^${runner}${escapeRegExp(command)}(?:[\d.]*\d|:[\w:-]+)?(?= |$)`);
  return [
    ...beside.map((other) => (RUNNER.exec(other)?.[0] === other ? `${other} ${command}` : other)),
    ...namedWithoutBan(advice).flatMap((other) => spelling.exec(other)?.[0] ?? []),
  ];
}

function isOrderToUse(statement: Statement): boolean {
  const tokens = tokensOf(statement.text);
  const { isUnderNegation, mood } = headingContextOf(statement);
  return (
    startsWith(tokens, "employing", "invoking", "always", "prefer") &&
    !has(tokens, ...NEGATIONS) &&
    !isUnderNegation &&
    !mood
  );
}

export function namedWithoutBan(statements: readonly Statement[]): string[] {
  const banned = statements
    .flatMap(enforceablesOf)
    .flatMap((rule) => (rule.kind === "forbidden-command" ? rule.commands : []));
  const spans = statements.flatMap(({ codeSpans }) => codeSpans.flatMap(({ value }) => value ?? []));
  return unique(
    spans
      .filter((span) => !banned.includes(span))
      .map(withOpenOptionLast)
      .map(withoutPlaceholders),
  );
}

/** Without its placeholder, the option of `pnpm --filter <name> add` would take `add` for its value. */
const withOpenOptionLast = (command: string): string => command.replace(/( --?[\w-]+) <[^<>]+>( .+)/, "$2$1");

/** The sentences around it tend to say why, and what to do instead. Under "Don't:" it means nothing without that. */
export function reasonOf({ statement, file }: Pick<Rule, "statement" | "file">): string {
  const paragraph = textAt(file.document.text, statement.block).replace(/\s*\n[ \t>]*/g, " ");
  const own =
    statement.tableHeader || statement.block.kind === "code" || paragraph.length > MAX_REASON_LENGTH
      ? statement.text
      : paragraph;
  return maskFor(file.document).over(
    [statement.leadIns[0]?.text ?? negatingLabelOf(statement) ?? [], own].flat().join(" "),
  );
}

/** The lead-in or the heading without which the statement would say the opposite. */
export function negatingLabelOf(statement: Statement): string | undefined {
  if (!headingContextOf(statement).negation && openingFor(statement).length === 0) return undefined;
  return statement.leadIns[0]?.text ?? statement.section?.title.replace(/[:：]?$/, ":");
}

/** The commands of a set do the same harm, so a ban on one offers the others. */
const SIBLINGS: readonly (readonly string[])[] = [
  ["git add -A", "git add .", "git add -u", "git add :/"],
  ["git push --force", "git push --force-with-lease"],
];

export function siblingsOf(rules: readonly Rule[]): string[] {
  const named = rules.flatMap((rule) => (rule.kind === "forbidden-command" ? rule.commands : []));
  const isNamed = (sibling: string) => named.some((command) => runs(command, sibling));
  const beside = rules.flatMap((rule) => namedWithoutBan(statementsAround(rule)));
  const isOpen = (sibling: string) => !isNamed(sibling) && !beside.some((other) => sibling.endsWith(other));
  return SIBLINGS.filter((set) => set.some(isNamed)).flatMap((set) => set.filter(isOpen));
}
