/** Changes one glob of a rule, and keeps the rest of its frontmatter as it is. */
import { textAt, type Span } from "../base/span";
import { splitAtCommas } from "../loading/braces";
import type { WrittenGlob } from "../loading/rule-paths";
import type { Document } from "../syntax/document";
import { yamlString } from "./paths-frontmatter";
import type { TextEdit } from "./plan";

export function globReplacement({ text }: Document, glob: WrittenGlob, replacement: string): TextEdit {
  const isQuoted = /["']/.test(text[glob.source.start] ?? "");
  const staysValid = isQuoted ? !/["'\\]/.test(replacement) : /^[\w/.][^#:,[\]{}]*$/.test(replacement);
  if (staysValid && textAt(text, glob) === glob.text) return { start: glob.start, end: glob.end, text: replacement };
  return rewritten(text, glob, [replacement]);
}

/** The rule must have another glob. */
export function globRemoval(document: Document, glob: WrittenGlob): TextEdit {
  const { text } = document;
  const { source } = glob;
  if (source.value.trim() !== glob.text) return rewritten(text, glob, []);
  const line = document.lines().wholeLines(source);
  const [before, after] = [text.slice(line.start, source.start), text.slice(source.end, line.end)];
  if (/^\s*(?:-\s+)?$/.test(before) && /^\s*,?\s*(?:#.*\s*)?$/.test(after)) return { ...line, text: "" };
  const commaAfter = /^\s*,[ \t]*/.exec(after)?.[0];
  if (commaAfter) return { start: source.start, end: source.end + commaAfter.length, text: "" };
  return { start: source.start - (/,\s*$/.exec(before)?.[0].length ?? 0), end: source.end, text: "" };
}

/** Writes the glob's whole YAML string again. */
function rewritten(text: string, glob: WrittenGlob, replacements: readonly string[]): TextEdit {
  const { value } = glob.source;
  const parts = splitAtCommas(value)
    .map((part) => textAt(value, part).trim())
    .flatMap((part) => (part === glob.text ? replacements : part || []));
  return { ...withoutLineBreak(text, glob.source), text: yamlString(parts.join(", ")) };
}

const withoutLineBreak = (text: string, span: Span): Span => ({
  start: span.start,
  end: span.start + textAt(text, span).trimEnd().length,
});
