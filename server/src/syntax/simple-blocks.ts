/**
 * A short cut for the Markdown that makes up most of a memory file: headings, paragraphs, nested lists, fences and quotes.
 * It is many times faster than remark, and gives up on anything else. A property test holds it to remark's results.
 */
import { allMatches } from "../base/matches";
import { memoize } from "../base/memo";
import type { Block, BlockKind } from "./block";
import { MAX_NESTING } from "./limits";
import { simpleInlines } from "./simple-inlines";

type MutableBlock = { -readonly [Key in keyof Block]: Key extends "children" ? MutableBlock[] : Block[Key] };

interface OpenItem {
  readonly list: MutableBlock;
  readonly item: MutableBlock;
  /** The column at which its content starts. */
  readonly indent: number;
}

const OPENING_FENCE = /^```([\w+#.-]*)$/;
/** Lines that are all quoted, and then only blank ones. */
const QUOTE = /^((?:> [^\r\n]*[^\s]\r?\n|>\r?\n)*> [^\r\n]*[^\s])(?:\r?\n)*$/;
const LINE = /(?!$)( *)((?:[-*+]|\d{1,9}[.)]) {1,4}(?! ))?([^\r\n]*)\r?\n?/g;
const HEADING = /^(#{1,6}) +(?=[^\s#])(?!.*#$)/;
/** All that might start another kind of block, or underline a heading. */
const NOT_PLAIN_TEXT = /^(?:[\s#><]|```|~~~|[-=*_ \t]+$|(?:[-*+]|\d+[.)])(?:\s|$)|\[[^\]]*(?:$|\]:))/;

export function simpleBlocks(text: string): Block[] | undefined {
  if (/\r(?!\n)|[\0\ufeff]/.test(text)) return undefined;
  const quote = text.startsWith("> ") ? QUOTE.exec(text)?.[1] : undefined;
  if (quote !== undefined) {
    const children = simpleBlocks(quote.replace(/^>/gm, " "));
    const isPlain = children?.every(({ kind }) => kind === "paragraph");
    return children && isPlain ? [{ ...draft("quote", 0, quote.length), children }] : undefined;
  }
  const top: MutableBlock[] = [];
  const open: OpenItem[] = [];
  const withText: { block: MutableBlock; textStart: number }[] = [];
  let paragraph: MutableBlock | undefined;
  let fenceEnd = 0;

  for (const { 1: spaces = "", 2: marker, 3: rest = "", index } of allMatches(LINE, text)) {
    if (index < fenceEnd) continue;
    const content = rest.endsWith(" ") ? rest.replace(/(?<! ) +$/, "") : rest;
    const start = index + spaces.length + (marker?.length ?? 0);
    const language = marker ? undefined : OPENING_FENCE.exec(content)?.[1];
    const end = language === undefined ? start + content.length : (fenceEnd = endOfFence(text, start, spaces));
    const heading = spaces === "" && !marker ? HEADING.exec(content) : null;
    if (content === "" && !marker) {
      paragraph = undefined;
      continue;
    }
    const isText = !heading && language === undefined;
    if (end < start || !/\S$/.test(content) || (isText && NOT_PLAIN_TEXT.test(content))) return undefined;

    if (paragraph && !marker && isText) paragraph.end = end;
    else {
      const closed = open.splice(open.findLastIndex(({ indent }) => indent <= spaces.length) + 1);
      const isTooIndented = spaces.length - (open.at(-1)?.indent ?? 0) > 3;
      const cannotInterrupt = paragraph && closed.length === 0 && marker && /^(?!1\D)\d/.test(marker);
      if (isTooIndented || cannotInterrupt || open.length >= MAX_NESTING) return undefined;
      if (marker) open.push(openItem(open.at(-1)?.item.children ?? top, marker, index, spaces.length));
      const block = heading
        ? { ...draft("heading", start, end), level: heading[1]?.length }
        : { ...draft(isText ? "paragraph" : "code", start, end), language };
      (open.at(-1)?.item.children ?? top).push(block);
      if (language === undefined) withText.push({ block, textStart: start + (heading?.[0].length ?? 0) });
      paragraph = isText ? block : undefined;
    }
    for (const { list, item } of open) list.end = item.end = end;
  }

  for (const { block, textStart } of withText) {
    const inlines = simpleInlines(text.slice(textStart, block.end), textStart);
    if (!inlines) return undefined;
    block.inlines = inlines;
  }
  return top;
}

const fenceIndentedBy = memoize(
  (indent: string) =>
    new RegExp(String.raw`.*\r?\n(?:(?:${indent}(?! {0,3}\x60{3})[^\r\n]*)?\r?\n)*${indent}\x60{3}(?=\r?\n|$)`, "y"),
);

/** It is -1 unless each line keeps the fence's indentation, and the first that looks like a fence closes it. */
function endOfFence(text: string, start: number, indent: string): number {
  const body = fenceIndentedBy(indent);
  body.lastIndex = start;
  return body.test(text) ? body.lastIndex : -1;
}

function openItem(siblings: MutableBlock[], written: string, lineStart: number, column: number): OpenItem {
  const [start, marker] = [lineStart + column, written.trimEnd().at(-1)];
  const previous = siblings.at(-1);
  const list = previous && previous.marker === marker ? previous : draft("list", start, start, marker);
  const item = draft("item", start, start);
  if (list !== previous) siblings.push(list);
  list.children.push(item);
  return { list, item, indent: column + written.length };
}

function draft(kind: BlockKind, start: number, end: number, marker?: string): MutableBlock {
  return { kind, start, end, children: [], inlines: [], marker };
}
