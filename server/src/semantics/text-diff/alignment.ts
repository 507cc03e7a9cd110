/** Finds the fragments of an old text in a new one, however that parts its words into sentences and lines. */
import { addTo, groupBy, sum } from "../../base/collections";
import { derived } from "../../base/memo";
import type { Document } from "../../syntax/document";
import { isWord, fragmentsOf, type Fragment } from "./fragments";

/** So many words at the start of a clause are its key in the index. */
const KEY_WORDS = 3;
/** A line that is repeated more often is found by its neighbours, and this keeps the work linear. */
const MAX_TRIES = 30;

/** A document's words in one row. A position is an index into that row. */
class WordRow {
  readonly words: string[] = [];
  /** By position. */
  readonly fragments: Fragment[] = [];
  readonly spellings: (string | undefined)[] = [];
  readonly startOf = new Map<Fragment, number>();
  private readonly breaks = new Set<number>();
  private readonly byKey = new Map<string, number[]>();
  private readonly byOpening = new Map<string, number[]>();

  constructor(document: Document) {
    for (const fragment of fragmentsOf(document)) {
      this.startOf.set(fragment, this.words.length);
      addTo(this.byKey, fragment.key, this.words.length);
      for (const at of fragment.breaks) this.breaks.add(this.words.length + at);
      for (const [at, word] of fragment.words.entries()) {
        this.spellings.push(fragment.spellings[at]);
        this.words.push(word);
        this.fragments.push(fragment);
      }
    }
    for (const at of this.breaks) addTo(this.byOpening, this.words.slice(at, at + KEY_WORDS).join(" "), at);
    this.breaks.add(this.words.length);
  }

  /** Where a whole fragment has the same words. */
  equalsOf({ key }: Fragment): readonly number[] {
    return this.byKey.get(key) ?? [];
  }

  /** Where a clause opens with the same words. */
  openingsOf({ words }: Fragment): readonly number[] {
    return words.length < KEY_WORDS ? [] : (this.byOpening.get(words.slice(0, KEY_WORDS).join(" ")) ?? []);
  }

  has({ words }: Fragment, at: number): boolean {
    return words.every((word, offset) => this.words[at + offset] === word);
  }

  isBreak(at: number): boolean {
    return this.breaks.has(at);
  }
}

export const wordRowOf = derived((document: Document) => new WordRow(document));

export interface Search {
  /** Whether an old fragment still has to be found. */
  readonly isWanted: (fragment: Fragment) => boolean;
  /** The positions that may not be used. Those of what is found are added. */
  readonly taken: Set<number>;
  /** Whether some fragments that stand together in both texts say enough to rule out chance. */
  readonly isEnough: (run: readonly Fragment[]) => boolean;
  /** Whether a run may start inside a sentence of the new text. */
  readonly inClauses: boolean;
}

/**
 * The position of each fragment that is found. As in Heckel's diff, the fragments that are unique on both sides come first,
 * and each takes its neighbours along, so a repeated line goes with the text around it.
 */
export function align(old: readonly Fragment[], document: Document, search: Search): Map<Fragment, number> {
  const { isWanted, taken, isEnough, inClauses } = search;
  const [row, found] = [wordRowOf(document), new Map<Fragment, number>()];
  const isOpen = (fragment: Fragment) => isWanted(fragment) && !found.has(fragment);
  const fits = (fragment: Fragment | undefined, at: number): fragment is Fragment =>
    !!fragment &&
    isOpen(fragment) &&
    row.has(fragment, at) &&
    fragment.words.every((_, offset) => !taken.has(at + offset));

  function takeRun(index: number, at: number, accepts: Search["isEnough"]): boolean {
    if (!fits(old[index], at)) return false;
    let [first, last, start, end] = [index, index, at, at];
    for (let fragment; fits((fragment = old[last]), end); last++) end += fragment.words.length;
    for (let fragment; (fragment = old[first - 1]) && fits(fragment, start - fragment.words.length); first--)
      start -= fragment.words.length;
    // A run must fill whole clauses, so "use npm" is not found in "never use npm". Inside it, lines may have been joined.
    while (first <= index && !row.isBreak(start)) start += old[first++]?.words.length ?? 0;
    while (last > index && !row.isBreak(end)) end -= old[--last]?.words.length ?? 0;
    const run = old.slice(first, last);
    if (first > index || last <= index || !accepts(run)) return false;
    for (const fragment of run) {
      found.set(fragment, start);
      for (const stop = start + fragment.words.length; start < stop; start++) taken.add(start);
    }
    return true;
  }

  // Without this, the tries for a line that is often repeated would be spent on the places that its equals have taken.
  const skipped = new Map<readonly number[], number>();
  function freeAmong(places: readonly number[]): number[] {
    let from = skipped.get(places) ?? 0;
    while (taken.has(places[from] ?? -1)) from++;
    if (from > 0) skipped.set(places, from);
    return places.slice(from, from + MAX_TRIES);
  }

  function pass(placesOf: (fragment: Fragment) => readonly number[]): void {
    old.forEach((fragment, index) => {
      if (!isOpen(fragment) || !fragment.words.some(isWord)) return;
      freeAmong(placesOf(fragment)).some((at) => takeRun(index, at, isEnough));
    });
  }

  const oldByKey = byKeyIn(old);
  pass((fragment) =>
    oldByKey.get(fragment.key)?.length === 1 && row.equalsOf(fragment).length === 1 ? row.equalsOf(fragment) : [],
  );
  pass((fragment) => row.equalsOf(fragment));
  if (!inClauses) return found;
  pass((fragment) => row.openingsOf(fragment));
  // A heading or a short line goes where its neighbour went, even if new text has come between them.
  const follow = (index: number, neighbour: Fragment | undefined) => {
    const [fragment, near] = [old[index], neighbour && found.get(neighbour)];
    if (!fragment || near === undefined || !isOpen(fragment) || !fragment.words.some(isWord)) return;
    const places = freeAmong(row.equalsOf(fragment));
    places.sort((a, b) => Math.abs(a - near) - Math.abs(b - near)).some((at) => takeRun(index, at, () => true));
  };
  for (let index = old.length - 1; index >= 0; index--) follow(index, old[index + 1]);
  for (let index = 0; index < old.length; index++) if (old[index]?.kind !== "label") follow(index, old[index - 1]);
  return found;
}

const byKeyIn = derived((fragments: readonly Fragment[]) => groupBy(fragments, ({ key }) => key));

export const wordCountOf = (fragments: readonly Fragment[]): number =>
  sum(fragments, ({ words }) => words.filter(isWord).length);

/** Finds a file's old fragments in its own new text, where even a heading alone is no chance. */
export const alignInPlace = (old: Document, fresh: Document, taken = new Set<number>()): Map<Fragment, number> =>
  align(fragmentsOf(old), fresh, { isWanted: () => true, taken, isEnough: () => true, inClauses: true });
