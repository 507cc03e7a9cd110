/** Every `@` in prose or HTML, and the paths that its author may have meant, whether or not it is an import. */
import { countLeading, groupBy } from "../base/collections";
import { derived } from "../base/memo";
import { textAt, type Span } from "../base/span";
import type { Block } from "./block";
import { asClaudeCodeLexes } from "./dialect";
import type { Document } from "./document";
import type { Import } from "./imports";

export interface AtSign {
  /** The offset of the `@`. */
  readonly start: number;
  readonly block: Block;
  /** The stretch of text without markup that holds it. */
  readonly run: Span;
  /** What Claude Code makes of it: nothing, or in a list item up to two paths. */
  readonly imports: readonly Import[];
  /** Whether it starts the destination of a link, which `run` then spans. */
  readonly isInLink?: boolean;
}

/** The span runs from the `@` to the end of the path, with any quotes around the path. */
export interface SpelledPath extends Span {
  readonly path: string;
  /** What is wrong between the `@` and the end of the path. */
  readonly flaw?: Flaw;
}

export type Flaw =
  "keyword" | "label" | "gap" | "quoted" | "variable" | "space" | "encoded" | "backslash" | "wide-sign";

const MAX_PATH_LENGTH = 260;
const MAX_WORDS = 8;
const MAX_EXTENSIONS = 3;
/** The start of another import or path. After a slash, an `@` is a part of this one. */
const NEXT_PATH = /(?<!\/)@|\s\S*\.\.\//;
const LITERAL_HTML = /^\s*<(?:pre|code|script|style|textarea)\b/i;

/** What people put between the sign and the path. */
const LEAD_INS: readonly (readonly [Flaw, RegExp])[] = [
  ["keyword", /^(?:import|include|file|load|require)(?::[ \t]*|[ \t]+|(?=\())@?/i],
  ["label", /^\[[^\]]*\](?=\()/],
  ["gap", /^[ \t]+/],
  ["variable", /^\$\{?(?:HOME|CLAUDE_PROJECT_DIR)\}?\//],
];
const QUOTED = /^(?:\(?["'`“‘]([^"'`”’]+)["'`”’]\)?|[<([{]([^>)\]}]+)[>)\]}](?!\())/;
const EXTENSION = /\.[A-Za-z0-9]+(?![\w/-]|\.[A-Za-z0-9])/g;
const PLAIN_PATH = /^[\p{L}\p{M}\p{N}_.~/*-]*[\p{L}\p{M}\p{N}_/*]/u;

export const atSignsOf = derived((document: Document): readonly AtSign[] => {
  const { text } = document;
  if (!/[@＠]/.test(text)) return [];
  const imports = groupBy(document.imports(), ({ start }) => start);
  const comments = document.comments();
  const isCommentedOut = (at: number) =>
    at < (comments[countLeading(comments, ({ start }) => start <= at) - 1]?.end ?? 0);
  const signsIn = (span: Span) =>
    [...textAt(text, span).matchAll(/(?<!\\|~~)[@＠]/g)].map(({ index }) => span.start + index);

  return asClaudeCodeLexes(text, document.allBlocks()).flatMap((block): AtSign[] => {
    const sign = (start: number, run: Span) => ({ start, block, run, imports: imports.get(start) ?? [] });
    if (block.kind === "html") {
      if (LITERAL_HTML.test(textAt(text, block))) return [];
      return signsIn(block).flatMap((start) => (isCommentedOut(start) ? [] : sign(start, block)));
    }
    return block.inlines.flatMap((inline) => {
      if (inline.kind === "text") return signsIn(inline).map((start) => sign(start, inline));
      if (inline.kind !== "link" || !inline.value?.startsWith("@")) return [];
      return [{ ...sign(inline.start + textAt(text, inline).lastIndexOf("](") + 2, inline), isInLink: true }];
    });
  });
});

/** The longest first. Only the files on disk can tell which of them was meant. */
export function readingsOf(text: string, { start }: AtSign): SpelledPath[] {
  const [line = ""] = text.slice(start + 1, start + 1 + MAX_PATH_LENGTH).split(/[\r\n]/, 1);
  const [leadInFlaw, leadIn] = LEAD_INS.find(([, pattern]) => pattern.test(line)) ?? [];
  const skipped = leadIn?.exec(line)?.[0] ?? "";
  const rest = line.slice(skipped.length);
  const reading = (written: string, length: number, flaw?: Flaw): SpelledPath => ({
    start,
    end: start + 1 + skipped.length + length,
    path: (skipped.includes("HOME") ? "~/" : "") + unescaped(written),
    flaw: text[start] === "@" ? (leadInFlaw ?? flaw) : "wide-sign",
  });

  const quoted = QUOTED.exec(rest);
  const inQuotes = quoted ? [reading(quoted[1] ?? quoted[2] ?? "", quoted[0].length, "quoted")] : [];
  const words = (rest.split(NEXT_PATH, 1)[0] ?? "").split(/[ \t]/, MAX_WORDS).join(" ");
  const ends = [...words.matchAll(EXTENSION)].slice(0, MAX_EXTENSIONS).map((match) => match.index + match[0].length);
  const bare = [...new Set([...ends, PLAIN_PATH.exec(words)?.[0].length ?? 0])]
    .filter((end) => end > 0)
    .sort((a, b) => b - a)
    .map((end) => reading(rest.slice(0, end), end, flawIn(rest.slice(0, end))));
  return [...inQuotes, ...bare];
}

function flawIn(written: string): Flaw | undefined {
  if (/\\(?! )/.test(written)) return "backslash";
  if (/(?<!\\) /.test(written)) return "space";
  return written.includes("%20") ? "encoded" : undefined;
}

const unescaped = (written: string): string =>
  written
    .replace(/\\ |%20/g, " ")
    .replaceAll("\\_", "_")
    .replaceAll("\\", "/");

/** Whether the span has its line to itself, but for a list marker. */
export function standsAlone(document: Document, span: Span): boolean {
  const lines = document.lines();
  const line = lines.spanOf(lines.lineAt(span.start));
  const before = document.text.slice(line.start, span.start);
  return /^[\s>]*(?:(?:[-*+]|\d+[.)])\s+)?$/.test(before) && document.text.slice(span.end, line.end).trim() === "";
}
