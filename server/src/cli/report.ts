import type { Diagnostic } from "../analysis";
import { groupBy } from "../base/collections";
import { LineIndex } from "../base/line-index";
import { memoize } from "../base/memo";
import { overlaps, type Span } from "../base/span";
import { isSafe } from "../checks/check";
import { findCredentials } from "../syntax/hazards/credentials";
import { textOf, type Workspace } from "../workspace/workspace";

/** Lines and columns count from 1, and the end column is the one after the text. */
export interface Place {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

/** A diagnostic as the command line prints it. */
export interface Report extends Place, Pick<Diagnostic, "check" | "severity" | "message"> {
  readonly related: readonly (Place & { readonly message: string })[];
  readonly fixes: readonly { readonly title: string; readonly safe: boolean }[];
  /** Its first line. Undefined where showing it would repeat a secret. */
  readonly source: () => string | undefined;
}

export function reportsOf(
  workspace: Workspace,
  diagnostics: readonly Diagnostic[],
  nameOf: (path: string) => string,
): Report[] {
  const linesOf = memoize((path: string) => new LineIndex(textOf(workspace, path) ?? ""));
  const placeOf = (path: string, span: Span): Place => {
    const [start, end] = [linesOf(path).positionAt(span.start), linesOf(path).positionAt(span.end)];
    return {
      file: nameOf(path),
      line: start.line + 1,
      column: start.character + 1,
      endLine: end.line + 1,
      endColumn: end.character + 1,
    };
  };
  const secrets = groupBy(
    diagnostics.filter(({ check }) => check === "secret"),
    ({ path }) => path,
  );
  const sourceOf = (path: string, line: number) => {
    const lines = linesOf(path);
    const isSecret = secrets.get(path)?.some(({ span }) => overlaps(span, lines.spanOf(line)));
    // A suppressed secret is still one.
    return isSecret || findCredentials(lines.textOf(line)).length > 0 ? undefined : lines.textOf(line);
  };

  return diagnostics.map((diagnostic) => {
    const { check, severity, path, span, message } = diagnostic;
    const place = placeOf(path, span);
    return {
      check,
      severity,
      ...place,
      message,
      related: diagnostic.related.map((other) => ({ ...placeOf(other.path, other.span), message: other.message })),
      fixes: diagnostic.fixes.filter((fix) => !("goTo" in fix)).map((fix) => ({ title: fix.title, safe: isSafe(fix) })),
      source: () => (span.end === 0 ? undefined : sourceOf(path, place.line - 1)),
    };
  });
}
