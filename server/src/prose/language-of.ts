/** The one detector of languages. Each token of a sentence votes. */
import { lazy } from "../base/memo";
import { phrasesOf, type Language } from "./language";
import { LANGUAGES } from "./packs";
import { UNREAD } from "./packs/unread";
import { fold, type Token, type Tokens } from "./tokens";

const [ENGLISH] = LANGUAGES;
/** Half understanding a rule is worse than not reading it, so a sign of an unread language outweighs several words. */
const UNREAD_WEIGHT = 3;

/** Undefined for a language that has no pack. The first language wins a tie. */
export function languageOf(text: string, tokens: Tokens): Language | undefined {
  const votes = LANGUAGES.map(() => 0);
  let unread = 0;
  for (const token of tokens) {
    if (token.kind !== "word") continue;
    if (isUnread(text, token)) unread += UNREAD_WEIGHT;
    else for (const at of speakersOf(token.text)) votes[at] = (votes[at] ?? 0) + 1;
  }
  const most = Math.max(...votes);
  return unread > 0 && unread >= most ? undefined : LANGUAGES[votes.indexOf(most)];
}

/** "EST" is no French, and the "la" of "editá-la" no Spanish. */
function isUnread(text: string, token: Token): boolean {
  const written = text.slice(token.start, token.end);
  if (UNREAD.script.test(written === token.text ? written : written.normalize())) return true;
  return unreadWords().has(token.text) && !token.isJoined && !token.isInCapitals;
}

const unreadWords = lazy(() => new Set(phrasesOf(UNREAD.words)));

/** Positions in `LANGUAGES`. */
const speakersOf = (word: string): readonly number[] =>
  speakersByWord().get(word) ??
  (word < "\x80" ? [] : LANGUAGES.flatMap(({ script }, at) => (script?.test(word) ? at : [])));

/** All languages borrow the technical words of English, so only its grammar speaks for English alone. */
const speakersByWord = lazy(() => {
  const speakers = new Map<string, readonly number[]>();
  const wordsIn = (...tables: object[]) => fold(tables.flatMap(Object.values).join()).match(/[a-z']+/g) ?? [];
  const contentOf = ({ actions, things, qualifiers, cues }: Language) => wordsIn(actions, things, qualifiers, cues);
  const all = [...LANGUAGES.keys()];
  LANGUAGES.forEach((language, at) => {
    const own = [at];
    if (language !== ENGLISH && !language.script)
      for (const word of contentOf(language)) speakers.set(word, own).set(`${word}s`, own);
  });
  for (const word of contentOf(ENGLISH)) speakers.set(word, all).set(`${word}s`, all);
  const grammars = LANGUAGES.map(({ script, grammar }) => new Set(script ? [] : wordsIn(grammar)));
  for (const word of grammars.flatMap((grammar) => [...grammar])) {
    const isBorrowed = speakers.get(word) === all && !grammars[0]?.has(word);
    if (!isBorrowed)
      speakers.set(
        word,
        all.filter((at) => grammars[at]?.has(word)),
      );
  }
  return speakers;
});
