/** File names and file text must not steer a terminal, nor reorder what it shows. */
export function printable(text: string): string {
  return text.replace(
    /(?![\t\u200c\u200d])[\p{Cc}\p{Cf}\u2028\u2029]/gu,
    (character) => `\\u{${(character.codePointAt(0) ?? 0).toString(16)}}`,
  );
}

export const printableLines = (text: string): string => text.split(/\r?\n/).map(printable).join("\n");

/** JSON itself escapes only the first 32 of the characters that can steer a terminal. */
export function printableJson(value: unknown): string {
  const escape = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const json = JSON.stringify(value, null, 2);
  return `${json.replace(/[\x7f-\x9f\p{Cf}\u2028\u2029]/gu, (character) => character.split("").map(escape).join(""))}\n`;
}

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, blue: 34, cyan: 36 };

export type Style = keyof typeof CODES;

export type Paint = (style: Style, text: string) => string;

export const painter =
  (colour: boolean): Paint =>
  (style, text) =>
    colour ? `\x1b[${CODES[style]}m${text}\x1b[0m` : text;
