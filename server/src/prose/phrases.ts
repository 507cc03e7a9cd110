/** Finds the phrases of a word list in a text, whatever its letter case, accents, apostrophes and spacing. */
import { lazy } from "../base/memo";
import type { Span } from "../base/span";
import { escapeRegExp } from "../base/wording";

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

const NOT_ASCII = /[^\0-\x7f]/;
const ACCENTED = /[\u00c0-\u024f]/g;
const ACCENTS = /[\u0300-\u036f]/g;
const FULL_WIDTH = /[\uff01-\uff5e]/g;

/** Lower case, with no accents, straight apostrophes and narrow punctuation. Text in NFC keeps its length. */
export function fold(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase();
  return text
    .replace(ACCENTED, (letter) => letter.normalize("NFD"))
    .replace(ACCENTS, "")
    .replace(FULL_WIDTH, (character) => character.normalize("NFKC"))
    .replace(/[‘’]/g, "'")
    .toLowerCase();
}

/** Chinese has no spaces, so only these letters can run on into a longer word. */
const WORD_LETTER = "[a-z0-9\\u00df-\\u024f\\u0370-\\u052f]";
const ANY_LETTER = `(?:${WORD_LETTER}|[\\u3040-\\u9fff\\uac00-\\ud7af])`;
const NO_LETTER = `(?:(?!${ANY_LETTER})[^])`;
const STARTS_WORD = new RegExp(`^${WORD_LETTER}`);
const ENDS_WORD = new RegExp(`${WORD_LETTER}\\*?$`);
const MAX_MARKUP = 12;

/**
 * A phrase matches whole words, and `*` after a letter stands for any ending: `generat*`.
 * Nothing is compiled until it is used, so this may be called at the top of a module.
 */
export function phrases(list: readonly string[]): Phrases {
  const source = lazy(() => sourceOf(list));
  const anywhere = lazy(() => new RegExp(source(), "g"));
  const atStart = lazy(() => new RegExp(`^${NO_LETTER}{0,${MAX_MARKUP}}?${source()}`));
  const atEnd = lazy(() => new RegExp(`${source()}${NO_LETTER}{0,${MAX_MARKUP}}$`));
  return {
    foundIn: (text) => fold(text).search(anywhere()) >= 0,
    starts: (text) => atStart().test(fold(text)),
    ends: (text) => atEnd().test(fold(text)),
    allIn: (text) =>
      Array.from(fold(text).matchAll(anywhere()), ({ 0: found, index }) => ({
        text: found,
        start: index,
        end: index + found.length,
      })),
    removedFrom: (text) => fold(text).replace(anywhere(), " "),
  };
}

function sourceOf(list: readonly string[]): string {
  const longestFirst = list
    .filter((phrase) => phrase !== "")
    .map(fold)
    .sort((a, b) => b.length - a.length);
  const anyOf = (some: string[]) => (some.length === 0 ? "(?!)" : `(?:${some.map(patternOf).join("|")})`);
  const words = longestFirst.filter((phrase) => STARTS_WORD.test(phrase));
  const others = longestFirst.filter((phrase) => !STARTS_WORD.test(phrase));
  return `(?:(?<!${WORD_LETTER})${anyOf(words)}|${anyOf(others)})`;
}

function patternOf(phrase: string): string {
  const pattern = escapeRegExp(phrase)
    .replace(/(?<=[a-z])\\\*/g, `${WORD_LETTER}*`)
    .replace(/ +/g, "\\s+");
  return ENDS_WORD.test(phrase) ? `${pattern}(?!${WORD_LETTER})` : pattern;
}
