/**
 * Patterns in the style of .gitignore, as Claude Code matches `paths` and deny rules. The glob recordings hold its
 * departures from git. Matching never backtracks, so no pattern can hang it.
 */
import { memoizeText } from "../base/memo";
import { escapeRegExp } from "../base/wording";

/** Stands for any number of folders. */
const GLOBSTAR = "**";
const MAX_NAME_LENGTH = 255;
const NOTHING = "[]";
const TOKEN = /\\[^]?|\[[^\]]*\]?|\*+|[^]/g;

type PatternSegment = RegExp | typeof GLOBSTAR;

interface Pattern {
  readonly isNegated: boolean;
  readonly foldersOnly: boolean;
  readonly segments: readonly PatternSegment[];
}

export class PatternList {
  private readonly patterns: readonly Pattern[];
  /** Files mostly come in order, so the answer for a folder serves many in a row. */
  private lastFolder = { path: "", index: -1 };

  constructor(patterns: readonly string[]) {
    this.patterns = patterns.map(parsePattern);
  }

  /** The position of the pattern that covers a relative path, or -1. Nothing can take back what a folder covers. */
  indexFor(path: string): number {
    const names = path.split("/");
    if (["", ".", ".."].includes(names[0] ?? "")) return -1;
    const folder = path.slice(0, path.lastIndexOf("/") + 1);
    if (folder !== this.lastFolder.path) {
      let index = -1;
      for (let depth = 1; depth < names.length && index < 0; depth++) index = this.indexAt(names, depth);
      this.lastFolder = { path: folder, index };
    }
    return this.lastFolder.index >= 0 ? this.lastFolder.index : this.indexAt(names, names.length);
  }

  /** For the folder or file that the first names lead to. The last pattern that matches decides. */
  private indexAt(names: readonly string[], depth: number): number {
    const index = this.patterns.findLastIndex(
      ({ foldersOnly, segments }) => !(foldersOnly && depth === names.length) && matches(segments, names, depth),
    );
    return this.patterns[index]?.isNegated === false ? index : -1;
  }
}

/** On a mismatch only the last globstar takes one more name, since it can make up for the earlier ones. */
function matches(segments: readonly PatternSegment[], names: readonly string[], depth: number): boolean {
  const last = segments.at(-1);
  if (last !== GLOBSTAR && !last?.test(names[depth - 1] ?? "")) return false;
  let [segment, name, retrySegment, retryName] = [0, 0, -1, 0];
  while (name < depth) {
    const current = segments[segment];
    if (current === GLOBSTAR) {
      retrySegment = ++segment;
      retryName = name;
    } else if (current?.test(names[name] ?? "")) {
      segment++;
      name++;
    } else if (retrySegment >= 0) {
      segment = retrySegment;
      name = ++retryName;
    } else return false;
  }
  while (segments[segment] === GLOBSTAR) segment++;
  return segment === segments.length;
}

const parsePattern = memoizeText(200_000, (text): Pattern => {
  const isNegated = text.startsWith("!");
  const body = isNegated ? text.slice(1) : text;
  const foldersOnly = body.endsWith("/");
  const names = (foldersOnly ? body.slice(0, -1) : body).split("/");
  const segments = text.startsWith("#") ? [] : text === "!" ? segmentsOf(["*"], false) : segmentsOf(names, foldersOnly);
  return { isNegated, foldersOnly, segments };
});

function segmentsOf(written: readonly string[], foldersOnly: boolean): PatternSegment[] {
  if (written.length === 1) return [GLOBSTAR, nameMatcher(written[0] ?? "")];
  const names = written[0] === "" ? written.slice(1) : written;
  return names.flatMap((name, index): PatternSegment[] => {
    // Straight after a leading globstar, a second one is a plain star.
    if (name !== GLOBSTAR || (index === 1 && names[0] === GLOBSTAR)) return [nameMatcher(name)];
    return index === names.length - 1 && !foldersOnly ? [nameMatcher("*"), GLOBSTAR] : [GLOBSTAR];
  });
}

/** The text between two stars is taken where it first fits. A lookahead and its back-reference make that final. */
const nameMatcher = memoizeText(200_000, (name): RegExp => {
  const pieces = [""];
  let length = 0;
  for (const [token] of name.matchAll(TOKEN)) {
    if (token.startsWith("*")) pieces.push("");
    else if (++length > MAX_NAME_LENGTH) return new RegExp(NOTHING);
    else pieces.push((pieces.pop() ?? "") + sourceOf(token));
  }
  const [first = "", ...middle] = pieces;
  const last = middle.pop();
  const between = middle.map((piece, index) => `(?=(.*?${piece}))(?:\\${index + 1})`).join("");
  return new RegExp(`^${first}${between}${last === undefined ? "" : `.*${last}`}$`, "is");
});

/** A regular expression for the one character that a token stands for. */
function sourceOf(token: string): string {
  if (token === "?") return ".";
  if (token.startsWith("[")) return classOf(token);
  if (!token.startsWith("\\")) return escapeRegExp(token);
  // An escaped letter keeps the meaning that it has in a regular expression.
  if (/^\\[dswfnrtv]$/i.test(token)) return token;
  return /^\\[?b]?$/.test(token) ? NOTHING : escapeRegExp(token.slice(1));
}

/** There are neither negated nor named classes, and a range that runs backwards is dropped. */
function classOf(token: string): string {
  if (!token.endsWith("]") || /[*?]|\\\]$/.test(token)) return NOTHING;
  const members = token.slice(1, -1).replace(/\\([^])|([^])-([^\\])|[^]/g, memberOf);
  return `[${members}]`;
}

function memberOf(member: string, escaped?: string, from?: string, to?: string): string {
  const literal = (character: string) => (character === "-" ? "\\-" : escapeRegExp(character));
  if (escaped !== undefined) return /[dsw]/i.test(escaped) ? member : literal(escaped);
  if (from === undefined || to === undefined) return literal(member);
  return from <= to ? `${literal(from)}-${literal(to)}` : "";
}
