/** Tells code from comments, strings and the text of a page, by a table of regions. It parses nothing, and never fails. */
import { escapeRegExp } from "../globs";

export type Kind = "code" | "comment" | "string" | "text";

export interface Region {
  /** Without it, the region is of the same kind as the one around it, as an escape in a string is. */
  readonly kind?: Kind;
  /** It must match at least one character, and may not refer back to a group. `^` and `$` are the ends of a line. */
  readonly open: RegExp;
  /** Without it, the opening is the whole region. A function gets the opening's first group, escaped. */
  readonly close?: RegExp | ((mark: string) => string);
  /** The regions that may open in it, of which the first that fits wins. It is a function since regions hold each other. */
  readonly inner?: () => readonly Region[];
}

export interface Scan {
  /** The text with blanks in place of its comments and of the text of a page. */
  readonly code: string;
  kindAt(offset: number): Kind | undefined;
}

/** How to read the inside of one region. */
interface Reader {
  /** Finds the next place where the region closes or another opens. */
  readonly next: RegExp;
  readonly close: RegExp;
  readonly inner: readonly (readonly [Region, RegExp])[];
}

const KINDS: readonly Kind[] = ["code", "comment", "string", "text"];
const NEVER = "(?!)";
const readers = new Map<object, Map<string, Reader>>();

export function scan(text: string, whole: Omit<Region, "open">): Scan {
  const kinds = new Uint8Array(text.length);
  const pieces: string[] = [];
  let at = 0;
  function advance(end: number, kind: Kind) {
    kinds.fill(KINDS.indexOf(kind), at, end);
    pieces.push(kind === "comment" || kind === "text" ? " ".repeat(end - at) : text.slice(at, end));
    at = end;
  }
  function matchHere(pattern: RegExp) {
    pattern.lastIndex = at;
    return pattern.exec(text);
  }

  const stack = [{ kind: whole.kind ?? "code", reader: readerOf(whole, "") }];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const { kind, reader } = top;
    const found = matchHere(reader.next);
    advance(found?.index ?? text.length, kind);
    if (!found) break;
    const end = at + found[0].length;
    const [region, open] = matchHere(reader.close) ? [] : (reader.inner.find(([, one]) => matchHere(one)) ?? []);
    if (!region || !open) stack.pop();
    else if (region.close) stack.push({ kind: region.kind ?? kind, reader: readerOf(region, matchHere(open)?.[1]) });
    advance(end, region?.kind ?? kind);
  }
  return { code: pieces.join(""), kindAt: (offset) => KINDS[kinds[offset] ?? -1] };
}

function readerOf(region: Omit<Region, "open">, mark = ""): Reader {
  const close = typeof region.close === "function" ? region.close(escapeRegExp(mark)) : (region.close?.source ?? NEVER);
  const known = readers.get(region) ?? new Map<string, Reader>();
  let reader = known.get(close);
  if (reader) return reader;
  const inner = region.inner?.() ?? [];
  reader = {
    next: new RegExp([close, ...inner.map(({ open }) => open.source)].join("|"), "gm"),
    close: new RegExp(close, "my"),
    inner: inner.map((one) => [one, new RegExp(one.open, "my")]),
  };
  readers.set(region, known.set(close, reader));
  return reader;
}
