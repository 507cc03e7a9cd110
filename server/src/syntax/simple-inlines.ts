import { allMatches } from "../base/matches";
import type { Inline } from "./block";

const CODE = /(?<!`)(?<ticks>`+)(?!`)(?<code>[^\r\n]*?[^`\r\n])\k<ticks>(?!`)/;
const LINK = /(?<!!)\[(?<label>[^[\]\r\n]+)\]\((?<url>[\w./#:?=%~+-]+)\)/;
const STRONG = /(?<![*_])\*\*(?![*_])/;
/** An underscore inside a word, a star between spaces, and a `<` that can open neither a tag nor an address. */
const INERT = /(?<=[\p{L}\p{N}])_+(?=[\p{L}\p{N}])|(?<= )\*(?= )|<(?= )/u;
const OTHER_MARKUP = /(?<other>[`*_<\\]|\]\(|[ \t][\r\n])/;
const TOKEN = new RegExp([CODE, LINK, STRONG, INERT, OTHER_MARKUP].map(({ source }) => source).join("|"), "gu");

const ANY_MARKUP = /[`*_<\\\]\n]/;
const SPACE = /[ \t\r\n]/;
const WORD = /[A-Za-z0-9\p{Script=Han}]/u;
const PUNCTUATION = /[!-/:-@[-`{-~，。：；（）]/;

/** Reads text, code spans, plain links and `**strong**`. Undefined if there may be any other markup. */
export function simpleInlines(source: string, offset: number): Inline[] | undefined {
  if (!ANY_MARKUP.test(source)) return [{ kind: "text", start: offset, end: offset + source.length }];
  const inlines: Inline[] = [];
  let textStart = 0;
  let strong: { index: number; start: number } | undefined;
  const endText = (at: number, next: number) => {
    // The indentation of a line belongs to no text that ends with the line before.
    const end = textStart + source.slice(textStart, at).replace(/(?<=\n) +$/, "").length;
    if (end > textStart) inlines.push({ kind: "text", start: offset + textStart, end: offset + end });
    textStart = next;
  };

  for (const { 0: token, index, groups = {} } of allMatches(TOKEN, source)) {
    const { code, label, url, other } = groups;
    const span = { start: offset + index, end: offset + index + token.length };
    if (other !== undefined) return undefined;
    if (code === undefined && label === undefined && token !== "**") continue;
    endText(index, index + token.length);
    if (code !== undefined) {
      inlines.push({ kind: "code", ...span, value: /^ .*[^ ].* $/s.test(code) ? code.slice(1, -1) : code });
    } else if (label !== undefined) {
      const inside = simpleInlines(label, span.start + 1);
      if (!inside) return undefined;
      inlines.push({ kind: "link", ...span, value: url }, ...inside);
    } else {
      const [before, after] = [source[index - 1] ?? " ", source[index + 2] ?? " "];
      if (!(strong ? flanks(before, after) : flanks(after, before))) return undefined;
      if (strong) inlines.splice(strong.index, 0, { kind: "strong", start: strong.start, end: span.end });
      strong = strong ? undefined : { index: inlines.length, start: span.start };
    }
  }
  endText(source.length, source.length);
  return strong ? undefined : inlines;
}

/** Whether a delimiter surely clings to the text on its inner side. */
function flanks(inner: string, outer: string): boolean {
  return WORD.test(inner) || (/\S/.test(inner) && (SPACE.test(outer) || PUNCTUATION.test(outer)));
}
