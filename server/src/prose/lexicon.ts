/** Turns a text into words whose meaning no longer depends on its language. */
import { derived, lazy, memoizeText } from "../base/memo";
import { phrasesOf, type GrammarRole, type Language, type WordList } from "./language";
import { LANGUAGES } from "./languages";
import { UNREAD_MARKERS, UNREAD_RULES } from "./languages/unread";
import { NAMES } from "./names";
import { fold } from "./phrases";
import { tokensOf } from "./tokens";

/** `literal` is code or a quotation, and `unknown` a word that is in no list. */
export type TermRole = "action" | "thing" | "qualifier" | "literal" | "unknown";
export type Punctuation = "comma" | "colon" | "stop" | "open" | "close" | "question";

export interface Word {
  readonly role: GrammarRole | TermRole | Punctuation | "number";
  /** The concept, the digits of a number, or else the word's stem. */
  readonly id: string;
  /** Whether it was found only by its stem, and so is no imperative. */
  readonly isInflected?: boolean;
  /** Of a word that is in no list, and may be the name of a folder. */
  readonly spelling?: string;
}

export interface Wording {
  /** Undefined for a language that has no word list. */
  readonly language?: Language;
  readonly words: readonly Word[];
}

const PUNCTUATION = new Map<string, Word>(
  Object.entries({
    comma: ",",
    colon: ": | — – - -- → -> =>",
    stop: ";",
    open: "(",
    close: ")",
    question: "?",
  }).flatMap(([role, signs]) => signs.split(" ").map((id) => [id, { role: role as Punctuation, id }] as const)),
);
const CACHED_CHARACTERS = 50_000;
const PLAIN_WORDS = /^[a-z]+(?: [a-z]+)*$/;
const MIN_STEM = 3;

export function wordingOf(text: string): Wording {
  const tokens = tokensOf(text);
  const language = languageOf(text, tokens);
  return { language, words: language ? lexiconOf(language).read(tokens) : [] };
}

function languageOf(text: string, tokens: readonly string[]): Language | undefined {
  if (UNREAD_RULES.script.test(text.normalize())) return undefined;
  const byScript = LANGUAGES.find(({ script }) => script?.test(text));
  if (byScript) return byScript;
  const counts = LANGUAGES.map(() => 0);
  for (const token of tokens) {
    const { isUnread, knownTo } = originOf(token);
    if (isUnread) return undefined;
    for (const index of knownTo) counts[index] = (counts[index] ?? 0) + 1;
  }
  return LANGUAGES[counts.indexOf(Math.max(...counts))];
}

/** `knownTo` has the positions of the languages that have this word, among those that no script gives away. */
const originOf = memoizeText(CACHED_CHARACTERS, (token) => ({
  isUnread: unreadWords().has(token),
  knownTo: LANGUAGES.flatMap((language, index) => (!language.script && vocabularyOf(language)(token) ? index : [])),
}));

const unreadWords = lazy(() => {
  const names = new Set(Object.values(NAMES).join().split(/[, ]+/));
  return new Set([...UNREAD_MARKERS, ...phrasesOf(UNREAD_RULES.words)].filter((word) => !names.has(word)));
});

const vocabularyOf = derived((language: Language): ((token: string) => boolean) => {
  const [own, grammar, borrowed] = [conceptWordsOf(language), wordsIn(language.grammar), conceptWordsOf(LANGUAGES[0])];
  const has = (word: string) => own.has(word) || grammar.has(word) || borrowed.has(word);
  return (token) => has(token) || (token.endsWith("s") && has(token.slice(0, -1)));
});

const conceptWordsOf = derived(({ actions, things, qualifiers }: Language) => wordsIn(actions, things, qualifiers));

function wordsIn(...tables: Readonly<Record<string, WordList>>[]): ReadonlySet<string> {
  return new Set(fold(tables.flatMap((table) => Object.values(table)).join()).match(/[a-z']+/g));
}

interface Trie {
  word?: Word;
  next?: Map<string, Trie>;
}

const lexiconOf = derived((language: Language) => new Lexicon(language));

class Lexicon {
  private readonly exact: Trie = {};
  private readonly byStem: Trie = {};

  constructor(private readonly language: Language) {
    // A later entry takes the place of an earlier one.
    for (const { actions, things, qualifiers } of new Set([LANGUAGES[0], language])) {
      this.addConcepts("thing", things);
      this.addConcepts("action", actions);
      this.addConcepts("qualifier", qualifiers);
    }
    for (const [id, list] of Object.entries(NAMES)) this.add(list, { role: "thing", id });
    language.numbers.forEach((list, value) => this.add(list, { role: "number", id: String(value) }));
    for (const [role, list] of Object.entries(language.grammar))
      this.add(list, { role: role as GrammarRole, id: role });
  }

  read(tokens: readonly string[]): Word[] {
    const lone = tokens.map(this.alone);
    const stems = lone.map(({ stem }) => stem);
    const words: Word[] = [];
    for (let at = 0; at < tokens.length;) {
      const exact = longestAt(this.exact, tokens, at);
      const inflected = longestAt(this.byStem, stems, at);
      const match = inflected && inflected.end > (exact?.end ?? 0) ? inflected : exact;
      const word = match?.word ?? lone[at]?.word;
      if (word) words.push(word);
      at = match?.end ?? at + 1;
    }
    return words;
  }

  /** What a token is if no phrase takes it. */
  private readonly alone = memoizeText(CACHED_CHARACTERS, (token) => {
    const stem = this.stemOf(token);
    return { stem, word: this.unlisted(token, stem) };
  });

  private unlisted(token: string, stem: string): Word | undefined {
    if (/^\d[\d,.]*$/.test(token)) return { role: "number", id: token.replaceAll(",", "") };
    if (/^[`"“「]./.test(token)) return this.literal(token.replace(/^(?:`+|.)|(?:`+|.)$/g, "").trim());
    const { adverbEnding } = this.language;
    if (adverbEnding && token.endsWith(adverbEnding)) return { role: "qualifier", id: stem };
    if (/[\p{L}\d]/u.test(token))
      return { role: /[./_]/.test(token) ? "literal" : "unknown", id: stem, spelling: token };
    return PUNCTUATION.get(token);
  }

  /** `pnpm` means the same with and without its backticks. */
  private literal(text: string): Word {
    const tokens = tokensOf(text);
    const match = longestAt(this.exact, tokens, 0);
    const isConcept = match?.end === tokens.length && ["thing", "action"].includes(match.word.role);
    return isConcept ? match.word : { role: "literal", id: this.stemOf(text.replace(/\(\)$/, "")) };
  }

  private stemOf(token: string): string {
    if (token.length <= MIN_STEM || !/^[a-z']+$/.test(token)) return token;
    const word = token.endsWith("'s") ? token.slice(0, -2) : token;
    const ending = this.language.endings.find((end) => word.endsWith(end) && word.length - end.length >= MIN_STEM);
    const stem = ending ? word.slice(0, -ending.length) : word;
    return stem.length > MIN_STEM && stem.at(-1) === stem.at(-2) ? stem.slice(0, -1) : stem;
  }

  private addConcepts(role: TermRole, concepts: Readonly<Record<string, WordList>>): void {
    for (const [id, list] of Object.entries(concepts)) {
      for (const tokens of phrasesIn(list)) {
        const stems = tokens.map((token) => this.stemOf(token));
        insert(this.exact, tokens, { role, id });
        insert(this.byStem, stems, { role, id, isInflected: true });
      }
    }
  }

  private add(list: WordList, word: Word): void {
    for (const tokens of phrasesIn(list)) {
      // Outside a heading these are words like any other.
      const isPlain = word.role === "title" || word.role === "badExample";
      insert(this.exact, tokens, isPlain ? { ...word, id: this.stemOf(tokens.join("")) } : word);
    }
  }
}

/** Most lists are plain words, and splitting those is many times faster than finding tokens. */
function phrasesIn(list: WordList): string[][] {
  return phrasesOf(list).map((phrase) => (PLAIN_WORDS.test(phrase) ? phrase.split(" ") : tokensOf(phrase)));
}

function insert(trie: Trie, tokens: readonly string[], word: Word): void {
  let node = trie;
  for (const token of tokens) {
    const child = node.next?.get(token) ?? {};
    (node.next ??= new Map()).set(token, child);
    node = child;
  }
  node.word = word;
}

function longestAt(trie: Trie, tokens: readonly string[], start: number): { word: Word; end: number } | undefined {
  let match;
  let node = trie.next?.get(tokens[start] ?? "");
  for (let end = start + 1; node; end++) {
    if (node.word) match = { word: node.word, end };
    node = node.next?.get(tokens[end] ?? "");
  }
  return match;
}

const TERM_ROLES: ReadonlySet<Word["role"]> = new Set([
  "action",
  "thing",
  "qualifier",
  "literal",
  "unknown",
  "title",
  "badExample",
]);

/** Whether the word says what a statement is about. */
export const isTerm = ({ role }: Word): boolean => TERM_ROLES.has(role);
