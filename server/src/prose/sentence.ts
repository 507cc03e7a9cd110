/** A text is read once, here. All else asks its tokens and its words. */
import { derived, memoizeText } from "../base/memo";
import type { Document } from "../syntax/document";
import type { Language, ListName } from "./language";
import { languageOf } from "./language-of";
import { lexiconOf } from "./lexicon";
import { has } from "./phrases";
import { tokenize, type Tokens } from "./tokens";
import type { Word } from "./words";

/** The same object for the same text, so whatever is `derived` from it outlasts a keystroke. */
export interface Sentence {
  readonly text: string;
  /** Undefined for a language that has no pack. Such a sentence has tokens, and no words. */
  readonly language: Language | undefined;
  /** With spans in `text`. */
  readonly tokens: Tokens;
  readonly words: readonly Word[];
}

/** The memory files of a large monorepo, which several checks read in turn. */
const CACHED_CHARACTERS = 500_000;

export const sentenceOf = memoizeText(CACHED_CHARACTERS, (text): Sentence => {
  const tokens = tokenize(text);
  const language = languageOf(text, tokens);
  const words = lexiconOf(language).read(tokens);
  return { text, language, tokens, words: language ? words : [] };
});

export const tokensOf = (text: string): Tokens => sentenceOf(text).tokens;

export const says = (text: string, ...lists: ListName[]): boolean => has(tokensOf(text), ...lists);

/** This many statements show what language a document is in. */
const SAMPLE_LENGTH = 50;

/** In a document that is mostly in an unread language, even a line that looks English may not be. */
export const isMostlyUnread = derived((document: Document): boolean => {
  const statements = document.statements().slice(0, SAMPLE_LENGTH);
  return statements.filter(({ text }) => !sentenceOf(text).language).length * 3 > statements.length;
});
