/** A file's lines, and what a report may repeat of them. Reports end up in CI logs, and in conversations with Claude. */
import { languageOf } from "../../../hooks/code/languages";
import { countLeading } from "../base/collections";
import { LineIndex } from "../base/line-index";
import { lazy } from "../base/memo";
import { extname } from "../base/paths";
import type { Span } from "../base/span";
import { maskAbout, maskOf } from "../snapshot/project-mask";
import type { Snapshot } from "../snapshot/snapshot";
import type { Mask } from "../syntax/hazards/mask";
import { privatePartsOf } from "../syntax/hazards/settings-values";
import { isLossless } from "../workspace/encoding";

/** The first line of a finding, cut at the ends of the offending text. */
export interface Excerpt {
  readonly before: string;
  readonly marked: string;
  readonly after: string;
}

export function sourceOf(snapshot: Snapshot, path: string): QuotableText {
  const file = snapshot.workspace.read(path);
  if ("problem" in file) return new QuotableText(new LineIndex(""), maskOf(snapshot), () => undefined);
  const isMarkdown = extname(path) === ".md" || snapshot.checkedFileAt(path) !== undefined;
  const language = languageOf(path);
  // A notebook has its outputs among its code.
  const isCode = language !== undefined && !language.isData && extname(path) !== ".ipynb";
  const { text } = file;
  // In garbled text a secret cannot be recognised, since its label may be lost.
  const gaps = () => (!isLossless(file) ? undefined : isMarkdown || isCode ? [] : privatePartsOf(text));
  return new QuotableText(new LineIndex(text), maskAbout(snapshot, path), lazy(gaps));
}

class QuotableText {
  constructor(
    readonly lines: LineIndex,
    private readonly mask: Mask,
    /** The parts that no excerpt shows. Undefined if that is all of the text. */
    private readonly gaps: () => readonly Span[] | undefined,
  ) {}

  /** None for a line with a secret, which may go on past the part that we recognise. */
  excerptAt({ start, end }: Span): Excerpt | undefined {
    const number = this.lines.lineAt(start);
    const gaps = this.gaps();
    if (!gaps || this.maskedLines().textOf(number) !== this.lines.textOf(number)) return undefined;
    const line = this.lines.spanOf(number);
    const markedEnd = Math.min(end, line.end);
    const shown = (from: number, to: number) => withGaps(this.lines.text, { start: from, end: to }, gaps);
    return { before: shown(line.start, start), marked: shown(start, markedEnd), after: shown(markedEnd, line.end) };
  }

  private readonly maskedLines = lazy(() => new LineIndex(this.mask.over(this.lines.text)));
}

/** The gaps are sorted, and do not overlap. */
function withGaps(text: string, { start, end }: Span, gaps: readonly Span[]): string {
  const inside = gaps.slice(
    countLeading(gaps, (gap) => gap.end <= start),
    countLeading(gaps, (gap) => gap.start < end),
  );
  const starts = [start, ...inside.map((gap) => gap.end)];
  return starts.map((from, at) => text.slice(from, inside[at]?.start ?? end)).join("…");
}
