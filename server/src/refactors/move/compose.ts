/** Puts pieces side by side so that each still reads as it did. */
import { countLines, withLineBreaks } from "../../base/line-index";
import { textAt } from "../../base/span";
import { code } from "../../base/wording";
import { Refused } from "../../edits/plan";
import { ancestorsOf, topLevelOf } from "../../syntax/block";
import { parseDocument, type Document } from "../../syntax/document";
import { bareTagsIn, tagsOpenBefore, type Tags } from "./brackets";
import { isDefinition } from "./definitions";
import { introducersOf, outlineOf, type Piece } from "./outline";

export interface PlacedPiece {
  readonly document: Document;
  readonly piece: Piece;
  /** The tags of another document that it must stand within. */
  readonly within?: readonly OpenTag[];
  /** Whether it was written for this place, and so may come under any lead-in. */
  readonly isNew?: boolean;
}

/** `pair` tells it from other tags of the same text. */
interface OpenTag {
  readonly pair: Tags;
  readonly opening: string;
  readonly closing: string;
}

export interface Frame {
  /** Frontmatter, with the white space after it. */
  readonly opening: string;
  readonly closing: string;
  readonly lineBreak: string;
}

/** Where the usual gap would let two pieces run together: a blank line, and then a rule. */
const STRONGER_GAPS = ["\n\n", "\n\n---\n\n"];
/** At the top, they keep dashes from opening frontmatter, and frontmatter from swallowing indentation. */
const STRONGER_OPENINGS = ["\n", "<!-- -->\n\n"];
const ITEM_MARGIN = /^\s*(?:(?:[-*+]|\d+[.)])[ \t]+)?/;

export const partsOf = (document: Document, pieces = outlineOf(document)): PlacedPiece[] =>
  pieces.map((piece) => ({ document, piece }));

/** What stands around a document's pieces. */
export function frameOf(document: Document, lineBreak: string): Frame {
  const { text } = document;
  const outline = outlineOf(document);
  const [first, last] = [outline[0], outline.at(-1)];
  if (first && last) return { opening: text.slice(0, first.start), closing: text.slice(last.end), lineBreak };
  return { opening: text.trim() && text.trimEnd() + lineBreak.repeat(2), closing: lineBreak, lineBreak };
}

/**
 * Tags are closed and opened between the parts, so that each is within its own and no others. Parses the result to be
 * sure, and throws `Refused` if no gap keeps two pieces apart.
 */
export function compose(parts: readonly PlacedPiece[], { opening, closing, lineBreak }: Frame): string {
  if (parts.length === 0) return opening.trim() && opening.trimEnd() + lineBreak;
  const blankLine = lineBreak.repeat(2);
  const tags = parts.map((part, index) =>
    tagsBetween(parts[index - 1], part)
      .map((tag) => tag + blankLine)
      .join(""),
  );
  const ending =
    tagsBetween(parts.at(-1), undefined)
      .map((tag) => blankLine + tag)
      .join("") + closing;
  const gaps = parts.map((part, index) =>
    index > 0 && tags[index] ? blankLine : usualGap(parts[index - 1], part, lineBreak),
  );
  const attempts = new Map<number, number>();
  for (;;) {
    let text = opening;
    const starts = parts.map(({ piece }, index) => {
      text += (gaps[index] ?? "") + (tags[index] ?? "") + piece.text;
      return text.length - piece.text.length;
    });
    const misread = firstMisread(parts, starts, parseDocument(text + ending));
    if (misread < 0) return text + ending;

    // A tag under a quote is a part of it only if a line break follows.
    if (misread === parts.length - 1 && ending === "")
      return compose(parts, { opening, closing: lineBreak, lineBreak });
    // A tag that has left its list item starts an HTML block, which runs on to the next blank line.
    const previous = parts[misread - 1];
    if (previous && bareTagsIn(previous.document).has(previous.piece) && gaps[misread] === lineBreak) {
      gaps[misread] = blankLine;
      continue;
    }
    const seam = parts.findLastIndex((part, index) => index <= misread && !areNeighbours(parts[index - 1], part));
    const attempt = attempts.get(seam) ?? 0;
    const stronger = (seam === 0 ? STRONGER_OPENINGS : STRONGER_GAPS)[attempt];
    if (stronger === undefined) {
      const quoted = code(parts[misread]?.piece.text.trim() ?? "", 40);
      throw new Refused(`After this move ${quoted} would be read differently. Select the block around it as well.`);
    }
    attempts.set(seam, attempt + 1);
    gaps[seam] = withLineBreaks(stronger, lineBreak);
  }
}

/** Those that are open before the piece with this index. */
export const openTagsAt = (document: Document, index: number): OpenTag[] =>
  tagsOpenBefore(document, index).map((pair) => ({
    pair,
    opening: textAt(document.text, pair.opening),
    closing: textAt(document.text, pair.closing),
  }));

function tagsBetween(previous: PlacedPiece | undefined, next: PlacedPiece | undefined): string[] {
  if (next && areNeighbours(previous, next)) return [];
  const openAt = (part: PlacedPiece | undefined, side: 0 | 1) =>
    part ? [...(part.within ?? []), ...openTagsAt(part.document, part.piece.index + side)] : [];
  const [open, wanted] = [openAt(previous, 1), openAt(next, 0)];
  const without = (tags: readonly OpenTag[], others: readonly OpenTag[]) =>
    tags.filter(({ pair }) => others.every((other) => other.pair !== pair));
  const closings = without(open, wanted)
    .map(({ closing }) => closing)
    .reverse();
  const openings = without(wanted, open).map(({ opening }) => opening);
  // In the middle of a list they go into the item before, since they would otherwise end the list.
  const isInList = previous && next && topLevelOf(previous.piece.block) === topLevelOf(next.piece.block);
  const indent = isInList ? (ITEM_MARGIN.exec(previous.piece.text)?.[0].replace(/\S/g, " ") ?? "") : "";
  return [...closings, ...openings].map((tag) => indent + tag);
}

const areNeighbours = (previous: PlacedPiece | undefined, next: PlacedPiece): boolean =>
  previous?.document === next.document && previous.piece.index + 1 === next.piece.index;

function usualGap(previous: PlacedPiece | undefined, next: PlacedPiece, lineBreak: string): string {
  if (!previous) return "";
  const [after, before] = [
    gapBefore(previous.document, previous.piece.index + 1),
    gapBefore(next.document, next.piece.index),
  ];
  if (areNeighbours(previous, next)) return before;
  const areItems = previous.piece.block.kind === "item" && next.piece.block.kind === "item";
  if (previous.document !== next.document) return areItems ? lineBreak : lineBreak.repeat(2);
  return countLines(after) > countLines(before) ? after : before;
}

function gapBefore(document: Document, index: number): string {
  const outline = outlineOf(document);
  return document.text.slice(outline[index - 1]?.end ?? 0, outline[index]?.start ?? 0);
}

/**
 * The first part that is not the same kind of block at the same depth, or that has come under another lead-in.
 * Where one part has swallowed the next, that is the next.
 */
function firstMisread(parts: readonly PlacedPiece[], starts: readonly number[], result: Document): number {
  const byStart = new Map(outlineOf(result).map((piece) => [piece.start, piece]));
  for (const [index, { document, piece, isNew }] of parts.entries()) {
    const read = byStart.get(starts[index] ?? -1);
    if (read && read.text.length > piece.text.length) return Math.min(index + 1, parts.length - 1);
    if (read?.text !== piece.text) return index;
    // A definition or a tag means the same in any block.
    if ((isDefinition(piece) && isDefinition(read)) || bareTagsIn(document).has(piece)) continue;
    if (read.block.kind !== piece.block.kind) return index;
    if (ancestorsOf(read.block).length !== ancestorsOf(piece.block).length) return index;
    if (!isNew && leadInOf(read) && leadInOf(read)?.text !== leadInOf(piece)?.text) return index;
  }
  return -1;
}

const leadInOf = (piece: Piece): Piece | undefined =>
  introducersOf(piece).find(({ block }) => block.kind === "paragraph" || block.kind === "item");
