/** What a statement asks, given its heading and what introduces it. */
import { isDeepStrictEqual } from "node:util";
import { sortedSet } from "../../base/collections";
import { derived } from "../../base/memo";
import { byText } from "../../language/by-text";
import { hasVerb, isLightVerb, isModal, negationsIn, type Clause } from "../../language/clause";
import { frameOf, isSubject, narrowingTermsOf } from "../../language/frame";
import { headingContextOf, type HeadingContext } from "../../language/heading-context";
import type { Language } from "../../language/language";
import { wordingOf, type Word } from "../../language/lexicon";
import { sentenceOf, type Sentence } from "../../language/sentence";
import type { Statement } from "../../syntax/statements";
import { directivesOf, modalityOf } from "./actions";
import { type Directive, type Polarity } from "./directive";

export interface Reading {
  /** Undefined for a language that has no word list, in which nothing is read. */
  readonly language?: Language;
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

/** A claim, with where it comes from. */
export interface Stated {
  readonly statement: Statement;
  readonly directive: Directive;
  readonly reading: Reading;
}

/** Of a statement in its block: it opens a list item or a paragraph, comes later in one, or is a row of a table. */
type Position = "item" | "paragraph" | "later" | "row";

const NO_LABEL = frameOf([]);
const SHORT = 20;
const MAX_WORDS = 150;
const MAX_SETTINGS = 8;

export const readingOf = derived((statement: Statement): Reading => {
  const context = headingContextOf(statement);
  const position = positionOf(statement);
  const known = readingsOf(statement.text);
  const found = known.find((entry) => entry.context === context && entry.position === position);
  if (found) return found.reading;
  const reading = read(statement.text, context, position);
  if (known.push({ context, position, reading }) > MAX_SETTINGS) known.shift();
  return reading;
});

/** A text's readings in the settings in which it was last seen. */
const readingsOf = byText((): { context: HeadingContext; position: Position; reading: Reading }[] => []);

/** By value: whether two statements share one `Reading` depends on what the caches held. */
export const readAlike = (a: Statement, b: Statement): boolean =>
  a.text === b.text && positionOf(a) === positionOf(b) && isDeepStrictEqual(headingContextOf(a), headingContextOf(b));

function positionOf({ start, block, tableHeader }: Statement): Position {
  if (tableHeader) return "row";
  if (start > block.start) return "later";
  return block.parent?.kind === "item" ? "item" : "paragraph";
}

function read(text: string, context: HeadingContext, position: Position): Reading {
  const { language, words } = wordingOf(text.startsWith("|") ? text.slice(1) : text);
  const roles = words.map(({ role }) => role);
  const isRead = !context.silences && words.length <= MAX_WORDS && !roles.includes("question");
  const meant = isRead ? withoutHearsay(words, roles.indexOf("hearsay")) : [];
  const sentence = sentenceOf(meant, language?.chainsVerbs);
  const directives = directivesIn(sentence, context, position, meant);
  const modality = sentence.clauses.map((clause) => modalityOf(clause)).find(({ force }) => force !== "implied");
  const isForbidden = meant.length > 0 && context.obscures && position !== "later";
  const subjects = [...sentence.label, ...sentence.bracketed].map(({ id }) => id).filter(isSubject);
  return {
    language,
    polarity: modality?.polarity ?? (isForbidden ? "forbid" : undefined),
    isAbsolute: modality?.force === "absolute",
    hasException: roles.includes("except"),
    overrides: roles.includes("overrides"),
    directives,
    subjects: subjects.length === 0 ? context.subjects : sortedSet(context.subjects.concat(subjects)),
  };
}

/** Applies the setting and the label to the clauses, and then reads them. */
function directivesIn(
  sentence: Sentence,
  context: HeadingContext,
  position: Position,
  words: readonly Word[],
): readonly Directive[] {
  const { clauses, bracketed } = sentence;
  const label = sentence.label.length > 0 ? frameOf(sentence.label) : NO_LABEL;
  const first = clauses[0];
  if (!first || (label.forbids && label.terms.length > 0)) return [];
  const isShort = words.length <= (position === "later" ? SHORT / 2 : SHORT);
  const standsAlone = (isShort || (position === "item" && first.core.length > 1)) && (!label.forbids || hasVerb(first));
  // "Don't:" is about an item's first sentence. The next one tends to say what to do instead.
  const isFramed = position !== "later";
  if (label.forbids || (context.forbids && isFramed)) negate(clauses);

  const narrowing = bracketed.every(({ role }) => role === "unknown") ? bracketed : [];
  const conditions = [...context.conditions, ...narrowingTermsOf(label), ...narrowing];
  const surroundings = {
    label: label.terms.filter((word) => !conditions.includes(word)),
    heading: context.heading,
    standsAlone,
  };
  const isCell = position === "row" || words.at(-1)?.role === "colon";
  // Under "Never push to main", "always work on a branch" means what it says.
  const isObscured = context.obscures && isFramed && (context.forbids || !first.modals.includes("always"));
  const holds = ({ polarity, force, choice, limit }: Directive) => {
    if (isObscured && (polarity !== "forbid" || limit)) return false;
    // A row or a lead-in is too incomplete to forbid or demand an action.
    return !isCell || limit !== undefined || (choice !== undefined && (force !== "implied" || position === "row"));
  };
  const directives: Directive[] = [];
  for (const clause of clauses) {
    for (const word of conditions) clause.conditions.push({ word, relation: "within" });
    directives.push(...directivesOf(clause, surroundings));
  }
  return withoutAlternatives(directives.filter(holds));
}

const BREAKS: readonly Word["role"][] = ["comma", "colon", "stop", "open", "aside"];

const directs = ({ role, isInflected }: Word): boolean =>
  isModal(role) || isLightVerb(role) || (role === "action" && !isInflected);

/** What is still asked by a text that tells of the past or of others: the rule before "(we moved from npm)". */
function withoutHearsay(words: readonly Word[], start: number): readonly Word[] {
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
    (a.limit !== undefined || (a.polarity === "demand" && b.polarity === "demand")) &&
    a.domain.join() === b.domain.join() &&
    (a.choice?.option !== b.choice?.option || a.limit?.value !== b.limit?.value);
  return directives.length < 2
    ? directives
    : directives.filter((directive) => !directives.some((other) => isRival(directive, other)));
}
