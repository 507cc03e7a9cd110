import type { Size } from "../../server/src/protocol";

/** "1 line", "1,200 lines". */
export const counted = (amount: number, noun: string): string =>
  `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;

/** "~140", "~1.4k". */
export function approximately(tokens: number): string {
  return tokens < 1000 ? `~${tokens}` : `~${(tokens / 1000).toFixed(tokens < 10_000 ? 1 : 0)}k`;
}

/** A screen reader would say "tilde". */
export const fullSize = ({ lines, tokens }: Size): string =>
  `${counted(lines, "line")}, about ${counted(tokens, "token")}`;

export const joined = (parts: readonly (string | false | undefined)[], separator: string): string =>
  parts.filter(Boolean).join(separator);

/** The server quotes in backticks, which only clutter a row. */
export const withoutBackticks = (words: string): string => words.replaceAll("`", "");

/** In running text, code needs some mark of where it starts and ends. */
export const withQuotes = (words: string): string => words.replace(/`([^`]+)`/g, "“$1”");

/** For a Markdown page. What the server has put in backticks is code, and nothing else is markup. */
export const asParagraph = (words: string): string =>
  words
    .replace(/\s*\n\s*/g, " ")
    .replace(/(?<!`)(`[^`]+`)(?!`)|[!-/:-@[-`{-~]/g, (mark, code?: string) => code ?? `\\${mark}`);

/** Notifications make a link of `[text](command:…)`. */
export const withoutLinks = (words: string): string => words.replaceAll("](", "]\u200b(");

/** Quick picks and the status bar make an icon of `$(name)`. */
export const withoutIcons = (words: string): string => words.replace(/\$\((?=[\w~-]+\))/g, "\\$&");
