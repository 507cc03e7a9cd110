/** The lines of a `.claudeignore`, and the deny rules that say the same. */
import { allMatches } from "../../base/matches";
import { basename } from "../../base/paths";
import type { Span } from "../../base/span";
import { PatternList } from "../../loading/pattern-list";

export interface IgnoreLine extends Span {
  /** As written, without a `!`. */
  readonly pattern: string;
  readonly isNegated: boolean;
}

const LINE = /^[ \t]*(?![#\s])(!?)((?:\\.|[^\\\r\n])*?(?:\\.|[^\\\s]))(?=[ \t]*\r?$)/gm;

export const ignoreLinesOf = (text: string): IgnoreLine[] =>
  allMatches(LINE, text).map(({ 0: line, 1: sign, 2: pattern = "", index }) => ({
    start: index + line.length - line.trimStart().length,
    end: index + line.length,
    pattern: pattern.replace(/^\.\//, "/"),
    isNegated: sign === "!",
  }));

/** The pattern from the file's own folder, with a leading slash. One that has no slash inside it matches at any depth. */
export function rooted({ pattern }: IgnoreLine): string {
  const body = pattern.replace(/^\//, "").replace(/\/$/, "/**");
  return /^\/|\/./.test(pattern) || body.startsWith("**") ? `/${body}` : `/**/${body}`;
}

export const matcherOf = (line: IgnoreLine): ((path: string) => boolean) => {
  const patterns = new PatternList([line.pattern]);
  return (path) => patterns.indexFor(path) >= 0;
};

/** A relative path that the line matches, with the filler in the place of each star. */
export const sampleOf = ({ pattern }: IgnoreLine, filler = "x"): string =>
  pattern
    .replace(/^\/|\*\*\//g, "")
    .replace(
      /\\(.)|\[(.)[^\]]*\]|\*+|\?/g,
      (all, escaped?: string, member?: string) => escaped ?? member ?? (all === "?" ? "x" : filler),
    );

/** Whether an exception takes back some of what a line covers, as `!.env.example` does of `.env*`. */
export function takesBack(exception: IgnoreLine, line: IgnoreLine): boolean {
  if (!exception.isNegated || exception.start < line.start) return false;
  const own = sampleOf(exception).replace(/\/$/, "/x");
  const within = exception.pattern.endsWith("/") ? `${basename(sampleOf(exception).slice(0, -1))}/x` : basename(own);
  return [own, sampleOf(line, within)].some((path) => matcherOf(line)(path) && matcherOf(exception)(path));
}
