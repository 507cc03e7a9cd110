/** Where Claude Code's Markdown lexer departs from CommonMark in a way that moves imports or comments. */
import { flatten, type Block } from "./block";
import { parseMarkdown } from "./chunks";
import { sizeLimitOf } from "./limits";

/** Each respells a line, at the same length, so that CommonMark reads it as Claude Code does. */
const RESPELLINGS: readonly (readonly [RegExp, (found: string) => string])[] = [
  // A tag's name may hold underscores, so `<my_rules>` opens an HTML block.
  [/^ {0,3}<\/?[a-z][a-z\d-]*_[\w-]*(?=[\s/>])/gim, (tag) => tag.replaceAll("_", "-")],
  [/^ {0,3}<\/?meta(?=[\s/>])/gim, (tag) => tag.replace(/meta/i, "html")],
  // Any tag on a line of its own ends a list item.
  [
    /^(?:[-*+]|\d{1,9}[.)]) .*\r?\n<\/?[a-z][\w-]*> *$/gim,
    (lines) => lines.replace(/<[^<]*$/, (tag) => "<p>".padEnd(tag.length)),
  ],
  // A tab keeps a fence from closing, and the other fence character does not.
  [/^ {0,3}(?:`{3,}|~{3,}) *\t/gm, (fence) => fence.replace("\t", "x")],
  [
    /^ {0,3}(?:`{3,}~|~{3,}`)[`~]* *$/gm,
    (fence) => fence.replace(/(?<=`)~.*|(?<=~)`.*/, (rest) => " ".repeat(rest.length)),
  ],
];

/** Takes and gives all blocks, nested ones too. A block that both read alike stays the same object. */
export function asClaudeCodeLexes(text: string, blocks: readonly Block[]): readonly Block[] {
  const respelled = RESPELLINGS.reduce((current, [pattern, respell]) => current.replace(pattern, respell), text);
  const first = blocks[0];
  if (respelled === text || !first) return blocks;
  const keyOf = ({ kind, start, end }: Block) => `${kind} ${start} ${end}`;
  const originals = new Map(blocks.map((block) => [keyOf(block), block]));
  const lineStart = text.lastIndexOf("\n", first.start) + 1;
  const from = text.slice(lineStart, first.start).trim() === "" ? lineStart : first.start;
  const lexed = parseMarkdown(respelled, from, sizeLimitOf(text) !== undefined).blocks;
  return flatten(lexed).map((block) => originals.get(keyOf(block)) ?? block);
}
