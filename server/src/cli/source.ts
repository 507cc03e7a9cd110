/** A file's lines, and what a report may repeat of them. Reports end up in CI logs, and in conversations with Claude. */
import { createScanner } from "jsonc-parser";
import { addTo, countLeading } from "../base/collections";
import { memberOf, parseJson, spanOfJson } from "../base/json-tree";
import { LineIndex } from "../base/line-index";
import { lazy } from "../base/memo";
import { extname } from "../base/paths";
import { contains, textAt, type Span } from "../base/span";
import type { Snapshot } from "../snapshot/snapshot";
import { findPossibleCredentials } from "../syntax/hazards/credentials";
import { isLossless } from "../workspace/encoding";

/** The first line of a finding, cut at the ends of the offending text. */
export interface Excerpt {
  readonly before: string;
  readonly marked: string;
  readonly after: string;
}

export function sourceOf(snapshot: Snapshot, path: string): Source {
  const file = snapshot.workspace.read(path);
  if ("problem" in file) return new Source(new LineIndex(""), () => undefined);
  const isMarkdown = extname(path) === ".md" || snapshot.memoryFileAt(path) !== undefined;
  const { text } = file;
  // In garbled text a secret cannot be recognised, since its label may be lost.
  const masks = () => (!isLossless(file) ? undefined : isMarkdown ? [] : privatePartsOf(text));
  return new Source(new LineIndex(text), lazy(masks));
}

class Source {
  constructor(
    readonly lines: LineIndex,
    /** The parts that no excerpt shows. Undefined if that is all of the text. */
    private readonly masks: () => readonly Span[] | undefined,
  ) {}

  /** Whether or not `secret` reports them. */
  secretsOnLinesOf({ start, end }: Span): string[] {
    const [first, last] = [this.lines.lineAt(start), this.lines.lineAt(end)];
    return Array.from({ length: last - first + 1 }, (_, at) => this.secretsByLine().get(first + at) ?? []).flat();
  }

  /** None for a line with a secret, which may go on past the part that we recognise. */
  excerptAt({ start, end }: Span): Excerpt | undefined {
    const number = this.lines.lineAt(start);
    const masks = this.masks();
    if (!masks || this.secretsByLine().has(number)) return undefined;
    const line = this.lines.spanOf(number);
    const markedEnd = Math.min(end, line.end);
    const shown = (from: number, to: number) => withMasks(this.lines.text, { start: from, end: to }, masks);
    return { before: shown(line.start, start), marked: shown(start, markedEnd), after: shown(markedEnd, line.end) };
  }

  private readonly secretsByLine = lazy(() => {
    const { lines } = this;
    const secrets = new Map<number, string[]>();
    for (const span of findPossibleCredentials(lines.text)) {
      for (let line = lines.lineAt(span.start); line <= lines.lineAt(span.end); line++)
        addTo(secrets, line, textAt(lines.text, span));
    }
    return secrets;
  });
}

/**
 * Any value of a setting may hold a secret of any shape: `env`, a hook's command or headers, a permission rule. So all are
 * private, as are comments, but for the patterns of `claudeMdExcludes`. In broken JSON, a value can pass for a key.
 */
function privatePartsOf(json: string): Span[] | undefined {
  const { tree, error } = parseJson(json, { allowTrailingComma: true });
  if (error) return undefined;
  const excludes = memberOf(tree, "claudeMdExcludes")?.value;
  const tokens = tokensOf(json);
  return tokens.flatMap((token, at) => {
    const { start, end } = token;
    if (json[start] !== '"') return /[\d/-]/.test(json.charAt(start)) ? token : [];
    const isKey = json[tokens[at + 1]?.start ?? end] === ":";
    return isKey || (excludes && contains(spanOfJson(excludes), token)) ? [] : { start: start + 1, end: end - 1 };
  });
}

/** With comments, and without white space. */
function tokensOf(json: string): Span[] {
  const scanner = createScanner(json);
  const tokens: Span[] = [];
  while (scanner.getPosition() < json.length) {
    scanner.scan();
    const token = { start: scanner.getTokenOffset(), end: scanner.getPosition() };
    if (textAt(json, token).trim() !== "") tokens.push(token);
  }
  return tokens;
}

/** The masks are sorted, and do not overlap. */
function withMasks(text: string, { start, end }: Span, masks: readonly Span[]): string {
  const inside = masks.slice(
    countLeading(masks, (mask) => mask.end <= start),
    countLeading(masks, (mask) => mask.start < end),
  );
  const starts = [start, ...inside.map((mask) => mask.end)];
  return starts.map((from, at) => text.slice(from, inside[at]?.start ?? end)).join("…");
}
