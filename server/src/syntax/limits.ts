import { countLines } from "../base/line-index";
import { grouped } from "../base/wording";

const MAX_LINES = 20_000;
const MAX_BYTES = 1024 * 1024;
export const MAX_LINE_LENGTH = 20_000;
export const MAX_NESTING = 64;
export const MAX_PARSE_MS = 2000;

export const TOO_NESTED = `it nests lists or quotes more than ${MAX_NESTING} deep`;
export const TOO_SLOW = "its Markdown takes too long to parse";

/** Why a text is too big to analyse beyond its size and imports, if it is. */
export function sizeLimitOf(text: string): string | undefined {
  if (text.length <= MAX_LINE_LENGTH) return undefined;
  if (Buffer.byteLength(text) > MAX_BYTES) return "it is larger than 1 MiB";
  if (countLines(text) > MAX_LINES) return `it has more than ${grouped(MAX_LINES)} lines`;
  const hasLongLine = text.split(/\r?\n/).some((line) => line.length > MAX_LINE_LENGTH);
  return hasLongLine ? `it has a line of more than ${grouped(MAX_LINE_LENGTH)} characters` : undefined;
}
