/** The stretches of a document that a pair of comments sets apart for some tool. */
import { derived } from "../base/memo";
import { textAt, type Span } from "../base/span";
import type { Block } from "./block";
import type { Document } from "./document";

/** Its span includes both markers. */
export interface Region extends Span {
  readonly opening: Block;
  readonly closing: Block;
}

/** A comment that begins or ends a region. The group is set where it begins one. */
export const REGION_MARKER = /^\s*<!--[^\n]{0,80}?(?<![a-z])(?:(begin|start)|end)(?![a-z])[^\n]{0,200}-->\s*$/i;

/** Some regions open with a bare name, which `<!-- /name -->` or `<!-- end name -->` repeats. */
const CLOSED_NAME = /^\s*<!--\s*(?:\/|end[\s:_-]+(?:of )?)([\w-]+)/i;
/** The bare name is looked for among this many comments. */
const MAX_BETWEEN = 20;

export const regionsOf = derived((document: Document): readonly Region[] => {
  const regions: Region[] = [];
  const open: Block[] = [];
  const unpaired: Block[] = [];
  for (const block of document.blocks()) {
    if (block.kind !== "html") continue;
    const text = textAt(document.text, block);
    const marker = REGION_MARKER.exec(text);
    const name = CLOSED_NAME.exec(text)?.[1]?.toLowerCase();
    const isNamesake = (other: Block) =>
      !!name && textAt(document.text, other).slice(0, 200).toLowerCase().includes(name);
    const opening = marker?.[1]
      ? undefined
      : ((marker ? open.pop() : undefined) ?? unpaired.slice(-MAX_BETWEEN).findLast(isNamesake));
    if (opening) regions.push({ start: opening.start, end: block.end, opening, closing: block });
    else (marker?.[1] ? open : unpaired).push(block);
  }
  return regions;
});
