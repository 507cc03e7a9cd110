/** Reads a ban on the content of code: "never use `any`", "no `console.log` in production code", "use X instead of Y". */
import { splitAt, unique } from "../../base/collections";
import { derived } from "../../base/memo";
import { basename } from "../../base/paths";
import type { Statement } from "../../syntax/statements";
import { headingContextOf } from "../heading-context";
import { labelOf } from "../label";
import { has } from "../phrases";
import { NEGATIONS } from "../polarity";
import { readingOf } from "../reading";
import { sentenceOf } from "../sentence";
import { isTerm } from "../words";
import { areasIn, type Area } from "./areas";
import { bannedListAt, type BannedList } from "./banned-list";
import { limitsAt, type Limits } from "./limits";
import { isWellKnown } from "./subjects";
import {
  BREAKS,
  hasRole,
  isListed,
  isNegation,
  isPadding,
  isSeparator,
  isVerb,
  skipping,
  termsOf,
  type Term,
  type Terms,
} from "./terms";

/** This is a proposal, since only a person can tell what the words mean for the code. */
export interface CodeBan extends Limits {
  /** As the sentence spells them. */
  readonly subjects: readonly string[];
  /** Whether the sentence says that they must not be imported. */
  readonly isImport: boolean;
  /** Whether it bans a function that another one wraps, so that a field or a key of the same name is innocent. */
  readonly isCall?: true;
}

/** Longer than any rule. It bounds the work of reading one. */
const MAX_LENGTH = 600;
const SAMPLE_NAME = /^\w+$|^[A-Z]\w*\(/;
/** A row of a table is one statement, however many sentences its cells have. */
const SENTENCE_BREAK = /(?<=\w\w[`)]*\.) (?=[A-Z])/;
const NEVER: Terms = [{ word: { role: "never", id: "never", list: "never" }, text: "never", isCode: false, lists: [] }];
const NO: Term = { word: { role: "never", id: "no", list: "no" }, text: "no", isCode: false, lists: [] };
/** "Use `<button>`, not `<div>`" is about buttons. */
const PLAIN_ELEMENT = /^<(?:div|span)>$/;

export const codeBansOf = derived((statement: Statement): readonly CodeBan[] => {
  const { text, tableHeader } = statement;
  const isNegated = isUnderNegation(statement);
  const mayBan =
    isNegated ||
    tableHeader !== undefined ||
    has(sentenceOf(text).tokens, ...NEGATIONS, "insteadOf", "caveat", "without");
  if (text.length > MAX_LENGTH || !mayBan) return [];
  // "Anti-patterns" is a title of examples, and what stands below it is banned all the same.
  if (!["meant", "caveat", "example"].includes(readingOf(statement).mood)) return [];
  if (!tableHeader) return bansIn(termsOf(text), isNegated);
  const headings = cellsOf(tableHeader.text);
  const cells = cellsOf(text);
  const bans = cells.flatMap((cell, column) =>
    cell
      .split(SENTENCE_BREAK)
      .flatMap((sentence, at) => bansIn(termsOf(sentence), at === 0 && isPlainNegation(headings[column] ?? ""))),
  );
  // A row that opens with a name is about that part of the code.
  const name = /^\s*`([^`]+)`\s*$/.exec(cells[0] ?? "")?.[1];
  const part: Area[] =
    name === undefined ? [] : [{ kind: "words", words: [basename(name.replace(/[/*]+$/, ""))], isCode: true }];
  return bans.map((ban) => (ban.within.length > 0 ? ban : { ...ban, within: part }));
});

/** "Don't:" is about an item's first sentence. The next one tends to say what to do instead. */
function isUnderNegation(statement: Statement): boolean {
  const { negation } = headingContextOf(statement);
  const isItem = statement.start === statement.block.start && statement.block.parent?.kind === "item";
  return isItem && negation !== undefined && negation.role !== "askFirst";
}

function isPlainNegation(title: string): boolean {
  const { negation, terms } = labelOf(title);
  return negation !== undefined && negation.role !== "askFirst" && terms.length === 0;
}

export const cellsOf = (row: string): string[] => row.match(/(?:`[^`]*`|\\\||[^|])+/g) ?? [];

function bansIn(own: Terms, isNegated: boolean): CodeBan[] {
  const terms = isNegated || isCross(own[0]) ? underNegation(own) : withDenials(own);
  return joined(terms.flatMap((_, at) => banAt(terms, at) ?? banOnSubjectAt(terms, at) ?? []));
}

/** Portuguese says "no `any`" as "sem `any`". After a ban, the same word would ask for the code. */
const withDenials = (terms: Terms): Terms =>
  terms.map((term, at) => {
    const next = terms[at + 1];
    const opens = hasRole(term, "without") && (at === 0 || hasRole(terms[at - 1], "colon", "comma"));
    const isDenial = opens && next?.isCode && isWellKnown(next.text);
    // "Without `eval`, it is slower" goes on to tell what happens then.
    const isPremise = hasRole(terms[at + 2], "comma") && !terms[at + 3]?.isCode && !hasRole(terms[at + 3], "without");
    return isDenial && !isPremise && !terms.slice(0, at).some(isNegation) ? NO : term;
  });

const isCross = (term: Term | undefined): boolean => term?.word.list === "cannot" && !/\p{L}/u.test(term.text);

/** An item below "Don't:" or after a cross, as a sentence of its own. */
function underNegation(item: Terms): Terms {
  const [mark, words] = isCross(item[0]) ? [item.slice(0, 1), item.slice(1)] : [NEVER, item];
  const firstClause = words.slice(
    0,
    skipping(words, 0, (term) => !hasRole(term, ...BREAKS)),
  );
  if (firstClause.some(isNegation)) return words;
  // There, "use X instead of Y" may be the fault or its remedy.
  return words.some((term) => hasRole(term, "insteadOf")) ? [] : [...mark, ...words];
}

/** Bans that hold in the same places are one rule. */
function joined(bans: readonly CodeBan[]): CodeBan[] {
  const keyOf = (ban: CodeBan) => JSON.stringify({ ...ban, subjects: undefined });
  return unique(bans.map(keyOf)).flatMap((key) => {
    const alike = bans.filter((ban) => keyOf(ban) === key);
    return alike.slice(0, 1).map((ban) => ({ ...ban, subjects: unique(alike.flatMap(({ subjects }) => subjects)) }));
  });
}

/** The ban that opens at this term, with what it forbids after it. */
function banAt(terms: Terms, at: number): CodeBan | undefined {
  const negation = terms[at];
  if (!isNegation(negation) && !(at === 0 && isCross(negation)) && !hasRole(negation, "insteadOf")) return undefined;
  // Chinese says where before it says what: 禁止在测试中使用.
  const frontedEnd = hasRole(terms[at + 1], "within") ? terms.findIndex((term, to) => to > at && isVerb(term)) : -1;
  const fronted = frontedEnd < 0 ? [] : areasIn(terms.slice(at + 1, frontedEnd));
  const list = bannedListAt(
    isComparison(negation) ? toEndOfComparison(terms, at) : terms,
    Math.max(at + 1, frontedEnd),
  );
  if (!list || !fronted || list.subjects.some((subject) => PLAIN_ELEMENT.test(subject))) return undefined;
  const isKnown = list.subjects.every(isWellKnown);
  // "Avoid: `userData`" shows a name of the wrong kind.
  const isShown =
    !list.hasVerb &&
    ((hasRole(negation, "avoid") && hasRole(terms[at + 1], "colon")) || negation?.word.list === "cannot");
  if (isShown && !isKnown && list.subjects.every((subject) => SAMPLE_NAME.test(subject))) return undefined;
  const before = isMeantAt(terms, at, list, isKnown) ? areasBefore(terms, at, isKnown) : undefined;
  const limits = limitsAt(terms, list.end, isKnown);
  if (!before || !limits) return undefined;
  const { subjects, isImport } = list;
  const within = [...before, ...fronted, ...limits.within];
  return { subjects, isImport, ...(isWrapped(terms, at, list) && { isCall: true }), ...limits, within };
}

/** "Use the `link` helper, never `raw_link` directly". */
const isWrapped = (terms: Terms, at: number, { end }: BannedList): boolean =>
  terms.slice(at, end + 1).some((term) => isListed(term, "manners")) &&
  terms.slice(0, at).some((term, index) => term.isCode && isListed(terms[index + 1], "callables"));

const isComparison = (term: Term | undefined): boolean => hasRole(term, "insteadOf") || /^not$/i.test(term?.text ?? "");

/** After "use `a` instead of `b`", a comma goes on with what to use, unless an "or" closes the list. */
function toEndOfComparison(terms: Terms, at: number): Terms {
  const comma = skipping(terms, at, (term) => !hasRole(term, "comma"));
  const listEnd = skipping(terms, comma, (term) => term.isCode || hasRole(term, "comma"));
  return hasRole(terms[listEnd], "or") && terms[listEnd]?.text !== "/" ? terms : terms.slice(0, comma);
}

/** "`x` is forbidden", and "`x` is deprecated: use `y`". */
function banOnSubjectAt(terms: Terms, at: number): CodeBan | undefined {
  const isRetired = isListed(terms[at], "retirements") && terms.slice(at).some((term) => hasRole(term, "use"));
  const isPredicate = hasRole(terms[at], "banned") && !terms[at + 1]?.isCode;
  if (!isRetired && !isPredicate) return undefined;
  const start =
    terms.findLastIndex(
      (term, index) =>
        index < at - 1 &&
        (hasRole(term, "stop", "colon") ||
          (hasRole(term, "comma") && !terms[index + 1]?.isCode && isPadding(terms[index + 1]))),
    ) + 1;
  const list = bannedListAt(terms, start);
  if (!list || list.end > at || !terms.slice(list.end, at).every((term) => hasRole(term, "is", "colon", "filler")))
    return undefined;
  const afterVerb = terms.findIndex((term, index) => index > at && !hasRole(term, "is", "use"));
  const limits = limitsAt(terms, afterVerb < 0 ? terms.length : afterVerb, false);
  return limits && { subjects: list.subjects, isImport: list.isImport, ...limits };
}

const clauseStartOf = (terms: Terms, at: number): number =>
  terms.findLastIndex((term, index) => index < at && hasRole(term, ...BREAKS)) + 1;

/** "No" and "not" describe as often as they forbid, and a comparison forbids only after an order to use something. */
function isMeantAt(terms: Terms, at: number, { hasVerb }: BannedList, isKnown: boolean): boolean {
  const { word } = terms[at] as Term;
  // "The sender is `a`, never `b`" tells two things apart, and each has its use.
  const isCorrection = hasRole(terms[at - 1], "comma", "open") && terms[at - 2]?.isCode && hasRole(terms[at - 3], "is");
  if (isCorrection && !hasVerb && !isKnown) return false;
  // "It labels results with `a` and never `b`".
  if (word.role !== "insteadOf" && word.list !== "no") return hasVerb || isKnown || !hasRole(terms[at - 1], "and");
  const earlier = terms.slice(0, at);
  const order = earlier.findLastIndex(
    (term, index) => hasRole(term, "use") && isListed(term, "employing") && opensClause(terms, index),
  );
  const prescription = order < 0 ? undefined : earlier.slice(order + 1);
  const hasPurpose = prescription?.some((term) => hasRole(term, "within", "toward", "when", "forExample"));
  if (isComparison(terms[at])) return prescription !== undefined && !hasVerb && (isKnown || !hasPurpose);
  if (!opensClause(terms, at) || isListed(terms[at - 1], "possessions")) return false;
  const isFirst =
    earlier.every((term) => !isTerm(term.word)) ||
    (hasRole(terms[at - 1], "colon") && !earlier.some(({ isCode }) => isCode));
  return isKnown || isFirst || prescription !== undefined || isNegation(terms[skipping(terms, 0, isPadding)]);
}

const opensClause = (terms: Terms, at: number): boolean =>
  terms
    .slice(clauseStartOf(terms, at), at)
    .every((term) => isPadding(term) || hasRole(term, "always", "must", "and", "number")) ||
  hasRole(terms[at - 1], "and");

/** "Errors in `src/core/` use `AppError`, never `Error`". After the verb, a path tends to say where the remedy is. */
function areasOfSubject(terms: Terms): Area[] {
  const verb = terms.findIndex((term) => hasRole(term, "use", "must", "is"));
  const subject = terms.slice(0, Math.max(verb, 0));
  const place = subject.findIndex((term, at) => isListed(term, "containers") && subject[at + 1]?.isCode);
  // "The helpers in `lib/` must be used" is about the remedy too.
  const isPassive = terms.slice(verb, verb + 2).some((term) => hasRole(term, "is"));
  if (place <= 0 || isPassive || subject.slice(0, place).some(({ isCode }) => isCode)) return [];
  const words = subject.slice(place + 1);
  const paths = areasIn(words.filter((term) => term.isCode || isSeparator(term))) ?? [];
  const shipped = words.filter((term) => isListed(term, "shippedCode"));
  return paths.every(({ kind }) => kind === "path") ? [...paths, ...(areasIn(shipped) ?? [])] : [];
}

/** Where the words before a ban say that it holds. Undefined if they give it a condition, or only describe. */
function areasBefore(terms: Terms, at: number, isKnown: boolean): Area[] | undefined {
  const start = clauseStartOf(terms, at);
  const sentence = terms.slice(terms.findLastIndex((term, index) => index < start && hasRole(term, "stop")) + 1, start);
  const [opening = []] = splitAt(sentence, (term) => hasRole(term, "comma", "colon"));
  if (hasRole(opening[0], "when", "before", "after") || hasRole(opening.at(-1), "closesWhen")) return undefined;
  const fronted = hasRole(opening[0], "within")
    ? areasIn(opening)
    : areasOfSubject([...sentence, ...terms.slice(start, at)]);
  const negation = terms[at];
  const isContrast = hasRole(negation, "insteadOf") || negation?.word.list === "no";
  if (!fronted || isContrast || opensClause(terms, at)) return fronted;
  // "Handlers must not call it" is a rule for them, and "it never calls" tells what is.
  const subject = terms.slice(start, at).filter((term) => !hasRole(term, "must"));
  const isOrder = !hasRole(negation, "never") || subject.length < at - start;
  // "Use `unknown` and narrow it to avoid `any`".
  const areas = isOrder ? areasIn(subject) : undefined;
  return areas ? [...fronted, ...areas] : isKnown && isOrder && hasRole(subject[0], "use") ? fronted : undefined;
}
