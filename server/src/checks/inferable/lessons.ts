import { sum } from "../../base/collections";
import { DEMANDS, NEGATIONS } from "../../prose/polarity";
import { says, tokensOf } from "../../prose/sentence";
import { countWords } from "../../prose/tokens";
import type { Listing } from "../../semantics/listings";

/** Words that show that a text knows something that the project's files do not tell. */
export const TRAPS = ["traps", ...NEGATIONS, ...DEMANDS] as const;
const LESSONS = [...TRAPS, "reasons"] as const;

/** Longer notes tell more than the names do. */
const MAX_MEAN_NOTE_WORDS = 5;
const MAX_NOTE_WORDS = 9;

export function saysLittle({ lines }: Listing): boolean {
  const lengths = lines.map(({ note }) => countWords(tokensOf(note)));
  if (lengths.some((length) => length > MAX_NOTE_WORDS)) return false;
  if (sum(lengths, (length) => length) > MAX_MEAN_NOTE_WORDS * lines.length) return false;
  return !lines.some(({ note }) => says(note, ...LESSONS));
}
