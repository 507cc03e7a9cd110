/** Whether two directives on one topic cannot both be followed. In doubt they can. */
import { PROGRAMMING_LANGUAGES } from "../../ecosystems";
import { HOLDERS, isSubject, MANNERS, PROSE, SUBJECT_GROUPS } from "../choices";
import type { Polarity } from "../polarity";
import type { Directive, Limit } from "./directive";

export interface Side {
  readonly directive: Directive;
  /** Its conditions, and what its headings, its label and its file's place say that it is about. */
  readonly subjects: readonly string[];
  /** The words of the folder or the globs that its file loads for. A condition that repeats them narrows nothing. */
  readonly place: ReadonlySet<string>;
}

const OPPOSITES: Record<Polarity, readonly Polarity[]> = {
  require: ["forbid", "waive"],
  forbid: ["require", "allow"],
  allow: ["forbid"],
  waive: ["require"],
};

/** The cheap half of the test, which looks at no condition. */
export function clash(a: Directive, b: Directive): boolean {
  if (a.limit && b.limit) return limitsClash(a, a.limit, b, b.limit);
  if (a.choice?.option !== b.choice?.option) return a.polarity === "require" && b.polarity === "require";
  if (!OPPOSITES[a.polarity].includes(b.polarity)) return false;
  if (!a.choice && (isGuess(a, b) || isGuess(b, a))) return false;
  return a.choice !== undefined || (verbsAgree(a, b) && !areLenient(a, b) && !areLenient(b, a));
}

/** What is only implied counts against a plain rule, and nothing less. */
const isGuess = (a: Directive, b: Directive): boolean =>
  a.force === "implied" && (b.force === "implied" || !b.isGeneral);

/** "Prefer X" goes with "X is optional". */
const areLenient = (a: Directive, b: Directive): boolean =>
  (a.force === "soft" || a.force === "implied") && b.polarity === "waive";

function verbsAgree({ verb: a }: Directive, { verb: b }: Directive): boolean {
  if (a === b) return true;
  if (a === "keep" || b === "keep") return false;
  return a === undefined || b === undefined || a === "use" || b === "use";
}

function limitsClash(first: Directive, a: Limit, second: Directive, b: Limit): boolean {
  if (a.value === b.value || (a.unit !== b.unit && a.unit && b.unit)) return false;
  const [[low, lowDirective], [high, highDirective]] =
    a.value < b.value
      ? ([
          [a, first],
          [b, second],
        ] as const)
      : ([
          [b, second],
          [a, first],
        ] as const);
  if (low.bound === "min" && high.bound === "max") return false;
  // An aim may be stricter than the limit.
  if (high.bound === "max" && lowDirective.force === "soft" && highDirective.force !== "soft") return false;
  if (low.bound === "min" && highDirective.force === "soft" && lowDirective.force !== "soft") return false;
  // Node 22 is "18 or later".
  return !(low.bound === "min" && high.bound === "exact" && !low.unit);
}

export const isProgrammingLanguage = (id: string): boolean => PROGRAMMING_LANGUAGES.has(id);

/** Whether there is a case that both are about. In one file, a narrower rule reads as the other's exception. */
export function shareCase(a: Side, b: Side, inOneFile: boolean): boolean {
  const [ofA, ofB] = [a.subjects, b.subjects];
  const isProse = ({ directive }: Side) => directive.domain.some((id) => PROSE.includes(id));
  if ((ofA.includes("inCode") && isProse(b)) || (ofB.includes("inCode") && isProse(a))) return false;
  if (subjectsDiffer(ofA, ofB)) return false;
  if (inOneFile && (hasOwnCase(a.directive, ofA, ofB) || hasOwnCase(b.directive, ofB, ofA))) return false;
  const [extraA, extraB] = [narrowingOf(a, b, inOneFile), narrowingOf(b, a, inOneFile)];
  if (extraA.length === 0 && extraB.length === 0) return hasSubjectInCommon(a.directive, b.directive);
  if (extraA.length > 0 && extraB.length > 0) return false;
  return extraA.length > 0
    ? isCaseOf(a.directive, extraA, b.directive, inOneFile)
    : isCaseOf(b.directive, extraB, a.directive, inOneFile);
}

export function subjectsDiffer(a: readonly string[], b: readonly string[]): boolean {
  if (!a.some(isSubject) || !b.some(isSubject)) return false;
  return SUBJECT_GROUPS.some((group) => {
    const [inA, inB] = [a.filter((id) => group.includes(id)), b.filter((id) => group.includes(id))];
    return inA.length > 0 && inB.length > 0 && !inA.some((id) => inB.includes(id));
  });
}

/** Python may have its own quotes, and so "Python" narrows a choice of quotes. It does not narrow one of pytest. */
function hasOwnCase({ choice, limit }: Directive, own: readonly string[], others: readonly string[]): boolean {
  const narrows = (subject: string) => (choice ? !choice.kind.about.some((id) => id === subject) : limit !== undefined);
  return own.some((id) => isSubject(id) && !others.includes(id) && narrows(id));
}

export const conditionsOf = ({ domain, restrictions }: Directive): readonly string[] =>
  restrictions.length === 0 ? domain : domain.concat(restrictions);

/** The conditions of one side that the other lacks. */
function narrowingOf(side: Side, other: Side, inOneFile: boolean): string[] {
  const isSettled = (id: string) =>
    !inOneFile && (side.place.has(id) || other.place.has(id) || isProgrammingLanguage(id));
  return conditionsOf(side.directive).filter(
    (id) => (id !== "inCode" || isPlacing(side.directive)) && !other.subjects.includes(id) && !isSettled(id),
  );
}

/** "In the code" goes without saying, unless the rule is about where a thing belongs. */
const isPlacing = ({ core, verb }: Directive): boolean => verb === "keep" || core.includes("store");

const hasSubjectInCommon = (a: Directive, b: Directive): boolean =>
  a.choice?.kind.needs !== "subject" || a.domain.some((id) => b.domain.includes(id));

/** Of all descriptions, only "pages use default exports" is as good as a rule. */
const isRemark = ({ force, verb, polarity }: Directive): boolean =>
  force === "implied" && (verb !== "use" || polarity !== "require");

/** Whether the wide directive plainly takes in the case of the narrow one. */
function isCaseOf(narrow: Directive, narrowing: readonly string[], wide: Directive, inOneFile: boolean): boolean {
  if (!wide.isGeneral || narrow.limit || isRemark(narrow) || wide.force === "implied") return false;
  // Another tool or language may have its own choice. A component or a class is only more of the same code.
  if (narrow.choice && wide.polarity !== "forbid" && (inOneFile || !narrowing.every((id) => HOLDERS.includes(id))))
    return false;
  // "Default to no comments" leaves room for a case that is spelled out.
  if (wide.force === "soft" && narrowing.length > 1) return false;
  if (wide.polarity === "forbid")
    return (
      wide.force === "absolute" ||
      (!inOneFile && narrow.force !== "soft" && (wide.force === "plain" || narrow.polarity === "require"))
    );
  // "Always write tests" is against "skip tests for prototypes", and not against "no tests that sleep".
  const isDomain = narrowing.every((id) => narrow.domain.includes(id) && !PROSE.includes(id) && !MANNERS.includes(id));
  if (wide.polarity === "waive") return !inOneFile && narrow.force === "absolute";
  return wide.polarity === "require" && wide.force === "absolute" && isDomain && narrow.force !== "soft";
}
