/** What a statement asks, given its heading and what introduces it. */
import { isDeepStrictEqual } from "node:util";
import { sortedSet } from "../../base/collections";
import { derived, memoize } from "../../base/memo";
import type { Statement } from "../../syntax/statements";
import { isSubject } from "../choices";
import { hasVerb, type Clause } from "../clause";
import { parse, type Parse } from "../clauses";
import { headingContextOf, type HeadingContext } from "../heading-context";
import { readLabel, type Mood } from "../label";
import { negationsIn, type Polarity } from "../polarity";
import { sentenceOf, type Sentence } from "../sentence";
import { isCross } from "../tokens";
import { isLightVerb, isModal, type Word } from "../words";
import { directivesOf, modalityOf } from "./actions";
import type { Directive } from "./directive";

/** Why a statement is not read for directives. */
export type Silence = Mood | "caveat" | "unread-language" | "question" | "too-long";

export interface Reading {
  readonly silence?: Silence;
  /** Of its first clause that directs. Undefined for a description, a question, history or an example. */
  readonly polarity?: Polarity;
  /** Whether that clause says "always", "never" or the like. */
  readonly isAbsolute: boolean;
  /** Whether it leaves room for exceptions: "unless", "except". */
  readonly hasException: boolean;
  /** Whether it says that it overrides another rule. */
  readonly overrides: boolean;
  /** Its actions, choices and limits, each with its conditions. */
  readonly directives: readonly Directive[];
  /** The languages, areas and the like that it, its lead-ins or its headings name. */
  readonly subjects: readonly string[];
}

/** A directive, with where it comes from. */
export interface Stated {
  readonly statement: Statement;
  readonly directive: Directive;
  readonly reading: Reading;
}

/** Of a statement in its block: it opens a list item or a paragraph, comes later in one, or is a row of a table. */
type Position = "item" | "paragraph" | "later" | "row";

const NO_LABEL = readLabel([]);
const SHORT = 20;
const MAX_WORDS = 150;

export const readingOf = (statement: Statement): Reading =>
  readings(headingContextOf(statement))(sentenceOf(statement.text))(positionOf(statement));

const readings = derived((context: HeadingContext) =>
  derived((sentence: Sentence) => memoize((position: Position) => read(sentence, context, position))),
);

/** By value: whether two statements share one `Reading` depends on what the caches held. */
export const readAlike = (a: Statement, b: Statement): boolean =>
  a.text === b.text && positionOf(a) === positionOf(b) && isDeepStrictEqual(headingContextOf(a), headingContextOf(b));

function positionOf({ start, block, tableHeader }: Statement): Position {
  if (tableHeader) return "row";
  if (start > block.start) return "later";
  return block.parent?.kind === "item" ? "item" : "paragraph";
}

function read({ language, tokens, words: all }: Sentence, context: HeadingContext, position: Position): Reading {
  const words = all[0]?.id === "|" ? all.slice(1) : all;
  const roles = words.map(({ role }) => role);
  const silence = language ? (context.silence ?? silenceOf(words)) : "unread-language";
  const meant = silence ? [] : presentPartOf(words);
  const sentence = parse(meant, language?.chainsVerbs);
  // A cross before a phrase with no verb may as well mean "not needed".
  const isCrossedOut = isCross(tokens[0]) && !sentence.clauses[0]?.verb && !sentence.clauses[0]?.isImperative;
  const directives = directivesIn(sentence, context, position, meant).filter(({ choice }) => choice ?? !isCrossedOut);
  const modality = sentence.clauses.map((clause) => modalityOf(clause)).find(({ force }) => force !== "implied");
  const isForbidden = meant.length > 0 && context.isUnderNegation && position !== "later";
  const subjects = [...sentence.label, ...sentence.bracketed].map(({ id }) => id).filter(isSubject);
  return {
    silence,
    polarity: modality?.polarity ?? (isForbidden ? "forbid" : undefined),
    isAbsolute: modality?.force === "absolute",
    hasException: roles.includes("except"),
    overrides: roles.includes("overrides"),
    directives,
    subjects: subjects.length === 0 ? context.subjects : sortedSet(context.subjects.concat(subjects)),
  };
}

/** Applies the heading context and the label to the clauses, and then reads them. */
function directivesIn(
  sentence: Parse,
  context: HeadingContext,
  position: Position,
  words: readonly Word[],
): readonly Directive[] {
  const { clauses, bracketed } = sentence;
  const label = sentence.label.length > 0 ? readLabel(sentence.label) : NO_LABEL;
  const first = clauses[0];
  if (!first || (label.negation && label.terms.length > 0)) return [];
  const isShort = words.length <= (position === "later" ? SHORT / 2 : SHORT);
  const standsAlone =
    (isShort || (position === "item" && first.core.length > 1)) && (!label.negation || hasVerb(first));
  // "Don't:" is about an item's first sentence. The next one tends to say what to do instead.
  const isUnderLabel = position !== "later";
  if (label.negation || (context.negation && isUnderLabel)) negate(clauses);

  // "(hotfixes)" narrows a rule, and "(EST)" only names its object again.
  const narrowing = bracketed.every(({ role, isAbbreviation }) => role === "unknown" && !isAbbreviation)
    ? bracketed
    : [];
  const conditions = [...context.conditions, ...label.conditions, ...narrowing];
  const clauseContext = {
    label: label.terms.filter((word) => !conditions.includes(word)),
    heading: context.heading,
    standsAlone,
  };
  const isCell = position === "row" || words.at(-1)?.role === "colon";
  // Under "Never push to main", "always work on a branch" means what it says.
  const isObscured = context.isUnderNegation && isUnderLabel && (context.negation || !first.modals.includes("always"));
  const holds = ({ polarity, force, choice, limit }: Directive) => {
    if (isObscured && (polarity !== "forbid" || limit)) return false;
    // A row or a lead-in is too incomplete to forbid or demand an action.
    return !isCell || limit !== undefined || (choice !== undefined && (force !== "implied" || position === "row"));
  };
  const directives: Directive[] = [];
  for (const clause of clauses) {
    for (const word of conditions) clause.conditions.push({ word, relation: "within" });
    directives.push(...directivesOf(clause, clauseContext));
  }
  return withoutAlternatives(directives.filter(holds));
}

const BREAKS: readonly Word["role"][] = ["comma", "colon", "stop", "open", "because", "forExample"];

const directs = ({ role, isInflected }: Word): boolean =>
  isModal(role) || isLightVerb(role) || (role === "action" && !isInflected);

const isOtherMood = (word: Word): word is Word & { role: Mood } => word.role === "past" || word.role === "hypothetical";

function silenceOf(words: readonly Word[]): Silence | undefined {
  if (words.length > MAX_WORDS) return "too-long";
  if (words.some(({ role }) => role === "question")) return "question";
  return presentPartOf(words).length === 0 ? words.find(isOtherMood)?.role : undefined;
}

/** What is still asked by a text that tells of the past or of others: the rule before "(we moved from npm)". */
function presentPartOf(words: readonly Word[]): readonly Word[] {
  const start = words.findIndex(isOtherMood);
  if (start < 0) return words;
  const end = words.findLastIndex(({ role }, index) => index < start && BREAKS.includes(role));
  const rule = words.slice(0, Math.max(end, 0));
  return rule.some(directs) ? rule : [];
}

/** For an item under "Don't:", unless it brings a modal of its own. */
function negate([first, ...rest]: readonly Clause[]): void {
  if (!first || first.modals.some((modal) => modal !== "skip")) return;
  for (const clause of rest) {
    // Those that share its modals are negated with it. What the others mean is anyone's guess.
    if (clause.modals !== first.modals && (negationsIn(clause) > 0 || !hasVerb(clause))) clause.core = [];
  }
  first.modals.push("never");
}

/** A statement that names two options or values for one case offers both. */
function withoutAlternatives(directives: readonly Directive[]): readonly Directive[] {
  const isRival = (a: Directive, b: Directive) =>
    a !== b &&
    a.topic === b.topic &&
    (a.limit !== undefined || (a.polarity === "require" && b.polarity === "require")) &&
    a.domain.join() === b.domain.join() &&
    (a.choice?.option !== b.choice?.option || a.limit?.value !== b.limit?.value);
  return directives.length < 2
    ? directives
    : directives.filter((directive) => !directives.some((other) => isRival(directive, other)));
}
