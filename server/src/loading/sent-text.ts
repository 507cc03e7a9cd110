/** The part of a file that Claude receives, and the way back from it to the file. */
import { estimateTokenCount } from "tokenx";
import { groupBy } from "../base/collections";
import { countLines } from "../base/line-index";
import { derived, lazy } from "../base/memo";
import { textAt, type Span } from "../base/span";
import type { Document } from "../syntax/document";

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

  /** Cut at the end of the last line that fits. */
  limitedTo(characters: number, lines = Infinity): SentText {
    const afterLines = this.lines() > lines ? this.startOfLine(lines) - 1 : this.text.length;
    const lineEnd = this.text.lastIndexOf("\n", characters);
    const end = afterLines <= characters ? afterLines : lineEnd > 0 ? lineEnd : characters;
    if (end === this.text.length) return this;
    return new SentText(this.text.slice(0, end), this.toSource, this.toSource(this.text[end] === "\n" ? end + 1 : end));
  }
}

export const estimateTokens = (text: string): number => estimateTokenCount(text);

/** The frontmatter and the top-level comments, in source order. */
export const unsentSpansOf = derived((document: Document): readonly Span[] => {
  const { text, frontmatter } = document;
  const inHtml = document.comments().filter(({ block }) => block.kind === "html" && !block.parent);
  const comments = [...groupBy(inHtml, ({ block }) => block)].flatMap(([block, found]): Span[] => {
    if (!textAt(text, block).trimStart().startsWith("<!--")) return [];
    const rest = found.map(({ end }, index) => text.slice(end, found[index + 1]?.start ?? block.end));
    if (rest.join("").trim() !== "") return found;
    const lineBreaks = /[ \t]*(?:\r?\n)*/y;
    lineBreaks.lastIndex = block.end;
    return [{ start: block.start, end: block.end + (lineBreaks.exec(text)?.[0].length ?? 0) }];
  });
  return frontmatter ? [frontmatter, ...comments] : comments;
});

export const sentTextOf = derived((document: Document): SentText => {
  const unsent = unsentSpansOf(document);
  const kept = [0, ...unsent.map(({ end }) => end)].map((start, index) => ({
    start,
    end: unsent[index]?.start ?? document.text.length,
  }));
  // Looking for comments turns CRLF into LF (text/crlf-with-comment).
  const dropsReturns = document.text.includes("<!--", document.bodyStart);
  const joined = kept.map((span) => textAt(document.text, span)).join("");
  const untrimmed = dropsReturns ? joined.replaceAll("\r\n", "\n") : joined;
  const leading = untrimmed.length - untrimmed.trimStart().length;

  return new SentText(untrimmed.trim(), (offset) => {
    let remaining = offset + leading;
    for (const { start, end } of kept) {
      for (let at = start; at < end; at++) {
        if (dropsReturns && document.text.startsWith("\r\n", at)) continue;
        if (remaining-- === 0) return at;
      }
    }
    return document.text.length;
  });
});
