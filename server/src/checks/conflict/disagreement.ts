/** Whether two directives on one topic cannot both be followed. In doubt they can. */
import type { Polarity } from "../../prose/polarity";
import type { Directive } from "./directives";

const OPPOSITES: Record<Polarity, readonly Polarity[]> = {
  require: ["forbid", "waive"],
  forbid: ["require", "allow"],
  allow: ["forbid"],
  waive: ["require"],
};

/** These words after "in" name no part of the code, so they do not narrow a rule to a place. */
const NO_PLACES = ["mode", "message", "changelog", "document", "reply", "pullRequest"];

export const disagree = (a: Directive, b: Directive): boolean => clash(a, b) && (covers(a, b) || covers(b, a));

function clash(a: Directive, b: Directive): boolean {
  const [first, second] = [a.clause, b.clause];
  if (a.limit && b.limit)
    return a.limit.value < b.limit.value ? limitsClash(a, b) : a.limit.value > b.limit.value && limitsClash(b, a);
  if (a.choice?.option !== b.choice?.option) return first.polarity === "require" && second.polarity === "require";
  // "Prefer X" goes with "X is optional".
  const isLenient =
    [first, second].some(({ force }) => force === "soft") &&
    [first, second].some(({ polarity }) => polarity === "waive");
  // "No tests" is about using, writing and running them alike, but not about keeping them.
  const verbs = [first.verb, second.verb];
  const verbsAgree =
    first.verb === second.verb || (!verbs.includes("keep") && (verbs.includes(undefined) || verbs.includes("use")));
  return OPPOSITES[first.polarity].includes(second.polarity) && !isLenient && (verbsAgree || a.choice !== undefined);
}

/** A range is no conflict, and an aim may be stricter than the limit. */
function limitsClash(low: Directive, high: Directive): boolean {
  const isAim = (one: Directive, other: Directive) => one.clause.force === "soft" && other.clause.force !== "soft";
  if (high.limit?.bound === "max") return low.limit?.bound !== "min" && !isAim(low, high);
  return low.limit?.bound !== "min" || !isAim(high, low);
}

/** Whether the wide directive takes in the other's case: it has the same conditions, or fewer of them and says "always" or "never". */
function covers(wide: Directive, narrow: Directive): boolean {
  if (wide.conditions.join() === narrow.conditions.join()) return true;
  const { force, polarity } = wide.clause;
  const isWider = wide.conditions.every((condition) => narrow.conditions.includes(condition));
  if (!isWider || force !== "absolute" || narrow.clause.force === "implied") return false;
  // "Always write tests" is against "skip tests for prototypes", and not against "no tests that sleep".
  const isPlace = narrow.clause.conditions.every(
    ({ relation, word }) => relation === "within" && !NO_PLACES.includes(word.id),
  );
  return (
    polarity === "forbid" ||
    (polarity === "require" &&
      wide.conditions.length === 0 &&
      !wide.choice &&
      isPlace &&
      narrow.clause.force !== "soft")
  );
}
