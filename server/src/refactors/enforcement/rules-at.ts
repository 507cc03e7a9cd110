import { isInside } from "../../base/paths";
import { overlaps, touches, type Span } from "../../base/span";
import { enforceablesOf, type Enforceable } from "../../prose/enforceable";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Statement } from "../../syntax/statements";

export type Rule<Kind extends Enforceable["kind"] = Enforceable["kind"]> = Extract<Enforceable, { kind: Kind }> & {
  readonly statement: Statement;
  readonly file: MemoryFile;
};

/** Those of a selection. A cursor means its sentence, or else its line, and on a heading, the section. */
export function rulesAt(file: MemoryFile, span: Span): Rule[] {
  const { document } = file;
  const within = (range: Span) =>
    document
      .statements()
      .filter((statement) => overlaps(statement, range))
      .flatMap((statement) => enforceablesOf(statement).map((rule): Rule => ({ ...rule, statement, file })));
  if (span.start < span.end) return within(span);
  if (document.blockAt(span.start)?.kind === "heading") return within(document.sectionAt(span.start) ?? span);
  const onLine = within(document.lines().wholeLines(span));
  const atCursor = onLine.filter(({ statement }) => touches(statement, span.start));
  return atCursor.length > 0 ? atCursor : onLine;
}

/** Whether its file loads only for some files, so that it may not hold for the others. */
export function isScoped({ file }: Rule, launchDir: string): boolean {
  return file.entries.length > 0 ? file.entries.every(({ trigger }) => trigger) : !isInside(file.folder, launchDir);
}

/** Those of its paragraph or its row, which tend to say what to do instead. */
export const statementsAround = ({ statement, file }: Rule): Statement[] =>
  statement.tableHeader ? [statement] : file.document.statements().filter(({ block }) => block === statement.block);

export function sentenceAtCursor({ document }: MemoryFile, span: Span): Statement | undefined {
  const onLine = document.statements().filter((statement) => overlaps(statement, document.lines().wholeLines(span)));
  return onLine.find((statement) => touches(statement, span.start)) ?? onLine[0];
}
