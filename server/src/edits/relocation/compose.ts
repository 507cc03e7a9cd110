/** Puts pieces side by side so that each still reads as it did. */
import { countLines, withLineBreaks } from "../../base/line-index";
import { code } from "../../base/wording";
import { ancestorsOf } from "../../syntax/block";
import { parseDocument, type Document } from "../../syntax/document";
import { Refused } from "../plan";
import { introducersOf, outlineOf, type Piece } from "./outline";

export interface Part {
  readonly document: Document;
  readonly piece: Piece;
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

export const partsOf = (document: Document, pieces = outlineOf(document)): Part[] =>
  pieces.map((piece) => ({ document, piece }));

/** What stands around a document's pieces. */
export function frameOf(document: Document, lineBreak: string): Frame {
  const { text } = document;
  const outline = outlineOf(document);
  const [first, last] = [outline[0], outline.at(-1)];
  if (first && last) return { opening: text.slice(0, first.start), closing: text.slice(last.end), lineBreak };
  return { opening: text.trim() && text.trimEnd() + lineBreak.repeat(2), closing: lineBreak, lineBreak };
}

/** Parses the result to be sure. Throws `Refused` if no gap keeps two pieces apart. */
export function compose(parts: readonly Part[], { opening, closing, lineBreak }: Frame): string {
  if (parts.length === 0) return opening.trim() && opening.trimEnd() + lineBreak;
  const gaps = parts.map((part, index) => usualGap(parts[index - 1], part, lineBreak));
  const attempts = new Map<number, number>();
  for (;;) {
    let text = opening;
    const starts = parts.map(({ piece }, index) => {
      text += (gaps[index] ?? "") + piece.text;
      return text.length - piece.text.length;
    });
    const misread = firstMisread(parts, starts, parseDocument(text + closing));
    if (misread < 0) return text + closing;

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

const areNeighbours = (previous: Part | undefined, next: Part): boolean =>
  previous?.document === next.document && previous.piece.index + 1 === next.piece.index;

function usualGap(previous: Part | undefined, next: Part, lineBreak: string): string {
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
function firstMisread(parts: readonly Part[], starts: readonly number[], result: Document): number {
  const byStart = new Map(outlineOf(result).map((piece) => [piece.start, piece]));
  for (const [index, { piece }] of parts.entries()) {
    const read = byStart.get(starts[index] ?? -1);
    if (read && read.text.length > piece.text.length) return Math.min(index + 1, parts.length - 1);
    if (read?.text !== piece.text || read.block.kind !== piece.block.kind) return index;
    if (ancestorsOf(read.block).length !== ancestorsOf(piece.block).length) return index;
    if (leadInOf(read) && leadInOf(read)?.text !== leadInOf(piece)?.text) return index;
  }
  return -1;
}

const leadInOf = (piece: Piece): Piece | undefined =>
  introducersOf(piece).find(({ block }) => block.kind === "paragraph" || block.kind === "item");
