/** The words about references in all languages, and which language a text is in. */
import { derived, memoize } from "../base/memo";
import type { Document } from "../syntax/document";
import { LANGUAGES } from "./packs";
import { UNREAD_MARKERS } from "./packs/unread";
import { phrases, type Phrases } from "./phrases";
import type { ReferenceWords } from "./reference-words";

const DEFAULT = LANGUAGES[0].references;

export const wordsFor = memoize((list: keyof ReferenceWords): readonly string[] =>
  LANGUAGES.flatMap(({ references }) => references[list]),
);

/** Of all languages at once, since authors mix them. */
export const cues = memoize((list: keyof ReferenceWords): Phrases => phrases(wordsFor(list)));

/** The English "no" is the Portuguese for "in the", so the negations depend on the text's language. */
export const negationsOf = derived(({ falseNegations }: ReferenceWords) =>
  phrases(wordsFor("negations").filter((word) => !falseNegations.includes(word))),
);

const markersOf = derived((language: ReferenceWords) => phrases(language.markers));
const unreadMarkers = phrases(UNREAD_MARKERS);
const UNREAD_LETTERS =
  /[\p{Script=Hiragana}\p{Script=Katakana}]|[^\P{L}\p{Script=Latin}\p{Script=Han}\p{Script=Common}]+|[äöüßñåøæœèùìòĀ-žơư\u1ea0-\u1ef9]/giu;
const NOT_PROSE = /`[^`]*`|\]\([^()]*\)/g;
const SAMPLE_LENGTH = 4000;

type LoadStatus = ReferenceWords | "unread";

/** Undefined for a language that has no word lists. A text with few words is taken to be in its document's language. */
export function languageOfText(text: string, document: Document): ReferenceWords | undefined {
  const [overall = DEFAULT, hint] = [verdictOnDocument(document), verdictOn(text, 1)];
  // Related languages share words, so it takes two to overrule a document that is not in the default.
  const isOverruled = hint === DEFAULT || hint === "unread" || overall === DEFAULT;
  const verdict = (isOverruled ? hint : overall === "unread" ? overall : verdictOn(text, 2)) ?? overall;
  return verdict === "unread" ? undefined : verdict;
}

const verdictOnDocument = derived((document: Document) => {
  let sample = "";
  for (const { text } of document.statements()) if ((sample += ` ${text}`).length > SAMPLE_LENGTH) break;
  return verdictOn(sample, 1);
});

function verdictOn(text: string, lead: number): LoadStatus | undefined {
  const prose = text.replace(NOT_PROSE, " ").normalize();
  const scores: [LoadStatus, number][] = [
    ...LANGUAGES.map(({ references }): [LoadStatus, number] => [references, markersOf(references).allIn(prose).length]),
    ["unread", unreadMarkers.allIn(prose).length + (prose.match(UNREAD_LETTERS)?.length ?? 0)],
  ];
  const [first, second] = scores.sort((a, b) => b[1] - a[1]);
  return first && second && first[1] - second[1] >= lead ? first[0] : undefined;
}
