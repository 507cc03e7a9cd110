/** Frontmatter as a person reads it, line by line, for where a YAML parser fails or reads something else. */
import { textAt, type Span } from "../base/span";

/** A top-level key with the lines that belong to it. The span ends before the last line break. */
export interface LooseField extends Span {
  readonly name: string;
  readonly key: Span;
  /** All after the colon. */
  readonly value: string;
}

export const KEY_LINE = /^([A-Za-z_][\w-]*)[ \t]*[:=：]/;
const QUOTES = `"'\`“”‘’`;
const QUOTED = `[${QUOTES}]([^${QUOTES}]*)[${QUOTES}]?`;
/** It ends at a comma outside braces, or at a space after a wildcard: `my docs/**` is one glob. */
const BARE = String.raw`(?:\{[^{}]*\}|[^\s,;${QUOTES}]|(?<!\*\S{0,40}) (?=[^\s,]))+`;
const GLOB = new RegExp(`${QUOTED}|(?=\\S)(${BARE})`, "g");

export function looseFieldsOf(text: string, yaml: Span): LooseField[] {
  const source = textAt(text, yaml);
  const keys = [...source.matchAll(new RegExp(KEY_LINE, "gm"))];
  return keys.map(({ 0: opening, 1: name = "", index }, position) => {
    const start = yaml.start + index;
    const value = source.slice(index + opening.length, keys[position + 1]?.index).trimEnd();
    return { name, key: { start, end: start + name.length }, value, start, end: start + opening.length + value.length };
  });
}

/** The globs that a value lists, however they are quoted and separated. */
export function looseGlobsOf(value: string): string[] {
  const lines = value.split(/\r?\n/).map((line) =>
    line
      .replace(/(?:^|\s)#(?:\s.*)?$/, "")
      .trim()
      .replace(/^(?:[|>][+-]?$|-\s*|[*•]\s+)/, ""),
  );
  const list = lines.join("\n").trim();
  const items = list.startsWith("[") && /\]$|^[^\]]*$/.test(list) ? list.slice(1).replace(/\]$/, "") : list;
  return items
    .split("\n")
    .flatMap((line) => [...line.matchAll(GLOB)].flatMap(([, quoted, bare]) => quoted || bare || []));
}
