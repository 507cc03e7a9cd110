/** Reads the clauses of a sentence into directives. */
import { only, sortedSet } from "../../base/collections";
import { CATCH_ALLS, HOLDERS, WRITTEN_FOR_CODE } from "../choices";
import { clauseOf, hasVerb, type Clause, type Condition } from "../clause";
import { forceOf, negationsIn, polarityOf } from "../polarity";
import type { Word } from "../words";
import { choiceDirectives } from "./choices";
import { directiveOf, type Directive, type Modality } from "./directive";
import { limitDirective } from "./limits";

export interface ClauseContext {
  /** What stands before the clause's colon. */
  readonly label: readonly Word[];
  /** What its heading names. */
  readonly heading: readonly Word[];
  /** Whether its statement is short, and the first of its paragraph. */
  readonly standsAlone: boolean;
}

export const modalityOf = (clause: Clause, standsAlone = false): Modality => ({
  polarity: polarityOf(clause),
  force: forceOf(clause),
  verb: clause.verb === "remove" ? "keep" : clause.verb,
  isGeneral: standsAlone && !clause.isDependent,
});

export function directivesOf(clause: Clause, { label, heading, standsAlone }: ClauseContext): Directive[] {
  const modality = modalityOf(clause, standsAlone);
  const limit = limitDirective(clause, modality, label.length > 0 ? label : heading);
  const choices = choiceDirectives(clause, modality, label);
  if (limit) return [...choices, limit];
  // "Never use 4 spaces" does not forbid spaces.
  if (clause.amounts.length > 0 && modality.polarity !== "require") return actionDirectives(clause, modality, label);
  const directives = [...choices, ...actionDirectives(clause, modality, label)];
  const reworded = clause.endsIn && rewordingOf(clause, modality);
  return reworded
    ? directives.concat(actionDirectives(reworded, modalityOf(reworded, standsAlone), label))
    : directives;
}

/** The other way in which people put the same rule, if there is one. */
function rewordingOf(clause: Clause, { polarity }: Modality): Clause | undefined {
  const { core, conditions, verb } = clause;
  if (clause.amounts.length > 0) return undefined;
  const except = (some: readonly Condition[]) => conditions.filter((condition) => !some.includes(condition));

  // "Use mocks for the database" is "mock the database".
  if (only(core)?.role === "action" && (verb === "use" || verb === "write")) {
    const object = conditions.filter(({ relation, word }) => relation === "within" && word.role !== "action");
    const direct = clauseOf(core.concat(object.map(({ word }) => word)));
    if (object.length > 0)
      return { ...clause, core: direct.core, conditions: direct.conditions.concat(except(object)) };
  }

  // "End each file with a newline" is "use a newline for each file".
  const means = only(conditions.filter(({ isMeans }) => isMeans));
  if (!means || polarity !== "require" || !hasVerb(clause) || !["thing", "literal"].includes(means.word.role))
    return undefined;
  if (core.some(({ role }) => role === "unknown")) return undefined;
  const cases = core.map((word): Condition => ({ word, relation: "within" }));
  return { ...clause, verb: "use", core: [means.word], conditions: cases.concat(except([means])) };
}

function actionDirectives(clause: Clause, modality: Modality, label: readonly Word[]): Directive[] {
  const words = clause.core.length > 0 ? clause.core : label;
  if (
    clause.isIncomplete ||
    (clause.isExclusive && modality.polarity === "forbid") ||
    !readsAsRule(words, clause, modality)
  )
    return [];
  const isHeld = ({ role, id }: Word) => (role === "thing" ? !HOLDERS.includes(id) : WRITTEN_FOR_CODE.includes(id));
  const isHolder = ({ id }: Word) => HOLDERS.includes(id) && words.some(isHeld);
  const core = sortedSet([
    ...words.filter((word) => !isHolder(word)).map(({ id }) => id),
    ...clause.amounts.map(({ digits }) => digits),
  ]);
  const conditions = clause.conditions.filter(({ word }) => !core.includes(word.id));
  // "Prototypes need no tests" says where, and "reviewers must not push" says who.
  const isDomain = ({ relation, word }: Condition) =>
    relation === "within" || (relation === "subject" && (word.role === "thing" || modality.polarity === "waive"));
  const inDomain = conditions.filter(isDomain).map(({ word }) => word);
  const domain = sortedSet([...inDomain, ...words.filter(isHolder)].map(({ id }) => id));
  const restrictions = sortedSet([
    ...conditions.filter((condition) => !isDomain(condition)).map(restrictionOf),
    ...(clause.modals.includes("askFirst") ? ["unasked"] : []),
    ...(clause.bound ? [clause.bound] : []),
  ]);
  return [directiveOf(modality, { topic: core.join(" "), core, domain, restrictions })];
}

function readsAsRule(words: readonly Word[], clause: Clause, { force, isGeneral }: Modality): boolean {
  const [first] = words;
  const length = words.length + clause.conditions.length;
  // "Forbidden commands" is a title.
  if (!first || (words.length === 1 && !clause.verb && CATCH_ALLS.includes(first.id))) return false;
  // A verb that no list has can still start a rule. A lone noun cannot, and nor can "hardcoded secrets".
  if (force === "implied")
    return (
      isGeneral &&
      (words.length > 1 || clause.endsIn !== undefined || (clause.hasSubject && length > 1)) &&
      !(clause.isSentence && negationsIn(clause) > 0)
    );
  // In the midst of a text, a lone verb has its object elsewhere: "…, never retry".
  return (
    length > 1 || isGeneral || (force === "soft" && clause.isContrast) || (first.role === "thing" && !clause.hasSubject)
  );
}

const restrictionOf = ({ word, relation }: Condition): string =>
  relation === "before" || relation === "after" || relation === "without" ? `${relation} ${word.id}` : word.id;
