import { memoizeText } from "../base/memo";
import { LimitExceeded, withTimeLimit } from "../base/time-guard";
import type { Block } from "./block";
import { MAX_NESTING, MAX_PARSE_MS, TOO_NESTED, TOO_SLOW } from "./limits";
import { parseWithRemark } from "./remark";
import { simpleBlocks } from "./simple-blocks";

export interface ParsedChunk {
  /** With offsets from the chunk's start. */
  readonly blocks: readonly Block[];
  /** Why the chunk was read as plain text instead. */
  readonly limit?: string;
}

/** No shorter chunk can take long, and the time guard costs more than parsing one. */
export const GUARDED_LENGTH = 1000;
const CACHED_CHARACTERS = 400_000;
const DEEP_NESTING = new RegExp(
  String.raw`^[ \t]*(?:>[ \t]*|(?:[-*+]|\d{1,9}[.)])[ \t]+){${MAX_NESTING + 1}}[^-*\s]?`,
  "m",
);

export const parseChunk = memoizeText(CACHED_CHARACTERS, (text): ParsedChunk => {
  try {
    const parse = () => simpleBlocks(text) ?? parseWithRemark(text);
    if (text.length < GUARDED_LENGTH) return { blocks: parse() };
    if (DEEP_NESTING.test(text)) return asPlainText(text, TOO_NESTED);
    return { blocks: withTimeLimit(MAX_PARSE_MS, TOO_SLOW, parse) };
  } catch (error) {
    if (error instanceof LimitExceeded) return asPlainText(text, error.message);
    if (error instanceof RangeError) return asPlainText(text, TOO_NESTED);
    throw error;
  }
});

/** One paragraph without markup: enough to find most imports in what cannot be parsed. */
export function asPlainText(text: string, limit?: string): ParsedChunk {
  const span = { start: 0, end: text.trimEnd().length };
  return { blocks: [{ kind: "paragraph", ...span, children: [], inlines: [{ kind: "text", ...span }] }], limit };
}
