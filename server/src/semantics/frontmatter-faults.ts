/** Frontmatter that Claude Code reads otherwise than its author meant. The frontmatter recordings have each form. */
import { derived } from "../base/memo";
import { textAt, type Span } from "../base/span";
import { globsOf, rulePathsOf } from "../loading/rule-paths";
import type { Document } from "../syntax/document";
import type { Frontmatter } from "../syntax/frontmatter";
import { KEY_LINE, looseFieldsOf, looseGlobsOf, type LooseField } from "../syntax/loose-yaml";

export type FrontmatterFault = { readonly span: Span } & (
  | /** A horizontal rule on the first line. */ { readonly kind: "swallowed" }
  | /** The closing dashes are missing, and belong at `end`. */ { readonly kind: "unclosed"; readonly end: number }
  | /** Three dashes in mid-line end it early. */ { readonly kind: "cut-short" }
    /** It is not on the first line, or not between two lines of three dashes. `whole` includes what fences it has. */
  | { readonly kind: "misplaced" | "unfenced"; readonly yaml: Span; readonly whole: Span }
  /** The YAML fails, `paths` holds no strings, or it holds the wrong ones. */
  | { readonly kind: "invalid" | "no-globs" | "garbled"; readonly paths: LooseField }
);

/** Lower down, `paths:` is more likely a part of the text. */
const MAX_LINES_ABOVE = 20;
const FENCE = /^\s*(?:-{2,}|\+{3}|\.{3}|[—–]+-*)\s*$/;
const YAML_LINE = new RegExp(String.raw`${KEY_LINE.source}|^[ \t]+\S|^-(?!-)|^\]`);
/** Prose has colons too, but starts its lines with capitals. */
const PLAIN_KEY = /^(?:[a-z_][\w-]*|Paths?|Description|Name|Title)[ \t]*[:：]/m;
const PROSE_LINE = /^[^\s#-]|^- \S+ [^\s#]/m;
/** The marks of a list or of quoting that YAML took for a part of the string. */
const GARBLED = /\n|^-|^["'“”‘’`]|["'“”‘’`]$|\*\S{0,40}[ ;]+\S{0,200}[*/]/;

/** Only in a rule does `paths` count, so in other files only lost text is a fault. */
export const frontmatterFaultOf = (document: Document, role: "rule" | "other"): FrontmatterFault | undefined =>
  lostText(document) ?? (role === "rule" ? lostPaths(document) : undefined);

const lostText = derived((document: Document): FrontmatterFault | undefined => {
  const { text, frontmatter } = document;
  if (!frontmatter) return undefined;
  const yaml = textAt(text, frontmatter.yaml);
  const span = { start: 0, end: 3 };
  const firstLine = /^[^\s#].*/m.exec(yaml)?.[0];
  if (firstLine === undefined)
    return /^##+ |^\s+[^\s#]/m.test(yaml) && frontmatter.fields.size === 0 ? { kind: "swallowed", span } : undefined;
  if (!PLAIN_KEY.test(firstLine)) {
    const isMap = frontmatter.fields.size > 0 && !/^#+ /m.test(yaml);
    return isMap || (frontmatter.fields.size > 0 && PLAIN_KEY.test(yaml)) ? undefined : { kind: "swallowed", span };
  }
  if (!frontmatter.error) return undefined;
  const end = endOfYaml(document, document.lines().lineAt(frontmatter.yaml.start + yaml.indexOf(firstLine)));
  const rest = text.slice(end, frontmatter.yaml.end);
  return PROSE_LINE.test(rest) && !PLAIN_KEY.test(rest) && /^\s*\n|^#|^\.{3}/.test(rest)
    ? { kind: "unclosed", span, end }
    : undefined;
});

const lostPaths = derived((document: Document): FrontmatterFault | undefined => {
  const { text, frontmatter } = document;
  const paths = frontmatter && looseFieldsOf(text, frontmatter.yaml).findLast(({ name }) => name === "paths");
  if (frontmatter && text[frontmatter.yaml.end - 1] !== "\n" && (paths ? frontmatter.error : pathsLine(document))) {
    return { kind: "cut-short", span: { start: frontmatter.yaml.end, end: frontmatter.yaml.end + 3 } };
  }
  return paths ? faultInPaths(document, frontmatter, paths) : outsideFrontmatter(document);
});

function faultInPaths(
  document: Document,
  { error, fields }: Frontmatter,
  paths: LooseField,
): FrontmatterFault | undefined {
  const meant = looseGlobsOf(paths.value);
  // Where nothing narrows the rule, it is meant to load always.
  if (meant.every((glob) => glob === "**" || /^(?:null|~)$/.test(glob))) return undefined;
  if (error) return { kind: "invalid", paths, span: lineOfError(document, error.start, paths) };
  const globs = globsOf(document);
  if (globs.length === 0) return { kind: "no-globs", paths, span: contentOfLine(document, paths.start) };
  const isFlowAsString = typeof fields.get("paths")?.data === "string" && /^\s*\[[^]*\]$/.test(paths.value);
  const garbled = isFlowAsString ? globs[0] : globs.find((glob) => GARBLED.test(glob.text));
  return garbled && rulePathsOf(document) && { kind: "garbled", paths, span: firstLineOf(document, garbled.source) };
}

/** A parser notices an unclosed quote only at the end. */
function lineOfError(document: Document, offset: number, paths: LooseField): Span {
  const unclosed = /^[ \t-]*"[^"\n]*$/m.exec(textAt(document.text, paths));
  const line = contentOfLine(document, unclosed ? paths.start + unclosed.index : offset);
  return line.start < (document.frontmatter?.yaml.end ?? 0) && line.end > line.start ? line : paths.key;
}

function outsideFrontmatter(document: Document): FrontmatterFault | undefined {
  const line = pathsLine(document);
  if (line === undefined) return undefined;
  const lines = document.lines();
  let first = line;
  while (first > 0 && YAML_LINE.test(lines.textOf(first - 1)) && !FENCE.test(lines.textOf(first - 1))) first--;
  const yaml = { start: lines.startOf(first), end: endOfYaml(document, line) };
  const [above, below] = [first > 0 ? lines.textOf(first - 1) : "", lines.textOf(lines.lineAt(yaml.end))];
  const whole = {
    start: FENCE.test(above) ? lines.startOf(first - 1) : yaml.start,
    end: FENCE.test(below) ? lines.startOf(lines.lineAt(yaml.end) + 1) : yaml.end,
  };
  const isAtTop = document.text.slice(0, whole.start).trim() === "";
  if (!isAtTop && !(FENCE.test(above) && FENCE.test(below))) return undefined;
  const block = document.blockAt(yaml.start);
  const isMisplaced = whole.start > 0 && above.trim() === "---";
  // It runs on to `paths`, which is what the reader looks for.
  const span = { start: whole.start, end: lines.spanOf(line).end };
  if (block?.kind !== "code") return { kind: isMisplaced ? "misplaced" : "unfenced", span, yaml, whole };
  // Frontmatter that was pasted with the code fence around it.
  const fillsBlock = lines.lineAt(whole.start) === 1 && lines.lineAt(whole.end) === lines.lineAt(block.end);
  return fillsBlock ? { kind: "unfenced", span, yaml, whole: lines.wholeLines(block) } : undefined;
}

/** The line near the top of the text on which `paths` starts, outside comments and any code below the first block. */
function pathsLine(document: Document): number | undefined {
  const lines = document.lines();
  const first = lines.lineAt(document.bodyStart);
  for (let line = first; line < Math.min(lines.count, first + MAX_LINES_ABOVE); line++) {
    if (!/^paths[ \t]*[:=]/.test(lines.textOf(line))) continue;
    const start = lines.startOf(line);
    const isQuoted = document.comments().some((comment) => comment.start < start && start < comment.end);
    const block = document.blockAt(start);
    if (!isQuoted && (block?.kind !== "code" || block.start === 0)) return line;
  }
  return undefined;
}

/** The start of the first line, from a key on, that is not YAML. */
function endOfYaml(document: Document, keyLine: number): number {
  const lines = document.lines();
  let line = keyLine;
  while (line < lines.count && YAML_LINE.test(lines.textOf(line))) line++;
  return lines.startOf(line);
}

function contentOfLine(document: Document, offset: number): Span {
  const line = document.lines().spanOf(document.lines().lineAt(offset));
  const text = textAt(document.text, line);
  return { start: line.start + (/^\s*(?:- +)?/.exec(text)?.[0].length ?? 0), end: line.start + text.trimEnd().length };
}

const firstLineOf = (document: Document, { start, end }: Span): Span => ({
  start,
  end: Math.min(end, contentOfLine(document, start).end),
});

/** List items such as `- !vendor/**`, which YAML takes for a tag on an empty string. */
export function droppedNegationsOf({ text, frontmatter }: Document): Span[] {
  const paths = frontmatter && looseFieldsOf(text, frontmatter.yaml).findLast(({ name }) => name === "paths");
  if (!paths) return [];
  return [...textAt(text, paths).matchAll(/^([ \t]*-[ \t]+)(![^\s!]\S*)/gm)].map(
    ({ 0: all, 1: marker = "", index }) => ({
      start: paths.start + index + marker.length,
      end: paths.start + index + all.length,
    }),
  );
}
