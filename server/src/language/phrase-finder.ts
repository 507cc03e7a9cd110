import { addTo } from "../base/collections";
import type { Span } from "../base/span";

const [SPACE, STAR] = [0x20, 0x2a];
const SIDE = 64;

export interface Found<List> extends Span {
  /** Those that have this phrase. */
  readonly lists: readonly List[];
}

interface Phrase<List> {
  readonly text: string;
  readonly list: List;
}

/**
 * Searches a folded text for the folded phrases of several lists at once, by their first two characters. A regular
 * expression would do the same, but compiling one for each word list takes longer than checking a project.
 */
export class PhraseFinder<List> {
  private readonly byStart = new Map<number, Phrase<List>[]>();
  /** For each pair of characters, a bit for each third one with which a phrase may start. It rules out most words. */
  private readonly thirds = new Int32Array(SIDE * SIDE);

  constructor(lists: Iterable<readonly [List, readonly string[]]>) {
    for (const [list, phrases] of lists) {
      for (const text of phrases) {
        const first = text.charCodeAt(0);
        const second = literalAt(text, 1);
        const third = literalAt(text, 2);
        addTo(this.byStart, keyOf(first, second), { text, list });
        const row = (first % SIDE) * SIDE;
        const cell = row + (second % SIDE);
        if (second === 0) this.thirds.fill(-1, row, row + SIDE);
        else this.thirds[cell] = (this.thirds[cell] as number) | (third === 0 ? -1 : 1 << third);
      }
    }
  }

  /** The leftmost phrase from an offset on, and the longest at that place. */
  next(text: string, from: number): Found<List> | undefined {
    const { thirds } = this;
    const { length } = text;
    let inWord = from > 0 && isWordLetter(text.charCodeAt(from - 1));
    for (let start = from; start < length; start++) {
      const first = text.charCodeAt(start);
      const continuesWord = inWord;
      inWord = (first >= 0x61 && first <= 0x7a) || (first !== SPACE && isWordLetter(first));
      if (first === SPACE || (inWord && continuesWord)) continue;
      const second = start + 1 < length ? text.charCodeAt(start + 1) : SPACE;
      const third = start + 2 < length ? text.charCodeAt(start + 2) : SPACE;
      if (((thirds[(first % SIDE) * SIDE + (second % SIDE)] as number) & (1 << third)) === 0) continue;
      const byTwo = this.byStart.get(keyOf(first, second));
      const byOne = this.byStart.get(keyOf(first, 0));
      const found = byTwo && longestOf(byTwo, text, start, undefined);
      const longest = byOne ? longestOf(byOne, text, start, found) : found;
      if (longest) return longest;
    }
    return undefined;
  }
}

/** 0 where more than one character will do. */
function literalAt(phrase: string, at: number): number {
  const code = at < phrase.length ? phrase.charCodeAt(at) : SPACE;
  return code === SPACE || code === STAR ? 0 : code;
}

function longestOf<List>(
  phrases: readonly Phrase<List>[],
  text: string,
  start: number,
  rival: Found<List> | undefined,
): Found<List> | undefined {
  let longest = rival;
  for (const phrase of phrases) {
    const end = endOfPhrase(phrase.text, text, start);
    if (end > (longest?.end ?? start)) longest = { start, end, lists: [phrase.list] };
    else if (end === longest?.end) longest = { start, end, lists: [...longest.lists, phrase.list] };
  }
  return longest;
}

/** Small enough to be kept as a plain integer. Two starts may share a key, which only costs a comparison. */
const keyOf = (first: number, second: number): number => (first << 13) ^ second;

/** -1 if the phrase does not stand there, or stops in mid-word. */
function endOfPhrase(phrase: string, text: string, start: number): number {
  let at = start;
  let endsInWord = false;
  for (let index = 0; index < phrase.length; index++) {
    const code = phrase.charCodeAt(index);
    if (code === STAR && endsInWord) {
      while (at < text.length && isWordLetter(text.charCodeAt(at))) at++;
      continue;
    }
    if (at === text.length || (code === SPACE ? !isSpace(text, at) : code !== text.charCodeAt(at))) return -1;
    at++;
    if (code === SPACE) while (at < text.length && isSpace(text, at)) at++;
    endsInWord = isWordLetter(code);
  }
  return endsInWord && at < text.length && isWordLetter(text.charCodeAt(at)) ? -1 : at;
}

const isSpace = (text: string, at: number): boolean => text.charAt(at).trim() === "";

/** Digits, and Latin, Greek and Cyrillic letters. Chinese has no spaces, so only these can run on into a longer word. */
function isWordLetter(code: number): boolean {
  if (code < 0x80) return (code >= 0x61 && code <= 0x7a) || (code >= 0x30 && code <= 0x39);
  return (code >= 0xdf && code <= 0x24f) || (code >= 0x370 && code <= 0x52f);
}
