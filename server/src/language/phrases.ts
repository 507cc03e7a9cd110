/** Finds the phrases of a word list in a text, whatever its letter case, accents, apostrophes and spacing. */
import { lazy } from "../base/memo";
import type { Span } from "../base/span";
import { PhraseFinder } from "./phrase-finder";

export interface Phrases {
  foundIn(text: string): boolean;
  /** Whether the text starts with one, after any punctuation or markup. */
  starts(text: string): boolean;
  /** Whether the text ends with one, before any punctuation or markup. */
  ends(text: string): boolean;
  /** From left to right, the longest at each place. The spans are offsets into `fold(text)`. */
  allIn(text: string): PhraseMatch[];
  /** The folded text, with a space in place of each phrase. */
  removedFrom(text: string): string;
}

export interface PhraseMatch extends Span {
  /** Folded. */
  readonly text: string;
}

const NEEDS_FOLDING = /[\u00c0-\u036f\uff01-\uff5e‘’]/;
const ACCENTED = /[\u00c0-\u024f]/g;
const ACCENTS = /[\u0300-\u036f]/g;
const FULL_WIDTH = /[\uff01-\uff5e]/g;

/** Such text needs none of the slow steps that others do. */
export const isAscii = (text: string): boolean => !/[^\0-\x7f]/.test(text);

/** Lower case, with no accents, straight apostrophes and narrow punctuation. Text in NFC keeps its length. */
export function fold(text: string): string {
  if (!NEEDS_FOLDING.test(text)) return text.toLowerCase();
  return text
    .replace(ACCENTED, (letter) => letter.normalize("NFD"))
    .replace(ACCENTS, "")
    .replace(FULL_WIDTH, (character) => character.normalize("NFKC"))
    .replace(/[‘’]/g, "'")
    .toLowerCase();
}

/** In one go, since the lists have thousands of phrases. */
export const foldAll = (list: readonly string[]): string[] => fold(list.join("\0")).split("\0").filter(Boolean);

const MAX_MARKUP = 12;
const MAX_MATCH = 100;
const LETTER = /[a-z0-9\u00df-\u024f\u0370-\u052f\u3040-\u9fff\uac00-\ud7af]/;

/**
 * A phrase matches whole words, and `*` after a letter stands for any ending: `generat*`.
 * Nothing is built until it is used, so this may be called at the top of a module.
 */
export function phrases(list: readonly string[]): Phrases {
  return phrasesFoundBy(lazy(() => new PhraseFinder([["all", foldAll(list)]])));
}

export function phrasesFoundBy(finder: () => PhraseFinder<unknown>): Phrases {
  const spansIn = (folded: string): Span[] => {
    const spans: Span[] = [];
    for (let span; (span = finder().next(folded, spans.at(-1)?.end ?? 0));) spans.push(span);
    return spans;
  };
  return {
    foundIn: (text) => finder().next(fold(text), 0) !== undefined,
    starts(text) {
      const folded = fold(text);
      const first = finder().next(folded.slice(0, MAX_MARKUP + MAX_MATCH), 0);
      return first !== undefined && isMarkup(folded.slice(0, first.start));
    },
    ends(text) {
      const folded = fold(text);
      let span = finder().next(folded, Math.max(0, folded.length - MAX_MARKUP - MAX_MATCH));
      while (span && !isMarkup(folded.slice(span.end))) span = finder().next(folded, span.start + 1);
      return span !== undefined;
    },
    allIn(text) {
      const folded = fold(text);
      return spansIn(folded).map(({ start, end }) => ({ text: folded.slice(start, end), start, end }));
    },
    removedFrom(text) {
      const folded = fold(text);
      const spans = spansIn(folded);
      return [0, ...spans.map(({ end }) => end)]
        .map((start, index) => folded.slice(start, spans[index]?.start))
        .join(" ");
    },
  };
}

const isMarkup = (text: string): boolean => text.length <= MAX_MARKUP && !LETTER.test(text);
