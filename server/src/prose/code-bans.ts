/** Reads a ban on the content of code: "never use `any`", "no `console.log` in production code", "use X instead of Y". */
import { splitAt, unique } from "../base/collections";
import { derived } from "../base/memo";
import { constructSpelled } from "../ecosystems/constructs";
import type { Statement } from "../syntax/statements";
import { areasIn, type Area } from "./code-areas";
import { couldBeModule, hasRole, isLibrary, isListed, isSourceCode, termsOf, type Term } from "./code-terms";
import { headingContextOf } from "./heading-context";
import { labelOf } from "./label";
import { has } from "./phrases";
import { NEGATIONS } from "./polarity";
import { readingOf } from "./reading";
import { sentenceOf } from "./sentence";
import { isTerm } from "./words";

/** This is a proposal, since only a person can tell what the words mean for the code. */
export interface CodeBan {
  /** As the sentence spells them. */
  readonly subjects: readonly string[];
  /** Whether the sentence says that they must not be imported. */
  readonly isImport: boolean;
  readonly within: readonly Area[];
  readonly outside: readonly Area[];
  /** The words of an exception that no pattern or glob can express: "unless a comment explains it". */
  readonly exception?: string;
}

/** What stands between a ban's negation and the end of the list of what it forbids. */
interface BannedList {
  readonly subjects: readonly string[];
  readonly isImport: boolean;
  readonly hasVerb: boolean;
  readonly end: number;
}

type Terms = readonly Term[];
type Limits = Pick<CodeBan, "within" | "outside" | "exception">;

/** Longer than any rule. It bounds the work of reading one. */
const MAX_LENGTH = 600;
/** The most words that may describe what follows in brackets: "no wildcard imports (`import *`)". */
const MAX_DESCRIPTION = 4;
const BREAKS = ["stop", "colon", "open", "close", "comma", "but"] as const;
const NEVER = termsOf("never");
/** The concepts that name code without spelling it. */
const SPELLINGS: Readonly<Record<string, string>> = { anyType: "any", defaultExport: "export default", mock: "mocks" };

export const codeBansOf = derived((statement: Statement): readonly CodeBan[] => {
  const { text, tableHeader } = statement;
  const isNegated = isUnderNegation(statement);
  const mayBan =
    isNegated || tableHeader !== undefined || has(sentenceOf(text).tokens, ...NEGATIONS, "insteadOf", "caveat");
  if (text.length > MAX_LENGTH || !mayBan) return [];
  // "Anti-patterns" is a title of examples, and what stands below it is banned all the same.
  if (!["meant", "caveat", "example"].includes(readingOf(statement).mood)) return [];
  if (!tableHeader) return bansIn(termsOf(text), isNegated);
  const headings = cellsOf(tableHeader.text);
  return cellsOf(text).flatMap((cell, at) => bansIn(termsOf(cell), isPlainNegation(headings[at] ?? "")));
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

const cellsOf = (row: string): string[] => row.match(/(?:`[^`]*`|\\\||[^|])+/g) ?? [];

function bansIn(own: Terms, isNegated: boolean): CodeBan[] {
  // Under "Don't:" or after a cross, "use X instead of Y" may be the fault or its remedy.
  const isCrossed = own[0]?.word.list === "cannot" && !/\p{L}/u.test(own[0].text);
  const comparison = own.findIndex((term) => hasRole(term, "insteadOf"));
  const inherits = (isNegated || isCrossed) && !isNegation(own[Number(isCrossed)]);
  const terms = inherits
    ? [...NEVER, ...own.slice(Number(isCrossed), comparison < 0 ? undefined : comparison + 1)]
    : own;
  const bans = terms.flatMap((_, at) => banAt(terms, at) ?? banOnSubjectAt(terms, at) ?? []);
  return joined(bans);
}

const isNegation = (term: Term | undefined): boolean =>
  hasRole(term, "banned", "avoid") || (hasRole(term, "never") && (term?.word.list !== "cannot" || term.text === "不"));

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
  if (!isNegation(negation) && !hasRole(negation, "insteadOf")) return undefined;
  // Chinese says where before it says what: 禁止在测试中使用.
  const frontedEnd = hasRole(terms[at + 1], "within") ? terms.findIndex((term, to) => to > at && isVerb(term)) : -1;
  const fronted = frontedEnd < 0 ? [] : areasIn(terms.slice(at + 1, frontedEnd));
  const list = bannedListAt(terms, Math.max(at + 1, frontedEnd));
  if (!list || !fronted) return undefined;
  const isWellKnown = list.subjects.every((subject) => constructSpelled(subject) ?? isLibrary(subject));
  const before = isMeantAt(terms, at, list, isWellKnown) ? areasBefore(terms, at, isWellKnown) : undefined;
  const limits = limitsAt(terms, list.end, isWellKnown);
  if (!before || !limits) return undefined;
  const { subjects, isImport } = list;
  return { subjects, isImport, ...limits, within: [...before, ...fronted, ...limits.within] };
}

/** "`x` is forbidden", and "`x` is deprecated: use `y`". */
function banOnSubjectAt(terms: Terms, at: number): CodeBan | undefined {
  const isRetired = isListed(terms[at], "retirements") && terms.slice(at).some((term) => hasRole(term, "use"));
  const isPredicate = hasRole(terms[at], "banned") && !terms[at + 1]?.isCode;
  if (!isRetired && !isPredicate) return undefined;
  const start = terms.findLastIndex((term, index) => index < at - 1 && hasRole(term, "stop", "colon")) + 1;
  const list = bannedListAt(terms, start);
  if (!list || list.end > at || !terms.slice(list.end, at).every((term) => hasRole(term, "is", "colon", "filler")))
    return undefined;
  const afterVerb = terms.findIndex((term, index) => index > at && !hasRole(term, "is", "use"));
  const limits = limitsAt(terms, afterVerb < 0 ? terms.length : afterVerb, false);
  return limits && { subjects: list.subjects, isImport: list.isImport, ...limits };
}

const isImporting = (term: Term | undefined): boolean => term?.word.id === "import" && !term.isCode;

const isVerb = (term: Term | undefined): boolean => isImporting(term) || isListed(term, "codeVerbs", "employing");

const isPadding = (term: Term | undefined): boolean =>
  !term?.isCode && (hasRole(term, "filler", "every") || isListed(term, "codePadding", "emphasis"));

const isSeparator = (term: Term | undefined): boolean => hasRole(term, "comma", "or", "and");

function bannedListAt(terms: Terms, start: number): BannedList | undefined {
  let at = start;
  let [hasVerb, isImport] = [false, false];
  for (let term = terms[at]; term && !term.isCode; term = terms[++at]) {
    const leadsOn = hasVerb && (isSeparator(term) ? isVerb(terms[at + 1]) : hasRole(term, "toward") && isImport);
    if (isVerb(term)) [hasVerb, isImport] = [true, isImport || isImporting(term)];
    else if (!isPadding(term) && !leadsOn && !(hasRole(term, "colon") && terms[at + 1]?.isCode)) break;
  }
  const examples = examplesAfter(terms, at);
  const { items, end } = itemsAt(terms, examples ?? at);
  if (examples !== undefined && hasRole(terms[examples - 1], "open") && !hasRole(terms[end], "close")) return undefined;
  // "Never import `a` from `b`" bans less than any pattern would.
  if (isImport && isListed(terms[end], "origins") && !items.every((item) => item.includes("/"))) return undefined;
  // "No `lodash` imports".
  isImport ||= isImporting(terms[end]);
  const subjects = items.filter((item) => (isImport && couldBeModule(item)) || isSourceCode(item));
  if (subjects.length === 0) return undefined;
  const after = examples !== undefined && hasRole(terms[end], "close") ? end + 1 : end;
  return { subjects, isImport, hasVerb, end: isImporting(terms[after]) ? after + 1 : after };
}

/** Where the code starts that a few words describe: "wildcard imports (`import *`)", "aliases such as `ZERO`". */
function examplesAfter(terms: Terms, start: number): number | undefined {
  const end = terms.findIndex((term, at) => at >= start && (term.isCode || !(isTerm(term.word) || isPadding(term))));
  const [first] = terms.slice(start, Math.max(end, start));
  // A verb opens a ban on a deed, and its brackets may hold anything: "never hardcode colours (`theme.css`)".
  if (!first || spellingOf(first) || hasRole(first, "action") || end - start > MAX_DESCRIPTION) return undefined;
  const code = terms.findIndex((term, at) => at >= end && !hasRole(term, "open", "forExample", "comma"));
  return hasRole(terms[end], "open", "forExample") && terms[code]?.isCode ? code : undefined;
}

const spellingOf = (term: Term | undefined): string | undefined =>
  term?.isCode ? term.text : term?.word.list && SPELLINGS[term.word.list];

/** The items of a list of code, with the words that only say what each is: "the `any` type or `@ts-ignore` comments". */
function itemsAt(terms: Terms, start: number): { items: string[]; end: number } {
  const items: string[] = [];
  let end = start;
  for (let at = start, item = spellingOf(terms[at]); item !== undefined; item = spellingOf(terms[at])) {
    const after = skipping(terms, at + 1, (term) => isPadding(term) && !isListed(term, "remedies", "totalities"));
    // In "never `x`, `y` instead" and "`a` instead of `b`, and `c` instead of `d`", the item is what to use.
    const opensClause =
      isListed(terms[after], "remedies") ||
      hasRole(terms[after], "insteadOf", "is", "only") ||
      isNegation(terms[after]);
    const isOwnClause =
      hasRole(terms[end], "comma") &&
      (isTerm((terms[after] ?? (NEVER[0] as Term)).word) ||
        (hasRole(terms[after], "within") && items.length === 1 && !hasRole(terms[end + 1], "or")));
    if (items.length > 0 && (opensClause || isOwnClause) && hasRole(terms[end], "comma", "and")) break;
    items.push(item);
    end = after;
    if (!isSeparator(terms[end])) break;
    at = skipping(terms, end, (term) => isSeparator(term) || isPadding(term));
  }
  return { items, end };
}

function skipping(terms: Terms, start: number, isSkipped: (term: Term) => boolean): number {
  const at = terms.findIndex((term, index) => index >= start && !isSkipped(term));
  return at < 0 ? terms.length : at;
}

const clauseStartOf = (terms: Terms, at: number): number =>
  terms.findLastIndex((term, index) => index < at && hasRole(term, ...BREAKS)) + 1;

/** "No" and "not" describe as often as they forbid, and a comparison forbids only after an order to use something. */
function isMeantAt(terms: Terms, at: number, { hasVerb }: BannedList, isWellKnown: boolean): boolean {
  const { word, text } = terms[at] as Term;
  if (word.role !== "insteadOf" && word.list !== "no") return true;
  const earlier = terms.slice(0, at);
  const order = earlier.findLastIndex(
    (term, index) => hasRole(term, "use") && isListed(term, "employing") && opensClause(terms, index),
  );
  const prescription = order < 0 ? undefined : earlier.slice(order + 1);
  const hasPurpose = prescription?.some((term) => hasRole(term, "within", "toward", "when", "forExample"));
  if (word.role === "insteadOf" || /^not$/i.test(text))
    return prescription !== undefined && !hasVerb && (isWellKnown || !hasPurpose);
  if (!opensClause(terms, at)) return false;
  const isFirst =
    earlier.every((term) => !isTerm(term.word)) ||
    (hasRole(terms[at - 1], "colon") && !earlier.some(({ isCode }) => isCode));
  return isWellKnown || isFirst || prescription !== undefined || isNegation(terms[skipping(terms, 0, isPadding)]);
}

const opensClause = (terms: Terms, at: number): boolean =>
  terms
    .slice(clauseStartOf(terms, at), at)
    .every((term) => isPadding(term) || hasRole(term, "always", "must", "and", "number")) ||
  hasRole(terms[at - 1], "and");

/** Where the words before a ban say that it holds. Undefined if they give it a condition, or only describe. */
function areasBefore(terms: Terms, at: number, isWellKnown: boolean): Area[] | undefined {
  const start = clauseStartOf(terms, at);
  const sentence = terms.slice(terms.findLastIndex((term, index) => index < start && hasRole(term, "stop")) + 1, start);
  const [opening = []] = splitAt(sentence, (term) => hasRole(term, "comma", "colon"));
  if (hasRole(opening[0], "when", "before", "after") || hasRole(opening.at(-1), "closesWhen")) return undefined;
  const fronted = hasRole(opening[0], "within") ? areasIn(opening) : [];
  const negation = terms[at];
  const isContrast = hasRole(negation, "insteadOf") || negation?.word.list === "no";
  if (!fronted || isContrast || opensClause(terms, at)) return fronted;
  // "Handlers must not call it" is a rule for them, and "it never calls" tells what is.
  const subject = terms.slice(start, at).filter((term) => !hasRole(term, "must"));
  const isOrder = !hasRole(negation, "never") || subject.length < at - start;
  // "Use `unknown` and narrow it to avoid `any`".
  const areas = isOrder ? areasIn(subject) : undefined;
  return areas ? [...fronted, ...areas] : isWellKnown && isOrder && hasRole(subject[0], "use") ? fronted : undefined;
}

/** What follows a ban's list in its clause. Undefined if that makes it a ban on one use of the code only. */
function limitsAt(terms: Terms, start: number, isWellKnown: boolean): Limits | undefined {
  const at = skipping(terms, start, (term) => isPadding(term) && !isListed(term, "totalities"));
  const [term, next] = [terms[at], terms[at + 1]];
  const goesOn =
    hasRole(term, "open", "comma", "colon") && (hasRole(next, "except", "when") || isListed(next, "unasked"));
  // "Use `a` (not `b`) for tasks".
  if (goesOn || (hasRole(term, "close") && hasRole(next, "within", "when", "toward")))
    return limitsAt(terms, at + 1, isWellKnown);
  if (!term || endsBan(term, next)) return { within: [], outside: [] };

  const end = phraseEndOf(terms, at + 1);
  const phrase = terms.slice(at + 1, end);
  const asksApproval =
    isListed(term, "unasked") || (hasRole(term, "without") && phrase.some(({ word }) => word.id === "approval"));
  const isException = hasRole(term, "except") || asksApproval || (hasRole(term, "without") && isWellKnown);
  const areas = areasAfter(term, phrase);
  if (isException && !areas)
    return { within: [], outside: [], exception: [term, ...phrase].map(({ text }) => text).join(" ") };
  const rest = areas && limitsAt(terms, end, isWellKnown);
  if (!rest) return undefined;
  return isException
    ? { ...rest, outside: [...areas, ...rest.outside] }
    : { ...rest, within: [...areas, ...rest.within] };
}

const endsBan = (term: Term, next: Term | undefined): boolean =>
  hasRole(term, ...BREAKS, "because", "insteadOf", "use") || (isSeparator(term) && !next?.isCode) || isNegation(term);

/** The places that a preposition opens. Only "in" and "from" are sure enough to take any words for a folder. */
function areasAfter(preposition: Term, phrase: Terms): Area[] | undefined {
  if (!hasRole(preposition, "within", "toward", "except") || isListed(preposition, "concessions")) return undefined;
  // Nobody prints for another purpose.
  if (isListed(preposition, "purposes") && isListed(phrase.at(-1), "log", "printing")) return [];
  const areas = areasIn(phrase);
  // "`parse()` from `lib/old.ts`" says where it is declared.
  if (isListed(preposition, "origins"))
    return areas?.filter((area) => area.kind !== "path" || !/\.\w+$/.test(area.path));
  return isListed(preposition, "containers") || (areas?.length && areas.every(({ kind }) => kind !== "words"))
    ? areas
    : undefined;
}

/** A list of places goes on after a comma: "in `a/`, `b/` or `c/`". */
function phraseEndOf(terms: Terms, start: number): number {
  const end = terms.findIndex((term, at) => {
    const next = terms[hasRole(terms[at + 1], "or", "and") ? at + 2 : at + 1];
    const listsOn = hasRole(term, "comma") && terms[at - 1]?.isCode === true && next?.isCode === true;
    const opensClause = isSeparator(term) && (isVerb(next) || isNegation(next));
    return (
      at >= start &&
      ((hasRole(term, ...BREAKS, "because", "except", "without") && !listsOn) ||
        opensClause ||
        isListed(term, "unasked"))
    );
  });
  return end < 0 ? terms.length : end;
}
