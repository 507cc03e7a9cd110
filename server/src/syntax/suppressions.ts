import { addTo, countLeading } from "../base/collections";
import { derived } from "../base/memo";
import { textAt, touches, type Span } from "../base/span";
import type { Block } from "./block";
import type { Comment } from "./comments";
import type { Document } from "./document";

export interface Suppression {
  readonly comment: Comment;
  /** Empty for every check. */
  readonly checks: readonly string[];
  readonly covers: Span;
}

const EVERY_CHECK = "";

/** Anything after ` -- ` or a colon is the author's reason. */
const DIRECTIVE = /^\s*rulelens-ignore(-file)?(?=[\s:]|$):?([^]*?)(?:\s--\s|:|$)/;

export const suppressionsOf = derived((document: Document): readonly Suppression[] =>
  document.comments().flatMap((comment) => {
    const match = DIRECTIVE.exec(comment.content);
    if (!match) return [];
    const covers = match[1] ? { start: 0, end: document.text.length } : nextBlock(document, comment);
    return covers ? [{ comment, checks: match[2]?.match(/[^\s,]+/g) ?? [], covers }] : [];
  }),
);

export function isSuppressed(document: Document, check: string, span: Span): boolean {
  return [check, EVERY_CHECK].some((name) => {
    const spans = coverageOf(document).get(name) ?? [];
    const last = spans[countLeading(spans, ({ start }) => start <= span.start) - 1];
    return last !== undefined && touches(last, span.start);
  });
}

/** By check, what is covered: sorted, and with no span inside another. */
const coverageOf = derived((document: Document) => {
  const coverage = new Map<string, Span[]>();
  for (const { checks, covers } of suppressionsOf(document).toSorted((a, b) => a.covers.start - b.covers.start)) {
    for (const check of checks.length > 0 ? checks : [EVERY_CHECK]) {
      if (covers.end > (coverage.get(check)?.at(-1)?.end ?? -1)) addTo(coverage, check, covers);
    }
  }
  return coverage;
});

export const suppressionComment = (check: string, extent: "block" | "file"): string =>
  `<!-- rulelens-ignore${extent === "file" ? "-file" : ""} ${check} -->`;

/** From the comment to the end of the next block. Comments can be stacked above one block, and it covers those too. */
function nextBlock(document: Document, comment: Comment): Span | undefined {
  const { block } = comment;
  if (block.kind !== "html") return undefined;
  const blocks = document.allBlocks();
  // In an HTML block that holds more than comments, the rest of that block is what comes next.
  let index = countLeading(blocks, ({ start }) => start <= block.start) - 1;
  while (index < blocks.length - 1 && isOnlyComments(document, blocks[index] ?? block)) index++;
  return { start: comment.end, end: document.lines().wholeLines(blocks[index] ?? block).end - 1 };
}

function isOnlyComments({ text }: Document, block: Block): boolean {
  if (block.kind !== "html") return false;
  const pieces = textAt(text, block).split("-->");
  return pieces.pop()?.trim() === "" && pieces.every((piece) => piece.trimStart().startsWith("<!--"));
}
