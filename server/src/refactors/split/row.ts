/** One line of a split's plan: some text, and where it would best go. */
import { countLines } from "../../base/line-index";
import { estimateTokens } from "../../loading/sent-text";
import type { Size } from "../../protocol";
import { Document } from "../../syntax/document";
import type { Section } from "../../syntax/sections";
import { outlineOf, type Piece } from "../move/outline";
import type { Purpose } from "../move/page-destination";
import type { Source } from "../move/source";

export const PLACES = ["rule", "skill", "doc"] as const;
export type Place = (typeof PLACES)[number];

/** When a move is made unasked. All but the first are made in this order, until the budget is met. */
export const RANK = { always: 0, plain: 1, likely: 2, possible: 3, last: 4, never: 5 } as const;

export interface Advice {
  /** Undefined if it should stay. */
  readonly to?: Place;
  readonly rank: number;
  /** Why it goes there, or why it stays. */
  readonly evidence: string;
  readonly globs?: readonly string[];
  readonly purpose?: Purpose;
}

export interface Row extends Advice {
  /** `part` is the examples and tables of a section whose rules stay. `file` is a whole rule, which only needs `paths`. */
  readonly unit: "section" | "part" | "file" | "import";
  /** Counted from 1. */
  readonly line: number;
  readonly title: string;
  readonly section?: Section;
  /** Of an import: the real path of its file. */
  readonly target?: string;
  readonly source: Source;
  /** What it costs now. */
  readonly size: Size;
}

/** A move that is to be made. What is left out gets its default. */
export interface Choice {
  readonly row: Row;
  readonly to: Place;
  readonly globs?: readonly string[];
  readonly name?: string;
  readonly description?: string;
}

/** With the blank line after each block, and without the comments, which are never sent. */
export function sizeOf(pieces: readonly Piece[], document: Document): Size {
  const outline = outlineOf(document);
  const sent = pieces.filter(({ block, text }) => block.kind !== "html" || !text.trimStart().startsWith("<!--"));
  const text = sent.map(({ start, index }) => document.text.slice(start, outline[index + 1]?.start)).join("");
  return { lines: countLines(text), tokens: estimateTokens(text) };
}
