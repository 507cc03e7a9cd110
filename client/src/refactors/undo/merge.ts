import { diffArrays } from "diff";

/** Lines of the base text that give way to others. */
interface Hunk {
  readonly start: number;
  end: number;
  readonly lines: string[];
}

/**
 * A three-way merge by lines: makes the change from `base` to `target` in `current`, which the user has edited since.
 * Undefined if the user has changed lines that would go. Unlike a patch, it allows edits right beside the change.
 */
export function merge(base: string, target: string, current: string): string | undefined {
  const [baseLines, result] = [linesOf(base), linesOf(current)];
  const positions = positionsIn(result, baseLines);
  const end = result.length;
  for (const hunk of hunksBetween(baseLines, linesOf(target)).reverse()) {
    const [old, found] = [baseLines.slice(hunk.start, hunk.end), positions.slice(hunk.start, hunk.end).filter(isFound)];
    const from = found[0] ?? positions.slice(hunk.end).find(isFound) ?? end;
    const length = (found.at(-1) ?? from - 1) + 1 - from;
    if (!isSameButForSpacing(result.slice(from, from + length).join(""), old.join(""))) return undefined;
    result.splice(from, length, ...hunk.lines);
  }
  return result.join("\n");
}

/** What trimming, and most formatting, leaves alone. */
export const isSameButForSpacing = (a: string, b: string): boolean => a.replace(/\s/g, "") === b.replace(/\s/g, "");

/** The lines that the change from `base` to `target` brings. */
export const addedLines = (base: string, target: string): string[] =>
  hunksBetween(linesOf(base), linesOf(target)).flatMap(({ lines }) => lines);

export const linesOf = (text: string): string[] => text.split(/\r?\n/);

const isFound = (position: number | undefined) => position !== undefined;

function hunksBetween(base: string[], target: string[]): Hunk[] {
  const hunks: Hunk[] = [];
  let line = 0;
  for (const { added, removed, value } of diffArrays(base, target)) {
    if ((added || removed) && hunks.at(-1)?.end !== line) hunks.push({ start: line, end: line, lines: [] });
    const hunk = hunks.at(-1);
    if (!added) line += value.length;
    if (hunk && added) hunk.lines.push(...value);
    if (hunk && removed) hunk.end = line;
  }
  return hunks;
}

/** Where each line of the base is now, if it is still there. */
function positionsIn(current: string[], base: string[]): (number | undefined)[] {
  const trimmed = (lines: string[]) => lines.map((line) => line.trim());
  let line = 0;
  return diffArrays(trimmed(base), trimmed(current)).flatMap(({ added, removed, value }) => {
    if (removed) return value.map(() => undefined);
    const positions = value.map(() => line++);
    return added ? [] : positions;
  });
}
