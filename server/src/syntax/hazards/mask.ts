/** The one owner of masking. All that Rulelens prints, sends or derives from the user's text passes through here. */
import { derived } from "../../base/memo";
import { textAt, type Span } from "../../base/span";
import { isRandom } from "./credentials";
import { findSecrets, findSecretsInCommand } from "./secrets";
import { isSpeltAsPath, isWordlike } from "./value-spelling";

export const HIDDEN = "[hidden]";

/** Shorter pieces of a key are found in ordinary words. */
const PIECE_LENGTH = 8;
/** A longer secret is known by its pieces, as a key is. That bounds the work at each word of an output. */
const MAX_PASSWORD_LENGTH = 40;
const LONG_WORD = new RegExp(`[!-~]{${PIECE_LENGTH},}`, "g");
const WORD_START = /(?<![A-Za-z0-9])\S/g;
/** So little of a secret that was cut short gives nothing away. */
const HARMLESS_LENGTH = 2;
const MAX_NAME_LENGTH = 255;
/** A file's name ends with its word or, if it has spaces, at a mark that sets a path off. */
const NAME_ENDS = [/[^\p{L}\p{N}_.@+-]/u, /[/\\:"'`\t\r\n]/];

/** A whole text, such as a document, from which an output may quote. */
export interface Quotable {
  readonly text: string;
  /** Where the text is quoted only up to here, the start of a secret may be all that is left of it. */
  readonly cutAt?: number;
}

const secretsOf = derived(({ text, cutAt = Infinity }: Quotable) =>
  findSecrets(text).flatMap(({ start, end }) =>
    start < cutAt ? text.slice(start, Math.min(end, cutAt)).split(/\s*\n\s*/) : [],
  ),
);

/**
 * Hides the secrets that a text shows by their shape or their label. It also knows those of the whole texts that it was made
 * for, so it hides a quotation that has lost its label, holds the middle of a key, was cut short, or changed case.
 */
export class Mask {
  /** The pieces of the random keys, in lower case. */
  private readonly pieces = new Set<string>();
  /** The other secrets, by their lower case. */
  private readonly secrets = new Map<string, string>();
  /** The starts of the secrets in lower case, for as far as no piece would give them away. */
  private readonly beginnings = new Set<string>();

  /** Away from its label, a secret stays in a path and in the name of a real file or folder, so that outputs can name files. */
  constructor(
    sources: readonly Quotable[],
    private readonly isFileName: (name: string) => boolean = () => false,
  ) {
    for (const secret of new Set(sources.flatMap(secretsOf))) if (!isSpeltAsPath(secret)) this.learn(secret);
  }

  /** Every line stays a line, so the result can be numbered and compared as the text can. */
  over(text: string): string {
    const known = this.beginnings.size > 0 ? [...this.piecesIn(text), ...this.secretsIn(text)] : [];
    return withHidden(text, [...findSecrets(text), ...known.filter((span) => !this.isInFileName(text, span))]);
  }

  private isInFileName(text: string, span: Span): boolean {
    const before = text.slice(Math.max(0, span.start - MAX_NAME_LENGTH), span.start);
    const after = text.slice(span.end, span.end + MAX_NAME_LENGTH);
    return NAME_ENDS.some((end) => {
      const path = [before.split(end).at(-1), textAt(text, span), after.split(end)[0]].join("");
      return path.replace(/\.$/, "").split("/").every(this.isFileName);
    });
  }

  private learn(secret: string): void {
    const isKey = secret.length > MAX_PASSWORD_LENGTH || isRandom(secret);
    const lowerCase = secret.toLowerCase();
    for (let end = isKey ? PIECE_LENGTH : secret.length; end > 0; end--) this.beginnings.add(lowerCase.slice(0, end));
    if (!isKey) return void this.secrets.set(lowerCase, secret);
    // The words in a key, such as the host of a webhook, are no secret.
    for (const piece of piecesOf(secret)) if (!isWordlike(piece)) this.pieces.add(piece.toLowerCase());
  }

  private *piecesIn(text: string): Iterable<Span> {
    for (const { 0: word, index } of text.matchAll(LONG_WORD)) {
      for (const [at, piece] of piecesOf(word.toLowerCase()).entries())
        if (this.pieces.has(piece)) yield { start: index + at, end: index + at + PIECE_LENGTH };
    }
  }

  private *secretsIn(text: string): Iterable<Span> {
    for (const { index: start } of text.matchAll(WORD_START)) {
      for (let end = start + 1; end <= text.length; end++) {
        const beginning = text.slice(start, end).toLowerCase();
        if (!this.beginnings.has(beginning)) break;
        const secret = this.secrets.get(beginning);
        const isWhole = secret !== undefined && isMeant(secret, text.charAt(start - 1), text.charAt(end));
        if (isWhole || (text[end] === "…" && beginning.length > HARMLESS_LENGTH)) yield { start, end };
      }
    }
  }
}

/** A weak password may also be an ordinary word or the name of a folder. The characters around it tell which is meant. */
function isMeant(secret: string, before: string, after: string): boolean {
  if (isWordlike(secret) || secret.length < PIECE_LENGTH) return before === "`" && after === "`";
  return /[^a-z\d_-]/.test(secret) || (before !== "/" && after !== "/");
}

const piecesOf = (text: string): string[] =>
  Array.from({ length: text.length - PIECE_LENGTH + 1 }, (_, at) => text.slice(at, at + PIECE_LENGTH));

/** For what is taken from one text. */
export const maskFor = derived((source: Quotable) => new Mask([source]));

/** For a text that is whole in itself. */
export const masked = (text: string): string => new Mask([{ text }]).over(text);

export const maskedCommand = (line: string): string => withHidden(line, findSecretsInCommand(line));

export function withHidden(text: string, secrets: readonly Span[]): string {
  const merged: { start: number; end: number }[] = [];
  for (const { start, end } of secrets.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else merged.push({ start, end });
  }
  const parts = merged.map(
    (span, at) => text.slice(merged[at - 1]?.end ?? 0, span.start) + textAt(text, span).replace(/\S(?:.*\S)?/g, HIDDEN),
  );
  return parts.join("") + text.slice(merged.at(-1)?.end ?? 0);
}
