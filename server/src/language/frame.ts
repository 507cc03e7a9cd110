/** What a heading, a lead-in or a label does to the statements below it. */
import { memoizeText } from "../base/memo";
import { SUBJECT_GROUPS } from "./choices";
import { isCloser, isRelation } from "./clause";
import { isTerm, wordingOf, type Word } from "./lexicon";

export interface Frame {
  /** "Don't:", "Never commit these:". */
  readonly forbids: boolean;
  /** What follows is an example, history or a declared exception, and so contradicts nothing. */
  readonly silences: boolean;
  /** All that it names, but for titles such as "Workflow". */
  readonly terms: readonly Word[];
  /** Whether it is worded as a condition: "When writing tests". */
  readonly isCondition: boolean;
  /** Languages, areas and the like. */
  readonly subjects: readonly string[];
}

const SUBJECTS = new Set(SUBJECT_GROUPS.flat());

export const isSubject = (id: string): boolean => SUBJECTS.has(id);

export const frameOfText = memoizeText(200_000, (text) => frameOf(wordingOf(text).words));

/** "Hotfixes:" narrows what follows, and "Imports:" only says what it is about. */
export const narrowingTermsOf = ({ terms, isCondition }: Frame): readonly Word[] =>
  terms.filter(({ role }) => isCondition || role === "unknown" || role === "literal");

export function frameOf(allWords: readonly Word[]): Frame {
  const words = allWords.filter(({ role }) => role !== "filler" && role !== "colon" && role !== "number");
  const has = (...roles: Word["role"][]) => words.some(({ role }) => roles.includes(role));
  const terms = words.filter((word) => isTerm(word) && word.role !== "title");
  const [first = "filler", last = "filler"] = [words[0]?.role, words.at(-1)?.role];
  // "Do's and don'ts" holds both.
  const isMixed = has("and", "or") && has("must", "always", "prefer") && terms.length <= 1;
  return {
    forbids: has("never", "banned", "avoid", "askFirst") && !isMixed,
    silences: has("badExample", "overrides", "except", "hearsay"),
    terms,
    isCondition:
      (isRelation(first) && first !== "before" && first !== "after") ||
      first === "using" ||
      (isCloser(last) && last === "closesWhen"),
    subjects: terms.map(({ id }) => id).filter(isSubject),
  };
}
