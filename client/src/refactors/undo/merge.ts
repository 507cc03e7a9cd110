import { isDeepStrictEqual } from "node:util";
import { diffArrays } from "diff";
import { contentsOf, linesOf } from "./formatting";
import { ownLinesAmong } from "./own-lines";

/** The items from `start` to `end` of a list of lines or words give way to others. */
interface Hunk {
  readonly start: number;
  end: number;
  readonly items: string[];
}

/**
 * A three-way merge: makes the change from `base` to `target` in `current`, which has been edited or formatted since.
 * Undefined if the user has changed text that would go. Unlike a patch, it allows edits beside and amid the change.
 */
export function merge(base: string, target: string, current: string): string | undefined {
  const alignment = new Alignment(linesOf(base), linesOf(current));
  const hunks = hunksBetween(linesOf(base), linesOf(target)).map((hunk) => alignment.carryOver(hunk));
  if (!hunks.every((hunk) => hunk !== undefined)) return undefined;
  return applyHunks(linesOf(current), hunks)?.join(current.includes("\r\n") ? "\r\n" : "\n");
}

/** The lines that the change from `base` to `target` brings. */
export const addedLines = (base: string, target: string): string[] =>
  hunksBetween(linesOf(base), linesOf(target)).flatMap(({ items }) => items);

const isBlank = (line: string | undefined): boolean => line?.trim() === "";

/** Knows where the lines of the base are in the current text. */
class Alignment {
  /** For each line of the base. Undefined if it has been changed or removed. */
  private readonly positions: (number | undefined)[];
  private readonly contents: Record<"base" | "current", string[]>;

  constructor(
    private readonly base: readonly string[],
    private readonly current: readonly string[],
  ) {
    this.contents = { base: contentsOf(base), current: contentsOf(current) };
    let line = 0;
    this.positions = diffArrays(this.contents.base, this.contents.current).flatMap(({ added, removed, value }) => {
      if (removed) return value.map(() => undefined);
      const positions = value.map(() => line++);
      return added ? [] : positions;
    });
  }

  /** Gives the hunk that does the same to the current text. */
  carryOver(hunk: Hunk): Hunk | undefined {
    if (this.base.slice(hunk.start, hunk.end).every(isBlank)) return this.asInsertion(hunk);
    return this.asReplacement(hunk) ?? this.wordByWord(hunk);
  }

  /** The text goes after what the user has typed at its place, but before a line of the base that they have changed. */
  private asInsertion({ start, end, items }: Hunk): Hunk {
    const blanks = this.positions.slice(start, end).filter((position) => position !== undefined);
    const [first] = blanks;
    if (first !== undefined && blanks.at(-1) === first + blanks.length - 1)
      return { start: first, end: first + blanks.length, items };
    const found = this.positions.findIndex((position, line) => line >= end && position !== undefined);
    const next = found < 0 ? this.base.length : found;
    const changed = this.base.slice(end, next).filter((line) => !isBlank(line)).length;
    const earliest = (this.positions.slice(0, end).findLast((position) => position !== undefined) ?? -1) + 1;
    const at = Math.max(earliest, (this.positions[next] ?? this.current.length) - changed);
    return { start: at, end: at, items };
  }

  /** Looks for the old text, however it is wrapped and marked up now, and whatever lines the user has added to it. */
  private asReplacement(hunk: Hunk): Hunk | undefined {
    const { last, from, to } = this.surroundingsOf(hunk);
    const found = findInOrder(this.contents.current, from, to, this.contents.base.slice(hunk.start, hunk.end).join(""));
    if (found.length === 0) return undefined;
    const [start, end] = [Math.min(...found), Math.max(...found) + 1];
    // What follows is the user's own, unless it is a line of the base that they have changed.
    const limit = this.base.slice(hunk.end, last).every(isBlank) && hunk.items.every(isBlank) ? to : end;
    const lastOwn = this.current.findLastIndex(
      (line, index) => index > start && index < limit && !isBlank(line) && !found.includes(index),
    );
    if (lastOwn < 0) return this.withBlanksOf(hunk, start, end);
    const lines = this.current.slice(start, Math.max(end, lastOwn + 1));
    const items = hunk.items.every(isBlank)
      ? ownLinesAmong(lines, (index) => found.includes(start + index))
      : undefined;
    return items && { start, end: start + lines.length, items };
  }

  /** Takes in as many blank lines around the current ones as the hunk has around its own. */
  private withBlanksOf({ start, end, items }: Hunk, from: number, to: number): Hunk {
    const old = this.base.slice(start, end);
    const blanksOpening = (lines: readonly string[]) => [...lines, "text"].findIndex((line) => !isBlank(line));
    const before = Math.min(blanksOpening(old), blanksOpening(this.current.slice(0, from).reverse()));
    const after = Math.min(blanksOpening(old.toReversed()), blanksOpening(this.current.slice(to)));
    return { start: from - before, end: to + after, items };
  }

  /** For lines in which both sides have changed some words, as we do to an import and the editor to a link. */
  private wordByWord(hunk: Hunk): Hunk | undefined {
    const { first, last, from, to } = this.surroundingsOf(hunk);
    if (hunk.items.length !== hunk.end - hunk.start || last - first !== to - from) return undefined;
    const [start, end] = [from + hunk.start - first, from + hunk.end - first];
    const old = wordsOf(this.base.slice(hunk.start, hunk.end));
    const ours = hunksBetween(old, wordsOf(hunk.items));
    const theirs = hunksBetween(old, wordsOf(this.current.slice(start, end)));
    const missing = ours.filter((change) => !theirs.some((other) => isDeepStrictEqual(change, other)));
    const words = applyHunks(old, [...missing, ...theirs]);
    return words && { start, end, items: linesOf(words.join("")) };
  }

  /**
   * The stretch around a hunk, up to the nearest unchanged lines: `first` to `last` in the base, and `from` to `to` in
   * the current text. Blank lines are no landmarks, since any of them can pass for another.
   */
  private surroundingsOf({ start, end }: Hunk) {
    const isLandmark = (line: number) => this.positions[line] !== undefined && !isBlank(this.base[line]);
    let [first, last] = [start, end];
    while (first > 0 && !isLandmark(first - 1)) first--;
    while (last < this.base.length && !isLandmark(last)) last++;
    return {
      first,
      last,
      from: (this.positions[first - 1] ?? -1) + 1,
      to: this.positions[last] ?? this.current.length,
    };
  }
}

/** The lines from `from` to `to` that together have just this content. None if some of it is missing. */
function findInOrder(contents: readonly string[], from: number, to: number, wanted: string): number[] {
  const found: number[] = [];
  let offset = 0;
  for (const [index, content] of contents.slice(from, to).entries()) {
    if (content === "" || !wanted.startsWith(content, offset)) continue;
    found.push(from + index);
    offset += content.length;
  }
  return offset === wanted.length ? found : [];
}

const wordsOf = (lines: readonly string[]): string[] => lines.join("\n").match(/[\p{L}\p{N}]+|[^]/gu) ?? [];

function hunksBetween(base: string[], target: string[]): Hunk[] {
  const hunks: Hunk[] = [];
  let index = 0;
  for (const { added, removed, value } of diffArrays(base, target)) {
    if ((added || removed) && hunks.at(-1)?.end !== index) hunks.push({ start: index, end: index, items: [] });
    const hunk = hunks.at(-1);
    if (!added) index += value.length;
    if (hunk && added) hunk.items.push(...value);
    if (hunk && removed) hunk.end = index;
  }
  return hunks;
}

/** Undefined if two of the hunks overlap. */
function applyHunks(items: readonly string[], hunks: readonly Hunk[]): string[] | undefined {
  const parts: (readonly string[])[] = [];
  let copied = 0;
  for (const hunk of hunks.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (hunk.start < copied) return undefined;
    parts.push(items.slice(copied, hunk.start), hunk.items);
    copied = hunk.end;
  }
  return [...parts.flat(), ...items.slice(copied)];
}
