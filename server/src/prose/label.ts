/** What a heading, a lead-in or the words before a colon do to the statements below them. */
import { derived } from "../base/memo";
import { sentenceOf, type Sentence } from "./sentence";
import { isSubject } from "./subjects";
import { isRelation, isTerm, type Word } from "./words";

/** Of text that gives no order and states no fact of today. */
export type OtherMood = "example" | "past" | "hypothetical";

export interface Label {
  /** Of "Don't:" and "Never commit these:". */
  readonly negation: Word | undefined;
  readonly mood: OtherMood | undefined;
  /** Whether what follows is a pitfall or a declared exception, and so no rule for all cases. */
  readonly isCaveat: boolean;
  /** All that it names, but for titles such as "Workflow". */
  readonly terms: readonly Word[];
  /** The terms that narrow what follows. "Hotfixes:" does, and "Imports:" only says what it is about. */
  readonly conditions: readonly Word[];
  /** Whether it is worded as a condition: "When writing tests". */
  readonly isCondition: boolean;
  /** Languages, areas and the like. */
  readonly subjects: readonly string[];
}

const MOODS: readonly OtherMood[] = ["example", "past", "hypothetical"];

export const labelOf = (text: string): Label => labelOfSentence(sentenceOf(text));

const labelOfSentence = derived(({ words }: Sentence) => readLabel(words));

export function readLabel(allWords: readonly Word[]): Label {
  const words = allWords.filter(({ role }) => role !== "filler" && role !== "colon" && role !== "number");
  const find = (...roles: Word["role"][]) => words.find(({ role }) => roles.includes(role));
  const terms = words.filter((word) => isTerm(word) && word.role !== "title");
  const first = words[0]?.role ?? "filler";
  const isCondition =
    (isRelation(first) && first !== "before" && first !== "after") ||
    first === "using" ||
    words.at(-1)?.role === "closesWhen";
  // "Do's and don'ts" holds both.
  const isMixed = find("and", "or") && find("must", "always", "prefer") && terms.length <= 1;
  return {
    negation: isMixed ? undefined : find("never", "banned", "avoid", "askFirst"),
    mood: MOODS.find((mood) => find(mood)),
    isCaveat: find("caveat", "overrides", "except", "needless") !== undefined,
    terms,
    conditions: terms.filter(({ role }) => isCondition || role === "unknown" || role === "literal"),
    isCondition,
    subjects: terms.map(({ id }) => id).filter(isSubject),
  };
}

/** Whether all below it is something not to do or to copy. */
export const warnsOff = ({ negation, mood, isCaveat }: Label): boolean => isCaveat || !!(negation ?? mood);
