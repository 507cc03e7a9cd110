/** Where cues stand in the words around a name. */
import type { Phrases } from "../../language/phrases";
import { CODE, countWords, type Surroundings } from "./surroundings";

/** How many words may stand between a cue and the name that it is about. */
export const NEAR = { negation: 4, removal: 2, addition: 1, product: 3, example: 4, condition: 2, future: 3 };
/** A longer title or label is a sentence, in which "example" or "old" may be about anything. */
export const MAX_TITLE_WORDS = 4;

/** What follows the last of the phrases. Undefined if there is none. */
export function afterLast(list: Phrases, text: string): string | undefined {
  const last = list.allIn(text).at(-1);
  return last && text.slice(last.end);
}

export function endsNear(list: Phrases, text: string, words: number): boolean {
  const rest = afterLast(list, text);
  return rest !== undefined && countWords(rest) <= words;
}

export function startsNear(list: Phrases, text: string, words: number): boolean {
  const lead = text.slice(0, list.allIn(text)[0]?.start);
  return lead.length < text.length && countWords(lead) <= words && !lead.includes(CODE);
}

export const isWholly = (list: Phrases, text: string): boolean =>
  list.foundIn(text) && countWords(list.removedFrom(text)) === 0;

/** A list or a code block goes on from the sentence that introduces it. */
export function openingOf(around: Surroundings): string {
  return countWords(around.before.replaceAll(CODE, "")) > 0 ? around.clauseBefore : labelOf(around);
}

/** A list item that merely has items below it says nothing of them. */
export function labelOf({ leadIns: [nearest = ""] }: Surroundings): string {
  return nearest.trimEnd().endsWith(":") || countWords(nearest) <= MAX_TITLE_WORDS ? nearest : "";
}
