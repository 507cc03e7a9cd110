/** Writes a rule's `paths` so that Claude Code reads them as meant. */
import { lineBreakOf, withLineBreaks } from "../base/line-index";
import type { Document } from "../syntax/document";
import { applyEdits, Refused } from "./plan";

/** Quoted, and without three dashes in a row: to Claude Code those end the frontmatter, even inside a string. */
export function yamlString(text: string): string {
  const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(text).replace(/(?<=-)-(?=-)|[\u007f-\u009f\u2028\u2029\ufeff]/g, escaped);
}

const pathsField = (globs: readonly string[]): string =>
  `paths:\n${globs.map((glob) => `  - ${yamlString(glob)}\n`).join("")}`;

/** With a blank line after it. Empty without globs. */
export const pathsFrontmatter = (globs: readonly string[]): string =>
  globs.length === 0 ? "" : `---\n${pathsField(globs)}---\n\n`;

/** The rule's text with these `paths`, or with none. Its other keys stay as they are. */
export function withPaths(document: Document, globs: readonly string[]): string {
  const { text, frontmatter } = document;
  const inStyle = (lines: string) => withLineBreaks(lines, lineBreakOf(text));
  if (!frontmatter) return inStyle(pathsFrontmatter(globs)) + text;
  const { yaml, fields, error } = frontmatter;
  if (error || (fields.size === 0 && /^\s*[^\s#]/m.test(text.slice(yaml.start, yaml.end)))) {
    throw new Refused("This file's frontmatter cannot be read. Fix it first.");
  }
  const field = fields.get("paths");
  const old = field
    ? document.lines().wholeLines({ start: field.key.start, end: Math.max(field.key.end, field.value.end) })
    : { start: yaml.start, end: yaml.start };
  const isOnlyContent = (text.slice(yaml.start, old.start) + text.slice(old.end, yaml.end)).trim() === "";
  const body = text.slice(frontmatter.end);
  // Dashes that came to the top would open frontmatter of their own.
  if (globs.length === 0 && isOnlyContent) return body.startsWith("---") ? inStyle("\n") + body : body;
  return applyEdits(text, [{ ...old, text: globs.length === 0 ? "" : inStyle(pathsField(globs)) }]);
}
