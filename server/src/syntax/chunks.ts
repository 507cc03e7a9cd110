/**
 * remark's time grows faster than its input, so a text is parsed in chunks, cut between top-level blocks and list items.
 * Chunks are cached by their text: time is linear, and a keystroke parses one chunk.
 */
import { shift, textAt } from "../base/span";
import type { Block } from "./block";
import { MAX_LINE_LENGTH } from "./limits";
import { asPlainText, GUARDED_LENGTH, parseChunk, type ParsedChunk } from "./parse-chunk";

export interface ParsedMarkdown {
  readonly blocks: readonly Block[];
  readonly limit?: string;
}

/** The break before a line that starts a top-level block, unless code or HTML is open or it continues a paragraph. */
const CUT = /\n(?=#{1,6}[ \t]|[-*+][ \t]+\S|\d{1,9}[.)][ \t]+\S|```+[^`\n]*$|~~~)|\n[ \t\r]*\n(?=[^ \t\r\n])/gm;
const ENDS_WITH_BLANK_LINE = /\n[ \t\r]*\n$/;
const BLANK_LINE = /\n[ \t\r]*(?=\n)/g;

/** The HTML blocks that a blank line does not end, and what does. */
const HTML_ENDS: readonly (readonly [start: RegExp, end: RegExp])[] = [
  [/^ *<(?:pre|script|style|textarea)(?:[\s>]|$)/i, /<\/(?:pre|script|style|textarea)>/gi],
  [/^ *<!--/, /-->/g],
  [/^ *<\?/, /\?>/g],
  [/^ *<!\[CDATA\[/, /\]\]>/g],
  [/^ *<![A-Za-z]/, />/g],
];

/** With `importsOnly`, parses no more than it takes to find imports and comments. */
export function parseMarkdown(text: string, from: number, importsOnly: boolean): ParsedMarkdown {
  const blocks: PlacedBlock[] = [];
  let limit: string | undefined;
  const parse = (chunk: string): ParsedChunk => {
    // The file's prose is not read anyway, and another long chunk could be as slow.
    if (limit && chunk.length >= GUARDED_LENGTH) return asPlainText(chunk);
    if (importsOnly && (chunk.length > MAX_LINE_LENGTH * 5 || !/@|<|```|~~~/.test(chunk))) return asPlainText(chunk);
    return parseChunk(chunk);
  };

  for (let start = from; start < text.length;) {
    const { end, parsed } = nextChunk(text, start, parse);
    limit ??= parsed.limit;
    for (const block of parsed.blocks) append(blocks, block, start);
    start = end;
  }
  return { blocks, limit };
}

function nextChunk(text: string, start: number, parse: (chunk: string) => ParsedChunk) {
  let end = cutAfter(text, endOfFence(text, start) ?? start);
  for (;;) {
    const parsed = parse(text.slice(start, end));
    const last = parsed.blocks.at(-1);
    const realEnd = last && last.kind !== "list" && end < text.length ? reachOf(shift(last, start), text, end) : 0;
    if (realEnd < end) return { end, parsed };
    // It at least doubles, so that parsing it again and again stays linear.
    end = cutAfter(text, Math.max(realEnd, 2 * end - start));
  }
}

function cutAfter(text: string, offset: number): number {
  return endOfMatch(CUT, text, offset);
}

/** How far a chunk's last block would run in the whole text, if that may be past the cut. */
function reachOf(block: Block, text: string, cut: number): number {
  if (block.kind === "code") return (block.language !== undefined && endOfFence(text, block.start)) || 0;
  if (block.kind === "html") {
    const end = HTML_ENDS.find(([start]) => start.test(textAt(text, block)))?.[1];
    return end ? endOfMatch(end, text, block.start) : endOfMatch(BLANK_LINE, text, block.start) - 1;
  }
  const next = text.slice(cut, cut + 12);
  // A numbered list cannot interrupt a paragraph unless it starts at 1.
  const mayContinue = /^(?!1[.)])\d+[.)]/.test(next) && !ENDS_WITH_BLANK_LINE.test(text.slice(block.end, cut));
  return mayContinue ? cut : 0;
}

/** The end of the closing fence, if a fence opens at the offset. */
function endOfFence(text: string, offset: number): number | undefined {
  const opening = /`{3,}(?=[^`\n]*$)|~{3,}/my;
  opening.lastIndex = offset;
  const fence = opening.exec(text)?.[0];
  return fence ? endOfMatch(new RegExp(String.raw`\n {0,3}${fence}+[ \t]*(?=\r?\n|$)`, "g"), text, offset) : undefined;
}

function endOfMatch(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.test(text) ? pattern.lastIndex : text.length;
}

type PlacedBlock = Omit<Block, "children" | "end"> & { children: Block[]; end: number };

/** Items that were cut apart become one list again. */
function append(blocks: PlacedBlock[], block: Block, offset: number): void {
  const previous = blocks.at(-1);
  if (block.kind === "list" && previous?.kind === "list" && previous.marker === block.marker) {
    for (const item of block.children) previous.children.push(place(item, offset, previous));
    previous.end = block.end + offset;
  } else {
    blocks.push(place(block, offset, undefined));
  }
}

/** Field by field, since a spread would be several times slower, and this runs for every block on every keystroke. */
function place(block: Block, offset: number, parent: Block | undefined): PlacedBlock {
  const { kind, start, end, level, marker, language } = block;
  const inlines = block.inlines.map((inline) => ({
    kind: inline.kind,
    start: inline.start + offset,
    end: inline.end + offset,
    value: inline.value,
  }));
  const placed: PlacedBlock = {
    kind,
    start: start + offset,
    end: end + offset,
    parent,
    children: [],
    inlines,
    level,
    marker,
    language,
  };
  placed.children = block.children.map((child) => place(child, offset, placed));
  return placed;
}
