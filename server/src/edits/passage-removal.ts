import { groupBy } from "../base/collections";
import type { Span } from "../base/span";
import type { Block } from "../syntax/block";
import type { Document } from "../syntax/document";
import type { Section } from "../syntax/sections";
import type { Statement } from "../syntax/statements";
import { linesToRemove, statementToRemove } from "./removal";

/** What to cut to remove statements that follow one another. Code between them stays, and a heading goes with its last text. */
export function passageToRemove(document: Document, statements: readonly Statement[]): Span[] {
  const runs = [...groupBy(statements, ({ block }) => block).values()].flatMap((run) => asOne(run) ?? []);
  const emptied = new Set(
    runs.filter((run) => run.start === run.block.start && run.end === run.block.end).map(({ block }) => block),
  );
  const isEmptied = (block: Block): boolean =>
    emptied.has(block) || (block.children.length > 0 && block.children.every(isEmptied));
  const kept = new Set(
    document
      .blocks()
      .filter((block) => block.kind !== "heading" && !isEmptied(block))
      .map(({ start }) => document.sectionAt(start)),
  );
  const goes = (section: Section): boolean =>
    !kept.has(section) && section.children.every((child) => touched.has(child) && goes(child));
  const touched = new Set(statements.flatMap(({ section }) => section ?? []));

  const lines = document.lines();
  const cuts = [
    ...runs.map((run) =>
      emptied.has(run.block) && (!run.block.parent || isEmptied(run.block.parent))
        ? lines.wholeLines(run)
        : statementToRemove(document, run),
    ),
    ...[...touched].filter(goes).map(({ heading }) => lines.wholeLines(heading)),
  ];
  const isWholeLines = ({ start, end }: Span) =>
    start === lines.wholeLines({ start, end }).start && end === lines.wholeLines({ start, end }).end;
  return joined(
    document,
    joined(document, cuts).map((cut) => (isWholeLines(cut) ? linesToRemove(document, cut) : cut)),
  );
}

function asOne(run: readonly Statement[]): Statement | undefined {
  const [first, last] = [run[0], run.at(-1)];
  return first && last && { ...first, end: last.end };
}

/** Makes one of the cuts that overlap, or that have only blank lines between them. */
function joined({ text }: Document, cuts: readonly Span[]): Span[] {
  const spans: Span[] = [];
  for (const cut of cuts.toSorted((a, b) => a.start - b.start)) {
    const last = spans.at(-1);
    const meets =
      last &&
      (cut.start <= last.end ||
        (text[last.end - 1] === "\n" && text[cut.start - 1] === "\n" && text.slice(last.end, cut.start).trim() === ""));
    if (meets) spans[spans.length - 1] = { start: last.start, end: Math.max(last.end, cut.end) };
    else spans.push(cut);
  }
  return spans;
}
