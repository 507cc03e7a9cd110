/** The words that say where a text belongs, and what must go with it. */
import { placement as en } from "./languages/en-placement";
import { placement as pt } from "./languages/pt-placement";
import { placement as zh } from "./languages/zh-placement";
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
}

const inAnyLanguage = (key: keyof PlacementWords) => phrases([en, pt, zh].flatMap((words) => words[key]));

export const POINTS_AHEAD = inAnyLanguage("pointsAhead");
export const WARNS_OFF = inAnyLanguage("warnsOff");
export const ABOUT_TESTS = inAnyLanguage("tests");
export const BEYOND_FILES = inAnyLanguage("beyondFiles");
