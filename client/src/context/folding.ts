/** Keeps long lists short, without hiding what matters most in them. */
import { approximately, counted } from "../wording";
import type { Row } from "./row";

/** So many of the largest rows stay in sight. */
const LARGEST = 5;

/** A row, and the tokens of all that is in it. */
export interface Cost {
  readonly row: Row;
  readonly tokens: number;
}

export const largestFirst = (costs: readonly Cost[]): Cost[] => costs.toSorted((a, b) => b.tokens - a.tokens);

/** The largest rows, then one row that opens to the others. */
export function withSmallerFolded(costs: readonly Cost[], noun: string): Row[] {
  const sorted = largestFirst(costs);
  const smaller = sorted.slice(LARGEST);
  const tokens = smaller.reduce((sum, cost) => sum + cost.tokens, 0);
  const label = counted(smaller.length, `smaller ${noun}`);
  return withRestFolded(
    sorted.map(({ row }) => row),
    LARGEST,
    { label, description: approximately(tokens), details: [label, `About ${counted(tokens, "token")} together`] },
  );
}

/** The first rows, then one row that opens to the others. A single other row takes no more room than that would. */
export function withRestFolded(
  rows: readonly Row[],
  shown: number,
  words?: Pick<Row, "label" | "description" | "details">,
): Row[] {
  const children = rows.slice(shown);
  if (children.length < 2) return [...rows];
  const label = `${children.length} more`;
  const rest = { key: "rest", label, details: [label], ...words, icon: "ellipsis", marks: marksOf(children), children };
  return [...rows.slice(0, shown), rest];
}

/** A folded row has the marks of all that is in it. */
export function marksOf(rows: readonly Row[]): NonNullable<Row["marks"]> {
  const all = rows.flatMap(({ key, marks, children = [] }) =>
    key === "rest" && marks ? [marks] : [...(marks ? [marks] : []), marksOf(children)],
  );
  const count = (kind: "errors" | "warnings") => all.reduce((sum, marks) => sum + marks[kind], 0);
  return { errors: count("errors"), warnings: count("warnings"), truncated: all.some(({ truncated }) => truncated) };
}
