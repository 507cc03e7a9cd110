/** A document's text in the fragments that a comparison follows, each reduced to what a change of layout leaves alone. */
import { derived } from "../../base/memo";
import { textAt, type Span } from "../../base/span";
import { phrasesOf } from "../../prose/language";
import { LANGUAGES } from "../../prose/packs";
import { CODE_SPAN } from "../../prose/tokens";
import { FENCE_LINE, type Block } from "../../syntax/block";
import type { Document } from "../../syntax/document";
import type { Statement } from "../../syntax/statements";

export interface PlainWords {
  /** In lower case, without markup and punctuation. A sign that carries meaning counts as a word. */
  readonly words: readonly string[];
  /** The positions of the words that open a clause, where an editor may join or part sentences. */
  readonly breaks: readonly number[];
}

/** A sentence, a table row, a heading, or one line of anything else. */
export interface Fragment extends Span, PlainWords {
  /** A `label` is a heading, a table's header or a short lead-in. Unrelated texts share those by chance. */
  readonly kind: "prose" | "code" | "label";
  readonly key: string;
  readonly block?: Block;
  readonly statement?: Statement;
}

const MAX_LABEL_WORDS = 4;
const LABEL_END = /[:：][*_]*$/;
const UNDERLINE = /\n[ \t>]*=+\s*$/;
const LONE_IMPORTS = /^(?:@\S+\s*)+$/;

/** In source order. Frontmatter and comments are left out, since they are not instructions that Claude receives. */
export const fragmentsOf = derived((document: Document): readonly Fragment[] => {
  const { text } = document;
  if (document.limit()) return linesIn(text, { start: document.bodyStart, end: text.length }, "prose");
  const statements = document.statements().flatMap((statement) => {
    if (LONE_IMPORTS.test(statement.text)) return [];
    const wording = plainWordsOf(statement.text);
    const isLeadIn = wording.words.length <= MAX_LABEL_WORDS && LABEL_END.test(statement.text);
    const kind = isLeadIn || statement.next?.tableHeader === statement ? "label" : "prose";
    return fragmentOf(statement, kind, wording, statement.block, statement);
  });
  const others = document.allBlocks().flatMap((block) => {
    if (block.kind === "heading")
      return fragmentOf(block, "label", plainWordsOf(textAt(text, block).replace(UNDERLINE, "")), block);
    if (block.kind === "code") return linesIn(text, block, "code", block);
    if (block.kind === "definition") return linesIn(text, block, "prose", block);
    return block.kind === "html" ? linesIn(text, block, "prose", block) : [];
  });
  return [...statements, ...others].sort((a, b) => a.start - b.start);
});

function fragmentOf(
  { start, end }: Span,
  kind: Fragment["kind"],
  wording: PlainWords,
  block?: Block,
  statement?: Statement,
) {
  const fragment: Fragment = { start, end, kind, ...wording, key: wording.words.join(" "), block, statement };
  return wording.words.length > 0 ? [fragment] : [];
}

function linesIn(text: string, span: Span, kind: "prose" | "code", block?: Block): Fragment[] {
  const written = textAt(text, span);
  const source =
    kind === "code" ? written : written.replace(/<!--[^]*?(?:-->|$)/g, (comment) => comment.replace(/./g, " "));
  return [...source.matchAll(/\S(?:.*\S)?/g)].flatMap(({ 0: line, index }) => {
    const start = span.start + index;
    if (FENCE_LINE.test(line)) return [];
    const wording = kind === "code" ? plainWordsOfCode(line) : plainWordsOf(line);
    return fragmentOf({ start, end: start + line.length }, kind, wording, block);
  });
}

/** Chinese and Japanese have no spaces, so a line may be wrapped after any character. */
export const UNSPACED = String.raw`\u3040-\u30ff\u3400-\u9fff`;
const LETTERS = String.raw`(?:(?![${UNSPACED}])[\p{L}\p{M}\p{N}])+`;
const WORD = String.raw`[${UNSPACED}]|${LETTERS}(?:[._/'-]${LETTERS})*`;
const IN_CODE = new RegExp(String.raw`${WORD}|\S`, "gu");
/** The groups are code, a word or a sign with a meaning, and punctuation. All else is markup. */
const IN_PROSE = new RegExp(
  String.raw`(${CODE_SPAN})|(${WORD}|[<>=%$+≤≥≠✓✗]|\p{Extended_Pictographic})|([.,;:!?|()—–。，；：！？、（）]|\s-+\s)`,
  "gu",
);
/** A move changes the way to a file, so of a relative link only its text counts, and of an import or a page its name. */
const RELATIVE_DESTINATION =
  /\]\((?![a-z]+:\/\/)(?:<[^<>]*>|[^()]*)\)|(?<=^\[[^\]]{1,200}\]:) *(?![a-z]+:\/\/)\S+|\b(?:src|href)="[^":]*"/g;
const WAY_TO_FILE = /(?<![^\s(*_])@(?:[\w.~-]*\/)*(?=[\w.-]+\.\w)|(?<![\w./-])(?:[\w.-]*\/)+(?=[\w.-]+\.md\b)/g;
const ESCAPE = /\\(?=[!-/:-@[-_{-~])/g;
/** A tick box, or a number that a list or a heading may be given anew. */
const MARKER = /^(?:\[[ xX]\]|[#*_\s]*\d{1,3}(?:\.\d{1,3})*[.)])\s|(?<=[:;.] )\d{1,2}[.)]\s/g;
/** Sentences that are joined gain such a word, and a series that becomes a list loses it. */
const CONJUNCTIONS = new Set(LANGUAGES.flatMap(({ grammar }) => phrasesOf(grammar.and ?? "")));

const unescaped = (text: string): string => text.normalize().replace(ESCAPE, "").replaceAll("’", "'").toLowerCase();

const plainWordsOfCode = (code: string): PlainWords => ({ words: unescaped(code).match(IN_CODE) ?? [], breaks: [0] });

export function plainWordsOf(markdown: string): PlainWords {
  const text = unescaped(markdown.replace(MARKER, " ").replace(RELATIVE_DESTINATION, "").replace(WAY_TO_FILE, ""));
  const [words, breaks]: [string[], number[]] = [[], [0]];
  for (const [, code, word] of text.matchAll(IN_PROSE)) {
    if (code !== undefined) words.push(...(code.replaceAll("`", "").match(IN_CODE) ?? []));
    else if (word !== undefined && !CONJUNCTIONS.has(word)) words.push(word);
    else breaks.push(words.length);
  }
  return { words, breaks };
}

export const isWord = (word: string): boolean => /[\p{L}\p{N}]/u.test(word);
