/** Finds the phrases of all of a language's lists in one pass over the tokens. */
import { memoize, memoizeText } from "../base/memo";
import { phrasesOf, type Language, type ListName, type WordList } from "./language";
import { NAMES } from "./names";
import { LANGUAGES } from "./packs";
import { tokenize, type Tag, type Token, type Tokens } from "./tokens";
import { isTerm, isTitle, type Punctuation, type Word } from "./words";

const [ENGLISH] = LANGUAGES;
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
const MIN_STEM = 3;

/** A step is keyed by a token's text, by its start with `*` after it, or by its stem with `~` after it. */
interface Trie {
  word: Word | undefined;
  tags: Tag[] | undefined;
  next: Map<string, Trie> | undefined;
}

/** What all tokens of one text share. */
interface TokenEntry {
  readonly keys: readonly string[];
  readonly nodes: readonly Trie[];
  readonly tags: readonly Tag[];
  readonly word: Word | undefined;
  unlisted: Word | undefined;
}

const wordAmong = (nodes: readonly Trie[]): Word | undefined => nodes.find((node) => node.word)?.word;

const emptyTrie = (): Trie => ({ word: undefined, tags: undefined, next: undefined });

/** A text in a language that has no pack still has the technical words of English. */
export const lexiconOf = memoize(
  (language: Language | undefined) => new Lexicon(language ?? { ...ENGLISH, grammar: {} }),
);

class Lexicon {
  private readonly root = emptyTrie();
  private readonly prefixes = new Set<string>();
  private readonly ending: RegExp;

  constructor(private readonly language: Language) {
    this.ending = new RegExp(`(?<=.{${MIN_STEM}})(?:${language.endings.join("|")})$`);
    // A later word takes the place of an earlier one.
    for (const { actions, things, qualifiers } of new Set([ENGLISH, language])) {
      this.addConcepts("thing", things);
      this.addConcepts("action", actions);
      this.addConcepts("qualifier", qualifiers);
    }
    for (const [id, list] of Object.entries(NAMES)) this.addWords(list, () => ({ role: "thing", id }));
    language.numbers.forEach((list, value) => this.addWords(list, () => ({ role: "number", id: String(value) })));
    for (const [list, phrases] of entriesOf(language.grammar)) {
      const role = list === "no" || list === "cannot" ? "never" : list;
      this.addWords(phrases, (keys) => ({ role, list, id: isTitle(role) ? this.stemOf(keys.join("")) : role }));
    }
    // The Portuguese "a" and "no" are not the English ones.
    const own = new Set(language.code === ENGLISH.code ? [] : phrasesOf(Object.values(language.grammar).join()));
    if (language.cues !== ENGLISH.cues) this.addCues(ENGLISH.cues, own);
    this.addCues(language.cues);
  }

  /**
   * Tags the tokens, and gives the words. Cues may overlap. Words may not: the first wins, then the longest, then the
   * one that is written as in its list. So no check can take the "don't" of "don't forget" for a ban.
   */
  read(tokens: Tokens): Word[] {
    const entries = tokens.map((token) => this.entryOf(token.text));
    const words: Word[] = [];
    let taken = 0;
    tokens.forEach((token, at) => {
      const entry = entries[at] as TokenEntry;
      let { nodes, tags, word } = entry;
      let length = 1;
      for (let end = at + 1; nodes.length > 0 && end < entries.length; end++) {
        nodes = childrenOf(nodes, (entries[end] as TokenEntry).keys);
        for (const node of nodes) if (node.tags) tags = tags.concat(node.tags);
        const listed = wordAmong(nodes);
        if (listed) [word, length] = [listed, end + 1 - at];
      }
      token.tags = tags;
      if (at < taken) return;
      taken = at + length;
      token.word = word ?? (token.isInCapitals ? this.unlisted(token) : (entry.unlisted ??= this.unlisted(token)));
      // "Non-interactive" is a word of its own, and no kind of "interactive".
      if (token.word && token.isJoined && tokens[at - 1]?.text === "non" && isTerm(token.word))
        words.splice(-1, 1, { role: "unknown", id: `non-${token.word.id}` });
      else if (token.word) words.push(token.word);
      if (word?.list) token.tags = tags.concat({ list: word.list, length });
    });
    return words;
  }

  private readonly entryOf = memoizeText(CACHED_CHARACTERS, (text): TokenEntry => {
    const keys = [text, `${this.stemOf(text)}~`];
    for (let length = Math.min(text.length, 20); length > 0; length--)
      if (this.prefixes.has(text.slice(0, length))) keys.push(`${text.slice(0, length)}*`);
    const nodes = childrenOf([this.root], keys);
    return { keys, nodes, tags: nodes.flatMap(({ tags }) => tags ?? []), word: wordAmong(nodes), unlisted: undefined };
  });

  private unlisted({ kind, text, literal, isInCapitals }: Token): Word | undefined {
    if (kind === "number") return { role: "number", id: text.replaceAll(",", "") };
    if (literal !== undefined) return this.literal(literal.toLowerCase());
    if (kind !== "word") return PUNCTUATION.get(text);
    const { adverbEnding } = this.language;
    if (adverbEnding && text.endsWith(adverbEnding)) return { role: "qualifier", id: this.stemOf(text) };
    return {
      role: /[./_]/.test(text) ? "literal" : "unknown",
      id: this.stemOf(text),
      spelling: text,
      isAbbreviation: isInCapitals,
    };
  }

  /** `pnpm` means the same with and without its backticks. */
  private literal(text: string): Word {
    const word = keysOf(text).reduce<Trie | undefined>((node, key) => node?.next?.get(key), this.root)?.word;
    const isConcept = word?.role === "thing" || word?.role === "action";
    return isConcept ? word : { role: "literal", id: this.stemOf(text.replace(/\(\)$/, "")) };
  }

  stemOf(token: string): string {
    if (token.length <= MIN_STEM || !/^[a-z']+$/.test(token)) return token;
    const word = token.endsWith("'s") ? token.slice(0, -2) : token;
    const ending = word.search(this.ending);
    const length = ending < 0 ? word.length : ending;
    const stem = word.slice(0, length > MIN_STEM && word[length - 1] === word[length - 2] ? length - 1 : length);
    // So "retry" meets "retries", and "ready" stays apart from "read".
    return stem.replace(/y$/, "i");
  }

  private addConcepts(role: "thing" | "action" | "qualifier", concepts: ListsByName): void {
    for (const [id, list] of entriesOf(concepts)) {
      for (const keys of phrasesOf(list).map(keysOf)) {
        this.nodeAt(keys).word = { role, id, list: id };
        this.nodeAt(keys.map((key) => `${this.stemOf(key)}~`)).word = { role, id, list: id, isInflected: true };
      }
    }
  }

  private addWords(list: WordList, wordOf: (keys: readonly string[]) => Word): void {
    for (const keys of phrasesOf(list).map(keysOf)) this.nodeAt(keys).word = wordOf(keys);
  }

  private addCues(cues: ListsByName, except?: ReadonlySet<string>): void {
    for (const [list, phrases] of entriesOf(cues)) {
      for (const phrase of phrasesOf(phrases)) {
        if (except?.has(phrase)) continue;
        const keys = keysOf(phrase);
        for (const key of keys) if (key.endsWith("*")) this.prefixes.add(key.slice(0, -1));
        (this.nodeAt(keys).tags ??= []).push({ list, length: keys.length });
      }
    }
  }

  private nodeAt(keys: readonly string[]): Trie {
    let node = this.root;
    for (const key of keys) {
      let child = node.next?.get(key);
      if (!child) (node.next ??= new Map()).set(key, (child = emptyTrie()));
      node = child;
    }
    return node;
  }
}

type ListsByName = Readonly<Partial<Record<ListName, WordList>>>;

const entriesOf = <Name extends string>(lists: Partial<Record<Name, WordList>>) =>
  Object.entries(lists) as [Name, WordList][];

/** Most phrases are plain words, and splitting those is many times faster than tokenising them. */
function keysOf(phrase: string): string[] {
  if (/^[a-z]+\*?(?: [a-z]+\*?)*$/.test(phrase)) return phrase.split(" ");
  return tokenize(phrase).map(({ text, end }) => (phrase[end] === "*" ? `${text}*` : text));
}

function childrenOf(nodes: readonly Trie[], keys: readonly string[]): Trie[] {
  const children: Trie[] = [];
  for (const { next } of nodes) {
    for (const key of next ? keys : []) {
      const child = next?.get(key);
      if (child) children.push(child);
    }
  }
  return children;
}
