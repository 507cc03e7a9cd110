/** What a statement asks, in a form that can be compared exactly with another's. */
import { only, sortedSet } from "../../base/collections";
import { derived } from "../../base/memo";
import { managerOf } from "../../commands/programs";
import { kindsByOption, type ChoiceKind } from "../../prose/choices";
import type { Clause } from "../../prose/clauses";
import type { Reading } from "../../prose/reading";
import { CATCH_ALLS } from "../../prose/subjects";
import { isTerm, type Word } from "../../prose/words";

export interface Directive {
  /** Only directives with the same topic can disagree. */
  readonly topic: string;
  readonly clause: Clause;
  /** The concepts that narrow it, or the stems of words that no list has. They are sorted. */
  readonly conditions: readonly string[];
  readonly choice?: { readonly kind: ChoiceKind; readonly option: string };
  readonly limit?: Limit;
}

export interface Limit {
  readonly bound: "max" | "min" | "exact";
  readonly value: number;
}

/** These make a bare number a limit, as in "line length: 100". */
const MEASURES = ["size", "coverage", "indent", "complexity", "wrap", "timeout", "nest"];
/** These say that something is measured, and not what. */
const SILENT = ["size", "wrap", "inCode", "percent", "space", "character", "level", "times"];
/** These go with any choice, as in "strings are wrapped in" and "formatting is handled by". */
const IDLE = ["handle", "wrap", "inCode", "standard", "store"];

/** An action with more terms is a rule for a case of its own. */
const MAX_TERMS = 6;

const idsOf = (words: readonly Word[]): string[] => words.map(({ id }) => id);
const termsOf = ({ targets, conditions }: Clause): Word[] => [...targets, ...conditions.map(({ word }) => word)];

export const directivesOf = derived(({ clauses, topic }: Reading): readonly Directive[] => {
  const all = clauses.flatMap((clause, at) => {
    // Which words of a series go with which takes understanding, so an action must be all that its part of the sentence has.
    const next = clauses[at + 1]?.joint ?? "stop";
    const isWhole = at === 0 && (next === "stop" || next === "insteadOf");
    const isInSeries =
      [clause.joint, next].includes("or") || (clause.force === "implied" && at > 0 && clauses[0]?.force !== "implied");
    const options = isInSeries ? [] : choicesOf(clause, topic);
    // Two options of one kind in one clause, as in "convert tabs to spaces", are no choice of either.
    const choices = options.filter((a) =>
      options.every((b) => a.topic !== b.topic || a.choice?.option === b.choice?.option),
    );
    const other = limitOf(clause, topic) ?? (isWhole ? actionOf(clause) : undefined);
    return clause.isIncomplete ? [] : other ? [...choices, other] : choices;
  });
  // A statement that names two options or values for one case offers both.
  const areRivals = (a: Directive, b: Directive) =>
    a !== b &&
    a.topic === b.topic &&
    (a.limit !== undefined || a.clause.polarity === b.clause.polarity) &&
    a.conditions.join() === b.conditions.join();
  return all.filter((one) => one.clause.polarity === "forbid" || !all.some((other) => areRivals(one, other)));
});

function actionOf(clause: Clause): Directive | undefined {
  const { targets, conditions, force, amounts, verb } = clause;
  const isBare = targets.length === 1 && conditions.length === 0 && !verb && CATCH_ALLS.includes(targets[0]?.id ?? "");
  if (force === "implied" || targets.length === 0 || amounts.length > 0 || isBare || termsOf(clause).length > MAX_TERMS)
    return undefined;
  const names = conditions.map(({ word, relation }) =>
    relation === "within" || relation === "toward" ? word.id : `${relation} ${word.id}`,
  );
  return { topic: sortedSet(idsOf(targets)).join(" "), clause, conditions: sortedSet(names) };
}

function choicesOf(clause: Clause, topic: readonly Word[]): Directive[] {
  const terms = termsOf(clause);
  // "Never use 4 spaces" does not forbid spaces, and "when Jest fails" chooses nothing.
  const isOption = (word: Word) =>
    !clause.conditions.some((one) => one.word === word && one.relation !== "toward" && one.relation !== "within");
  return (clause.amounts.length > 0 && clause.polarity !== "require" ? [] : terms.filter(isOption)).flatMap((word) => {
    const isCommand = word.role === "literal" && clause.polarity === "require";
    const option = isCommand ? managerOf(word.id) : word.role === "thing" ? word.id : undefined;
    const others = idsOf(terms.filter((other) => other !== word));
    return (kindsByOption().get(option ?? "") ?? []).flatMap((kind): Directive[] => {
      const conditions = sortedSet(others.filter((id) => !kind.about.includes(id) && !IDLE.includes(id)));
      const isNamed = [...others, ...idsOf(topic)].some((id) => id !== "tool" && kind.about.includes(id));
      const isChosen =
        kind.needs === "subject"
          ? conditions.length > 0 &&
            (clause.force !== "implied" ||
              clause.verb !== undefined ||
              clause.conditions.some((one) => one.word === word))
          : isNamed || (kind.needs !== "purpose" && (clause.force !== "implied" || kind.needs === "nothing"));
      // "Zod (never `'zod'`)" forbids a way to import it.
      const isOwnTopic = clause.polarity === "forbid" && idsOf(topic).includes(option ?? "");
      return isChosen && !isOwnTopic
        ? [{ topic: kind.name, clause, conditions, choice: { kind, option: option ?? "" } }]
        : [];
    });
  });
}

/** A limit needs a unit or a measure, since other numbers are as often scores, steps or versions. */
function limitOf(clause: Clause, topic: readonly Word[]): Directive | undefined {
  const amount = only(clause.amounts);
  const unit = amount?.unit && isTerm(amount.unit) ? amount.unit : undefined;
  const terms = termsOf(clause).filter((word) => word !== unit);
  const isMeasured = unit?.id === "space" || idsOf([...terms, ...topic]).some((id) => MEASURES.includes(id));
  const bound =
    amount && (unit !== undefined || (isMeasured && !amount.digits.includes(".")))
      ? boundOf(clause, isMeasured)
      : undefined;
  const [own = [], outer = [], counted = []] = [terms, topic, unit ? [unit] : []].map((words) =>
    idsOf(words).filter((id) => !SILENT.includes(id)),
  );
  const isWrapped = unit?.id === "character" && idsOf(terms).includes("wrap");
  const subject = unit?.id === "space" ? ["indent", ...own] : own.length > 0 ? own : isWrapped ? ["line"] : outer;
  // A limit under "Commits" is not that of the code. Its characters are those of the first line, unless it says otherwise.
  const isOfCommit = [...own, ...outer].includes("commit");
  const name =
    isOfCommit && unit?.id === "character" && subject.every((id) => /^(?:commit|message|subject)$/.test(id))
      ? ["commit", "subject"]
      : [...subject, ...counted, ...(isOfCommit ? ["commit"] : [])];
  const limit = bound && subject.length > 0 ? { bound, value: Number(amount?.digits) } : undefined;
  return limit && { topic: `limit of ${sortedSet(name).join(" ")}`, clause, conditions: [], limit };
}

function boundOf({ bound, polarity, force, targets }: Clause, isMeasured: boolean): Limit["bound"] | undefined {
  if (polarity === "forbid")
    return bound === "lessThan" ? "min" : bound === "moreThan" || bound === "atMost" ? "max" : undefined;
  if (polarity === "waive") return undefined;
  // "Files over 300 lines" is a subject, and no rule.
  if (bound === "moreThan") return isMeasured && force !== "implied" ? "min" : undefined;
  if (bound) return bound === "atLeast" ? "min" : "max";
  return idsOf(targets).includes("wrap") ? "max" : isMeasured ? "exact" : undefined;
}
