import { countLines } from "../base/line-index";
import { grouped } from "../base/wording";

const MAX_LINES = 20_000;
const MAX_BYTES = 1024 * 1024;
export const MAX_LINE_LENGTH = 20_000;
export const MAX_NESTING = 64;

export const TOO_NESTED = `it nests lists or quotes more than ${MAX_NESTING} deep`;
export const TOO_MUCH_MARKUP = "it has a block with so much markup that it would take too long to parse";

/** Why a text is too big to parse as Markdown, if it is. */
export function sizeLimitOf(text: string): string | undefined {
  if (text.length <= MAX_LINE_LENGTH) return undefined;
  if (Buffer.byteLength(text) > MAX_BYTES) return "it is larger than 1 MiB";
  if (countLines(text) > MAX_LINES) return `it has more than ${grouped(MAX_LINES)} lines`;
  const hasLongLine = text.split(/\r?\n/).some((line) => line.length > MAX_LINE_LENGTH);
  return hasLongLine ? `it has a line of more than ${grouped(MAX_LINE_LENGTH)} characters` : undefined;
}

/** A step takes up to 0.1 µs. The limit for each character keeps a file of many blocks linear. */
const MAX_STEPS = { inAll: 100_000_000, aCharacter: 1000 };
const LEADING_FENCE = /^(`{3,}(?=[^`\n]*\n)|~{3,})[^]*?(?:\n {0,3}\1|$)/;
/** remark may hold each of these against every other: line breaks, brackets, and what can open or close emphasis. */
const MARK = /[\n[\]]|\*{1,2}|(?<![a-z\d])_|_(?![a-z\d])/gi;
/** If one of these is not closed, remark reads on to the end: a comment or the like, a long code span, a link's title. */
const OPENER = /<[!?]|`{3,}|\]\([^\s()]*\s/g;

/** Whether remark, whose time is quadratic in the markup of one chunk, could take seconds. */
export function hasTooMuchMarkup(chunk: string): boolean {
  const text = chunk.replace(LEADING_FENCE, "");
  const count = (pattern: RegExp) => text.match(pattern)?.length ?? 0;
  const steps = count(MARK) ** 2 + count(OPENER) * text.length;
  return steps > Math.min(MAX_STEPS.inAll, MAX_STEPS.aCharacter * text.length);
}
