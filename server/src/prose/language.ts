import type { en } from "./packs/en";

/**
 * Phrases between commas. Letter case, accents and hyphens do not count, and `*` at the end of a word stands for any
 * ending: `generat*`.
 */
export type WordList = string;

/** The lists that give a sentence its structure. They match only as written, and a word is in one of them at most. */
export type GrammarList = keyof typeof en.grammar | "closesWithin" | "closesWhen" | "closesBefore" | "closesAfter";
export type Action = keyof typeof en.actions;
export type Thing = keyof typeof en.things;
/** A word that narrows a rule wherever it stands: "unit tests", "public functions". */
export type Qualifier = keyof typeof en.qualifiers;
/** A meaning that is the same in every language. Its words match with any ending. */
export type Concept = Action | Thing | Qualifier;
/** The lists that checks search for. They may overlap each other and the grammar. */
export type Cue = keyof typeof en.cues;
export type Phrase = keyof typeof en.phrasing;
export type ListName = GrammarList | Concept | Cue;

type Lists<Name extends string> = Readonly<Partial<Record<Name, WordList>>>;

/**
 * All that Rulelens knows of one human language. To add a language, write one and list it in packs/index.ts. It
 * borrows the concepts and cues of English, as technical writing does, and any of its own lists may be left out.
 */
export interface Language {
  readonly code: string;
  /** For a language that is told by its script. The others are told by their words. */
  readonly script?: RegExp;
  /** Cut from a word to find its stem: the longest that fits. */
  readonly endings: readonly string[];
  /** Of an adverb, which narrows a rule as a qualifier does. */
  readonly adverbEnding?: string;
  /** From zero upwards. */
  readonly numbers: readonly WordList[];
  readonly grammar: Lists<GrammarList>;
  readonly actions: Lists<Action>;
  readonly things: Lists<Thing>;
  readonly qualifiers: Lists<Qualifier>;
  readonly cues: Lists<Cue>;
  /** The sentences that refactors write into a file of this language. `{topic}` is filled in. */
  readonly phrasing?: Lists<Phrase>;
}

export const phrasesOf = (list: WordList): string[] => list.match(/[^\s,](?:[^,]*[^\s,])?/g) ?? [];
