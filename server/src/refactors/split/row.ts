/** One line of a split's plan: some text, and where it could go. */
import { countLines } from "../../base/line-index";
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
  /** A `part` is a section's text without its figures and subsections. A `file` is a rule, which only needs `paths`. */
  readonly unit: "section" | "figure" | "part" | "file" | "import";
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

export type SplitRow = MovableText & Proposal;

/** A move that is to be made. What is left out gets its default. */
export interface Choice {
  readonly row: MovableText & Partial<Proposal>;
  readonly to: SplitDestination;
  readonly globs?: readonly string[];
  readonly dir?: string;
  readonly name?: string;
  readonly description?: string;
}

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

/** With the blank line after each block, and without the comments, which are never sent. */
export function sizeOf(pieces: readonly Piece[], document: Document): Size {
  const outline = outlineOf(document);
  const sent = pieces.filter(({ block, text }) => block.kind !== "html" || !text.trimStart().startsWith("<!--"));
  const text = sent.map(({ start, index }) => document.text.slice(start, outline[index + 1]?.start)).join("");
  return { lines: countLines(text), tokens: estimateTokens(text) };
}
