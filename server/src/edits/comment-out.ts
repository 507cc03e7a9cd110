/** Turns text into a top-level comment, which people can read and Claude Code does not send. */
import { textAt, type Span } from "../base/span";
import type { Document } from "../syntax/document";
import type { TextEdit } from "./plan";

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
