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

/** Expands `{a,b}`, but no ranges. Undefined if that gives more than `limit` patterns. */
export function expandBraces(pattern: string, limit: number): string[] | undefined {
  const expanded: string[] = [];
  const pending = [pattern];
  for (let next; (next = pending.pop()) !== undefined;) {
    const text = next;
    const group = /\{([^{}]+)\}/.exec(text);
    if (!group) expanded.push(text);
    else {
      const [before, after] = [text.slice(0, group.index), text.slice(group.index + group[0].length)];
      for (const choice of (group[1] ?? "").split(",").reverse()) pending.push(before + choice.trim() + after);
    }
    if (expanded.length + pending.length > limit) return undefined;
  }
  return [...new Set(expanded)];
}
