/**
 * A short cut for the Markdown that makes up most of a memory file: headings, paragraphs, nested lists and fences.
 * It is many times faster than remark, and gives up on anything else. A property test holds it to remark's results.
 */
import { allMatches } from "../base/matches";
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

const LEADING_FENCE = /^```([\w+#.-]*)\r?\n(?:(?! {0,3}```)[^\r\n]*\r?\n)*```(?=\r?\n|$)/;
const LINE = /(?!$)( *)((?:[-*+]|\d{1,9}[.)]) {1,4}(?! ))?([^\r\n]*)\r?\n?/g;
const HEADING = /^(#{1,6}) +(?=[^\s#])(?!.*#$)/;
/** All that might start another kind of block, or underline a heading. */
const NOT_PLAIN_TEXT = /^(?:[\s#><]|```|~~~|[-=*_ \t]+$|(?:[-*+]|\d+[.)])(?:\s|$)|\[[^\]]*(?:$|\]:))/;

export function simpleBlocks(text: string): Block[] | undefined {
  if (/\r(?!\n)|[\0\ufeff]/.test(text)) return undefined;
  const fence = LEADING_FENCE.exec(text);
  const top: MutableBlock[] = fence ? [{ ...draft("code", 0, fence[0].length), language: fence[1] }] : [];
  const open: OpenItem[] = [];
  const withText: { block: MutableBlock; textStart: number }[] = [];
  let paragraph: MutableBlock | undefined;

  for (const { 1: spaces = "", 2: marker, 3: rest = "", index } of allMatches(LINE, text)) {
    if (index < (fence?.[0].length ?? 0)) continue;
    const content = rest.endsWith(" ") ? rest.replace(/(?<! ) +$/, "") : rest;
    const start = index + spaces.length + (marker?.length ?? 0);
    const end = start + content.length;
    const heading = spaces === "" && !marker ? HEADING.exec(content) : null;
    if (content === "" && !marker) {
      paragraph = undefined;
      continue;
    }
    if (!/\S$/.test(content) || (!heading && NOT_PLAIN_TEXT.test(content))) return undefined;

    if (paragraph && !marker && !heading) paragraph.end = end;
    else {
      const closed = open.splice(open.findLastIndex(({ indent }) => indent <= spaces.length) + 1);
      const isTooIndented = spaces.length - (open.at(-1)?.indent ?? 0) > 3;
      const cannotInterrupt = paragraph && closed.length === 0 && marker && /^(?!1\D)\d/.test(marker);
      if (isTooIndented || cannotInterrupt || open.length >= MAX_NESTING) return undefined;
      if (marker) open.push(openItem(open.at(-1)?.item.children ?? top, marker, index, spaces.length));
      const block = heading
        ? { ...draft("heading", start, end), level: heading[1]?.length }
        : draft("paragraph", start, end);
      (open.at(-1)?.item.children ?? top).push(block);
      withText.push({ block, textStart: start + (heading?.[0].length ?? 0) });
      paragraph = heading ? undefined : block;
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
