import type { Span } from "../base/span";
import type { Block } from "../syntax/block";
import type { Document } from "../syntax/document";
import type { Statement } from "../syntax/statements";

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
  const { block, start, end } = statement;
  if (statement.tableHeader) return document.lines().wholeLines(statement);
  if (start > block.start) return { start: document.text.slice(0, start).trimEnd().length, end };
  if (end < block.end) return { start, end: block.end - document.text.slice(end, block.end).trimStart().length };
  const whole = widestWithOnly(block);
  // An item with a list below it keeps its marker.
  return whole.parent?.kind === "item" && whole.parent.children[0] === whole ? block : linesToRemove(document, whole);
}

const widestWithOnly = (block: Block): Block =>
  block.parent?.children.length === 1 ? widestWithOnly(block.parent) : block;
