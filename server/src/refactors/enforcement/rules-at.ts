import { derived } from "../../base/memo";
import { isInside } from "../../base/paths";
import { overlaps, touches, type Span } from "../../base/span";
import { enforceablesOf, subjectsOf, type Enforceable } from "../../prose/enforceable";
import { statementsInFences } from "../../prose/fences";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Document } from "../../syntax/document";
import type { Statement } from "../../syntax/statements";

export type Rule<Kind extends Enforceable["kind"] = Enforceable["kind"]> = Extract<Enforceable, { kind: Kind }> & {
  readonly statement: Statement;
  readonly file: MemoryFile;
  /** Whether its paths are globs that the user has typed, which start from the root. */
  readonly isTyped?: boolean;
};

/** With what its blocks of code say, in the order of the text. */
export const allStatementsIn = derived((document: Document): readonly Statement[] =>
  [...document.statements(), ...statementsInFences(document)].sort((a, b) => a.start - b.start),
);

/** Those of a selection. A cursor means its sentence, or else its line, and on a heading, the section. */
export function rulesAt(file: MemoryFile, span: Span): Rule[] {
  const { document } = file;
  const within = (range: Span) =>
    allStatementsIn(document)
      .filter((statement) =>
        overlaps({ start: statement.start, end: statement.fence?.block.end ?? statement.end }, range),
      )
      .flatMap((statement) => enforceablesOf(statement).map((rule): Rule => ({ ...rule, statement, file })))
      .filter((rule) => overlaps(extentOf(rule), range));
  if (span.start < span.end) return within(span);
  if (document.blockAt(span.start)?.kind === "heading") return within(document.sectionAt(span.start) ?? span);
  const onLine = within(document.lines().wholeLines(span));
  const atCursor = onLine.filter(({ statement }) => touches(statement, span.start));
  return atCursor.length > 0 ? atCursor : onLine;
}

/** Its sentence, with the block below it if that has its commands. */
export function extentOf(rule: Rule): Span {
  const { start, end, text, fence } = rule.statement;
  const isSpelled = subjectsOf(rule).every((subject) => text.includes(subject.split(" && ", 1)[0] ?? ""));
  const isBelow =
    fence && !isSpelled && subjectsOf(rule).some((subject) => fence.text.includes(subject.split(" && ").at(-1) ?? ""));
  return { start, end: isBelow ? fence.block.end : end };
}

/** Whether its file loads only for some files, so that it may not hold for the others. */
export function isScoped({ file }: Pick<Rule, "file">, launchDir: string): boolean {
  return file.entries.length > 0 ? file.entries.every(({ trigger }) => trigger) : !isInside(file.folder, launchDir);
}

/** Those of its paragraph or its row, which tend to say what to do instead. */
export const statementsAround = ({ statement, file }: Rule): Statement[] =>
  statement.tableHeader || statement.block.kind === "code"
    ? [statement]
    : file.document.statements().filter(({ block }) => block === statement.block);

export function sentenceAtCursor({ document }: MemoryFile, span: Span): Statement | undefined {
  const onLine = allStatementsIn(document).filter((statement) =>
    overlaps(statement, document.lines().wholeLines(span)),
  );
  return onLine.find((statement) => touches(statement, span.start)) ?? onLine[0] ?? statementsAbove(document, span)[0];
}

/** A block of code belongs to the sentence that leads to it. */
export const statementsAbove = (document: Document, span: Span): Statement[] =>
  document.statements().filter(({ fence }) => fence && touches(fence.block, span.start));
