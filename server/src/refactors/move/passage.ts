/** Which pieces travel with a selection, and which of them leave the source. */
import { labelOf, warnsOff } from "../../prose/label";
import type { Document } from "../../syntax/document";
import { bareTagsIn, markersIn, type Tags } from "./brackets";
import { definitionsFor } from "./definitions";
import { introducersOf, isHeading, outlineOf, titleOf, type Piece } from "./outline";

const FILE_DIRECTIVE = /^\s*<!--\s*rulelens-ignore-file/;

const NAMES_ITS_FILE = /^# +(?:CLAUDE(?:\.local)?|AGENTS)\.md(?:$| [—–-] )/i;

export interface Passage {
  /** All that the destination gets, in source order. The tags around it are added when it is composed. */
  readonly carried: readonly Piece[];
  /** The part of it that the source loses. The rest is copied. */
  readonly cut: ReadonlySet<Piece>;
}

export function passageOf(document: Document, chosen: readonly Piece[]): Passage {
  const bare = bareTagsIn(document);
  const cut = new Set(chosen.filter((piece) => !FILE_DIRECTIVE.test(piece.text) && !bare.has(piece)));
  const carried = new Set(cut);
  const title = titleOf(document);
  for (const piece of cut) {
    const introducers = introducersOf(piece);
    // The document's title is about its old place, unless it is the only heading or changes what all below it means.
    const isBelowOther = [piece, ...introducers].some((other) => other !== title && isHeading(other));
    const end = title && isBelowOther && !warnsOff(labelOf(title.text)) ? introducers.indexOf(title) : -1;
    for (const introducer of end < 0 ? introducers : introducers.slice(0, end))
      if (!NAMES_ITS_FILE.test(introducer.text)) carried.add(introducer);
  }
  keepMarkersPaired(document, carried, cut);
  carryDefinitions(document, carried, cut);
  for (const piece of emptied(document, cut, carried, new Set(chosen))) carried.add(piece);
  return { carried: inOrder(carried), cut };
}

/** A deletion makes no copies, so it takes nothing that was not chosen: no heading, no lead-in and no footnote. */
export function deletionOf(document: Document, chosen: readonly Piece[]): Passage {
  const { cut } = passageOf(document, chosen);
  const gone = chosen.filter((piece) => cut.has(piece));
  return { carried: gone, cut: new Set(gone) };
}

/** What the source keeps. A heading goes too when several passages have emptied it between them. */
export function remainderOf(document: Document, passages: readonly Passage[]): Piece[] {
  const outline = outlineOf(document);
  const cut = new Set(passages.flatMap((passage) => [...passage.cut]));
  emptied(document, cut, new Set(passages.flatMap(({ carried }) => carried)));
  return outline.filter((piece) => !cut.has(piece));
}

const inOrder = (pieces: Iterable<Piece>): Piece[] => [...pieces].sort((a, b) => a.index - b.index);

/** Adds to `cut` what has nothing left to introduce or to enclose, and gives that. */
function emptied(
  document: Document,
  cut: Set<Piece>,
  carried: ReadonlySet<Piece>,
  chosen: ReadonlySet<Piece> = cut,
): Piece[] {
  const gone = [...emptiedTags(document, cut, chosen), ...emptiedIntroducers(cut, carried)];
  return gone.length === 0 ? [] : [...gone, ...emptied(document, cut, carried, chosen)];
}

/** Tags that were empty before go only if they are chosen. */
function emptiedTags(document: Document, cut: Set<Piece>, chosen: ReadonlySet<Piece>): Piece[] {
  const bare = bareTagsIn(document);
  const isEmptied = ({ first, last }: Tags) => {
    const contents = outlineOf(document)
      .slice(first.index, last.index + 1)
      .filter((piece) => !bare.has(piece));
    return contents.length > 0 ? contents.every((piece) => cut.has(piece)) : chosen.has(first) && chosen.has(last);
  };
  const gone = [...bare].flatMap(([piece, tags]) => (!cut.has(piece) && tags.every(isEmptied) ? piece : []));
  for (const piece of gone) cut.add(piece);
  return gone;
}

function emptiedIntroducers(cut: Set<Piece>, carried: ReadonlySet<Piece>): Piece[] {
  return inOrder(carried)
    .toReversed()
    .flatMap((piece) => {
      if (!piece.onlyIntroduces || cut.has(piece)) return [];
      const left = piece.children.filter((child) => !cut.has(child));
      if (left.length === piece.children.length || left.some(({ block }) => block.kind !== "break")) return [];
      for (const gone of [piece, ...left]) cut.add(gone);
      return [piece, ...left];
    });
}

function keepMarkersPaired(document: Document, carried: Set<Piece>, cut: Set<Piece>): void {
  for (const { first, last } of markersIn(document)) {
    if (cut.has(first) && cut.has(last)) continue;
    for (const pieces of [carried, cut]) for (const marker of [first, last]) pieces.delete(marker);
  }
}

/** A link reference definition or a footnote is wherever it is used, on one side or on both. */
function carryDefinitions(document: Document, carried: Set<Piece>, cut: Set<Piece>): void {
  const following = definitionsFor(document, carried);
  const staying = outlineOf(document).filter((piece) => !cut.has(piece) && !following.has(piece));
  const kept = definitionsFor(document, staying);
  for (const definition of kept) for (const pieces of [carried, cut]) pieces.delete(definition);
  for (const definition of definitionsFor(document, carried)) {
    carried.add(definition);
    if (!kept.has(definition)) cut.add(definition);
  }
}
