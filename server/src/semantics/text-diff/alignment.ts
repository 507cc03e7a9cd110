/** Finds the pieces of an old text in a new one, however that parts its words into sentences and lines. */
import { addTo, groupBy, sum } from "../../base/collections";
import { derived } from "../../base/memo";
import type { Document } from "../../syntax/document";
import { isWord, piecesOf, type Piece } from "./pieces";

/** So many words at the start of a clause are its key in the index. */
const KEY_WORDS = 3;
/** A line that is repeated more often is found by its neighbours, and this keeps the work linear. */
const MAX_TRIES = 30;

/** A document's words in one row. A position is an index into that row. */
class WordRow {
  readonly words: string[] = [];
  /** By position. */
  readonly pieces: Piece[] = [];
  readonly startOf = new Map<Piece, number>();
  private readonly breaks = new Set<number>();
  private readonly byKey = new Map<string, number[]>();
  private readonly byOpening = new Map<string, number[]>();

  constructor(document: Document) {
    for (const piece of piecesOf(document)) {
      this.startOf.set(piece, this.words.length);
      addTo(this.byKey, piece.key, this.words.length);
      for (const at of piece.breaks) this.breaks.add(this.words.length + at);
      for (const word of piece.words) {
        this.words.push(word);
        this.pieces.push(piece);
      }
    }
    for (const at of this.breaks) addTo(this.byOpening, this.words.slice(at, at + KEY_WORDS).join(" "), at);
    this.breaks.add(this.words.length);
  }

  /** Where a whole piece has the same words. */
  equalsOf({ key }: Piece): readonly number[] {
    return this.byKey.get(key) ?? [];
  }

  /** Where a clause opens with the same words. */
  openingsOf({ words }: Piece): readonly number[] {
    return words.length < KEY_WORDS ? [] : (this.byOpening.get(words.slice(0, KEY_WORDS).join(" ")) ?? []);
  }

  has({ words }: Piece, at: number): boolean {
    return words.every((word, offset) => this.words[at + offset] === word);
  }

  isBreak(at: number): boolean {
    return this.breaks.has(at);
  }
}

export const wordRowOf = derived((document: Document) => new WordRow(document));

export interface Search {
  /** Whether an old piece still has to be found. */
  readonly isWanted: (piece: Piece) => boolean;
  /** The positions that may not be used. Those of what is found are added. */
  readonly taken: Set<number>;
  /** Whether some pieces that stand together in both texts say enough to rule out chance. */
  readonly isEnough: (run: readonly Piece[]) => boolean;
  /** Whether a run may start inside a sentence of the new text. */
  readonly inClauses: boolean;
}

/**
 * The position of each piece that is found. As in Heckel's diff, the pieces that are unique on both sides come first,
 * and each takes its neighbours along, so a repeated line goes with the text around it.
 */
export function align(old: readonly Piece[], document: Document, search: Search): Map<Piece, number> {
  const { isWanted, taken, isEnough, inClauses } = search;
  const [row, found] = [wordRowOf(document), new Map<Piece, number>()];
  const isOpen = (piece: Piece) => isWanted(piece) && !found.has(piece);
  const fits = (piece: Piece | undefined, at: number): piece is Piece =>
    !!piece && isOpen(piece) && row.has(piece, at) && piece.words.every((_, offset) => !taken.has(at + offset));

  function takeRun(index: number, at: number, accepts: Search["isEnough"]): boolean {
    if (!fits(old[index], at)) return false;
    let [first, last, start, end] = [index, index, at, at];
    for (let piece; fits((piece = old[last]), end); last++) end += piece.words.length;
    for (let piece; (piece = old[first - 1]) && fits(piece, start - piece.words.length); first--)
      start -= piece.words.length;
    // A run must fill whole clauses, so "use npm" is not found in "never use npm". Inside it, lines may have been joined.
    while (first <= index && !row.isBreak(start)) start += old[first++]?.words.length ?? 0;
    while (last > index && !row.isBreak(end)) end -= old[--last]?.words.length ?? 0;
    const run = old.slice(first, last);
    if (first > index || last <= index || !accepts(run)) return false;
    for (const piece of run) {
      found.set(piece, start);
      for (const stop = start + piece.words.length; start < stop; start++) taken.add(start);
    }
    return true;
  }

  function pass(placesOf: (piece: Piece) => readonly number[]): void {
    old.forEach((piece, index) => {
      if (!isOpen(piece) || !piece.words.some(isWord)) return;
      placesOf(piece)
        .slice(0, MAX_TRIES)
        .some((at) => takeRun(index, at, isEnough));
    });
  }

  const namesakes = namesakesIn(old);
  pass((piece) =>
    namesakes.get(piece.key)?.length === 1 && row.equalsOf(piece).length === 1 ? row.equalsOf(piece) : [],
  );
  pass((piece) => row.equalsOf(piece));
  if (!inClauses) return found;
  pass((piece) => row.openingsOf(piece));
  // A heading or a short line goes where its neighbour went, even if new text has come between them.
  const follow = (index: number, neighbour: Piece | undefined) => {
    const [piece, near] = [old[index], neighbour && found.get(neighbour)];
    if (!piece || near === undefined || !isOpen(piece) || !piece.words.some(isWord)) return;
    const places = row.equalsOf(piece).slice(0, MAX_TRIES);
    places.sort((a, b) => Math.abs(a - near) - Math.abs(b - near)).some((at) => takeRun(index, at, () => true));
  };
  for (let index = old.length - 1; index >= 0; index--) follow(index, old[index + 1]);
  for (let index = 0; index < old.length; index++) if (old[index]?.kind !== "label") follow(index, old[index - 1]);
  return found;
}

const namesakesIn = derived((pieces: readonly Piece[]) => groupBy(pieces, ({ key }) => key));

export const wordCountOf = (pieces: readonly Piece[]): number =>
  sum(pieces, ({ words }) => words.filter(isWord).length);

/** Finds a file's old pieces in its own new text, where even a heading alone is no chance. */
export const alignInPlace = (old: Document, fresh: Document, taken = new Set<number>()): Map<Piece, number> =>
  align(piecesOf(old), fresh, { isWanted: () => true, taken, isEnough: () => true, inClauses: true });
