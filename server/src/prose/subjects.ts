/** The subjects that keep two rules apart, such as two programming languages. */
import { PROGRAMMING_LANGUAGES } from "../ecosystems";
import type { Concept } from "./language";

/** Rules about different members of one of these groups never meet. */
const SUBJECT_GROUPS: readonly (readonly string[])[] = [
  [...PROGRAMMING_LANGUAGES.keys()],
  ["frontend", "backend", "mobile"] satisfies Concept[],
  ["unit", "integration", "endToEnd"] satisfies Concept[],
  ["production", "development", "staging", "ci"] satisfies Concept[],
  ["public", "private"] satisfies Concept[],
];

const SUBJECTS = new Set(SUBJECT_GROUPS.flat());

export const isSubject = (id: string): boolean => SUBJECTS.has(id);

export const subjectsDiffer = (a: readonly string[], b: readonly string[]): boolean =>
  SUBJECT_GROUPS.some((group) => {
    const [inA, inB] = [a.filter((id) => group.includes(id)), b.filter((id) => group.includes(id))];
    return inA.length > 0 && inB.length > 0 && !inA.some((id) => inB.includes(id));
  });

/** These nouns are so wide that nobody demands or forbids them as such. */
export const CATCH_ALLS: readonly string[] = ["command", "file", "tool"] satisfies Concept[];
