/** What to cut from a document so that some text goes and all around it reads as before. */
import { countLeading } from "../base/collections";
import { contains, overlaps, textAt, type Span } from "../base/span";
import { isNumbered, type Block } from "../syntax/block";
import type { Document } from "../syntax/document";
import type { Statement } from "../syntax/statements";

const CHECKBOX = /^\[[ xX]\] +/;
const LIST_MARKER = /^(?:[-+*]|\d+[.)])/;
const TAB_WIDTH = 4;

/** What to cut so that the span's lines go, without leaving two blank lines in a row. */
export function linesToRemove(document: Document, span: Span): Span {
  const lines = document.lines();
  const { start, end } = lines.wholeLines(span);
  const isBlank = (line: number) => lines.textOf(line).trim() === "";
  let [first, next] = [lines.lineAt(start), lines.lineAt(end - 1) + 1];
  if (start <= document.bodyStart || isBlank(first - 1)) while (next < lines.count && isBlank(next)) next++;
  if (lines.startOf(next) === document.text.length) while (first > 0 && isBlank(first - 1)) first--;
  return { start: lines.startOf(first), end: lines.startOf(next) };
}

/** What to cut to remove one statement: its sentence or row, or its whole block if it is alone there. */
export function statementToRemove(document: Document, statement: Statement): Span {
  if (statement.tableHeader) return document.lines().wholeLines(statement);
  const statements = document.statements();
  const index = countLeading(statements, ({ start }) => start < statement.start);
  const inBlock = (other?: Statement) => (other?.block === statement.block ? other : undefined);
  const [previous, next] = [inBlock(statements[index - 1]), inBlock(statements[index + 1])];
  if (!previous && !next) return blockToRemove(document, statement.block);

  const { start, end } = withoutSharedMarkup(statement);
  const endsLine = /[\r\n]/.test(document.text.slice(end, next?.start ?? end));
  const startsLine = /[\r\n]/.test(document.text.slice(previous?.end ?? start, start));
  // The gap that goes is the one within the line, so that the neighbours keep their own lines.
  const takesGapAfter = !previous || start > statement.start || startsLine || !endsLine;
  if (next && end === statement.end && takesGapAfter) return { start, end: next.start };
  return { start: previous && start === statement.start ? previous.end : start, end };
}

/** What to cut to remove a block, with the item, list or quote that holds nothing else. */
function blockToRemove(document: Document, block: Block): Span {
  const { parent } = block;
  if (parent?.children.length === 1) return blockToRemove(document, parent);
  const lines = document.lines();
  const siblings = parent?.children ?? document.blocks();
  const index = countLeading(siblings, ({ start }) => start < block.start);
  const [previous, next] = [siblings[index - 1], siblings[index + 1]];
  const adjoins = (above: number, below: number) => lines.lineAt(below) === lines.lineAt(above) + 1;

  if (parent && next && !previous) {
    if (parent.kind === "item") return toPullUp(document, parent, next);
    // Only a list that starts at 1 can interrupt a paragraph, so there the next item takes over the number.
    const hasTextAbove = lines.textOf(lines.lineAt(block.start) - 1).trim() !== "";
    const followsParagraph = hasTextAbove && blockBefore(document, parent)?.kind === "paragraph";
    if (isNumbered(parent) && followsParagraph) {
      return { start: markerEnd(document, block), end: markerEnd(document, next) };
    }
    const margin = document.text.slice(lines.startOf(lines.lineAt(block.start)), block.start);
    if (/[^\s>]/.test(margin)) return { start: block.start, end: next.start };
  }
  // Without a blank line in its place, the blocks on either side could fuse into a paragraph or a heading.
  const keepsApart = block.kind !== "item" && previous && previous.kind !== "heading" && next;
  if (keepsApart && adjoins(previous.end, block.start) && adjoins(block.end, next.start)) return block;
  return linesToRemove(document, block);
}

function blockBefore(document: Document, block: Block): Block | undefined {
  const siblings = block.parent?.children ?? document.blocks();
  return siblings[countLeading(siblings, ({ start }) => start < block.start) - 1];
}

const markerEnd = ({ text }: Document, item: Block): number =>
  item.start + (LIST_MARKER.exec(textAt(text, item))?.[0].length ?? 0);

/** An empty item can end its list or underline a heading, so the next block moves up to the marker, in its own column. */
function toPullUp(document: Document, item: Block, next: Block): Span {
  const lines = document.lines();
  const start = markerEnd(document, item);
  const lineStart = (offset: number) => lines.startOf(lines.lineAt(offset));
  const columnAfter = (column: number, at: number) =>
    document.text[at] === "\t" ? column + TAB_WIDTH - (column % TAB_WIDTH) : column + 1;
  let markerColumn = 0;
  for (let at = lineStart(start); at < start; at++) markerColumn = columnAfter(markerColumn, at);
  let end = lineStart(next.start);
  for (let column = 0; (column = columnAfter(column, end)) <= markerColumn;) end++;
  return { start, end };
}

/** A checkbox, and the marks of an emphasis that runs on into a neighbour, belong to the neighbours too. */
function withoutSharedMarkup(statement: Statement): Span {
  let { start, end } = statement;
  if (start === statement.block.start) start += CHECKBOX.exec(statement.text)?.[0].length ?? 0;
  for (const inline of statement.block.inlines) {
    const width = inline.kind === "strong" ? 2 : inline.kind === "emphasis" ? 1 : 0;
    if (width === 0 || !overlaps(inline, statement) || contains(statement, inline)) continue;
    if (inline.start >= statement.start) start = Math.max(start, inline.start + width);
    if (inline.end <= statement.end) end = Math.min(end, inline.end - width);
  }
  return start < end ? { start, end } : statement;
}
