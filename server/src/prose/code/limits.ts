/** What follows the list of a ban on code: its places, its exceptions, or words that make it a ban on something else. */
import { areasIn, type Area } from "./areas";
import {
  BREAKS,
  hasRole,
  isListed,
  isNegation,
  isPadding,
  isSeparator,
  isVerb,
  skipping,
  type Term,
  type Terms,
} from "./terms";

export interface Limits {
  readonly within: readonly Area[];
  readonly outside: readonly Area[];
  /** The words of an exception that no pattern or glob can express: "unless a comment explains it". */
  readonly exception?: string;
}

/** Undefined for a ban on one use of the code only: "with user input". */
export function limitsAt(terms: Terms, start: number, isWellKnown: boolean): Limits | undefined {
  const at = skipping(terms, start, (term) => isPadding(term) && !isListed(term, "totalities"));
  const [term, next] = [terms[at], terms[at + 1]];
  const goesOn =
    hasRole(term, "open", "comma", "colon") &&
    (hasRole(next, "except", "when") || isListed(next, "unasked")) &&
    !isListed(next, "reasons");
  // "Use `a` (not `b`) for tasks".
  if (goesOn || (hasRole(term, "close") && hasRole(next, "within", "when", "toward")))
    return limitsAt(terms, at + 1, isWellKnown);
  // A remark in brackets ends nothing: "never `encode` (or the like) a request".
  if (hasRole(term, "open"))
    return limitsAt(terms, skipping(terms, at, (other) => !hasRole(other, "close")) + 1, isWellKnown);
  if (!term || endsBan(term, next)) return { within: [], outside: [] };

  const end = phraseEndOf(terms, at + 1);
  const phrase = terms.slice(at + 1, end);
  // "Elsewhere" leaves open what it is opposed to, which may well be the folder of the file that says it.
  if (hasRole(term, "except") && phrase.length === 0) return undefined;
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
  hasRole(term, ...BREAKS, "because", "insteadOf", "use") ||
  isListed(term, "silencing") ||
  (isSeparator(term) && !next?.isCode) ||
  isNegation(term);

/** The places that a preposition opens. Only "in" and "from" are sure enough to take any words for a folder. */
function areasAfter(preposition: Term, phrase: Terms): Area[] | undefined {
  if (!hasRole(preposition, "within", "toward", "except") || isListed(preposition, "concessions")) return undefined;
  // Nobody prints or silences a check for another purpose.
  const isOnlyUse = isListed(phrase.at(-1), "log", "printing") || isListed(phrase[0], "silencing");
  if (isListed(preposition, "purposes") && isOnlyUse) return [];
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
