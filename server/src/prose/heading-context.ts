/** The one place where a statement's headings, lead-ins and table header are applied to it. */
import { sortedSet } from "../base/collections";
import { derived } from "../base/memo";
import { ancestorsOf } from "../syntax/block";
import type { Section } from "../syntax/sections";
import type { Statement } from "../syntax/statements";
import { labelOf, type Label, type OtherMood } from "./label";
import { tokensOf } from "./sentence";
import { CATCH_ALLS } from "./subjects";
import { isCross } from "./tokens";
import type { Word } from "./words";

/** Statements under the same labels share one object, across keystrokes too. */
export interface HeadingContext {
  /** Under "Don't:", each item starts with this word. */
  readonly negation?: Word;
  /** Under "Never commit:" or "When not to cache", an item means something that it does not say. */
  readonly isUnderNegation: boolean;
  /** Under "Bad example" or "Pitfalls", it asks nothing. */
  readonly mood?: OtherMood | "caveat";
  readonly conditions: readonly Word[];
  /** What the nearest heading or lead-in names. */
  readonly heading: readonly Word[];
  readonly subjects: readonly string[];
}

const MAX_TERMS = 20;
const TOP: HeadingContext = { isUnderNegation: false, conditions: [], heading: [], subjects: [] };

export function headingContextOf({ section, leadIns, tableHeader }: Statement): HeadingContext {
  const outer = leadIns[0] ? belowLeadIn(leadIns[0]) : section ? inSection(section) : TOP;
  return tableHeader ? inTable(outer)(labelOf(tableHeader.text)) : outer;
}

const inSection = derived(({ parent, title }: Section): HeadingContext =>
  underHeading(parent ? inSection(parent) : TOP)(labelOf(title)),
);

const belowLeadIn = derived((leadIn: Statement): HeadingContext =>
  underLeadIn(headingContextOf(leadIn))(labelOf(leadIn.text)),
);

const nesting = (nest: (outer: HeadingContext, label: Label) => HeadingContext) =>
  derived((outer: HeadingContext) => derived((label: Label) => nest(outer, label)));

const underHeading = nesting((outer, label) => below(outer, label, label.isCondition ? label.conditions : []));

const underLeadIn = nesting((outer, label) => below(outer, label, label.conditions));

/** A table with a column of what not to do has no rule in a row. */
const inTable = nesting((outer, header) => ({
  ...outer,
  mood: outer.mood ?? moodUnder(header) ?? (header.negation && "caveat"),
  subjects: sortedSet([...outer.subjects, ...header.subjects]),
}));

function below(outer: HeadingContext, label: Label, conditions: readonly Word[]): HeadingContext {
  return {
    negation: label.terms.every(({ id }) => CATCH_ALLS.includes(id)) ? label.negation : undefined,
    isUnderNegation: outer.isUnderNegation || label.negation !== undefined,
    mood: outer.mood ?? moodUnder(label),
    conditions: [...conditions, ...outer.conditions].slice(0, MAX_TERMS),
    heading: label.terms.slice(0, MAX_TERMS),
    subjects: sortedSet([...outer.subjects, ...label.subjects]),
  };
}

const moodUnder = ({ mood, isCaveat }: Label) => mood ?? (isCaveat ? "caveat" : undefined);

/** Whether it is shown and not meant: a quotation, or an example of what to write or not to write. */
export function isExample(statement: Statement): boolean {
  const { text, block } = statement;
  if (/^[*_]*["“'‘「«]/.test(text) || tokensOf(text).some(isCross) || headingContextOf(statement).mood === "example")
    return true;
  return ancestorsOf(block).some(({ kind }) => kind === "quote") && /["”]$/.test(text);
}
