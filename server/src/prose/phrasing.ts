/** The few sentences that Rulelens writes into users' files, in each file's own language. */
import { groupBy } from "../base/collections";
import { derived } from "../base/memo";
import { Document } from "../syntax/document";
import type { Language, Phrase } from "./language";
import { LANGUAGES } from "./packs";
import { isMostlyUnread, sentenceOf } from "./sentence";

/** That of most of its sentences. */
const languageOfDocument = derived((document: Document): Language | undefined => {
  if (isMostlyUnread(document)) return undefined;
  const sentences = document.statements().map(({ text }) => sentenceOf(text));
  // A short sentence or a row of names passes for English, so a third is enough for any other language.
  const counts = groupBy(sentences, ({ language }) => language);
  const [english, ...others] = LANGUAGES;
  return others.find((language) => (counts.get(language)?.length ?? 0) * 3 > sentences.length) ?? english;
});

/** Undefined in a language that lacks it: no words are better than English ones there. */
export const phrased = (document: Document, phrase: Phrase, topic = ""): string | undefined =>
  languageOfDocument(document)?.phrasing?.[phrase]?.replaceAll("{topic}", () => topic);
