import { groupBy } from "../base/collections";
import type { Span } from "../base/span";
import type { Block } from "../syntax/block";
import type { Document } from "../syntax/document";
import type { Section } from "../syntax/sections";
import type { Statement } from "../syntax/statements";
import { linesToRemove, statementToRemove } from "./removal";

/** What to cut to remove several statements. Code between them stays, and a heading goes with its last text. */
export function passageToRemove(document: Document, statements: readonly Statement[]): Span[] {
  const lines = document.lines();
  const [leaving, present] = [byBlock(statements), byBlock(document.statements())];
  const isEmptied = (block: Block): boolean =>
    block.children.length > 0
      ? block.children.every(isEmptied)
      : leaving.has(block) && leaving.get(block)?.length === present.get(block)?.length;

  const texts = [...leaving].flatMap(([block, run]) =>
    isEmptied(block.parent ?? block)
      ? [lines.wholeLines(block)]
      : run.map((statement) => statementToRemove(document, statement)),
  );
  const headings = emptiedSections(document, statements, isEmptied).map(({ heading }) => lines.wholeLines(heading));
  const withBlankLines = (cut: Span) => {
    const whole = lines.wholeLines(cut);
    return whole.start === cut.start && whole.end === cut.end ? linesToRemove(document, cut) : cut;
  };
  return joined(document, joined(document, texts.concat(headings)).map(withBlankLines));
}

const byBlock = (statements: readonly Statement[]) => groupBy(statements, ({ block }) => block);

function emptiedSections(
  document: Document,
  leaving: readonly Statement[],
  isEmptied: (block: Block) => boolean,
): Section[] {
  const staying = document.blocks().filter((block) => block.kind !== "heading" && !isEmptied(block));
  const kept = new Set(staying.map(({ start }) => document.sectionAt(start)));
  const touched = new Set(leaving.flatMap(({ section }) => section ?? []));
  const goes = (section: Section): boolean =>
    touched.has(section) && !kept.has(section) && section.children.every(goes);
  return [...touched].filter(goes);
}

/** Makes one of the cuts that overlap, or that have only blank lines between them. */
function joined({ text }: Document, cuts: readonly Span[]): Span[] {
  const areBlankLines = (start: number, end: number) =>
    text[start - 1] === "\n" && text[end - 1] === "\n" && text.slice(start, end).trim() === "";
  const spans: Span[] = [];
  for (const cut of cuts.toSorted((a, b) => a.start - b.start)) {
    const last = spans.at(-1);
    if (last && (cut.start <= last.end || areBlankLines(last.end, cut.start)))
      spans[spans.length - 1] = { start: last.start, end: Math.max(last.end, cut.end) };
    else spans.push(cut);
  }
  return spans;
}
