import { textAt } from "../../base/span";
import { applyEdits } from "../../edits/plan";
import { parseDocument } from "../../syntax/document";

const MAX_LEVEL = 6;

/** The text with its highest headings at this level, and the others as far below them as they were. */
export function withTopLevel(text: string, level: number): string {
  const sections = parseDocument(text).sections();
  const change = level - sections.reduce((top, section) => Math.min(top, section.level), MAX_LEVEL);
  if (change === 0) return text;
  const edits = sections.map(({ heading, level: old, title }) => {
    const signs = "#".repeat(Math.min(old + change, MAX_LEVEL));
    const isUnderlined = /[\r\n]/.test(textAt(text, heading));
    return isUnderlined
      ? { start: heading.start, end: heading.end, text: `${signs} ${title.replace(/\s*\n\s*/g, " ")}` }
      : { start: heading.start, end: heading.start + old, text: signs };
  });
  return applyEdits(text, edits);
}
