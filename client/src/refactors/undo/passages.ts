/** Finds moved lines by their letters and digits, since a move changes heading levels and relative paths. */
import type { Text } from "./editor";

/** The number of a list item does not count, since a formatter may change it. */
export const lettersOf = (text: string): string =>
  text.replace(/^[ \t>]*\d+[.)] /gm, "").replace(/[^\p{L}\p{N}]/gu, "");

export function linesMissingFrom(text: Text, lines: readonly string[]): string[] {
  const letters = lettersOf(text ?? "");
  return lines.filter((line) => !letters.includes(lettersOf(line)));
}

export const hasLines = (text: Text, lines: readonly string[]): boolean => linesMissingFrom(text, lines).length === 0;

/** How many times over the text has all of these lines. */
export function copiesIn(text: Text, lines: readonly string[]): number {
  const [letters, passage] = [lettersOf(text ?? ""), lettersOf(lines.join("\n"))];
  const count = (whole: string, part: string) => whole.split(part).length - 1;
  return Math.min(...lines.map(lettersOf).map((line) => Math.floor(count(letters, line) / count(passage, line))));
}
