/** Finds `@path` imports as Claude Code does. The import-syntax recordings hold a case for each quirk. */
import { uniqueBy } from "../base/collections";
import { textAt, type Span } from "../base/span";
import type { Block } from "./block";
import { commentsIn } from "./comments";
import { asClaudeCodeLexes } from "./dialect";

/** The span runs from the `@` to the end of the path, without a fragment or dropped punctuation. */
export interface Import extends Span {
  /** With `\ ` turned into a space. */
  readonly path: string;
  readonly block: Block;
  /** Found only because a list item's source is scanned too, code spans and markup included. */
  readonly inSourceOnly: boolean;
}

/** Up to white space or a backslash, but through `\ `. It is lazy, since a greedy loop can overflow the stack on a long word. */
const MENTION = /(?<=^|\s)@(.*?)(?=(?<!\\)\s|\\(?! )|$)/gs;
const VALID_START = /^(?:~\/|\/[^/]|[a-zA-Z0-9._-])/;
const DROPPED_PUNCTUATION = /(?<=\.md)[.,;:!?)\]}]+$/i;
const ESCAPE = /\\[!-/:-@[-`{-~]/g;
const LINE_PREFIX = /(?<=\n)[ \t>]+/g;

/** In the order in which they load. */
export function findImports(text: string, blocks: readonly Block[]): Import[] {
  return asClaudeCodeLexes(text, blocks).flatMap((block) => {
    if (block.kind === "html") return afterComments(text, block);
    if (block.inlines.length === 0 || !textAt(text, block).includes("@")) return [];
    const runs = block.inlines.filter(({ kind }) => kind === "text").flatMap((run) => splitAtEscapes(text, run));
    const inText = runs.flatMap((run) => scan(textAt(text, run), run.start, block, false));
    if (block.kind !== "paragraph" || block.parent?.kind !== "item") return inText;
    const inSource = scan(textAt(text, block), block.start, block, true);
    const all = uniqueBy([...inText, ...inSource], ({ start, path }) => `${start} ${path}`);
    return all.sort((a, b) => a.start - b.start);
  });
}

/** Text on the line of a comment is scanned, where the rest of an HTML block is not. */
function afterComments(text: string, block: Block): Import[] {
  if (!textAt(text, block).trimStart().startsWith("<!--")) return [];
  const comments = commentsIn(text, block);
  const between = comments.map(({ end }, index) => ({ start: end, end: comments[index + 1]?.start ?? block.end }));
  return between.flatMap((span) => scan(textAt(text, span), span.start, block, false));
}

function splitAtEscapes(text: string, run: Span): Span[] {
  const escapes = [...textAt(text, run).matchAll(ESCAPE)].map(({ index }) => run.start + index);
  return [run.start, ...escapes.map((at) => at + 2)].map((start, index) => ({ start, end: escapes[index] ?? run.end }));
}

function scan(source: string, offset: number, block: Block, inSourceOnly: boolean): Import[] {
  return [...source.replace(LINE_PREFIX, blank).matchAll(MENTION)].flatMap(({ 1: word = "", index }) => {
    const written = word.replace(/#.*/, "").replace(DROPPED_PUNCTUATION, "");
    if (!VALID_START.test(written)) return [];
    const start = offset + index;
    return [{ start, end: start + 1 + written.length, path: written.replaceAll("\\ ", " "), block, inSourceOnly }];
  });
}

const blank = (text: string): string => " ".repeat(text.length);

/** How to write an import of a relative or absolute path. */
export function spellImport(path: string): string {
  return `@${VALID_START.test(path) ? "" : "./"}${path.replaceAll(" ", "\\ ")}`;
}
