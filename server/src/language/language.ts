import type { AdviceWords } from "./advice-words";
import type { Action, Qualifier, Thing } from "./concepts";
import type { PlacementWords } from "./placement";
import type { ReferenceWords } from "./reference-words";

/** Phrases between commas. Letter case and accents do not count, and the longest phrase at a place wins. */
export type WordList = string;

/** All that Rulelens knows of one human language. To add a language, write one and list it in languages/index.ts. */
export interface Language {
  readonly code: string;
  /** For a language that is told by its script. The others are told by their words. */
  readonly script?: RegExp;
  /** Cut from a word to find its stem: the longest that fits. */
  readonly endings: readonly string[];
  /** Of an adverb, which narrows a rule as a qualifier does. */
  readonly adverbEnding?: string;
  /** Whether a second verb gives the purpose of the first, with no word between them. */
  readonly chainsVerbs?: boolean;
  /** From zero upwards. */
  readonly numbers: readonly WordList[];
  /** These match only as they are written. */
  readonly grammar: Readonly<Partial<Record<GrammarRole, WordList>>>;
  /** Concepts match with any ending. A word that is in no list can still match itself in another statement. */
  readonly actions: Readonly<Record<Action, WordList>>;
  readonly things: Readonly<Record<Thing, WordList>>;
  readonly qualifiers: Readonly<Record<Qualifier, WordList>>;
  /** For telling whether a text says that a path or a command exists. */
  readonly references: ReferenceWords;
  readonly advice: AdviceWords;
  readonly placement: PlacementWords;
}

/**
 * Words that say how much is asked. `never` can also describe ("it never blocks"), and `banned` cannot.
 * `skip` and `askFirst` are verbs that forbid: "skip tests", "ask before pushing".
 */
export const MODALS = [
  "always",
  "must",
  "prefer",
  "may",
  "needless",
  "never",
  "banned",
  "avoid",
  "skip",
  "askFirst",
] as const;
export type Modal = (typeof MODALS)[number];

/** Verbs that say little: "write tests" and "no tests" are about one thing. */
export const LIGHT_VERBS = ["use", "write", "run", "keep", "remove"] as const;
export type LightVerb = (typeof LIGHT_VERBS)[number];

/** Words that open a condition. `within` says where a rule holds, and `toward` gives a means, an aim or a target. */
export const RELATIONS = ["within", "toward", "when", "before", "after", "without"] as const;
export type Relation = (typeof RELATIONS)[number];

/** The same, for words that close their condition: 提交前. */
export const CLOSERS = {
  closesWithin: "within",
  closesWhen: "when",
  closesBefore: "before",
  closesAfter: "after",
} as const satisfies Record<string, Relation>;

export type GrammarRole =
  | Modal
  | LightVerb
  | Relation
  | keyof typeof CLOSERS
  /** It opens a `toward` condition that names the means: "with `sudo`". */
  | "using"
  | ("every" | "only" | "is" | "pronoun")
  | ("atMost" | "atLeast" | "moreThan" | "lessThan")
  | ("and" | "or" | "but" | "insteadOf")
  /** A reason or an example, neither of which asks anything. */
  | "aside"
  /** The statement makes room for exceptions, or says that it is one. */
  | ("except" | "overrides")
  /** The statement is about the past, or about what others do. */
  | "hearsay"
  /** In a heading or a label: what follows is not to be copied. */
  | "badExample"
  /** In a heading or a label: a title that does not narrow what follows, such as "Workflow". */
  | "title"
  /** The statement is about its own file, and so means something else in each. */
  | "thisText"
  | "filler";

export function phrasesOf(list: WordList): string[] {
  return list.match(/[^\s,](?:[^,]*[^\s,])?/g) ?? [];
}
