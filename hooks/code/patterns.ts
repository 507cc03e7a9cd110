/** A pattern is literal tokens with free white space, `_` for any name, `x*` for a prefix and `"…"` for an exact string. */
import { escapeRegExp } from "../globs";
import type { Language } from "./languages";
import type { Match, Source } from "./source";

/** A sign is never matched as a part of one of these, so `==` is not found in `===`. */
const OPERATORS = "=== !== ... == != <= => -> :: := .. && || ?? ++ += -=".split(" ");
const LETTER = "\\w$\\u00c0-\\uffff";
const TOKEN = new RegExp(
  [
    /"[^"]*"|'[^']*'(?!\w)|`[^`]*`/.source,
    `(?:(?<![${LETTER})\\]])-{1,2})?[${LETTER}]+(?:-[${LETTER}]+|-(?=[*[]))*\\*?`,
    "(?<=\\.|::)\\*",
    ...OPERATORS.map(escapeRegExp),
    "\\S",
  ].join("|"),
  "g",
);
const WORD = new RegExp(`^-*[${LETTER}]`);

const COMMENT_MARK = /^(?:\/\/+|\/\*+|<!--|(?:#|--)(?=\s)|#(?=noqa|type:|TODO))\s*|\s*(?:\*\/|-->)$/g;
const DIRECTIVE =
  /^(?:@?ts-(?:ignore|expect-error|nocheck)|\w+lint[-:](?:disable|ignore)|(?:biome|prettier)-ignore|(?:istanbul|[cv]8) ignore|(?:type|pyright|pylint|rubocop|ty): ?(?:ignore|disable)|pragma: no|noqa|nolint|nosec|NOSONAR|(?:TODO|FIXME|HACK|XXX)\b(?!\(\)))/;
const SQL = /^(?:SELECT|INSERT|UPDATE|DELETE|DROP|ALTER|CREATE|TRUNCATE|GRANT|ORDER|GROUP) |^select \*/;
/** Most programs can hold these only in strings: `!important`, a URL, a colour, a CSS variable, and a class such as `bg-white`. */
const FOREIGN =
  /^!\s*important$|^--[a-z][\w-]*\*?$|^\w+:\/\/|^#[\da-f]{3,8}$|^(?:\w+:)*[a-z]\w*(?:-\w+)*-(?:\w+\*?|[*[])$/i;

/** The dot that ends a number, as in `x = 1.`, starts no member. */
const MEMBER = /(?<=(?:(?<!\.\.|\b(?:window|globalThis|global|builtins)[?!]?)\.|\b[A-Z]\w*::)\s*|\S->)(?<!\b\d+\.\s+)/y;
const AFTER_DEFINING_KEYWORD = /(?<=\b(?:def|defp|defmacro|function|fn|func|fun|class)[ \t*&]+)/y;

interface Compiled {
  /** Without each of these, a text cannot match, and need not be scanned. */
  readonly needles: readonly RegExp[];
  readonly regExp: RegExp;
  readonly place: "code" | "code-or-string" | "comment";
  readonly isFreeCall: boolean;
}

const compiledPatterns = new Map<Language, Map<string, Compiled>>();

/** Whether a pattern can only be meant in comments, as `@ts-ignore` and `// TODO` are. */
export const isDirective = (pattern: string): boolean =>
  /^(?:\/[/*]|<!--|#\s|--\s)/.test(pattern.trim()) || DIRECTIVE.test(pattern.trim().replace(COMMENT_MARK, ""));

const tokensOf = (pattern: string): string[] =>
  (isDirective(pattern) ? pattern.trim().replace(COMMENT_MARK, "") : pattern.replace(/\?\.(?!\()/g, ".")).match(
    TOKEN,
  ) ?? [];

/** Says in a sentence why a pattern cannot be used, if it cannot. */
export function faultInPattern(pattern: string): string | undefined {
  const tokens = tokensOf(pattern);
  if (tokens.length > 50) return "A pattern may have at most 50 tokens.";
  if (tokens.every((token) => ["_", "*", "``"].includes(token)))
    return "A pattern must spell out some code, such as `console.log(`.";
  if (tokens.includes('"') || tokens.includes("`")) return `The pattern \`${pattern}\` has a quote that is not closed.`;
  const bare = tokens.filter((token) => !isString(token)).join(" ");
  if (
    /\\ (?:[.([]|[bsdw]\b)|^\^|\. \+|\( \? [:!=]/.test(bare) ||
    /^\/.+\/[gi]*$|\w\.\*\w|^\(?\w[\w.]*\|\w/.test(pattern)
  )
    return `The pattern \`${pattern}\` looks like a regular expression. Write the code itself, with \`_\` for any name and \`x*\` for a prefix, and give each alternative as a pattern of its own.`;
  if (/(?:\w|^)\*\w/.test(pattern.replace(/"[^"]*"/g, "")))
    return `In the pattern \`${pattern}\`, a star can only end a name. For the sign itself, put a space after it.`;
  return undefined;
}

export function matchesOfPattern(pattern: string, source: Source): Match[] {
  const { language, text } = source;
  const known = compiledPatterns.get(language) ?? new Map<string, Compiled>();
  const compiled = known.get(pattern) ?? compile(pattern.trim(), language);
  compiledPatterns.set(language, known.set(pattern, compiled));
  const { needles, regExp, place, isFreeCall } = compiled;
  if (!needles.every((needle) => needle.test(text))) return [];

  const scan = source.scan();
  function isInPlace(start: number) {
    const kind = scan.kindAt(start);
    if (place === "comment") return kind === "comment";
    const opensString = /["'`]/.test(text.charAt(start)) && scan.kindAt(start - 1) !== "string";
    return kind === "code" || (kind === "string" && (place === "code-or-string" || opensString));
  }
  const isOtherUse = (start: number) =>
    [MEMBER, AFTER_DEFINING_KEYWORD, language.definition].some((context) => {
      if (context) context.lastIndex = start;
      return context?.test(scan.code);
    });
  return [...(place === "comment" ? text : scan.code).matchAll(regExp)]
    .filter(({ index }) => isInPlace(index) && !(isFreeCall && isOtherUse(index)))
    .map(({ index, 0: found }) => ({ start: index, end: index + found.length }));
}

const isString = (token = "") => token.length > 1 && /^["'`]/.test(token);
const isWord = (token = "") => WORD.test(token);

function compile(pattern: string, language: Language): Compiled {
  const tokens = tokensOf(pattern);
  const place = isDirective(pattern)
    ? "comment"
    : SQL.test(pattern) || FOREIGN.test(pattern)
      ? "code-or-string"
      : "code";
  const hasHyphens = place !== "comment" && (language.hasHyphensInNames ?? FOREIGN.test(pattern));
  const letter = `[${LETTER}${hasHyphens ? "-" : ""}]`;
  const flags = language.ignoresCase || SQL.test(pattern) ? "i" : "";

  function sourceOfToken(token: string, index: number): string {
    const previous = tokens[index - 1];
    if (isString(token)) return quoted(token.slice(1, -1));
    if (token === "*" && (previous === "." || previous === "::") && pattern.includes(`${previous}*`))
      return `(?:\\*|${letter}+)`;
    if (token === "_") return `(?<!${letter})${letter}+${tokens[index - 1] === "from" ? "[\\w.]*|\\.[\\w.]*" : ""}`;
    if (token === "(" && isWord(previous)) return "(?:(?<!\\s)(?:::)?<[^()\\n]{1,200}>|\\?\\.)?\\(";
    if (!isWord(token)) return (token === "." && index > 0 ? "[?!&]?" : "") + sign(token);
    // A style in an object, such as `outline: "none"`, has its value in quotes.
    const isValue = index === 2 && previous === ":" && tokens.length === 3 && isWord(tokens[0]);
    return word(token) + (isValue ? `|${quoted(token)}` : "");
  }
  function word(token: string): string {
    const stem = escapeRegExp(token.replace(/\*$/, ""));
    return `${stem}(?<!${letter}${stem})${token.endsWith("*") ? `${letter}*` : `(?!${letter})`}`;
  }

  const body = tokens.map((token, index) => `(?:${sourceOfToken(token, index)})`).join("\\s*") || "(?!)";
  // A directive starts its comment. Further on, it is only spoken of.
  const start = place === "comment" ? "(?<=(?:^|[/*#!]|--)[ \\t]*@?)" : "";
  const needles = tokens
    .filter((token) => token !== "_" && isWord(token))
    .map((token) => new RegExp(word(token), flags));
  return {
    needles,
    regExp: new RegExp(start + body, `gm${flags}`),
    place,
    isFreeCall: place === "code" && /^[\w$]+\s*\(\s*\)?$/.test(pattern),
  };
}

const quoted = (content: string) => ['"', "'", "`"].map((quote) => quote + escapeRegExp(content) + quote).join("|");

function sign(token: string): string {
  const longer = OPERATORS.filter((operator) => operator !== token).flatMap((operator) =>
    Array.from(operator, (_, at) => [operator.slice(0, at), operator.slice(at)] as const)
      .filter(([, rest]) => rest.startsWith(token))
      .map(([before, rest]) => `(?<!${escapeRegExp(before + token)}(?=${escapeRegExp(rest.slice(token.length))}))`),
  );
  return escapeRegExp(token) + longer.join("");
}
