/** The lines that stay in a file, and lead to text that has left it. */
import { lineBreakOf, withLineBreaks } from "../../base/line-index";
import { basename } from "../../base/paths";
import { linkFrom } from "../../edits/rebase";
import { phrased } from "../../prose/phrasing";
import { topLevelOf } from "../../syntax/block";
import { parseDocument, type Document } from "../../syntax/document";
import { opensSection, withArrival } from "./arrival";
import { bareTagsIn } from "./brackets";
import { openTagsAt, partsOf, type PlacedPiece } from "./compose";
import { introducersOf, isHeading, titleOf, withDescendants, type Piece } from "./outline";
import { subjectOfTitle } from "./titles";

/** A pointer that stands in the section that its text has left. */
export interface PlacedPointer {
  readonly heading: Piece;
  /** Where its text began. */
  readonly start: number;
  readonly pointer: string;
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

/** On one line, with no mark that would start another kind of block. An `@` in it would be an import. */
export const asPointer = (words: string): string =>
  words
    .replace(/\s+/g, " ")
    .trim()
    .replace(/^(?:[-*+] |#+ |> ?)+/, "")
    .replace(/(?<=^|\s)@/g, "\\@");

/** Puts pointers together at the end, where no other heading can change what they mean. */
export function withPointers(text: string, source: Document, pointers: readonly string[]): string {
  const heading = phrased(source, "pointers") ?? "`docs/`";
  const items = pointers.map((pointer) => `- ${pointer}\n`).join("");
  return withArrival(text, withLineBreaks(`## ${heading}\n\n${items}`, lineBreakOf(source.text)));
}

/** That of the smallest section that holds all the pieces. Undefined if only the whole document does. */
export function headingAbove(document: Document, pieces: readonly Piece[]): Piece | undefined {
  const [first, last] = [pieces[0], pieces.at(-1)];
  const lineageOf = (piece: Piece) => [piece, ...introducersOf(piece)];
  const heading = first && last && lineageOf(first).find((one) => isHeading(one) && lineageOf(last).includes(one));
  return heading === titleOf(document) ? undefined : heading;
}

/** The pieces that stay, with each pointer as a paragraph. Its section keeps its heading, and a rule that ends it. */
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
  const staying = new Set([...remainder, ...pointers.flatMap(({ heading }) => frameOfSection(heading))]);
  const followers = pointers.map((placed) => ({
    after: pieceBefore(document, placed, staying),
    pointer: placed.pointer,
  }));
  const pieces = [...staying].sort((a, b) => a.index - b.index);
  return partsOf(document, pieces).flatMap((part) => [
    part,
    ...followers
      .filter(({ after }) => after === part.piece)
      .flatMap(({ pointer }) => partsOf(parseDocument(pointer)))
      .map((placed) => ({ ...placed, within: openTagsAt(document, part.piece.index + 1) })),
  ]);
}

/** A pointer stands where its text began, or after the list or the lead-in that it would part there. It enters no subsection. */
function pieceBefore(document: Document, { heading, start }: PlacedPointer, staying: ReadonlySet<Piece>): Piece {
  const own = heading.children
    .filter((child) => !opensSection(child))
    .flatMap(withDescendants)
    .filter((piece) => staying.has(piece) && piece.block.kind !== "break" && !bareTagsIn(document).has(piece));
  let previous = heading;
  for (const piece of own) {
    const isContinuation = piece.parent !== heading || topLevelOf(piece.block) === topLevelOf(previous.block);
    if (piece.start > start && !isContinuation) break;
    previous = piece;
  }
  return previous;
}
