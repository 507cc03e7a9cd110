import { memoizeText } from "../base/memo";
import { LimitExceeded, withHangGuard } from "../base/time-guard";
import type { Block } from "./block";
import { hasTooMuchMarkup, MAX_NESTING, TOO_MUCH_MARKUP, TOO_NESTED } from "./limits";
import { parseWithRemark } from "./remark";
import { simpleBlocks } from "./simple-blocks";

export interface ParsedChunk {
  /** With offsets from the chunk's start. */
  readonly blocks: readonly Block[];
  /** Why the chunk was read as plain text instead. */
  readonly limit?: string;
}

/** No shorter chunk can take long, whatever its shape. */
export const GUARDED_LENGTH = 1000;
const CACHED_CHARACTERS = 400_000;
const DEEP_NESTING = new RegExp(
  String.raw`^[ \t]*(?:>[ \t]*|(?:[-*+]|\d{1,9}[.)])[ \t]+){${MAX_NESTING + 1}}[^-*\s]?`,
  "m",
);

export const parseChunk = memoizeText(CACHED_CHARACTERS, (text): ParsedChunk => {
  try {
    return withHangGuard(text, () => parse(text));
  } catch (error) {
    if (error instanceof LimitExceeded) return asPlainText(text, error.message);
    if (error instanceof RangeError) return asPlainText(text, TOO_NESTED);
    throw error;
  }
});

function parse(text: string): ParsedChunk {
  const isLong = text.length >= GUARDED_LENGTH;
  if (isLong && DEEP_NESTING.test(text)) return asPlainText(text, TOO_NESTED);
  const blocks = simpleBlocks(text);
  if (blocks) return { blocks };
  return isLong && hasTooMuchMarkup(text) ? asPlainText(text, TOO_MUCH_MARKUP) : { blocks: parseWithRemark(text) };
}

/** One paragraph without markup: enough to find most imports in what cannot be parsed. */
export function asPlainText(text: string, limit?: string): ParsedChunk {
  const span = { start: 0, end: text.trimEnd().length };
  return { blocks: [{ kind: "paragraph", ...span, children: [], inlines: [{ kind: "text", ...span }] }], limit };
}
