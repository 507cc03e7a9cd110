import { unique } from "../base/collections";
import type { Span } from "../base/span";

/** The parts between commas that stand outside braces. */
export function splitAtCommas(text: string): Span[] {
  const parts: Span[] = [];
  let [start, depth] = [0, 0];
  for (let index = 0; index < text.length; index++) {
    if (text[index] === "{") depth++;
    else if (text[index] === "}") depth--;
    else if (text[index] === "," && depth === 0) {
      parts.push({ start, end: index });
      start = index + 1;
    }
  }
  return [...parts, { start, end: text.length }];
}

/** Bounds the time that the braces of one rule can take. */
const MAX_SCANNED_CHARACTERS = 8 * 1024 * 1024;

/** Expands `{a,b}`, but no ranges, for patterns that share a limit. */
export class BraceBudget {
  private characters = MAX_SCANNED_CHARACTERS;

  constructor(private patterns: number) {}

  /** Undefined if that gives more patterns than are left. A pattern without braces is free. */
  expand(pattern: string): string[] | undefined {
    if (!pattern.includes("{")) return [pattern];
    const expanded: string[] = [];
    const pending = [pattern];
    for (let text; (text = pending.pop()) !== undefined;) {
      const group = /\{([^{}]+)\}/.exec(text);
      if (!group) expanded.push(text);
      else {
        const [before, after] = [text.slice(0, group.index), text.slice(group.index + group[0].length)];
        for (const choice of (group[1] ?? "").split(",").reverse()) pending.push(before + choice.trim() + after);
      }
      this.characters -= text.length;
      if (this.characters < 0 || expanded.length + pending.length > this.patterns) return undefined;
    }
    const distinct = unique(expanded);
    this.patterns -= distinct.length;
    return distinct;
  }
}

/** Undefined if that gives more than `limit` patterns. */
export const expandBraces = (pattern: string, limit: number): string[] | undefined =>
  new BraceBudget(limit).expand(pattern);
