/**
 * Footnotes, which CommonMark and Claude Code's lexer do not know. To them the first line is a paragraph, a part of
 * one or a link definition, and each further paragraph is indented code.
 */
import { allMatches } from "../base/matches";
import { textAt } from "../base/span";
import type { Block } from "./block";
import type { Document } from "./document";

const OPENING = /^ {0,3}\[\^[^\s[\]]{1,999}\]:/gm;

/** The starts of the lines of a paragraph or a definition that open a footnote. */
export function footnoteStartsIn(document: Document, block: Block): number[] {
  if (block.kind !== "paragraph" && block.kind !== "definition") return [];
  if (!textAt(document.text, block).includes("[^")) return [];
  const lines = document.lines().wholeLines(block);
  return allMatches(OPENING, textAt(document.text, lines)).map(({ index }) => lines.start + index);
}

/** Whether a block belongs to the footnote that the block before it is in. */
export function continuesFootnote(document: Document, previous: Block, block: Block): boolean {
  const lines = document.lines();
  const line = lines.lineAt(block.start);
  if (block.kind === "code") return block.language === undefined;
  // Under a list item, what would be indented code is a part of that item.
  if (block.parent?.kind === "item" && /^(?: {4}|\t)/.test(lines.textOf(line))) return true;
  const isIndented = !block.parent && lines.textOf(line).startsWith("  ");
  if (block.kind === "definition") return isIndented;
  return block.kind === "paragraph" && (isIndented || line === lines.lineAt(previous.end) + 1);
}

/** At the same length, with a list item for each footnote, so that CommonMark reads its further paragraphs as prose. */
export const withFootnotesAsItems = (text: string): string =>
  text.replace(OPENING, (opening) => "-   ".padEnd(opening.length, "x"));
