/** Turns a text into words whose meaning no longer depends on its language. */
import { derived, memoizeText } from "../base/memo";
import { phrasesOf, type GrammarRole, type Language, type WordList } from "./language";
import { languageOf } from "./language-of";
import { NAMES } from "./names";
import { LANGUAGES } from "./packs";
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
const CACHED_CHARACTERS = 400_000;
const PLAIN_WORDS = /^[a-z]+(?: [a-z]+)*$/;
const MIN_STEM = 3;

export function wordingOf(text: string): Wording {
  const tokens = tokensOf(text);
  const language = languageOf(text, tokens);
  return { language, words: language ? lexiconOf(language).read(tokens) : [] };
}

interface Trie {
  word: Word | undefined;
  next: Map<string, Trie> | undefined;
}

const emptyTrie = (): Trie => ({ word: undefined, next: undefined });

/** All that is known of one token. */
interface Entry {
  readonly stem: string;
  /** The phrases that start with it. */
  readonly exact: Trie | undefined;
  readonly byStem: Trie | undefined;
  /** What it is if no phrase takes it. */
  readonly unlisted: Word | undefined;
}

const lexiconOf = derived((language: Language) => new Lexicon(language));

class Lexicon {
  private readonly exact = emptyTrie();
  private readonly byStem = emptyTrie();
  private readonly ending: RegExp;

  constructor(private readonly language: Language) {
    this.ending = new RegExp(`(?<=.{${MIN_STEM}})(?:${language.endings.join("|")})$`);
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

  /** At each place the longest phrase wins, and then the one that is written as in its list. */
  read(tokens: readonly string[]): Word[] {
    const entries = tokens.map(this.entryOf);
    const words: Word[] = [];
    for (let at = 0; at < tokens.length;) {
      let { exact, byStem, unlisted: word } = entries[at++] as Entry;
      for (let end = at; exact ?? byStem; end++) {
        const listed = exact?.word ?? byStem?.word;
        if (listed) {
          word = listed;
          at = end;
        }
        exact = exact?.next?.get(tokens[end] ?? "");
        byStem = byStem?.next?.get(entries[end]?.stem ?? "");
      }
      if (word) words.push(word);
    }
    return words;
  }

  private readonly entryOf = memoizeText(CACHED_CHARACTERS, (token): Entry => {
    const stem = this.stemOf(token);
    const exact = this.exact.next?.get(token);
    const byStem = this.byStem.next?.get(stem);
    return { stem, exact, byStem, unlisted: (exact?.word ?? byStem?.word) ? undefined : this.unlisted(token, stem) };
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
    let node: Trie | undefined = this.exact;
    for (const token of tokensOf(text)) node = node?.next?.get(token);
    const isConcept = node?.word?.role === "thing" || node?.word?.role === "action";
    return (isConcept && node?.word) || { role: "literal", id: this.stemOf(text.replace(/\(\)$/, "")) };
  }

  private stemOf(token: string): string {
    if (token.length <= MIN_STEM || !/^[a-z']+$/.test(token)) return token;
    const word = token.endsWith("'s") ? token.slice(0, -2) : token;
    const ending = word.search(this.ending);
    const length = ending < 0 ? word.length : ending;
    return word.slice(0, length > MIN_STEM && word[length - 1] === word[length - 2] ? length - 1 : length);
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
    let child = node.next?.get(token);
    if (!child) (node.next ??= new Map()).set(token, (child = emptyTrie()));
    node = child;
  }
  node.word = word;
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
