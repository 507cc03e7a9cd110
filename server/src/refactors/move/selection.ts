/** What a cursor or a selection means. */
import { countLeading } from "../../base/collections";
import { overlaps, type Span } from "../../base/span";
import type { Document } from "../../syntax/document";
import { bareTagsIn, markersIn, tagsIn } from "./brackets";
import { introducersOf, isHeading, outlineOf, withDescendants, type Piece } from "./outline";

/** In source order. Empty where there is nothing to move. */
export function piecesAt(document: Document, span: Span): Piece[] {
  const outline = outlineOf(document);
  const touched = span.start < span.end ? outline.filter((piece) => overlaps(piece, span)) : [];
  const heads = touched.length > 0 ? selected(touched) : atCursor(document, span.start);
  const pieces = new Set<Piece>();
  for (const head of heads.map(wholeItem)) {
    if (!pieces.has(head)) for (const piece of withDescendants(head)) pieces.add(piece);
  }
  return [...pieces].sort((a, b) => a.index - b.index);
}

/** From the first to the last. */
export const spanOfPieces = (pieces: readonly Piece[]): Span => ({
  start: pieces[0]?.start ?? 0,
  end: pieces.at(-1)?.end ?? 0,
});

/** A heading or a lead-in stays behind for the part below it that is not selected. */
function selected(touched: readonly Piece[]): Piece[] {
  const contents = touched.filter(({ onlyIntroduces, children }) => !onlyIntroduces || children.length === 0);
  const last = touched.at(-1);
  if (!last) return [];
  if (contents.length === 0) return [last];
  return last.onlyIntroduces && last.block.kind !== "html" && !isHeading(last) ? [...contents, last] : contents;
}

function atCursor(document: Document, offset: number): Piece[] {
  const outline = outlineOf(document);
  const place = countLeading(outline, ({ start }) => start <= offset);
  const [before, after] = [outline[place - 1], outline[place]];
  if (!before) return after && offset >= document.bodyStart ? [after] : [];
  if (offset <= before.end && before.block.kind !== "break") return bracketedBy(document, before) ?? [before];
  if (after?.block.parent && after.block.kind !== "item") return [after];
  // Between blocks, the cursor is in a section and in nothing smaller.
  return [[before, ...introducersOf(before)].find(isHeading) ?? before];
}

function bracketedBy(document: Document, piece: Piece): Piece[] | undefined {
  if (piece.block.kind !== "html" && !bareTagsIn(document).has(piece)) return undefined;
  const pair = [...markersIn(document), ...tagsIn(document)].find(
    ({ first, last }) => piece === first || piece === last,
  );
  return pair && outlineOf(document).slice(pair.first.index, pair.last.index + 1);
}

function wholeItem(piece: Piece): Piece {
  return piece.block.kind !== "item" && piece.block.parent && piece.parent ? wholeItem(piece.parent) : piece;
}
