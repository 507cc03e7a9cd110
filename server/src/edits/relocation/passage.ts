/** Which pieces travel with a selection, and which of them leave the source. */
import { addTo, countLeading } from "../../base/collections";
import { derived } from "../../base/memo";
import { WARNS_OFF } from "../../prose/placement";
import type { Document } from "../../syntax/document";
import { bracketsIn } from "./brackets";
import { introducersOf, isHeading, outlineOf, titleOf, type Piece } from "./outline";

const DEFINED_LABEL = /^\s*\[([^[\]]{1,999})\]:/;
const USED_LABEL = /\[([^[\]]{1,999})\](?!\()/g;
const FILE_DIRECTIVE = /^\s*<!--\s*rulelens-ignore-file/;

export interface Passage {
  /** All that the destination gets, in source order. */
  readonly carried: readonly Piece[];
  /** The part of it that the source loses. The rest is copied. */
  readonly cut: ReadonlySet<Piece>;
}

export function passageOf(document: Document, chosen: readonly Piece[]): Passage {
  const outline = outlineOf(document);
  const cut = new Set(chosen.filter(({ text }) => !FILE_DIRECTIVE.test(text)));
  const carried = new Set(cut);
  const title = titleOf(document);
  for (const piece of cut) {
    const introducers = introducersOf(piece);
    // The document's title is about its old place, unless it is the only heading or changes what all below it means.
    const isBelowOther = [piece, ...introducers].some((other) => other !== title && isHeading(other));
    const end = title && isBelowOther && !WARNS_OFF.foundIn(title.text) ? introducers.indexOf(title) : -1;
    for (const introducer of end < 0 ? introducers : introducers.slice(0, end)) carried.add(introducer);
  }
  keepBracketsPaired(outline, carried, cut);
  carryDefinitions(document, carried, cut);
  for (const piece of emptied(cut, carried)) carried.add(piece);
  return { carried: inOrder(carried), cut };
}

/** What the source keeps. A heading goes too when several passages have emptied it between them. */
export function remainderOf(document: Document, passages: readonly Passage[]): Piece[] {
  const outline = outlineOf(document);
  const cut = new Set(passages.flatMap((passage) => [...passage.cut]));
  emptied(cut, new Set(passages.flatMap(({ carried }) => carried)));
  return outline.filter((piece) => !cut.has(piece));
}

const inOrder = (pieces: Iterable<Piece>): Piece[] => [...pieces].sort((a, b) => a.index - b.index);

/** Adds to `cut` the carried headings and lead-ins that have nothing left to introduce, and gives those. */
function emptied(cut: Set<Piece>, carried: ReadonlySet<Piece>): Piece[] {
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

function keepBracketsPaired(outline: readonly Piece[], carried: Set<Piece>, cut: Set<Piece>): void {
  const moved = inOrder(cut);
  const movedBefore = (index: number) => countLeading(moved, (piece) => piece.index < index);
  for (const { opening, closing, kind } of bracketsIn(outline)) {
    if (cut.has(opening) && cut.has(closing)) continue;
    const holdsMoved = movedBefore(closing.index) > movedBefore(opening.index + 1);
    for (const bracket of [opening, closing]) {
      if (kind === "tag" && holdsMoved) carried.add(bracket);
      else carried.delete(bracket);
      cut.delete(bracket);
    }
  }
}

/** A link reference definition or a footnote is wherever it is used, on one side or on both. */
function carryDefinitions(document: Document, carried: Set<Piece>, cut: Set<Piece>): void {
  const definitions = definitionsOf(document);
  if (definitions.size === 0) return;
  const wanted = new Set([...carried].flatMap(labelsUsedBy));
  const touched = new Set([...wanted, ...[...cut].map(({ text }) => folded(DEFINED_LABEL.exec(text)?.[1] ?? ""))]);
  const usersOf = (label: string) => usersByLabel(document).get(label) ?? [];
  const stillWanted = new Set([...touched].filter((label) => usersOf(label).some((user) => !cut.has(user))));
  for (const label of touched) {
    const piece = definitions.get(label);
    if (!piece) continue;
    if (piece.block.parent) {
      if (wanted.has(label)) for (const holder of [piece, ...introducersOf(piece)]) carried.add(holder);
      continue;
    }
    if (wanted.has(label)) carried.add(piece);
    if (!stillWanted.has(label) && wanted.has(label)) cut.add(piece);
    if (stillWanted.has(label) && cut.delete(piece) && !wanted.has(label)) carried.delete(piece);
  }
}

/** By label. The first of a label is the one that counts. */
export const definitionsOf = derived((document: Document): ReadonlyMap<string, Piece> => {
  const definitions = new Map<string, Piece>();
  for (const piece of outlineOf(document)) {
    const label = DEFINED_LABEL.exec(piece.text)?.[1];
    const isDefinition = piece.block.kind === "definition" || (piece.block.kind === "paragraph" && label?.[0] === "^");
    if (label && isDefinition && !definitions.has(folded(label))) definitions.set(folded(label), piece);
  }
  return definitions;
});

const usersByLabel = derived((document: Document): ReadonlyMap<string, readonly Piece[]> => {
  const users = new Map<string, Piece[]>();
  for (const piece of outlineOf(document)) for (const label of labelsUsedBy(piece)) addTo(users, label, piece);
  return users;
});

function labelsUsedBy({ block, text }: Piece): string[] {
  if (block.kind === "code" || block.kind === "definition") return [];
  return [...text.replace(DEFINED_LABEL, "").matchAll(USED_LABEL)].map(([, label = ""]) => folded(label));
}

const folded = (label: string): string => label.trim().replace(/\s+/g, " ").toLowerCase();
