/** Link reference definitions and footnotes, and the pieces that use them. */
import { derived } from "../../base/memo";
import type { Document } from "../../syntax/document";
import { outlineOf, type Piece } from "./outline";

/** A footnote may hold the definitions of its own links. */
const DEFINED_LABEL = /^[ \t]*\[([^[\]]{1,999})\]:/gm;
const USED_LABEL = /\[([^[\]]{1,999})\](?!\()/g;

/** By label. The first of a label is the one that counts. */
export const definitionsOf = derived((document: Document): ReadonlyMap<string, Piece> => {
  const definitions = new Map<string, Piece>();
  for (const piece of outlineOf(document).filter(isDefinition)) {
    for (const label of labelsIn(piece.text, DEFINED_LABEL)) if (!definitions.has(label)) definitions.set(label, piece);
  }
  return definitions;
});

export const isDefinition = ({ block, isFootnote }: Piece): boolean => isFootnote || block.kind === "definition";

/** The definitions that the pieces use, and those that these use in turn. */
export function definitionsFor(document: Document, pieces: Iterable<Piece>): Set<Piece> {
  const definitions = definitionsOf(document);
  const needed = new Set<Piece>();
  const addFor = (piece: Piece) => {
    for (const definition of labelsUsedBy(piece).flatMap((label) => definitions.get(label) ?? []))
      needed.add(definition);
  };
  for (const piece of pieces) addFor(piece);
  // A set's iteration reaches what is added meanwhile.
  for (const piece of needed) addFor(piece);
  return needed;
}

const labelsUsedBy = derived((piece: Piece): readonly string[] => {
  if (piece.block.kind === "code") return [];
  return labelsIn(isDefinition(piece) ? piece.text.replace(DEFINED_LABEL, "") : piece.text, USED_LABEL);
});

const labelsIn = (text: string, pattern: RegExp): string[] =>
  [...text.matchAll(pattern)].map(([, label = ""]) => label.trim().replace(/\s+/g, " ").toLowerCase());
