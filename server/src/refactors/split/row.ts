/** One line of a split's plan: some text, and where it could go. */
import { countLines } from "../../base/line-index";
import { code } from "../../base/wording";
import { estimateTokens } from "../../loading/sent-text";
import type { Size } from "../../protocol";
import { Document } from "../../syntax/document";
import type { Section } from "../../syntax/sections";
import { outlineOf, type Piece } from "../move/outline";
import type { Purpose } from "../move/page-destination";
import type { Source } from "../move/source";

export const PLACES = ["rule", "nested", "skill", "doc", "delete"] as const;
export type SplitDestination = (typeof PLACES)[number];

export interface Proposal {
  /** Undefined if it should stay. */
  readonly to?: SplitDestination;
  /** Whether it moves unasked. */
  readonly isTicked?: boolean;
  /** Why it could go there, or why it stays. */
  readonly evidence: string;
  readonly globs?: readonly string[];
  /** For `nested`: the folder, from the root. */
  readonly dir?: string;
  readonly purpose?: Purpose;
  /** What a pointer calls the figure, since a heading does not tell what has left. */
  readonly caption?: string;
}

/** Text that can move as one. */
export interface MovableText {
  /**
   * A `part` is a section's text without its figures and subsections. A `file` is a rule, which only needs `paths`.
   * A `range` is what a plan names by its lines.
   */
  readonly unit: "section" | "figure" | "part" | "range" | "file" | "import";
  /** Counted from 1. */
  readonly line: number;
  readonly title: string;
  readonly section?: Section;
  /** The titles of the sections that a range spans, where no one section holds it. */
  readonly topics?: readonly string[];
  /** Sentences on what a plan has named, and does not move. */
  readonly remarks?: readonly string[];
  /** Of an import: the real path of its file. */
  readonly target?: string;
  readonly source: Source;
  /** What it costs now. */
  readonly size: Size;
}

export type SplitRow = MovableText & Proposal;

/** A move that is to be made. What is left out gets its default. */
export interface Choice {
  readonly row: MovableText & Partial<Proposal>;
  readonly to: SplitDestination;
  readonly globs?: readonly string[];
  /** From the root: the folder whose CLAUDE.md gets the text, or the folder of a page. */
  readonly dir?: string;
  readonly name?: string;
  /** The title of a new file. */
  readonly heading?: string;
  /** The words that stay where the text was. */
  readonly pointer?: string;
  /** When to use a skill, or to read a page. */
  readonly description?: string;
}

/** Such a move changes when a file loads, and leaves its text where it is. */
export const isOfWholeFile = ({ row, to }: Pick<Choice, "row" | "to">): boolean =>
  row.unit === "import" || (row.unit === "file" && to === "rule");

/** What stays behind: a pointer, or a skill's description. */
export const LEFT_BEHIND: Record<SplitDestination, Size> = {
  rule: { lines: 0, tokens: 0 },
  nested: { lines: 0, tokens: 0 },
  delete: { lines: 0, tokens: 0 },
  skill: { lines: 0, tokens: 25 },
  doc: { lines: 1, tokens: 30 },
};

export const savingOf = ({ size }: MovableText, to: SplitDestination): Size => ({
  lines: size.lines - LEFT_BEHIND[to].lines,
  tokens: Math.max(0, size.tokens - LEFT_BEHIND[to].tokens),
});

/** A figure has the title of its section, so its line tells the two apart. */
export const labelOfRow = ({ unit, title, line }: MovableText): string =>
  unit === "figure" ? `${title}, line ${line}` : title;

/** The row as a message names it. */
export function shownRow(row: MovableText): string {
  const shown = (title: string) => code(title.replaceAll("`", ""), 40);
  if (row.unit !== "range") return shown(labelOfRow(row));
  const lines = spellLines(row.line, endLineOf(row));
  return row.title === "" ? `The text of ${lines}` : `${shown(row.title)} (${lines})`;
}

export const spellLines = (line: number, endLine: number): string =>
  endLine > line ? `lines ${line}–${endLine}` : `line ${line}`;

/** The last line of its text, counted from 1. */
export function endLineOf({ line, source: { file, pieces } }: MovableText): number {
  const last = pieces.at(-1);
  return last ? file.document.lines().lineAt(last.end) + 1 : line;
}

/** With the blank line after each block, and without the comments, which are never sent. */
export function sizeOf(pieces: readonly Piece[], document: Document): Size {
  const outline = outlineOf(document);
  const sent = pieces.filter(({ block, text }) => block.kind !== "html" || !text.trimStart().startsWith("<!--"));
  const text = sent.map(({ start, index }) => document.text.slice(start, outline[index + 1]?.start)).join("");
  return { lines: countLines(text), tokens: estimateTokens(text) };
}
