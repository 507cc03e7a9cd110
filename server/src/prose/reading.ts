/** The reading of a whole statement: whether it is meant, and what it asks. What the words around one name say of it is in assertions.ts. */
import { sortedSet } from "../base/collections";
import { derived, memoize } from "../base/memo";
import type { Statement } from "../syntax/statements";
import { clausesOf, withLabel, type Clause } from "./clauses";
import { headingContextOf, type HeadingContext } from "./heading-context";
import { readLabel, type OtherMood } from "./label";
import type { Polarity } from "./polarity";
import { sentenceOf, type Sentence } from "./sentence";
import { isSubject } from "./subjects";
import { isCross } from "./tokens";
import { isLightVerb, isModal, isTerm, type Word } from "./words";

/** `meant` holds for an order and for a fact of today. A `caveat`, such as a pitfall, is real but no rule for all cases. */
export type Mood = "meant" | "caveat" | OtherMood | "question" | "unread";

export interface Reading {
  readonly mood: Mood;
  /** That of its first clause that directs. A description has none. */
  readonly polarity: Polarity | undefined;
  /** Each has its targets and its conditions, with those of the headings. There are none unless the statement is meant. */
  readonly clauses: readonly Clause[];
  /** What its label names, or else its heading. */
  readonly topic: readonly Word[];
  /** Whether it leaves room for exceptions, or says that it is one. */
  readonly hasException: boolean;
  /** The languages, areas and the like that it, its lead-ins or its headings name. */
  readonly subjects: readonly string[];
}

/** No rule is longer, and this bounds the work. */
const MAX_WORDS = 150;
/** After one of these, a sentence that told of the past may give an order. */
const RETURNS_TO_PRESENT = new Set([";", "—", "–", "--", "-", "but", "because"]);

export const readingOf = (statement: Statement): Reading =>
  readings(headingContextOf(statement))(statement.start === statement.block.start)(sentenceOf(statement.text));

/** Whether the text gives it as its own rule or fact. A question, an example or an account of the past does not. */
export function isAsserted(statement: Statement): boolean {
  const mood = moodOf(sentenceOf(statement.text), headingContextOf(statement));
  return mood === "meant" || mood === "caveat" || mood === "unread";
}

const readings = derived((context: HeadingContext) =>
  memoize((isFirst: boolean) => derived((sentence: Sentence) => read(sentence, context, isFirst))),
);

function moodOf({ language, words }: Sentence, context: HeadingContext): Mood {
  if (!language || words.length > MAX_WORDS) return "unread";
  const label = readLabel(withLabel(words)[0]);
  const present = presentPartOf(words);
  if (present.length === 0) return words.find(isOtherMood)?.role ?? "meant";
  if (words.at(-1)?.role === "question") return "question";
  return context.mood ?? label.mood ?? (label.isCaveat ? "caveat" : "meant");
}

function read(sentence: Sentence, context: HeadingContext, isFirst: boolean): Reading {
  const { tokens, words } = sentence;
  const mood = moodOf(sentence, context);
  const [labelWords, rest] = withLabel(
    mood === "meant" ? presentPartOf(words[0]?.id === "|" ? words.slice(1) : words) : [],
  );
  const label = readLabel(labelWords);
  // "Don't:" is about an item's first sentence. The next one tends to say what to do instead.
  const isNegated = label.negation !== undefined || (isFirst && context.negation !== undefined);
  const own = clausesOf(rest, isNegated ? "never" : undefined);
  const polarity = own.find(({ force }) => force !== "implied")?.polarity;
  // Under "Never commit these:", an item means something that it does not say. So does a name after a cross.
  const isUnderBan = isFirst && context.isUnderNegation;
  const isObscured =
    (isUnderBan && !isNegated) || (isNegated && label.terms.length > 0) || (isCross(tokens[0]) && !own[0]?.verb);
  const outer = [...context.conditions, ...label.conditions].map((word) => ({ word, relation: "within" as const }));
  return {
    mood,
    polarity: polarity ?? (isUnderBan && own.length > 0 ? "forbid" : undefined),
    clauses: own.map((clause, at) => ({
      ...clause,
      // This is the form of "Semicolons: never".
      targets: rest.some(isTerm) ? clause.targets : label.terms,
      conditions: clause.conditions.concat(outer),
      isIncomplete: clause.isIncomplete || isObscured || (isNegated && at > 0 && clause.polarity !== "forbid"),
    })),
    topic: label.terms.length > 0 ? label.terms : context.heading,
    hasException: words.some(({ role }) => role === "except" || role === "overrides"),
    subjects: sortedSet([...context.subjects, ...words.map(({ id }) => id).filter(isSubject)]),
  };
}

const isOtherMood = (word: Word): word is Word & { role: OtherMood } =>
  word.role === "past" || word.role === "hypothetical";

const directs = ({ role, isInflected }: Word): boolean =>
  isModal(role) || isLightVerb(role) || (role === "action" && !isInflected);

/** What a text that tells of the past or of others still asks: the rule before "(we moved from npm)", or after "it was slow;". */
function presentPartOf(words: readonly Word[]): readonly Word[] {
  const start = words.findIndex(isOtherMood);
  // In "never do it when it would be slow", the supposition is a part of the rule.
  if (start < 0 || words.slice(0, start).some(({ role }, at) => role === "when" && words.slice(0, at).some(directs)))
    return words;
  const breaks = ["comma", "colon", "stop", "open", "because", "forExample"];
  const rule = words.slice(
    0,
    Math.max(
      0,
      words.findLastIndex(({ role }, at) => at < start && breaks.includes(role)),
    ),
  );
  if (rule.some(directs)) return rule;
  const end = words.findIndex(({ id }, at) => at > start && RETURNS_TO_PRESENT.has(id));
  return end < 0 ? [] : presentPartOf(words.slice(end + 1));
}
