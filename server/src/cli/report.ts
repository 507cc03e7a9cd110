import type { Analysis, Diagnostic } from "../analysis";
import { unique } from "../base/collections";
import { memoize } from "../base/memo";
import type { Span } from "../base/span";
import { isSafe } from "../checks/check";
import { fingerprintsOf } from "../checks/identity";
import { sourceOf, type Excerpt } from "./source";

/** Lines and columns count from 1, and the end column is the one after the text. */
export interface ReportedLocation {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

/** A diagnostic as the command line prints it. The JSON format is all of it but the functions. */
export interface Report extends ReportedLocation, Pick<Diagnostic, "check" | "severity" | "message"> {
  /** The same for as long as the finding is, wherever its line moves. */
  readonly fingerprint: string;
  readonly related: readonly (ReportedLocation & { readonly message: string })[];
  readonly fixes: readonly { readonly title: string; readonly safe: boolean }[];
  /** Undefined where showing it might repeat a secret. */
  readonly excerpt: () => Excerpt | undefined;
  /** Why its safe fix cannot be made. */
  readonly refusal: () => string | undefined;
}

export function reportsOf(
  analysis: Analysis,
  diagnostics: readonly Diagnostic[],
  nameOf: (path: string) => string,
): Report[] {
  const refused = analysis.trySafeFixes(diagnostics).refusals;
  const whole = unique(diagnostics.map(({ path }) => path)).flatMap((path) => analysis.diagnosticsIn(path));
  const fingerprints = fingerprintsOf(analysis.snapshot, unique([...whole, ...diagnostics]));
  const sourceAt = memoize((path: string) => sourceOf(analysis.snapshot, path));
  const locationOf = (path: string, span: Span): ReportedLocation => {
    const { lines } = sourceAt(path);
    const [start, end] = [lines.positionAt(span.start), lines.positionAt(span.end)];
    return {
      file: nameOf(path),
      line: start.line + 1,
      column: start.character + 1,
      endLine: end.line + 1,
      endColumn: end.character + 1,
    };
  };

  return diagnostics.map((diagnostic) => {
    const { check, severity, path, span, message, related, fixes } = diagnostic;
    const refusal = refused.get(diagnostic);
    return {
      check,
      severity,
      ...locationOf(path, span),
      message,
      fingerprint: fingerprints.get(diagnostic) ?? "",
      related: related.map((other) => ({ ...locationOf(other.path, other.span), message: other.message })),
      fixes: fixes
        .filter((fix) => !("goTo" in fix))
        .map((fix) => ({ title: fix.title, safe: isSafe(fix) && !refusal })),
      excerpt: () => (span.end === 0 ? undefined : sourceAt(path).excerptAt(span)),
      refusal: () => refusal,
    };
  });
}
