/** The part of a file that Claude receives, and the way back from it to the file. */
import { estimateTokenCount } from "tokenx";
import { groupBy, sum } from "../base/collections";
import { countLines } from "../base/line-index";
import { derived, lazy, memoizeText } from "../base/memo";
import { textAt, type Span } from "../base/span";
import { documentOf, type Document } from "../syntax/document";
import type { FileText } from "../workspace/workspace";

export class SentText {
  constructor(
    readonly text: string,
    /** The offset in the file of an offset in `text`. */
    readonly toSource: (offset: number) => number,
    /** The offset in the file at which Claude Code cuts it short, if it does. */
    readonly cutAt?: number,
  ) {}

  readonly lines = lazy(() => countLines(this.text));

  /** An estimate. */
  readonly tokens = lazy(() => estimateTokens(this.text));

  /** The offset in `text` of a line, counted from 0. */
  startOfLine(line: number): number {
    let offset = 0;
    for (let passed = 0; passed < line && offset < this.text.length; passed++) {
      offset = this.text.indexOf("\n", offset) + 1 || this.text.length;
    }
    return offset;
  }

  trimmed(): SentText {
    const leading = this.text.length - this.text.trimStart().length;
    return new SentText(this.text.trim(), (offset) => this.toSource(offset + leading), this.cutAt);
  }

  /** With LF for each CRLF and lone CR. */
  withLineFeeds(): SentText {
    if (!this.text.includes("\r")) return this;
    const toOwn = (offset: number) => {
      let own = offset;
      for (let at = this.text.indexOf("\r\n"); at >= 0 && at <= own; at = this.text.indexOf("\r\n", at + 2)) own++;
      return own;
    };
    return new SentText(this.text.replace(/\r\n?/g, "\n"), (offset) => this.toSource(toOwn(offset)), this.cutAt);
  }

  /** Cut at the end of the last line that fits. */
  limitedTo(characters: number, lines = Infinity): SentText {
    const afterLines = this.lines() > lines ? this.startOfLine(lines) - 1 : this.text.length;
    const lineEnd = this.text.lastIndexOf("\n", characters);
    const end = afterLines <= characters ? afterLines : lineEnd > 0 ? lineEnd : characters;
    if (end === this.text.length) return this;
    return new SentText(this.text.slice(0, end), this.toSource, this.toSource(this.text[end] === "\n" ? end + 1 : end));
  }
}

/** The estimate of a text is the sum of its lines', so a keystroke has one line counted again. */
export const estimateTokens = (text: string): number => sum(text.split(/(?<=\n)(?=\S)/), tokensInLine);

const tokensInLine = memoizeText(400_000, (line) => estimateTokenCount(line));

/** The frontmatter and the top-level comments, in source order. */
export const unsentSpansOf = derived((document: Document): readonly Span[] => {
  const { text, frontmatter } = document;
  const inHtml = document.comments().filter(({ block }) => block.kind === "html" && !block.parent);
  const comments = [...groupBy(inHtml, ({ block }) => block)].flatMap(([block, found]): Span[] => {
    if (!textAt(text, block).trimStart().startsWith("<!--")) return [];
    const rest = found.map(({ end }, index) => text.slice(end, found[index + 1]?.start ?? block.end));
    if (rest.join("").trim() !== "") return found;
    const lineBreaks = /[ \t]*[\r\n]*/y;
    lineBreaks.lastIndex = block.end;
    return [{ start: block.start, end: block.end + (lineBreaks.exec(text)?.[0].length ?? 0) }];
  });
  return frontmatter ? [frontmatter, ...comments] : comments;
});

export const sentTextOf = derived((document: Document): SentText => sentWithout(document, unsentSpansOf(document)));

/** A byte order mark makes the first line a paragraph, so a comment there is sent (markdown/comments). */
export function sentTextOfFile(file: FileText): SentText {
  const document = documentOf(file);
  const startsWithComment = file.encoding === "utf-8-bom" && file.text.startsWith("<!--");
  return startsWithComment ? sentWithFirstComment(document) : sentTextOf(document);
}

const sentWithFirstComment = derived((document: Document) =>
  sentWithout(
    document,
    unsentSpansOf(document).filter(({ start }) => start > 0),
  ),
);

function sentWithout({ text, bodyStart }: Document, unsent: readonly Span[]): SentText {
  const kept = [0, ...unsent.map(({ end }) => end)].map((start, index) => ({
    start,
    end: unsent[index]?.start ?? text.length,
  }));
  const joined = new SentText(kept.map((span) => textAt(text, span)).join(""), (offset) => {
    let remaining = offset;
    for (const { start, end } of kept) {
      if (remaining < end - start) return start + remaining;
      remaining -= end - start;
    }
    return text.length;
  });
  // Removing a comment turns CRLF into LF (text/crlf-with-comment).
  return (unsent.some(({ start }) => start >= bodyStart) ? joined.withLineFeeds() : joined).trimmed();
}
