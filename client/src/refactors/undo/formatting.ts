/** Tells what a formatter may change from what only a writer does. */

export const linesOf = (text: string): string[] => text.split(/\r?\n/);

export const FENCE = /^[\s>]*(?:`{3,}|~{3,})/;
/** A thematic break, or the row under a table's header. */
const RULER = /^[\s|:]*[-*_][-*_\s|:]*$/;
const BLOCK_MARKS = /^(?:[\s>]|(?:[-*+]|\d+[.)])(?=\s))*/;
const AUTOLINK = /<(\w+:[^\s>]+)>/g;
/** What looks like emphasis, but is code, the end of a glob, a part of a name or an operator. */
const VERBATIM = /`[^`]+`|\/\*+|(?<=[\p{L}\p{N}])_+(?=[\p{L}\p{N}])|(?<!\S)\*+(?!\S)/u;
const INLINE_MARKS = new RegExp(`(${VERBATIM.source})|[*_|]`, "gu");
/** Formatters of code add or take away a line's last semicolon, a list's last comma, and the brackets of one parameter. */
const CODE_MARKS = /;(?=\s*(?:$|\/\/|\}))|,(?=\s*[)\]}])|\((\w+)\)(?=\s*=>)/g;
const CLOSING_BRACKET = /^\s*[)\]}]/;

/** What any formatter leaves of each line. That is nothing of a blank one. */
export function contentsOf(lines: readonly string[]): string[] {
  let isInCode = false;
  return lines.map((line, index) => {
    if (FENCE.test(line)) isInCode = !isInCode;
    const content = isInCode || FENCE.test(line) ? contentOfCode(line, lines[index + 1]) : contentOfProse(line);
    return content.replace(/\s/g, "").replaceAll("'", '"');
  });
}

function contentOfCode(line: string, next = ""): string {
  const withoutLastComma = CLOSING_BRACKET.test(next) ? line.replace(/,(?=\s*(?:$|\/\/))/, "") : line;
  return withoutLastComma.replace(FENCE, "```").replace(CODE_MARKS, "$1");
}

function contentOfProse(line: string): string {
  if (RULER.test(line)) return "---";
  const unescaped = line.replace(/(`[^`]+`)|\\(?=\W|_)/g, "$1");
  return unescaped.replace(BLOCK_MARKS, "").replace(AUTOLINK, "$1").replace(INLINE_MARKS, "$1");
}

/** The lines are joined, since a formatter may wrap them anew. */
const contentOf = (text: string): string => contentsOf(linesOf(text)).join("");

export const isSameButForFormatting = (a: string, b: string): boolean => contentOf(a) === contentOf(b);

export const isSameButForSpacing = (a: string, b: string): boolean => a.replace(/\s/g, "") === b.replace(/\s/g, "");
