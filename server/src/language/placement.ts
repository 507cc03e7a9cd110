/** The words that say where a text belongs, and what must go with it. */
import { LANGUAGES } from "./packs";
import { phrases } from "./phrases";

export interface PlacementWords {
  /** In a sentence that introduces what comes next. */
  readonly pointsAhead: readonly string[];
  /** In a title that turns all below it into things not to do. */
  readonly warnsOff: readonly string[];
  /** In a heading about test files. */
  readonly tests: readonly string[];
  /** In a heading about something that Claude needs before it opens any file, or without opening one. */
  readonly beyondFiles: readonly string[];
  /** In a heading, beside the words that say what it is about. */
  readonly aroundSubject: readonly string[];
  /** In a sentence that says which files the text is for. */
  readonly statesScope: readonly string[];
  /** Next to the name of a folder or a language, these make it a part of the tree: "the billing package". */
  readonly partNouns: readonly string[];
  /** In the heading of a procedure that is part of all work, so that Claude would not think to look it up. */
  readonly everyTask: readonly string[];
  /** By a folder's usual name, what prose calls it. */
  readonly folderNames: Readonly<Record<string, readonly string[]>>;
}

const inAnyLanguage = (key: Exclude<keyof PlacementWords, "folderNames">) =>
  phrases(LANGUAGES.flatMap(({ placement }) => placement[key]));

export const POINTS_AHEAD = inAnyLanguage("pointsAhead");
export const WARNS_OFF = inAnyLanguage("warnsOff");
export const ABOUT_TESTS = inAnyLanguage("tests");
export const BEYOND_FILES = inAnyLanguage("beyondFiles");
export const AROUND_SUBJECT = inAnyLanguage("aroundSubject");
export const STATES_SCOPE = inAnyLanguage("statesScope");
export const PART_NOUNS = inAnyLanguage("partNouns");
export const EVERY_TASK = inAnyLanguage("everyTask");
export const FOLDER_NAMES = LANGUAGES.flatMap(({ placement: { folderNames } }) =>
  Object.entries(folderNames).map(([name, words]) => ({ name, spellings: words, words: phrases(words) })),
);
