/** Which moves of a split share a file. */
import { groupBy, sum } from "../../base/collections";
import { RulePaths } from "../../loading/rule-paths";
import { enclosingSections } from "../../syntax/sections";
import { scopeKey } from "../move/rule-destination";
import type { Choice } from "./row";

export type Batch = [Choice, ...Choice[]];

const MIN_PAGE_LINES = 20;

/**
 * The moves of each file, within the budget. Those with one scope share a rule, and those of one top section a page.
 * What would make only a short page shares one.
 */
export function batchesOf(choices: readonly Choice[], budget: number): Batch[] {
  const topOf = ({ row }: Choice) => enclosingSections(row.section).findLast(({ level }) => level > 1) ?? row;
  const pages = groupBy(
    choices.filter(({ to }) => to === "doc"),
    topOf,
  );
  const pageOf = (choice: Choice) => {
    const { row, description, pointer = description, heading, dir } = choice;
    if ([pointer, heading, dir].some((given) => given !== undefined)) return JSON.stringify([pointer, heading, dir]);
    const isShort = sum(pages.get(topOf(choice)) ?? [], (other) => other.row.size.lines) < MIN_PAGE_LINES;
    return isShort && row.purpose !== "task" && row.purpose !== "trouble" ? "short" : topOf(choice);
  };
  const keyOf = (choice: Choice) => {
    const { row, to, globs = [] } = choice;
    return namedFileOf(choice) ?? (to === "doc" ? pageOf(choice) : to === "rule" ? scopeKey(RulePaths.of(globs)) : row);
  };
  return [...groupBy(choices, keyOf).values()].flatMap((alike) => {
    const batches: Batch[] = [];
    for (const choice of alike) {
      const last = batches.at(-1);
      const fits = last && (namedFileOf(choice) || sum([...last, choice], ({ row }) => row.size.lines + 2) <= budget);
      if (fits) last.push(choice);
      else batches.push([choice]);
    }
    return batches;
  });
}

/** Set where the choice leaves no doubt about its file, which then takes the text however long that is. */
function namedFileOf({ to, name, dir }: Choice): string | undefined {
  if (to === "nested") return `${to} ${dir ?? ""}`;
  return name === undefined ? undefined : JSON.stringify([to, dir, name]);
}
