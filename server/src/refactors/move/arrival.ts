/** Adds text to a file that may have some already, where no heading there can change its meaning. */
import { lineBreakOf, withLineBreaks } from "../../base/line-index";
import { code } from "../../base/wording";
import { Refused } from "../../edits/plan";
import { labelOf, warnsOff } from "../../prose/label";
import { parseDocument, type Document } from "../../syntax/document";
import { bareTagsIn } from "./brackets";
import { compose, frameOf, partsOf, type PlacedPiece } from "./compose";
import { definitionsOf } from "./definitions";
import { withTopLevel } from "./headings";
import { isHeading, outlineOf, titleOf, withDescendants, type Piece } from "./outline";

/** The new text has no frontmatter. Throws `Refused`. */
export function withArrival(existing: string, text: string): string {
  const home = parseDocument(existing);
  if (home.limit()) throw new Refused(`The destination cannot be edited, because ${home.limit() ?? ""}.`);
  const lineBreak = lineBreakOf(outlineOf(home).length > 0 && existing.includes("\n") ? existing : text);
  if (outlineOf(home).length === 0) return compose(partsOf(parseDocument(text)), frameOf(home, lineBreak));

  const title = neutralTitleOf(home);
  const body = belowTitle(withLineBreaks(text, lineBreak), title);
  const guest = parseDocument(withTopLevel(body, topLevelIn(home, title)));
  const known = knownDefinitions(home, guest);
  const insertions = new Map<number, PlacedPiece[]>();
  // Tags that open above a heading belong to its section. The guest's are written again wherever that lands.
  const isFresh = (piece: Piece) => !known.has(piece) && !opensAboveSection(guest, piece.index);
  const insert = (place: number, pieces: readonly Piece[]) => {
    let before = place;
    while (opensAboveSection(home, before - 1)) before--;
    const fresh = pieces.flatMap(withDescendants).filter(isFresh);
    insertions.set(before, (insertions.get(before) ?? []).concat(partsOf(guest, fresh)));
  };
  const tops = (document: Document) => outlineOf(document).filter(({ parent }) => !parent);
  // Where there are several headings of level 1, loose text still goes below the first.
  const opening = title ?? tops(home).find((piece) => isNeutralTitle(piece));
  const isLoose = (piece: Piece) => !opensSection(piece) && opening === tops(home).find(opensSection);
  const below = (piece: Piece | undefined, guests: Piece[]) =>
    merge(guests, piece ? piece.children : tops(home), piece ? piece.index + 1 : 0, insert);
  below(opening, tops(guest).filter(isLoose));
  below(
    title,
    tops(guest).filter((piece) => !isLoose(piece)),
  );

  const parts = partsOf(home).flatMap((part, index) => [...(insertions.get(index) ?? []), part]);
  const frame = frameOf(home, lineBreak);
  const last = insertions.get(outlineOf(home).length) ?? [];
  return compose([...parts, ...last], last.length > 0 ? { ...frame, closing: lineBreak } : frame);
}

/** Text that brings a copy of the home's own title needs none. */
function belowTitle(text: string, title: Piece | undefined): string {
  const document = parseDocument(text);
  const [first, next] = outlineOf(document);
  return title && next && first === titleOf(document) && first?.text === title.text ? text.slice(next.start) : text;
}

/** Loose text goes before the first subsection, and a section joins the one with the same heading, or comes last. */
function merge(
  guests: readonly Piece[],
  hosts: readonly Piece[],
  start: number,
  insert: (before: number, pieces: readonly Piece[]) => void,
): void {
  const endOf = (piece: Piece | undefined) => (piece ? piece.index + withDescendants(piece).length : start);
  const loose = guests.filter((piece) => !opensSection(piece));
  insert(hosts.find(opensSection)?.index ?? endOf(hosts.at(-1)), loose);
  const byHeading = new Map(hosts.filter(isHeading).map((host) => [host.text.trim(), host]));
  const sections = guests.filter(opensSection);
  for (const section of sections) {
    const same = byHeading.get(section.text.trim());
    if (same) merge(section.children, same.children, same.index + 1, insert);
  }
  insert(
    endOf(hosts.at(-1)),
    sections.filter(({ text }) => !byHeading.has(text.trim())),
  );
}

/** A heading, or a comment above one. */
export const opensSection = (piece: Piece): boolean => isHeading(piece) || piece.children.some(isHeading);

function opensAboveSection(document: Document, index: number): boolean {
  const [piece, next] = [outlineOf(document)[index], outlineOf(document)[index + 1]];
  const onlyOpens =
    piece &&
    bareTagsIn(document)
      .get(piece)
      ?.every(({ first }) => first === piece);
  return !!onlyOpens && !!next && (opensSection(next) || opensAboveSection(document, index + 1));
}

function neutralTitleOf(document: Document): Piece | undefined {
  const title = titleOf(document);
  return title && isNeutralTitle(title) ? title : undefined;
}

const isNeutralTitle = ({ block, text }: Piece): boolean => block.level === 1 && !warnsOff(labelOf(text));

/** The level at which a new section is a peer of the others, and under none of them. */
function topLevelIn(document: Document, title: Piece | undefined): number {
  const others = document.sections().filter(({ heading }) => heading !== title?.block);
  return others.reduce((top, { level }) => Math.min(top, level), 2);
}

/** The guest's definitions that the home has too. */
export function knownDefinitions(home: Document, guest: Document): Set<Piece> {
  const known = new Set<Piece>();
  for (const [label, piece] of definitionsOf(guest)) {
    const existing = definitionsOf(home).get(label);
    if (existing?.text.trim() === piece.text.trim()) known.add(piece);
    else if (existing)
      throw new Refused(`The destination already defines ${code(`[${label}]`)} differently. Rename one of the two.`);
  }
  return known;
}
