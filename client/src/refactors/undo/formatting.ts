/** Tells what a formatter may change from what only a writer does. */

export const linesOf = (text: string): string[] => text.split(/\r?\n/);

const FENCE = /^[\s>]*(?:`{3,}|~{3,})/;
/** A thematic break, or the row under a table's header. */
const RULER = /^[\s|:]*[-*_][-*_\s|:]*$/;
const BLOCK_MARKS = /^(?:[\s>]|(?:[-*+]|\d+[.)])(?=\s))*/;
/** Spacing, emphasis, escapes and the edges of cells, and what formatters add to code or take from it. */
const INLINE_MARKS = /[\s*_\\|'",;()]/g;

/** What any formatter leaves of a line. It is empty for a blank one. */
export function contentOf(line: string): string {
  if (RULER.test(line)) return "---";
  return line.replace(FENCE, "```").replace(BLOCK_MARKS, "").replace(INLINE_MARKS, "");
}

/** Joined, since a formatter may wrap lines anew. */
export const contentOfLines = (lines: readonly string[]): string => lines.map(contentOf).join("");

export const isSameButForFormatting = (a: string, b: string): boolean =>
  contentOfLines(linesOf(a)) === contentOfLines(linesOf(b));

export const isSameButForSpacing = (a: string, b: string): boolean => a.replace(/\s/g, "") === b.replace(/\s/g, "");
