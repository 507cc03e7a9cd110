import { concatenated, countLeading } from "../base/collections";
import { textAt, type Span } from "../base/span";
import type { Block, Inline } from "./block";
import type { Section } from "./sections";

/** One sentence of a paragraph or a list item, or one row of a table. */
export interface Statement extends Span {
  /** Its Markdown on one line. */
  readonly text: string;
  /** The paragraph that holds it. */
  readonly block: Block;
  readonly section?: Section;
  /**
   * What introduces it, nearest first: the list items that it is nested in, and a paragraph just before that
   * reads as a label ("Don't:", "**Never**").
   */
  readonly leadIns: readonly Statement[];
  /** For a table row, the header row. */
  readonly tableHeader?: Statement;
  readonly codeSpans: readonly Inline[];
  /** The one after it in the document. */
  next?: Statement;
  /** The block of code right below it. */
  fence?: Fence;
}

export interface Fence {
  readonly block: Block;
  /** With the lines that open and close it. */
  readonly text: string;
}

const ABBREVIATION = /\b(?:[eE]\.g|[iI]\.e|vs|cf|[eE]x|p\.ex|approx|incl|resp|\p{L}\.\p{L})|\./u.source;
/** The "1." in "Steps: 1. Build". */
const ORDINAL = /(?:^|[\n:;(,] {0,8}|[.] |\*\*)\d{1,2}/.source;
const CLOSING_MARKS = /[*_)"”']{0,4}/.source;
const FULL_STOP = `(?<!${ABBREVIATION}|${ORDINAL})[.!?]${CLOSING_MARKS}(?=\\s+[^\\s\\p{Ll}])`;
/** A sentence can start in lower case, with a name such as npm. That takes a plain word before the stop. */
const STOP_BEFORE_NAME = /(?<= \p{L}{4,30})(?<!approx|incl|resp)\.(?=\s+\p{Ll})/u.source;
const CHINESE_STOP = /[。！？][*_）”」]{0,4}/.source;
const SENTENCE_END = new RegExp(`(?=[.!?。！？])(?:${FULL_STOP}|${STOP_BEFORE_NAME}|${CHINESE_STOP})`, "gu");

const INNER_STOP = /[.!?。！？]./;

const LABEL_OR_SYMBOL = /\*\*[^*\n]+(?:[:：]\*\*|\*\*[:：])|\p{Extended_Pictographic}|[✓✗•]/u.source;
/** Text that is wrapped fills its lines, so a short one has come to its end. */
const AFTER_SHORT_LINE = /(?<=(?:^|\n)[^\n]{0,40}[\p{L}\d`)] {0,2})(?=\r?\n[ \t>]*\p{Lu}\p{Ll})/u.source;
/** A new line can start a new thought, with no full stop before it. */
const NEW_LINE_OF_THOUGHT = new RegExp(
  `(?=\\r?\\n)(?:(?=\\r?\\n[ \\t>]*(?:${LABEL_OR_SYMBOL}))|${AFTER_SHORT_LINE})`,
  "gu",
);
const TABLE_DELIMITER = /^(?=.*\|)(?=.*-)[\s>|:-]+$/;
const LABEL = /[:：][*_]*$|^(?:\S{1,3}\s)?(\*\*|__)[^*_]+\1$/;

/** Only this introduces a paragraph, which is less plainly subordinate than a list. */
const SHORT_LABEL = /^.{1,40}[:：][*_]*$/;

export function findStatements(text: string, topLevel: readonly Block[], sections: readonly Section[]): Statement[] {
  const statements: Statement[] = [];

  function read(blocks: readonly Block[], leadIns: readonly Statement[]): void {
    let previous: Statement | undefined;
    for (const block of blocks) {
      if (block.kind === "paragraph") {
        const section = sections[countLeading(sections, ({ start }) => start <= block.start) - 1];
        const context = {
          section,
          leadIns: previous && SHORT_LABEL.test(previous.text) ? [previous, ...leadIns] : leadIns,
        };
        for (const statement of statementsOf(text, block, context)) statements.push(statement);
        previous = statements.at(-1);
      } else if (block.kind !== "html") {
        if (previous && block.kind === "code") previous.fence = { block, text: textAt(text, block) };
        const label = previous && (block.parent?.kind === "item" || LABEL.test(previous.text)) ? previous : undefined;
        read(block.children, label ? [label, ...leadIns] : leadIns);
        previous = undefined;
      }
    }
  }

  read(topLevel, []);
  statements.forEach((statement, at) => (statement.next = statements[at + 1]));
  return statements;
}

function statementsOf(
  text: string,
  block: Block,
  { section, leadIns }: Pick<Statement, "section" | "leadIns">,
): Statement[] {
  const source = textAt(text, block);
  const code = block.inlines.filter(({ kind }) => kind === "code");
  const statement = (from: number, to: number, tableHeader?: Statement): Statement[] => {
    const part = source.slice(from, to);
    const start = block.start + from + (/^[\s>]*/.exec(part)?.[0].length ?? 0);
    const end = block.start + from + part.trimEnd().length;
    if (start >= end) return [];
    const codeSpans = code.length === 0 ? code : code.slice(...rangeWithin(code, start, end));
    const oneLine = text.slice(start, end).replace(/\r?\n[ \t>]*/g, " ");
    return [{ start, end, text: oneLine, block, section, leadIns, tableHeader, codeSpans }];
  };

  const lines = source.includes("|") ? [...source.matchAll(/.+/g)] : [];
  const delimiter = lines.findIndex((line, index) => index > 0 && TABLE_DELIMITER.test(line[0]));
  const proseEnd = lines[delimiter - 1]?.index ?? source.length;
  const ends = [...sentenceEnds(source.slice(0, proseEnd), block), proseEnd];
  const sentences = concatenated(ends.map((end, index) => statement(ends[index - 1] ?? 0, end)));
  if (delimiter < 0) return sentences;

  const row = (line: RegExpExecArray, header?: Statement) => statement(line.index, line.index + line[0].length, header);
  const header = lines.slice(delimiter - 1, delimiter).flatMap((line) => row(line));
  return [...sentences, ...header, ...lines.slice(delimiter + 1).flatMap((line) => row(line, header[0]))];
}

function rangeWithin(spans: readonly Span[], start: number, end: number): [number, number] {
  return [countLeading(spans, (span) => span.start < start), countLeading(spans, (span) => span.start < end)];
}

function sentenceEnds(source: string, block: Block): number[] {
  const hasLines = source.includes("\n");
  // Most blocks are one short sentence, and this runs for each of them on each keystroke.
  if (!hasLines && !INNER_STOP.test(source)) return [];
  const matches = [...source.matchAll(SENTENCE_END), ...(hasLines ? source.matchAll(NEW_LINE_OF_THOUGHT) : [])];
  if (matches.length === 0) return [];
  const unbreakable = block.inlines.filter(({ kind }) => kind === "code" || kind === "link" || kind === "html");
  const isFree = (offset: number) =>
    (unbreakable[countLeading(unbreakable, ({ start }) => start < offset) - 1]?.end ?? 0) <= offset;
  return matches
    .map((match) => match.index + match[0].length)
    .filter((end) => isFree(block.start + end))
    .sort((a, b) => a - b);
}
