import { addTo } from "../base/collections";
import type { Span } from "../base/span";

const [SPACE, STAR] = [0x20, 0x2a];

/**
 * Searches a folded text for folded phrases, by their first two characters. A regular expression would do the same,
 * but compiling one for each word list takes longer than checking a project.
 */
export class PhraseFinder {
  /** The longest first. */
  private readonly byStart = new Map<number, string[]>();

  constructor(phrases: readonly string[]) {
    for (const phrase of phrases.filter(Boolean).sort((a, b) => b.length - a.length)) {
      const second = phrase.charCodeAt(1);
      const isLiteral = phrase.length > 1 && second !== SPACE && second !== STAR;
      addTo(this.byStart, keyOf(phrase.charCodeAt(0), isLiteral ? second : 0), phrase);
    }
  }

  /** The leftmost phrase from an offset on, and the longest at that place. */
  next(text: string, from: number): Span | undefined {
    let inWord = from > 0 && isWordLetter(text.charCodeAt(from - 1));
    for (let start = from; start < text.length; start++) {
      const first = text.charCodeAt(start);
      const continuesWord = inWord;
      inWord = isWordLetter(first);
      if (first === SPACE || (inWord && continuesWord)) continue;
      const second = start + 1 < text.length ? text.charCodeAt(start + 1) : SPACE;
      const end = Math.max(this.longest(keyOf(first, second), text, start), this.longest(keyOf(first, 0), text, start));
      if (end > start) return { start, end };
    }
    return undefined;
  }

  private longest(key: number, text: string, start: number): number {
    const candidates = this.byStart.get(key);
    if (!candidates) return -1;
    for (const phrase of candidates) {
      const end = endOfPhrase(phrase, text, start);
      if (end >= 0) return end;
    }
    return -1;
  }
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
