import { contains, type Span } from "../base/span";

export type BlockKind = "heading" | "paragraph" | "list" | "item" | "quote" | "code" | "html" | "break" | "definition";

/** A block of CommonMark. A table is a paragraph, as it is to Claude Code. The span ends before the last line break. */
export interface Block extends Span {
  readonly kind: BlockKind;
  readonly parent?: Block;
  readonly children: readonly Block[];
  /** Flat and in source order: a link or an emphasis comes just before the inlines that it holds. */
  readonly inlines: readonly Inline[];
  /** Of a heading, from 1. */
  readonly level?: number;
  /** Of a list: its bullet, or the `.` or `)` after its numbers. */
  readonly marker?: string;
  /** Of fenced code: its language, or "" if it names none. Undefined for indented code. */
  readonly language?: string;
}

export interface Inline extends Span {
  readonly kind: "text" | "code" | "html" | "link" | "image" | "emphasis" | "strong";
  /** The content of a code span, or the destination of a link or an image. */
  readonly value?: string;
}

/** Matches a line that opens or closes fenced code. */
export const FENCE_LINE = /^[\s>]*(?:```|~~~)/;

export const isNumbered = (list: Block): boolean => list.marker === "." || list.marker === ")";

export const codeSpanAround = ({ inlines }: Block, span: Span): Inline | undefined =>
  inlines.find((inline) => inline.kind === "code" && contains(inline, span));

/** The blocks and all that they hold, in source order. */
export function flatten(blocks: readonly Block[], into: Block[] = []): Block[] {
  for (const block of blocks) {
    into.push(block);
    flatten(block.children, into);
  }
  return into;
}

/** From the parent outwards. */
export function ancestorsOf(block: Block): Block[] {
  return block.parent ? [block.parent, ...ancestorsOf(block.parent)] : [];
}

export const topLevelOf = (block: Block): Block => (block.parent ? topLevelOf(block.parent) : block);
