/** Which fragments read as orders. This only ranks and words what a comparison has found, and never hides a loss. */
import { readingOf } from "../../prose/reading";
import { sentenceOf } from "../../prose/sentence";
import { isLightVerb, isModal, type Word } from "../../prose/words";
import type { Fragment } from "./fragments";

/** "The app uses Redis" has a polarity, since another rule can contradict it, but it asks nothing of the reader. */
const addressesReader = ({ role, isInflected }: Word): boolean =>
  isModal(role) || (!isInflected && (isLightVerb(role) || role === "action"));

export function isOrder({ statement }: Fragment): boolean {
  const polarity = statement && readingOf(statement).polarity;
  if (!statement || (polarity !== "require" && polarity !== "forbid")) return false;
  return sentenceOf(statement.text).words.some(addressesReader);
}

/** A description with a "no" in it can pass for an order, but hardly one that opens with its verb or with "never". */
export function firmnessOf({ statement }: Fragment): number {
  if (!statement) return 0;
  const [first] = sentenceOf(statement.text).words;
  const isAbsolute = readingOf(statement).clauses.some(({ force }) => force === "absolute");
  return (first && addressesReader(first) ? 2 : 0) + Number(isAbsolute);
}
