/** Whether a statement orders its reader to use a skill, a command or a subagent that it names. */
import type { Span } from "../base/span";
import type { Statement } from "../syntax/statements";
import { headingContextOf, isExample } from "./heading-context";
import { endsWith, has, matchesIn, startsNear, startsWith, without } from "./phrases";
import { isAsserted } from "./reading";
import { tokensOf } from "./sentence";
import { countWords, type Token, type Tokens } from "./tokens";

const OCCASIONS = ["before", "after", "when", "closesBefore", "closesAfter", "closesWhen"] as const;
const DEMANDS = ["always", "must"] as const;
const NOT_DEMANDED = [
  "never",
  "no",
  "cannot",
  "banned",
  "avoid",
  "skip",
  "may",
  "needless",
  "insteadOf",
  "askFirst",
] as const;
/** The most words between a verb and the name: "use the project's own `x` skill". */
const MAX_GAP = 4;

/** `name` is a span of the statement's text. An order that is to be passed on to a person does not count. */
export function ordersUseOf(statement: Statement, name: Span): boolean {
  if (!isAsserted(statement) || isExample(statement) || headingContextOf(statement).isUnderNegation) return false;
  const tokens = tokensOf(statement.text);
  const before = tokens.filter(({ end }) => end <= name.start);
  const after = tokens.filter(({ start }) => start >= name.end);
  const labels = [...statement.leadIns.map(({ text }) => text), statement.section?.title ?? ""].map(tokensOf);
  if ([tokens, ...labels].some((each) => has(each, "handovers"))) return false;
  const [leadIn = []] = labels;
  if (countWords(before) === 0 && statement.leadIns.length > 0 && isOrder(leadIn, MAX_GAP * 2))
    return has(leadIn, "helpers") && isFirm(leadIn);
  const isHelper = has(before.slice(-MAX_GAP), "helpers") || startsNear(after, 1, "helpers");
  const isCommand = statement.text[name.start] === "/" || has([...before.slice(-2), ...after.slice(0, 2)], "command");
  // "Use `/ship` to publish" is how a list of commands for people reads, so a command needs a demand or an occasion.
  if (!isHelper && !(isCommand && (isFirm(tokens) || labels.some(isFirm)))) return false;
  return isOrder(before, MAX_GAP) || (startsNear(after, 1, "dueInvocations") && !has(after, "people"));
}

const isFirm = (tokens: Tokens): boolean => has(tokens, ...DEMANDS, ...OCCASIONS);

const endsClause = ({ kind, text }: Token): boolean => kind === "sign" && /^(?:[,;:|(—–→]|--?|->|=>)$/.test(text);

/** Whether the tokens end in an imperative and at most so many more words. */
function isOrder(tokens: Tokens, gap: number): boolean {
  const verb = matchesIn(tokens, "invocations").at(-1);
  if (!verb) return false;
  const rest = tokens.slice(verb.to);
  if (countWords(rest) > gap || rest.slice(0, -1).some(endsClause) || has(rest, ...NOT_DEMANDED)) return false;
  const lead = tokens.slice(0, verb.from);
  const clause = lead.slice(lead.findLastIndex(endsClause) + 1);
  // In "when the user asks for it, …" the person is only a part of the occasion.
  const main = clause.slice(matchesIn(clause, "closesWhen").at(-1)?.to ?? 0);
  if (has(main, "people", ...NOT_DEMANDED)) return false;
  const subject = without(main, "filler", "invocations", ...DEMANDS, "prefer", "and", "but");
  const isImperative = subject.every(({ kind, word }) => kind === "sign" || word?.role === "qualifier");
  if (isImperative || endsWith(subject, "closesBefore", "closesAfter") || endsWith(main, "and", "but")) return true;
  return startsWith(main, "before", "after", "when", "within") && !endsWith(main, "toward", "filler");
}
