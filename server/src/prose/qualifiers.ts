/** The words that keep a rule from being absolute. */
import { derived } from "../base/memo";
import { enclosingSections } from "../syntax/sections";
import type { Statement } from "../syntax/statements";
import type { ListName } from "./language";
import { isMomentOnly } from "./moments";
import { endsWith, has, lengthAt, matchesIn, startsWith, without, type Match, type Segment } from "./phrases";
import { BANS } from "./polarity";
import { sentenceOf, type Sentence } from "./sentence";
import { countWords, isPunctuation, type Tokens } from "./tokens";

export interface Strength {
  /** False if it has a condition or an exception, or only advises. A deny rule would then forbid more than it does. */
  readonly isAbsolute: boolean;
  /** The words that keep it from being absolute, as they are written. */
  readonly qualifier?: string;
  /** What those words do. */
  readonly limit?: Limit;
}

/**
 * A `condition`, an `actor` or a `placeholder` narrows a firm rule. `advice` gives no order. With `part` it is about
 * something within a file, and with `use` about one way to use a command, or about something else altogether.
 */
export type Limit = "condition" | "actor" | "placeholder" | "advice" | "part" | "use";

export interface Qualifier {
  readonly limit: Limit;
  readonly tokens: Tokens;
}

export const ABSOLUTE: Strength = { isAbsolute: true, qualifier: undefined, limit: undefined };

const FIRM_LIMITS: readonly Limit[] = ["condition", "actor", "placeholder"];
const HEDGES = ["hedges", "except", "without", "unasked"] as const;
/** A longer label is a sentence, which may name anybody in passing. */
const MAX_LABEL_WORDS = 10;

/** Whether it is an order about what it names, though it may have a scope or a condition. */
export const isFirm = ({ isAbsolute, limit = "use" }: Strength): boolean => isAbsolute || FIRM_LIMITS.includes(limit);

export const qualifierOf = (limit: Limit, segments: readonly Segment<ListName>[]): Qualifier => ({
  limit,
  tokens: segments.flatMap(({ tokens = [] }) => tokens),
});

/** `text` is that of the qualifier's tokens. */
export function strengthOf(qualifier: Qualifier | undefined, text: string): Strength {
  if (!qualifier) return ABSOLUTE;
  const words = qualifier.tokens.filter((token) => !isPunctuation(token));
  const written = text.slice(words[0]?.start ?? 0, words.at(-1)?.end).replaceAll("**", "");
  return { isAbsolute: false, qualifier: written.trim(), limit: qualifier.limit };
}

/** Of equals, the first. */
export const weakest = (...strengths: readonly Strength[]): Strength =>
  strengths.find((one) => !isFirm(one)) ?? strengths.find(({ isAbsolute }) => !isAbsolute) ?? ABSOLUTE;

/** The rule with the weakest of its own strength and the others. */
export function weakened<Rule extends Strength>(rule: Rule, ...others: readonly Strength[]): Rule {
  const { isAbsolute, qualifier, limit } = weakest(rule, ...others);
  return { ...rule, isAbsolute, qualifier, limit };
}

/** From a position to the next comma, bracket or the like. */
export function phraseFrom(tokens: Tokens, from: number): Tokens {
  const end = tokens.findIndex((token, at) => at > from && isPunctuation(token));
  return tokens.slice(from, end < 0 ? undefined : end);
}

/** A way round the rule, wherever it stands in the sentence. */
export function hedgeIn(tokens: Tokens): Qualifier | undefined {
  // After a dash or a semicolon, "without" and "automatically" belong to an explanation.
  const firstCode = tokens.findIndex(({ kind }) => kind === "code");
  const end = tokens.findIndex(({ text }, at) => firstCode >= 0 && at > firstCode && /^[—–;-]$/.test(text));
  const isInRule = ({ from }: Match) =>
    end < 0 || from < end || has(tokens.slice(end, from), ...BANS) || lengthAt(tokens, from, ["hedges", "except"]) > 0;
  const match = matchesIn(tokens, ...HEDGES).find(isInRule);
  if (!match) return undefined;
  const phrase = phraseFrom(tokens, match.from);
  if (startsWith(phrase, "prefer")) return { limit: "advice", tokens: tokens.slice(match.from, match.to) };
  // "Never run `x` without a filter" asks for the filter.
  return { limit: startsWith(phrase, "without") && !has(phrase, "consent") ? "use" : "condition", tokens: phrase };
}

/**
 * What its headings, its lead-ins, its own label and the sentence after it leave of a rule. Words that were read as
 * the rule's moment, or as its request for consent, are no further condition.
 */
export function strengthInContext(
  { text, leadIns, section, next }: Statement,
  isRead: (label: Sentence) => boolean,
): Strength {
  const labels = [...leadIns.map((leadIn) => leadIn.text), ...enclosingSections(section).map(({ title }) => title)];
  const { tokens } = sentenceOf(text);
  const ownLabel = tokens.slice(0, tokens.findIndex(({ word }) => word?.role === "colon") + 1);
  const following = next && next.section === section ? sentenceOf(next.text) : undefined;
  return weakest(
    !has(ownLabel, ...BANS, "run") && isForSome(ownLabel)
      ? strengthOf({ limit: has(ownLabel, "otherActors") ? "actor" : "condition", tokens: ownLabel }, text)
      : ABSOLUTE,
    ...labels
      .map(sentenceOf)
      .map((label) => (isRead(label) && !has(label.tokens, "otherActors") ? ABSOLUTE : strengthUnder(label))),
    following && startsWith(following.tokens, "except", "hedges", "unasked") && !isRead(following)
      ? strengthOf({ limit: "condition", tokens: phraseFrom(following.tokens, 0) }, following.text)
      : ABSOLUTE,
  );
}

const strengthUnder = derived(({ text, tokens }: Sentence): Strength => {
  const subject = subjectOf(tokens);
  if (subject) return strengthOf({ limit: "actor", tokens: subject }, text);
  // "Before committing" is when a check is run, and takes nothing from a ban.
  const hedge = hedgeIn(tokens);
  // The 前 that closes a moment also opens words such as 前端.
  const opensCondition = startsWith(tokens, "occasions") && tokens[0]?.word?.role !== "thing";
  const isCondition = (opensCondition || endsWith(tokens, "closesWhen")) && !isMomentOnly(tokens);
  if (!hedge && !isCondition && !isForSome(tokens)) return ABSOLUTE;
  const limit = hedge?.limit === "advice" ? "advice" : has(tokens, "otherActors") ? "actor" : "condition";
  return strengthOf({ limit, tokens }, text);
});

/** "CI only", "Rules for subagents". */
const isForSome = (label: Tokens): boolean =>
  (has(label, "only") && has(label, "ci", "production", "staging", "development")) ||
  (has(label, "otherActors") && countWords(label) <= MAX_LABEL_WORDS);

/** Whoever a label such as "The release bot must never:" is for, unless that is Claude. */
function subjectOf(label: Tokens): Tokens | undefined {
  const modal = label.findIndex(
    ({ word, text }) => (word?.role === "must" && text !== "do") || word?.role === "banned",
  );
  const before = label.slice(0, Math.max(modal, 0));
  const subject = before.slice(before.findLastIndex(isPunctuation) + 1);
  const isCutShort =
    countWords(without(label.slice(modal), "must", "always", ...BANS, "no", "padding", "invoking")) === 0;
  const names = without(subject, "padding", "targetNouns", "title", "every", "work", "when", "emphasis", ...BANS);
  return isCutShort && countWords(names) > 0 && !has(subject, "targetNouns", "before", "after") ? subject : undefined;
}
