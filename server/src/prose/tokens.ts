/** The one tokeniser of prose. */
import { allMatches } from "../base/matches";
import type { Span } from "../base/span";
import type { ListName } from "./language";
import type { Word } from "./words";

/** A word, a number, a sign or a Chinese character. A code span or a quotation is one token. */
export interface Token extends Span {
  readonly kind: "word" | "number" | "sign" | "code" | "quote" | "struck";
  /** Folded. Code and quotations keep their marks. */
  readonly text: string;
  /** What code or a quotation holds, as written. */
  readonly literal: string | undefined;
  /** Whether a hyphen joins it to the token before. */
  readonly isJoined: boolean;
  readonly isInCapitals: boolean;
  /** The listed phrases that start with it. The lexicon adds them. */
  tags: readonly Tag[];
  /** The word that starts with it, which the lexicon adds too. */
  word: Word | undefined;
}

export interface Tag {
  readonly list: ListName;
  /** In tokens. */
  readonly length: number;
}

export type Tokens = readonly Token[];

const LETTER = String.raw`\u0300-\u052fA-Za-zÀ-ÖØ-öø-ɏ\u1e00-\u1eff`;
export const CODE_SPAN = /``[^`]+(?:`[^`]+)*``|`[^`]+`/.source;
export const QUOTED = /"[^"]{1,200}"|“[^”]{1,200}”|「[^」]{1,200}」/.source;
const STRUCK = /~~[^~]{1,500}~~/.source;
/** A link's target, a comment, a tick box, and the marks of a quotation's next line. */
const SILENT = /\]\([^()]*\)|<!--.{0,500}?-->|^\[[ xX]\]|\n[ \t>]*/.source;
const NUMBER = /\d+(?:,\d{3})*(?:\.\d+)*(?![\d_]|[a-zA-Z]+\d)/.source;
/** A hyphen parts words, but for a flag. A slash or a dot joins them, as in a path. */
const WORD = String.raw`(?:(?<![${LETTER}\d])(?:--?|[.@])(?=[a-zA-Z]))?[${LETTER}\d]+(?:(?:[._'’/]+|(?<=node):)[${LETTER}\d]+)*(?:\+\+|#|/|\(\))?`;
/** Scripts that part their words with spaces, though no pack reads them: Hebrew to Indic, and Hangul. */
const OTHER_WORD = /[\u0590-\u0dff\u1100-\u11ff\uac00-\ud7af]+/.source;
const SIGN = /(?<=\s)--?(?=\s)|->|=>|\.{3}|(?!\ufe0f)[^\s*_~[\]\-.!！。'’‘"\\]/.source;
const TOKEN = new RegExp(
  `(${CODE_SPAN})|(${QUOTED})|(${STRUCK})|(${SILENT})|(${NUMBER})|(${WORD}|${OTHER_WORD})|${SIGN}`,
  "gu",
);
const NO_TAGS: readonly Tag[] = [];
const MARKS = /^(?:`+|.`*)|`*.$/g;

export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  for (const match of allMatches(TOKEN, text)) {
    if (match[4]) continue;
    const { 0: written, index: start } = match;
    const [kind, key] = [kindOf(match), keyOf(written)];
    tokens.push({
      start,
      end: start + written.length,
      kind,
      text: key,
      literal: kind === "code" || kind === "quote" ? written.replace(MARKS, "").replace(/\s+/g, " ").trim() : undefined,
      isJoined: tokens.at(-1)?.end === start - 1 && text[start - 1] === "-",
      isInCapitals: written !== key && written === written.toUpperCase(),
      tags: NO_TAGS,
      word: undefined,
    });
  }
  return tokens;
}

function kindOf(match: RegExpExecArray): Token["kind"] {
  if (match[6]) return "word";
  if (match[5]) return "number";
  if (match[1] ?? match[2]) return match[1] ? "code" : "quote";
  return match[3] ? "struck" : match[0] > "\u052f" && /\p{L}/u.test(match[0]) ? "word" : "sign";
}

/** Only its accent tells the Portuguese "é" from "e", so a letter on its own keeps it. */
const keyOf = (written: string): string =>
  written.length <= 2 && /^[À-ÿ]$/.test(written.normalize()) ? written.normalize().toLowerCase() : fold(written);

/** Lower case, with no accents, straight apostrophes and narrow punctuation. */
export function fold(text: string): string {
  if (!/[\u00c0-\u036f\uff01-\uff5e‘’]/.test(text)) return text.toLowerCase();
  return text
    .replace(/[\u00c0-\u024f\uff01-\uff5e]/g, (character) => character.normalize("NFKD"))
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[‘’]/g, "'")
    .toLowerCase();
}

export const isChinese = ({ text }: Pick<Token, "text">): boolean => text >= "\u4e00" && text <= "\u9fff";

/** Code counts as a word, and so do two Chinese characters. */
export function countWords(tokens: Tokens): number {
  let count = 0;
  for (const token of tokens) if (token.kind !== "sign" && !token.isJoined) count += isChinese(token) ? 0.5 : 1;
  return Math.ceil(count);
}

export const withoutCode = (tokens: Tokens): Tokens => tokens.filter(({ kind }) => kind !== "code");

/** A word as a reader sees it: "user-service" is one, and so is a run of Chinese characters. */
export interface Compound {
  text: string;
  readonly tokens: Token[];
}

export function compoundsOf(tokens: Tokens): Compound[] {
  const compounds: Compound[] = [];
  tokens.forEach((token, at) => {
    const [last, previous] = [compounds.at(-1), tokens[at - 1]];
    if (token.kind === "sign") return;
    if (last && previous && (token.isJoined || (isChinese(token) && isChinese(previous)))) {
      last.text += token.isJoined ? `-${token.text}` : token.text;
      last.tokens.push(token);
    } else compounds.push({ text: fold(token.literal ?? token.text), tokens: [token] });
  });
  return compounds;
}

/** Marks a line as one not to follow. */
export const isCross = (token: Token | undefined): boolean => token?.kind === "sign" && token.word?.role === "never";

const PUNCTUATION: readonly Word["role"][] = ["comma", "colon", "stop", "open", "close", "question"];

export const isPunctuation = ({ word }: Token): boolean => word !== undefined && PUNCTUATION.includes(word.role);
