import { addTo } from "../base/collections";
import type { Span } from "../base/span";

const [SPACE, STAR] = [0x20, 0x2a];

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

  constructor(lists: Iterable<readonly [List, readonly string[]]>) {
    for (const [list, phrases] of lists) {
      for (const text of phrases) {
        const second = text.length > 1 ? text.charCodeAt(1) : SPACE;
        addTo(this.byStart, keyOf(text.charCodeAt(0), second === SPACE || second === STAR ? 0 : second), {
          text,
          list,
        });
      }
    }
  }

  /** The leftmost phrase from an offset on, and the longest at that place. */
  next(text: string, from: number): Found<List> | undefined {
    let inWord = from > 0 && isWordLetter(text.charCodeAt(from - 1));
    for (let start = from; start < text.length; start++) {
      const first = text.charCodeAt(start);
      const continuesWord = inWord;
      inWord = isWordLetter(first);
      if (first === SPACE || (inWord && continuesWord)) continue;
      const second = start + 1 < text.length ? text.charCodeAt(start + 1) : SPACE;
      const byTwo = this.byStart.get(keyOf(first, second));
      const byOne = this.byStart.get(keyOf(first, 0));
      const found = byTwo && longestOf(byTwo, text, start, undefined);
      const longest = byOne ? longestOf(byOne, text, start, found) : found;
      if (longest) return longest;
    }
    return undefined;
  }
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
