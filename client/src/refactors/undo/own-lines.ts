import { FENCE } from "./formatting";

const HEADING = /^#+(?= )/;
const LIST_ITEM = /^(?:[-*+]|\d+[.)]) /;
const LEAD_IN = /[:：][*_\s]*$/;
/** A line that is indented, or is a row of a table, belongs to the one before it. */
const DEPENDENT = /^[\s|]/;

const levelOf = (line: string): number | undefined => HEADING.exec(line)?.[0].length;

/** Whether the second line goes on with the paragraph of the first. */
const runsOn = (first: string, second: string): boolean =>
  first.trim() !== "" && !HEADING.test(first) && ![HEADING, LIST_ITEM, FENCE].some((opening) => opening.test(second));

/**
 * What stays of moved text that the user has added lines to: those lines, under the headings and the lead-in that give
 * them their meaning. Undefined if one of them is a part of a moved paragraph, item, table or code block.
 */
export function ownLinesAmong(lines: readonly string[], isMoved: (index: number) => boolean): string[] | undefined {
  const kept = new Set<number>();
  let headings: { index: number; level: number }[] = [];
  let leadIn: number | undefined;
  let [isInCode, followsMoved] = [false, false];
  for (const [index, line] of lines.entries()) {
    if (line.trim() === "") continue;
    const level = isInCode ? undefined : levelOf(line);
    if (level !== undefined) headings = [...headings.filter((heading) => heading.level < level), { index, level }];
    if (!LIST_ITEM.test(line) && !DEPENDENT.test(line)) leadIn = LEAD_IN.test(line) ? index : undefined;
    // Moved text that runs on from a line of the user's is one sentence with it.
    if (isMoved(index) && index > 0 && !isMoved(index - 1) && runsOn(lines[index - 1] ?? "", line)) return undefined;
    if (!isMoved(index)) {
      if (followsMoved && (isInCode || DEPENDENT.test(line))) return undefined;
      for (const needed of [...headings.map((heading) => heading.index), leadIn ?? index, index]) kept.add(needed);
    }
    if (FENCE.test(line)) isInCode = !isInCode;
    followsMoved = isMoved(index);
  }
  return withSpacing(lines, kept);
}

/** The user's blank lines stay as they are. Where moved text goes, one is enough. */
function withSpacing(lines: readonly string[], kept: ReadonlySet<number>): string[] {
  const indexes = [...kept].sort((a, b) => a - b);
  return indexes.flatMap((index, at) => {
    const between = lines.slice((indexes[at - 1] ?? index) + 1, index);
    const blanks = between.filter((line) => line.trim() === "");
    return [...(blanks.length === between.length ? blanks : blanks.slice(0, 1)), ...lines.slice(index, index + 1)];
  });
}
