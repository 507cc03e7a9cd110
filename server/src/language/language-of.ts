/** Tells a statement's language, by its script or else by its words. */
import { lazy } from "../base/memo";
import { phrasesOf, type Language, type WordList } from "./language";
import { NAMES } from "./names";
import { LANGUAGES } from "./packs";
import { UNREAD_MARKERS, UNREAD_RULES } from "./packs/unread";
import { fold, isAscii } from "./phrases";

const TOLD_BY_WORDS = LANGUAGES.filter(({ script }) => !script);

/** Undefined for a language that has no word list. The first language wins a tie. */
export function languageOf(text: string, tokens: readonly string[]): Language | undefined {
  if (isAscii(text)) return languageOfWords(tokens);
  if (UNREAD_RULES.script.test(text.normalize())) return undefined;
  return LANGUAGES.find(({ script }) => script?.test(text)) ?? languageOfWords(tokens);
}

function languageOfWords(tokens: readonly string[]): Language | undefined {
  const speakers = speakersByWord();
  const counts = TOLD_BY_WORDS.map(() => 0);
  for (const token of tokens) {
    const bits = speakers.get(token) ?? 0;
    if (bits === UNREAD) return undefined;
    for (let at = 0; bits >> at !== 0; at++) counts[at] = (counts[at] ?? 0) + ((bits >> at) & 1);
  }
  return TOLD_BY_WORDS[counts.indexOf(Math.max(...counts))];
}

const UNREAD = -1;

/** With one bit for each language that has the word, or else `UNREAD`. All of them borrow the first one's concepts. */
const speakersByWord = lazy(() => {
  const speakers = new Map<string, number>();
  const add = (bits: number, ...tables: Readonly<Record<string, WordList>>[]) => {
    const lists = fold(tables.flatMap((table) => Object.values(table)).join());
    for (const word of lists.match(/[a-z']+/g) ?? [])
      for (const form of [word, `${word}s`]) speakers.set(form, (speakers.get(form) ?? 0) | bits);
  };
  TOLD_BY_WORDS.forEach(({ grammar, actions, things, qualifiers }, at) => {
    add(1 << at, grammar);
    add(at === 0 ? (1 << TOLD_BY_WORDS.length) - 1 : 1 << at, actions, things, qualifiers);
  });
  const names = new Set(Object.values(NAMES).join().split(/[, ]+/));
  for (const word of [...UNREAD_MARKERS, ...phrasesOf(UNREAD_RULES.words)])
    if (!names.has(word)) speakers.set(word, UNREAD);
  return speakers;
});
