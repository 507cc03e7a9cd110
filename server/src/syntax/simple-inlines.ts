import { allMatches } from "../base/matches";
import type { Inline } from "./block";

const CODE = /(?<!`)(?<ticks>`+)(?!`)(?<code>[^\r\n]*?[^`\r\n])\k<ticks>(?!`)/;
const LINK = /(?<!!)\[(?<label>[^[\]\r\n]+)\]\((?<url>[\w./#:?=%~+-]+)\)/;
const DELIMITER = /(?<![*_])(?<delimiter>\*\*?|_)(?![*_])/;
/** An underscore inside a word, a star between spaces, and a `<` that can open neither a tag nor an address. */
const INERT = /(?<=[\p{L}\p{N}])_+(?=[\p{L}\p{N}])|(?<= )\*(?= )|<(?= )/u;
const OTHER_MARKUP = /(?<other>[`*_<\\]|\]\(|[ \t][\r\n])/;
const TOKEN = new RegExp([CODE, LINK, INERT, DELIMITER, OTHER_MARKUP].map(({ source }) => source).join("|"), "gu");

const ANY_MARKUP = /[`*_<\\\]\n]/;
const SPACE = /[ \t\r\n]/;
const WORD = /[A-Za-z0-9\p{Script=Han}]/u;
const PUNCTUATION = /[!-/:-@[-`{-~，。：；（）]/;

/** Reads text, code spans, plain links, `**strong**` and `*emphasis*`. Undefined if there may be any other markup. */
export function simpleInlines(source: string, offset: number): Inline[] | undefined {
  if (!ANY_MARKUP.test(source)) return [{ kind: "text", start: offset, end: offset + source.length }];
  const inlines: Inline[] = [];
  let textStart = 0;
  const open: { delimiter: string; index: number; start: number }[] = [];
  const endText = (at: number, next: number) => {
    // The indentation of a line belongs to no text that ends with the line before.
    const end = textStart + source.slice(textStart, at).replace(/(?<=\n) +$/, "").length;
    if (end > textStart) inlines.push({ kind: "text", start: offset + textStart, end: offset + end });
    textStart = next;
  };

  for (const { 0: token, index, groups = {} } of allMatches(TOKEN, source)) {
    const { code, label, url, delimiter, other } = groups;
    const span = { start: offset + index, end: offset + index + token.length };
    if (other !== undefined) return undefined;
    if (code === undefined && label === undefined && delimiter === undefined) continue;
    endText(index, index + token.length);
    if (code !== undefined) {
      inlines.push({ kind: "code", ...span, value: /^ .*[^ ].* $/s.test(code) ? code.slice(1, -1) : code });
    } else if (label !== undefined) {
      const inside = simpleInlines(label, span.start + 1);
      if (!inside) return undefined;
      inlines.push({ kind: "link", ...span, value: url }, ...inside);
    } else {
      const [before, after] = [source[index - 1] ?? " ", source[index + token.length] ?? " "];
      const opener = open.at(-1)?.delimiter === token ? open.pop() : undefined;
      const [inner, outer] = opener ? [before, after] : [after, before];
      // A delimiter inside another pair, or a lone one, could also pair up otherwise unless it stands at a word's edge.
      const isAtEdge = SPACE.test(outer) || (PUNCTUATION.test(outer) && WORD.test(inner));
      if (!flanks(inner, outer) || (!isAtEdge && (token !== "**" || open.length > 0))) return undefined;
      const kind = token === "**" ? "strong" : "emphasis";
      if (opener) inlines.splice(opener.index, 0, { kind, start: opener.start, end: span.end });
      else open.push({ delimiter: token, index: inlines.length, start: span.start });
    }
  }
  endText(source.length, source.length);
  return open.length > 0 ? undefined : inlines;
}

/** Whether a delimiter surely clings to the text on its inner side. */
function flanks(inner: string, outer: string): boolean {
  return WORD.test(inner) || (/\S/.test(inner) && (SPACE.test(outer) || PUNCTUATION.test(outer)));
}
