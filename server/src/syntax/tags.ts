/**
 * Tags such as `<never>`, found as Claude reads them: in the raw text. Markdown may have made one a part of the list
 * item or paragraph before it, or indented code, or no HTML at all, as it does `<my_rules>`.
 */
import { addTo } from "../base/collections";
import { textAt, type Span } from "../base/span";
import type { Block } from "./block";
import type { Document } from "./document";

export interface TagPair {
  readonly opening: Span;
  readonly closing: Span;
}

const TAG = /(?<!\\)<(?<slash>\/?)(?<name>\p{L}[\p{L}\p{N}_:.-]*)(?:\s[^<>]*)?(?<!\/)>/u.source;
/** An HTML block has no inlines, so its code spans are skipped here. */
const TOKEN = new RegExp(`<!--[^]*?(?:-->|$)|\`[^\`\\n]*\`|${TAG}`, "gu");
const ANY_TAG = new RegExp(TAG, "gu");

export const withoutTags = (text: string): string => text.replace(ANY_TAG, "").trim();

/** In the order in which they open. A tag that has no partner, such as `<br>` or a placeholder, is left out. */
export function findTagPairs({ text, allBlocks }: Document): TagPair[] {
  const pairs: TagPair[] = [];
  const open = new Map<string, Span[]>();
  for (const block of text.includes("</") ? allBlocks() : []) {
    if (block.children.length > 0 || block.language !== undefined) continue;
    for (const { 0: token, index, groups: { slash, name } = {} } of withoutCode(text, block).matchAll(TOKEN)) {
      if (name === undefined) continue;
      const span = { start: block.start + index, end: block.start + index + token.length };
      if (!slash) addTo(open, name.toLowerCase(), span);
      const opening = slash && open.get(name.toLowerCase())?.pop();
      if (opening) pairs.push({ opening, closing: span });
    }
  }
  return pairs.sort((a, b) => a.opening.start - b.opening.start);
}

/** At the same length. */
function withoutCode(text: string, block: Block): string {
  const code = block.inlines.filter(({ kind }) => kind === "code");
  const upToLast = code.map(
    ({ start, end }, at) => text.slice(code[at - 1]?.end ?? block.start, start) + " ".repeat(end - start),
  );
  return upToLast.join("") + textAt(text, { start: code.at(-1)?.end ?? block.start, end: block.end });
}
