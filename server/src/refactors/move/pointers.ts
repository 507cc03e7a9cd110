/** The lines that stay in a file, and lead to text that has left it. */
import { groupBy, unique } from "../../base/collections";
import { lineBreakOf, withLineBreaks } from "../../base/line-index";
import { basename } from "../../base/paths";
import { linkFrom } from "../../edits/rebase";
import { phrased } from "../../prose/phrasing";
import { topLevelOf } from "../../syntax/block";
import { parseDocument, type Document } from "../../syntax/document";
import { opensSection, withArrival } from "./arrival";
import { codeSpan } from "./as-code";
import { openTagsAt, partsOf, type PlacedPiece } from "./compose";
import { introducersOf, isHeading, outlineOf, titleOf, withDescendants, type Piece } from "./outline";
import { spanOfPieces } from "./selection";
import { subjectOfTitle } from "./titles";

/** A pointer that stands where its text began. */
export interface PlacedPointer {
  readonly pointer: string;
  /** That of its section. Undefined above the first heading. */
  readonly heading?: Piece;
  readonly start: number;
}

/** Words that name the file themselves are the whole pointer. */
export function pointerTo(
  from: string,
  path: string,
  title: string,
  when: string,
  covers: readonly string[] = [],
): string {
  const target = linkFrom(from, path);
  if ([`](${target})`, `](./${target})`, `\`${target}\``].some((name) => when.includes(name))) return asPointer(when);
  const link = `[${subjectOfTitle(title) || basename(path)}](${target})`;
  const subject = covers.length > 0 ? `${link} (${covers.join(", ")})` : link;
  return asPointer([subject, when.trim()].filter(Boolean).join(": "));
}

/** The words on one line, with no mark that would start another kind of block, and no `@` that would be an import. */
export const asPointer = (words: string): string =>
  words
    .replace(/\s+/g, " ")
    .trim()
    .replace(/^(?:[-*+] |#+ |> ?)+/, "")
    .replace(/(?<=^|\s)@/g, "\\@");

/**
 * Puts pointers together at the end, where no other heading can change what they mean. In a language for which there are
 * no words, the heading is the pages' `folder`, from that of the source.
 */
export function withPointers(text: string, source: Document, pointers: readonly string[], folder: string): string {
  const heading = phrased(source, "pointers") ?? codeSpan(`${folder}/`);
  const items = pointers.map((pointer) => `- ${pointer}\n`).join("");
  return withArrival(text, withLineBreaks(`## ${heading}\n\n${items}`, lineBreakOf(source.text)));
}

/** Its section is the smallest that holds all the pieces, or else the top one in which they begin. */
export function placedPointer(document: Document, pieces: readonly Piece[], pointer: string): PlacedPointer {
  const headingsOf = (piece?: Piece) => (piece ? [piece, ...introducersOf(piece)].filter(isHeading) : []);
  const above = headingsOf(pieces[0]);
  const own = above.filter((heading) => heading !== titleOf(document));
  const heading = own.find((one) => headingsOf(pieces.at(-1)).includes(one)) ?? own.at(-1) ?? above[0];
  return { pointer, heading, start: spanOfPieces(pieces).start };
}

/** The pieces that stay, with each pointer as a paragraph. Its section keeps its heading, and a thematic break that ends it. */
export function partsWithPointers(
  document: Document,
  remainder: readonly Piece[],
  pointers: readonly PlacedPointer[],
): PlacedPiece[] {
  const frameOfSection = (heading: Piece) => [
    ...introducersOf(heading),
    heading,
    ...withDescendants(heading)
      .slice(-1)
      .filter(({ block }) => block.kind === "break"),
  ];
  const staying = new Set([
    ...remainder,
    ...pointers.flatMap(({ heading }) => (heading ? frameOfSection(heading) : [])),
  ]);
  const following = groupBy(pointers, (placed) => pieceBefore(document, placed, staying));
  const pointersAfter = (piece?: Piece): PlacedPiece[] =>
    unique((following.get(piece) ?? []).map(({ pointer }) => pointer))
      .flatMap((pointer) => partsOf(parseDocument(pointer)))
      .map((part) => ({ ...part, isNew: true, within: openTagsAt(document, piece ? piece.index + 1 : 0) }));
  const pieces = [...staying].sort((a, b) => a.index - b.index);
  return [...pointersAfter(), ...partsOf(document, pieces).flatMap((part) => [part, ...pointersAfter(part.piece)])];
}

/** A pointer follows the list or the lead-in that it would otherwise part, and enters no subsection. */
function pieceBefore(
  document: Document,
  { heading, start }: PlacedPointer,
  staying: ReadonlySet<Piece>,
): Piece | undefined {
  const own = (heading?.children ?? outlineOf(document).filter(({ parent }) => !parent))
    .filter((child) => !opensSection(child))
    .flatMap(withDescendants)
    .filter((piece) => staying.has(piece) && piece.block.kind !== "break");
  let previous = heading;
  for (const piece of own) {
    const isInSameBlock = previous !== undefined && topLevelOf(piece.block) === topLevelOf(previous.block);
    if (piece.start > start && piece.parent === heading && !isInSameBlock) break;
    previous = piece;
  }
  return previous;
}
