/** The grammar of asking first: "ask before X", "never X unless I ask", "only X when asked", "X needs approval". */
import { splitAt } from "../base/collections";
import type { ListName } from "./language";
import { has, lengthAt, matchesIn, skipped, without } from "./phrases";
import { BANS, DEMANDS, NEGATIONS } from "./polarity";
import type { Qualifier } from "./qualifiers";
import { countWords, isPunctuation, type Tokens } from "./tokens";

/** Work with git that needs no backticks to be plain. */
const OPERATIONS: readonly (readonly [ListName, string])[] = [
  ["forcePush", "git push --force"],
  ["amending", "git commit --amend"],
  ["commit", "git commit"],
  ["push", "git push"],
  ["rebase", "git rebase"],
  ["mergingPullRequests", "gh pr merge"],
  ["pullRequest", "gh pr create"],
];
const REQUEST_WORDS = ["consent", "obtaining", "requiring", "padding", "and", "or", ...DEMANDS] as const;
/** How many tokens may stand between "unless" and "asks". */
const REACH = 7;

/**
 * The words that say what needs consent, without those that ask for it. Empty for a label such as "Ask first", and
 * undefined where no consent is asked for.
 */
export function subjectOfConsent(sentence: Tokens): Tokens | undefined {
  if (!has(sentence, "consent", "askFirst")) return undefined;
  const clauses = splitAt(
    sentence,
    ({ word, text }) => word?.role === "stop" || (word?.role === "colon" && text !== ":"),
  );
  for (const clause of clauses) {
    const subject = bannedWithout(clause) ?? allowedOnlyWith(clause) ?? askedBefore(clause) ?? saidToNeed(clause);
    if (subject) return subject;
  }
  return undefined;
}

/** The clause without the phrase that opens with one of the lists and names consent. */
function withoutConsent(clause: Tokens, ...openers: ListName[]): Tokens | undefined {
  for (const { from, to } of matchesIn(clause, ...openers).reverse()) {
    const rest = clause.slice(to);
    const end = rest.findIndex((token, at) => isPunctuation(token) || lengthAt(rest, at, [...BANS, "closesWhen"]) > 0);
    const phrase = end < 0 ? rest : rest.slice(0, end);
    const [consent] = matchesIn(phrase, "consent");
    if (consent && consent.from <= REACH) return [...clause.slice(0, from), ...rest.slice(phrase.length)];
  }
  return undefined;
}

/** What follows the first of the phrases, if nothing but a label or padding stands before it. */
function afterOpening(tokens: Tokens, ...lists: ListName[]): Tokens | undefined {
  const [match] = matchesIn(tokens, ...lists);
  if (!match) return undefined;
  const before = tokens.slice(0, match.from);
  const opening = before.slice(before.findLastIndex(isPunctuation) + 1);
  return countWords(without(opening, "padding", "may", "and", "but", ...DEMANDS)) === 0
    ? tokens.slice(match.to)
    : undefined;
}

function bannedWithout(clause: Tokens): Tokens | undefined {
  const rest = withoutConsent(clause, "lacking");
  return rest && afterOpening(rest, ...BANS, "no");
}

function allowedOnlyWith(clause: Tokens): Tokens | undefined {
  const rest =
    has(clause, "only") && !has(clause, ...NEGATIONS) && withoutConsent(clause, "whenever", "after", "using", "within");
  return rest && has(rest, "only") ? withoutLabel(without(rest, "only", "may", "closesWhen", ...DEMANDS)) : undefined;
}

function askedBefore(whole: Tokens): Tokens | undefined {
  const clause = withoutLabel(whole);
  const [before] = matchesIn(clause, "askFirst", "before", "closesBefore");
  if (!before) return isRequest(clause) && countWords(clause) > 1 ? [] : undefined;
  const [head, tail] = [clause.slice(0, before.from), clause.slice(before.to)];
  if (lengthAt(clause, before.from, ["closesBefore"]) > 0) return isRequest(tail) ? head : undefined;
  if (lengthAt(clause, before.from, ["askFirst"]) > 0) return isOnlyPadding(head) ? tail : undefined;
  if (isRequest(head)) return tail;
  const comma = tail.findLastIndex(isPunctuation);
  return isOnlyPadding(head) && comma >= 0 && isRequest(tail.slice(comma)) ? tail.slice(0, comma) : undefined;
}

function saidToNeed(whole: Tokens): Tokens | undefined {
  const clause = withoutLabel(whole);
  const [needs] = matchesIn(clause, "requiring");
  return needs && !has(clause, ...NEGATIONS, "needless") && isRequest(clause.slice(needs.to))
    ? clause.slice(0, needs.from)
    : undefined;
}

const isOnlyPadding = (tokens: Tokens): boolean => countWords(without(tokens, ...REQUEST_WORDS)) === 0;

/** "Always get the user's explicit approval". */
const isRequest = (tokens: Tokens): boolean => has(tokens, "consent") && isOnlyPadding(tokens);

/** The "Git:" of "Git: ask before pushing". */
function withoutLabel(clause: Tokens): Tokens {
  const colon = clause.findIndex(({ word }) => word?.role === "colon");
  const isLabel = colon < clause.length - 1 && !clause.slice(0, colon).some(({ kind }) => kind === "code");
  return isLabel && has(clause.slice(colon + 1), "consent", "askFirst") ? clause.slice(colon + 1) : clause;
}

/** The commands of "commit, push or open a pull request". With an object, as in "commit secrets", it is another matter. */
export function operationsIn(subject: Tokens): { commands: string[]; qualifier?: Qualifier } {
  const items = splitAt(
    subject,
    (token) => isPunctuation(token) || token.word?.role === "or" || token.word?.role === "and",
  );
  const commands: string[] = [];
  let qualifier: Qualifier | undefined;
  for (const item of items) {
    const words = without(item, ...BANS);
    const at = skipped(words, 0, "work", "padding");
    const [list, command] = OPERATIONS.find(([name]) => lengthAt(words, at, [name]) > 0) ?? [];
    if (!list || !command) continue;
    const object = words.slice(at + lengthAt(words, at, [list]));
    const isPlace = ["toward", "within"].includes(without(object, "work", "manners")[0]?.word?.role ?? "");
    const isBare =
      countWords(without(object, "work", "padding", "commit")) === 0 && !has(object, "pronoun", "demonstratives");
    if (!isBare && !isPlace) return { commands: [] };
    if (!isBare) qualifier = { limit: "condition", tokens: object };
    commands.push(command);
  }
  return { commands, qualifier };
}
