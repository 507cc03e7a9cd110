import { countLeading } from "./collections";
import type { Span } from "./span";

/** Counted from 0, in UTF-16 units. */
export interface Position {
  readonly line: number;
  readonly character: number;
}

/** Converts between offsets and lines. Lines count from 0. */
export class LineIndex {
  private readonly starts = [0];

  constructor(readonly text: string) {
    for (const lineBreak of text.matchAll(/\r\n?|\n/g)) this.starts.push(lineBreak.index + lineBreak[0].length);
  }

  /** A final line break starts one more, empty, line. */
  get count(): number {
    return this.starts.length;
  }

  lineAt(offset: number): number {
    return Math.max(0, countLeading(this.starts, (start) => start <= offset) - 1);
  }

  startOf(line: number): number {
    return this.starts[line] ?? this.text.length;
  }

  /** The line without its line break. */
  spanOf(line: number): Span {
    const start = this.startOf(line);
    let end = this.startOf(line + 1);
    if (end > start && this.text[end - 1] === "\n") end--;
    if (end > start && this.text[end - 1] === "\r") end--;
    return { start, end };
  }

  textOf(line: number): string {
    const { start, end } = this.spanOf(line);
    return this.text.slice(start, end);
  }

  /** Widens a span to whole lines, the last line break included. */
  wholeLines(span: Span): Span {
    const last = this.lineAt(Math.max(span.start, span.end - 1));
    return { start: this.startOf(this.lineAt(span.start)), end: this.startOf(last + 1) };
  }

  positionAt(offset: number): Position {
    const line = this.lineAt(offset);
    return { line, character: offset - this.startOf(line) };
  }

  offsetAt({ line, character }: Position): number {
    const { start, end } = this.spanOf(line);
    return Math.min(start + character, end);
  }
}

/** The line break that new lines of this text should get. */
export const lineBreakOf = (text: string): string => /\r?\n/.exec(text)?.[0] ?? "\n";

export const withLineBreaks = (text: string, lineBreak: string): string => text.replace(/\r?\n/g, lineBreak);

export function countLines(text: string): number {
  let lines = text === "" || text.endsWith("\n") ? 0 : 1;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lines++;
  return lines;
}
