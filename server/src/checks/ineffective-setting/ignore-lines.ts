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

/** No pattern can lead out of its folder. */
const NAMES_NOTHING = /^\/?$|^~\/|(?:^|\/)\.\.(?:\/|$)/;

export const ignoreLinesOf = (text: string): IgnoreLine[] =>
  allMatches(/\S.*/g, text).flatMap(({ 0: written, index: start }) => {
    const trimmed = written.trimEnd();
    // A backslash keeps the space after it.
    const line = trimmed.endsWith("\\") ? written.slice(0, trimmed.length + 1) : trimmed;
    const isNegated = line.startsWith("!");
    const pattern = line.slice(Number(isNegated)).replace(/^\.\//, "/");
    return line.startsWith("#") || NAMES_NOTHING.test(pattern)
      ? []
      : { start, end: start + line.length, pattern, isNegated };
  });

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
  // An exception for a folder leaves the files in it to the lines that name them, as `*.pem` does.
  const below = [sampleOf(line, within)].filter((path) => !exception.pattern.endsWith("/") || path.endsWith(within));
  return [own, ...below].some((path) => matcherOf(line)(path) && matcherOf(exception)(path));
}
