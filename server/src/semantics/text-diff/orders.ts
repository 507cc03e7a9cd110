/** Which fragments read as orders. Only the loss of a plain title goes unreported for what is found here. */
import { sum } from "../../base/collections";
import { addressesReader, readsAsOrder } from "../../prose/orders";
import { readingOf } from "../../prose/reading";
import { DEMANDS, NEGATIONS } from "../../prose/polarity";
import { says, sentenceOf } from "../../prose/sentence";
import { isLightVerb, isTerm } from "../../prose/words";
import { UNSPACED, type Fragment } from "./fragments";

export const isOrder = ({ statement }: Fragment): boolean => statement !== undefined && readsAsOrder(statement);

export const negates = ({ statement }: Fragment): boolean =>
  statement !== undefined && says(statement.text, ...NEGATIONS);

const MAX_TITLE_WORDS = 6;
const ONE_CHARACTER = new RegExp(`^[${UNSPACED}]$`);
const CONDITIONS = ["before", "after", "only", "except", "closesBefore", "closesAfter", "closesWhen"] as const;
/** These open a title, as in "Where to look" and "Running tests", though the lists have them for conditions and verbs. */
const OPENS_TITLE = /^(?:where|which|who|usage|\w+ing)\b/;

/** A heading that is long, gives an order or sets a condition is more than a title. */
export function isTitle({ block, words, key }: Fragment): boolean {
  if (block?.kind !== "heading") return false;
  // A Chinese word has about two characters.
  if (sum(words, (word) => (ONE_CHARACTER.test(word) ? 0.5 : 1)) > MAX_TITLE_WORDS) return false;
  const text = key.replace(new RegExp(`(?<=[${UNSPACED}]) `, "g"), "");
  const [first, ...rest] = sentenceOf(text).words;
  const hasObject = rest.some((word) => isTerm(word) && word.role !== "title");
  const opensRule = !!first && hasObject && (first.role === "when" || (isLightVerb(first.role) && !first.isInflected));
  return (
    !(opensRule && !OPENS_TITLE.test(key)) && !says(text, ...NEGATIONS, ...DEMANDS, "askFirst", "prefer", ...CONDITIONS)
  );
}

/** A description with a "no" in it can pass for an order, but hardly one that opens with its verb or with "never". */
export function firmnessOf({ statement }: Fragment): number {
  if (!statement) return 0;
  const [first] = sentenceOf(statement.text).words;
  const isAbsolute = readingOf(statement).clauses.some(({ force }) => force === "absolute");
  return (first && addressesReader(first) ? 2 : 0) + Number(isAbsolute);
}
