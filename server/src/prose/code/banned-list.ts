/** What a ban on code forbids: the words from its negation to the end of its list. */
import { isTerm } from "../words";
import { couldBeModule, isPlainName, isSourceCode, isWellKnown } from "./subjects";
import {
  hasRole,
  isImporting,
  isListed,
  isNegation,
  isPadding,
  isSeparator,
  isVerb,
  skipping,
  type Term,
  type Terms,
} from "./terms";

export interface BannedList {
  readonly subjects: readonly string[];
  readonly isImport: boolean;
  readonly hasVerb: boolean;
  readonly end: number;
}

/** The most words that may describe the code before it is spelled. */
const MAX_DESCRIPTION = 4;
/** The concepts that name code without spelling it. */
const SPELLINGS: Readonly<Record<string, string>> = { anyType: "any", defaultExport: "export default", mock: "mocks" };

export function bannedListAt(terms: Terms, start: number): BannedList | undefined {
  const { hasVerb, end: afterVerbs, ...verbs } = verbsAt(terms, start);
  const described = afterDescription(terms, afterVerbs, hasVerb);
  const { items, end } = itemsAt(terms, described ?? afterVerbs);
  const isInBrackets = described !== undefined && hasRole(terms[described - 1], "open");
  const close = isInBrackets ? closeOfSamples(terms, end, items) : end;
  if (close === undefined) return undefined;
  // "Never import `a` from `b`" bans less than any pattern would.
  if (verbs.isImport && isListed(terms[end], "origins") && !items.every((item) => item.includes("/"))) return undefined;
  // "No `lodash` imports".
  const isImport = verbs.isImport || isImporting(terms[end]);
  const subjects = codeAmong(items, terms.slice(described ?? afterVerbs, end), terms, isImport);
  const after = described !== undefined && hasRole(terms[close], "close") ? close + 1 : end;
  return subjects.length > 0
    ? { subjects, isImport, hasVerb, end: isImporting(terms[after]) ? after + 1 : after }
    : undefined;
}

function codeAmong(items: readonly string[], list: Terms, terms: Terms, isImport: boolean): string[] {
  const isCode = (item: string) => (isImport && couldBeModule(item)) || isSourceCode(item);
  // A ban on `logging` would also find the `app.logging` that the sentence recommends.
  const others = terms.flatMap(({ isCode, text }) => (isCode && !items.includes(text) ? text.split(/\W+/) : []));
  // In "no `var`, `const` throughout", what follows the last comma may be the remedy. An "or" closes a list.
  const joints = list.filter((term) => isSeparator(term) && term.text !== "/" && term.text !== "、");
  const isClosed = joints.length === 0 || hasRole(joints.at(-1), "or");
  const last = items.findLastIndex(isCode);
  const isAlike = (item: string, at: number) =>
    last >= 0 && (isClosed || at < last) && isPlainName(item) && !others.includes(item);
  return items.filter((item, at) => isCode(item) || isAlike(item, at));
}

/** "Use or import from the raw". */
function verbsAt(terms: Terms, start: number): Omit<BannedList, "subjects"> {
  let [end, hasVerb, isImport] = [start, false, false];
  for (let term = terms[end]; term && !term.isCode; term = terms[++end]) {
    const next = terms[end + 1];
    const leadsOn = hasVerb && (isSeparator(term) ? isVerb(next) : hasRole(term, "toward") && isImport);
    // "No React `useId`" and "never the synchronous `read()`" ban all of it, and "no implicit `any`" does not.
    const describes =
      hasRole(term, "unknown", "thing") &&
      (/^[A-Z].*[a-z]/.test(term.text) || /^the$/i.test(terms[end - 1]?.text ?? ""));
    // "Never set `verify=False`" spells the code, and "never set `status`" bans only writing to it.
    const setsValue = isListed(term, "assigning") && next?.isCode === true && /\w ?[:=] ?\w/.test(next.text);
    if (isVerb(term) || setsValue) [hasVerb, isImport] = [true, isImport || isImporting(term)];
    else if (!isPadding(term) && !leadsOn && !((describes || hasRole(term, "colon")) && next?.isCode)) break;
  }
  return { hasVerb, isImport, end };
}

/** Where the code starts that a few words describe: "wildcard imports (`import *`)", "create clients with `connect()`". */
function afterDescription(terms: Terms, start: number, hasVerb: boolean): number | undefined {
  const end = skipping(
    terms,
    start,
    (term) => !term.isCode && (isTerm(term.word) || isPadding(term) || hasRole(term, "write", "skip")),
  );
  const first = terms[start];
  if (end === start || spellingOf(first) || end - start > MAX_DESCRIPTION) return undefined;
  if (hasRole(terms[end], "using")) {
    const means = terms[end + 1];
    const isMade = (hasVerb || hasRole(first, "write")) && means?.text.endsWith(")");
    return means?.isCode && (isMade || isWellKnown(means.text)) ? end + 1 : undefined;
  }
  // A verb opens a ban on a deed, and its brackets may hold anything: "never hardcode colours (`theme.css`)".
  if (hasRole(first, "action", "write", "skip") || !hasRole(terms[end], "open", "forExample")) return undefined;
  const code = skipping(terms, end, (term) => hasRole(term, "open", "forExample", "comma"));
  return terms[code]?.isCode ? code : undefined;
}

/** Brackets that hold more than code give samples of a deed, unless the code is banned so often that it needs no other words. */
function closeOfSamples(terms: Terms, end: number, items: readonly string[]): number | undefined {
  const close = items.every(isWellKnown)
    ? skipping(terms, end, (term) => isSeparator(term) || isListed(term, "continuations"))
    : end;
  return hasRole(terms[close], "close") ? close : undefined;
}

const spellingOf = (term: Term | undefined): string | undefined =>
  term?.isCode ? term.text : term?.word.list && SPELLINGS[term.word.list];

/** The items of a list of code, with the words that only say what each is: "the `any` type or `@ts-ignore` comments". */
function itemsAt(terms: Terms, start: number): { items: string[]; end: number } {
  const items: string[] = [];
  let end = start;
  for (let at = start, item = spellingOf(terms[at]); item !== undefined; item = spellingOf(terms[at])) {
    const after = skipping(terms, at + 1, (term) => isPadding(term) && !isListed(term, "remedies", "totalities"));
    const isLastOfPair = items.length === 1 && !hasRole(terms[end + 1], "or");
    if (items.length > 0 && opensClause(terms[end], terms[after], isLastOfPair)) break;
    items.push(item);
    end = after;
    if (!isSeparator(terms[end])) break;
    at = skipping(terms, end, (term) => isSeparator(term) || isPadding(term));
  }
  return { items, end };
}

/** Whether the code between two terms is what to use, as `y` is in "never `x`, `y` instead" and "no `x`, `y` for all". */
function opensClause(before: Term | undefined, after: Term | undefined, isLastOfPair: boolean): boolean {
  if (!after || !hasRole(before, "comma", "and")) return false;
  if (isListed(after, "remedies") || hasRole(after, "insteadOf", "is", "only") || isNegation(after)) return true;
  return hasRole(before, "comma") && (isTerm(after.word) || (isLastOfPair && hasRole(after, "within")));
}
