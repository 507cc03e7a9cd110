/** Turns text into a top-level comment, which people can read and Claude Code does not send. */
import { textAt, type Span } from "../base/span";
import { topLevelOf } from "../syntax/block";
import type { Document } from "../syntax/document";
import type { Statement } from "../syntax/statements";
import type { TextEdit } from "./plan";
import { statementToRemove } from "./removal";

/** A comment cannot hold the end of another. */
export const canCommentOut = (document: Document, span: Span): boolean => !textAt(document.text, span).includes("-->");

/** The span covers whole top-level blocks. */
export function blocksCommentedOut(document: Document, span: Span): TextEdit[] {
  const { start } = document.lines().wholeLines(span);
  const end = start + document.text.slice(start, span.end).trimEnd().length;
  return [
    { start, end: start, text: "<!--\n" },
    { start: end, end, text: "\n-->" },
  ];
}

/** A comment inside a list or a paragraph is sent all the same, so this one goes above them. */
export function statementCommentedOut(document: Document, statement: Statement): TextEdit[] {
  const top = topLevelOf(statement.block);
  const cut = statementToRemove(document, statement);
  if (cut.start <= top.start && top.end <= cut.end) return blocksCommentedOut(document, top);
  const { start } = document.lines().wholeLines(top);
  return [
    { start, end: start, text: `<!-- ${statement.text} -->\n` },
    { ...cut, text: "" },
  ];
}
