import { textAt, type Span } from "../base/span";
import type { Block } from "./block";
import { asClaudeCodeLexes } from "./dialect";

export interface Comment extends Span {
  /** Between the markers. */
  readonly content: string;
  /** An HTML block, or the paragraph or heading that holds it inline. */
  readonly block: Block;
}

export function findComments(text: string, blocks: readonly Block[]): Comment[] {
  return asClaudeCodeLexes(text, blocks).flatMap((block) => commentsIn(text, block));
}

export function commentsIn(text: string, block: Block): Comment[] {
  const html = block.kind === "html" ? [block] : block.inlines.filter(({ kind }) => kind === "html");
  return html.flatMap((span) => scan(textAt(text, span), span.start, block));
}

/** Not a lazy pattern, which would be quadratic in a text full of unclosed comments. */
function scan(source: string, offset: number, block: Block): Comment[] {
  const comments: Comment[] = [];
  for (let open = source.indexOf("<!--"); open >= 0;) {
    const close = source.indexOf("-->", open + 4);
    if (close < 0) break;
    comments.push({ start: offset + open, end: offset + close + 3, content: source.slice(open + 4, close), block });
    open = source.indexOf("<!--", close + 3);
  }
  return comments;
}
