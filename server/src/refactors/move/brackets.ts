/** What opens and closes a stretch of several pieces: tags such as `<details>`, or the markers of a generated region. */
import { addTo, countLeading } from "../../base/collections";
import { derived } from "../../base/memo";
import type { Span } from "../../base/span";
import { applyEdits } from "../../edits/plan";
import type { Block } from "../../syntax/block";
import type { Document } from "../../syntax/document";
import { regionsOf } from "../../syntax/regions";
import { findTagPairs } from "../../syntax/tags";
import { outlineOf, type Piece } from "./outline";

/** The pieces that hold the two ends. */
export interface Brackets {
  readonly first: Piece;
  readonly last: Piece;
}

/** A tag gives meaning to what it holds, and so is written again around any part of that. */
export interface Tags extends Brackets {
  /** With the summary or heading that comes straight after the tag. */
  readonly opening: Span;
  readonly closing: Span;
}

const CAPTION = /^(?:\s*<summary\b[^]*?<\/summary>|[ \t]*\r?\n#{1,6} [^\r\n<]*(?![^\r\n]))/i;

/** A marker is for some tool, and belongs to its file. */
export const markersIn = derived((document: Document): readonly Brackets[] => {
  const pieceOf = (marker: Block) => outlineOf(document).find(({ block }) => block === marker);
  return regionsOf(document).flatMap(({ opening, closing }) => {
    const [first, last] = [pieceOf(opening), pieceOf(closing)];
    return first && last ? { first, last } : [];
  });
});

/** From the outermost in. Tags that open and close within one piece go where it goes, and are left out. */
export const tagsIn = derived((document: Document): readonly Tags[] => {
  const outline = outlineOf(document);
  const pieceAt = (span: Span) => outline[countLeading(outline, ({ start }) => start <= span.start) - 1];
  return findTagPairs(document).flatMap(({ opening, closing }) => {
    const [first, last] = [pieceAt(opening), pieceAt(closing)];
    if (!first || !last || first === last) return [];
    const caption = CAPTION.exec(document.text.slice(opening.end, first.end))?.[0] ?? "";
    return { first, last, opening: { start: opening.start, end: opening.end + caption.length }, closing };
  });
});

/** The tags that are open between a piece and the one before it. The index may be that after the last piece. */
export const tagsOpenBefore = (document: Document, index: number): Tags[] =>
  tagsIn(document).filter(({ first, last }) => first.index < index && index <= last.index);

/** The pieces that are nothing but ends of tags, each with those tags. */
export const bareTagsIn = derived((document: Document): ReadonlyMap<Piece, readonly Tags[]> => {
  const ends = new Map<Piece, Tags[]>();
  for (const tags of tagsIn(document)) for (const piece of [tags.first, tags.last]) addTo(ends, piece, tags);
  const isBare = ([piece, all]: [Piece, Tags[]]) => {
    const spans = all.map(({ first, opening, closing }) => (first === piece ? opening : closing));
    const cuts = spans.map(({ start, end }) => ({ start: start - piece.start, end: end - piece.start, text: "" }));
    return (
      applyEdits(
        piece.text,
        cuts.sort((a, b) => a.start - b.start),
      ).trim() === ""
    );
  };
  return new Map([...ends].filter(isBare));
});
