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
  /** By position, the words of code in their own letter case. */
  readonly spellings: readonly (string | undefined)[];
  /** The ways to files, which the words leave out since a move rewrites them. */
  readonly paths: readonly WrittenPath[];
}

export interface WrittenPath {
  readonly path: string;
  readonly anchor?: string;
  /** A link or an import starts from the folder of its file. A bare name may start from the root too. */
  readonly isRelative: boolean;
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
export const LABEL_END = /[:：][*_]*$/;
const UNDERLINE = /\n[ \t>]*=+\s*$/;
const STRUCK = new RegExp(`(${CODE_SPAN})|~~[^~]+~~`, "g");
const LONE_IMPORTS = /^(?:@\S+\s*)+$/;

/** In source order. Frontmatter, comments and what is struck through are left out, since they are no instructions. */
export const fragmentsOf = derived((document: Document): readonly Fragment[] => {
  const { text } = document;
  if (document.limit()) return linesIn(text, { start: document.bodyStart, end: text.length }, "prose");
  const unstruck = derived((block: Block) =>
    textAt(text, block).replace(STRUCK, (all, code?: string) => code ?? " ".repeat(all.length)),
  );
  const hasStrokes = derived((block: Block) => textAt(text, block).includes("~~"));
  const standingTextOf = ({ start, end, block, text: written }: Statement) =>
    !hasStrokes(block)
      ? written
      : unstruck(block)
          .slice(start - block.start, end - block.start)
          .replace(/\r?\n[ \t>]*/g, " ");
  const statements = document.statements().flatMap((statement) => {
    if (LONE_IMPORTS.test(statement.text)) return [];
    const wording = plainWordsOf(standingTextOf(statement));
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
/** These include the sign of `!=`, of `C#` and of `-1`, and an empty cell that keeps the next one in its column. */
const SIGN = String.raw`[<>=%$+≤≥≠✓✗]|!(?==)|(?<=\p{L})#|(?<![\w-])-(?=\d)|\|(?=[\s|]{1,200}[^\s|])(?=\s*\|)`;
/** The groups are code, a word or a sign with a meaning, and punctuation. All else is markup. */
const IN_PROSE = new RegExp(
  String.raw`(${CODE_SPAN})|(${WORD}|${SIGN}|\p{Extended_Pictographic})|([.,;:!?|()—–。，；：！？、（）]|\s-+\s)`,
  "gu",
);
/** A move changes the way to a file, so of a relative link only its text counts, and of an import or a page its name. */
const RELATIVE_DESTINATION =
  /\]\((?![a-z]+:\/\/)(?:<[^<>]*>|[^()]*)\)|(?<=^\[[^\]]{1,200}\]:) *(?![a-z]+:\/\/)\S+|\b(?:src|href)="[^":]*"/g;
const DESTINATION_PARTS = /^(?:\]\(|src=|href=)?[\s"]*(?:<([^<>#]*)|([^\s"#)]*))(?:#([^\s">)]*))?/;
const WAY_TO_FILE = /(?<![^\s(*_])@(?:[\w.~-]*\/)*(?=([\w.-]+\.\w+))|(?<![\w./-])(?:[\w.-]*\/)+(?=([\w.-]+\.md)\b)/g;
const ESCAPE = /\\(?=[!-/:-@[-_{-~])/g;
/** A tick box, or a number that a list or a heading may be given anew. After a colon, only 1 starts a list. */
const MARKER = /^(?:\[[ xX]\]|[#*_\s]*\d{1,3}(?:\.\d{1,3})*[.)])\s|(?:(?<=: )1|(?<=[;.] )\d{1,2})[.)]\s/g;
/** Sentences that are joined gain such a word, and a series that becomes a list loses it. */
const CONJUNCTIONS = new Set(LANGUAGES.flatMap(({ grammar }) => phrasesOf(grammar.and ?? "")));

const unescaped = (text: string): string => text.normalize().replace(ESCAPE, "").replaceAll("’", "'");

function plainWordsOfCode(code: string): PlainWords {
  const spellings = unescaped(code).match(IN_CODE) ?? [];
  return { words: spellings.map((word) => word.toLowerCase()), breaks: [0], spellings, paths: [] };
}

export function plainWordsOf(markdown: string): PlainWords {
  const paths: WrittenPath[] = [];
  const text = markdown
    .replace(MARKER, " ")
    .replace(RELATIVE_DESTINATION, (destination) => {
      const [, bracketed, bare = "", anchor] = DESTINATION_PARTS.exec(destination) ?? [];
      paths.push({ path: bracketed ?? bare, anchor, isRelative: true });
      return "";
    })
    .replace(WAY_TO_FILE, (way, imported?: string, page?: string) => {
      paths.push({ path: way.replace(/^@/, "") + (imported ?? page ?? ""), isRelative: imported !== undefined });
      return "";
    });
  const [words, breaks, spellings]: [string[], number[], (string | undefined)[]] = [[], [0], []];
  for (const [, code, word] of unescaped(text).matchAll(IN_PROSE)) {
    const written = code === undefined ? [word] : (code.replaceAll("`", "").match(IN_CODE) ?? []);
    for (const one of written) {
      if (one === undefined || (!code && CONJUNCTIONS.has(one.toLowerCase()))) breaks.push(words.length);
      else {
        words.push(one.toLowerCase());
        spellings.push(code && one);
      }
    }
  }
  return { words, breaks, spellings, paths };
}

export const isWord = (word: string): boolean => /[\p{L}\p{N}]/u.test(word);
