import { fold, isAscii } from "./phrases";

const CODE = /``[^`]+``|`[^`]+`/.source;
const QUOTED = /"[^"]{1,200}"|“[^”]{1,200}”|「[^」]{1,200}」/.source;
/** A link's target, a comment, a tick box and text that is struck out. */
const SILENT = /~~[^~]{1,500}~~|\]\([^()]*\)|<!--.{0,500}?-->|^\[[ x]\]/.source;
const NUMBER = /\d+(?:,\d{3})*(?:\.\d+)*(?![\d_]|[a-z]+\d)/.source;
/** A hyphen parts words, but for a flag. A slash or a dot joins them, as in a path. */
const WORD = /(?:(?<![a-z\d])(?:--?|[.@])(?=[a-z]))?[a-z\d]+(?:(?:[._'/]+|(?<=node):)[a-z\d]+)*(?:\+\+|#|\/|\(\))?/
  .source;
const DASH = /(?<=\s)--?(?=\s)|->|=>/.source;
const SIGN = /(?!\ufe0f)[^\s*_~[\]\-.!。'"\\]/.source;
const TOKEN = new RegExp([CODE, QUOTED, SILENT, NUMBER, WORD, DASH, SIGN].join("|"), "gu");
/** Only its accent tells "é" from "e", so it is doubled to outlast the folding. */
const ACCENTED_ALONE = /(?<![a-zÀ-ÿ])[À-ÿ](?![a-zÀ-ÿ])/gi;
const UNSPOKEN = /^(?:\]\(|<!--|~~|\[)/;
const MAY_BE_SILENT = /\]|<!--|~~/;

/** Folded words, numbers, signs and Chinese characters. A code span or a quotation is one token, with its marks. */
export function tokensOf(text: string): string[] {
  const folded = isAscii(text) ? text.toLowerCase() : fold(text.normalize().replace(ACCENTED_ALONE, "$&$&"));
  const tokens = folded.match(TOKEN) ?? [];
  return MAY_BE_SILENT.test(folded) ? tokens.filter((token) => token.length < 3 || !UNSPOKEN.test(token)) : tokens;
}
