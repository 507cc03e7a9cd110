import { countLeading } from "../base/collections";
import { derived } from "../base/memo";
import { contains, type Span } from "../base/span";
import type { Comment } from "./comments";
import type { Document } from "./document";

export interface Suppression {
  readonly comment: Comment;
  /** Empty for every check. */
  readonly checks: readonly string[];
  readonly covers: Span;
}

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
  const point = { start: span.start, end: span.start };
  return suppressionsOf(document).some(
    ({ checks, covers }) => (checks.length === 0 || checks.includes(check)) && contains(covers, point),
  );
}

/** Comments can be stacked above one block. */
function nextBlock(document: Document, comment: Comment): Span | undefined {
  if (comment.block.kind !== "html") return undefined;
  const blocks = document.allBlocks();
  for (let index = countLeading(blocks, ({ start }) => start < comment.end); index < blocks.length; index++) {
    const block = blocks[index];
    if (block && !document.text.startsWith("<!--", block.start)) return document.lines().wholeLines(block);
  }
  return undefined;
}
