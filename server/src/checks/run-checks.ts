/** Runs the checks on a snapshot, and applies the configuration and the suppression comments. */
import { groupBy } from "../base/collections";
import { errorMessage } from "../base/errors";
import { lazy } from "../base/memo";
import { relative } from "../base/paths";
import { FILE_START, spanOf, type Span } from "../base/span";
import { LimitExceeded, withTimeLimit } from "../base/time-guard";
import { isAtLeast, type CheckId, type Severity } from "../config/check-ids";
import { levelOf } from "../config/config";
import type { MemoryFile } from "../reach/memory-files";
import type { Snapshot } from "../snapshot";
import { documentOf } from "../syntax/document";
import { withoutCredentials } from "../syntax/hazards/credentials";
import { isSuppressed } from "../syntax/suppressions";
import type { Check, Finding, Fix, Related } from "./check";
import { skippedFile } from "./skipped-file";

export interface Diagnostic {
  readonly check: CheckId;
  readonly severity: Severity;
  readonly path: string;
  readonly span: Span;
  readonly message: string;
  readonly related: readonly Related[];
  readonly fixes: readonly Fix[];
}

/** The last defence against a hang. It has a cost, and no short text needs it. */
const GUARDED_FILE_LENGTH = 10_000;
const MAX_FILE_MS = 60_000;

export class CheckRun {
  constructor(
    private readonly checks: readonly Check[],
    readonly snapshot: Snapshot,
  ) {}

  /** The files that can have findings. */
  paths(): string[] {
    return [...this.snapshot.inventory().files.keys(), ...this.inProject().keys()];
  }

  diagnosticsIn(path: string): Diagnostic[] {
    const file = this.snapshot.inventory().files.get(path);
    return [...(file ? this.allInFile(file) : []), ...(this.inProject().get(path) ?? [])];
  }

  private allInFile(file: MemoryFile): Diagnostic[] {
    const run = () => this.checks.flatMap((check) => this.inFile(check, file));
    if (file.document.text.length < GUARDED_FILE_LENGTH) return run();
    return this.guarded(skippedFile, file.path, () => withTimeLimit(MAX_FILE_MS, "they take too long", run));
  }

  private inFile(check: Check, file: MemoryFile): Diagnostic[] {
    if (!check.inFile || this.level(check, file.path) === "off") return [];
    if (!check.readsOversized && file.document.limit()) return [];
    const isAdvice = (finding: Finding) => !isAtLeast(finding.severity ?? check.severity, "warning");
    const takesAdvice = file.kind !== "imported" || check.advisesImported;
    if (!takesAdvice && !isAtLeast(check.severity, "warning")) return [];
    return this.guarded(check, file.path, () =>
      [...(check.inFile?.(file, this.snapshot) ?? [])]
        .filter((finding) => takesAdvice || !isAdvice(finding))
        .flatMap((finding) => this.report(check, file.path, finding)),
    );
  }

  private readonly inProject = lazy(() => {
    const diagnostics = this.checks.flatMap((check) =>
      this.guarded(check, this.snapshot.memoryFiles()[0]?.path ?? this.snapshot.root, () =>
        [...(check.inProject?.(this.snapshot) ?? [])].flatMap((finding) => this.report(check, finding.path, finding)),
      ),
    );
    return groupBy(diagnostics, ({ path }) => path);
  });

  /** One check that throws must not silence the others. */
  private guarded(check: Check, path: string, run: () => Diagnostic[]): Diagnostic[] {
    try {
      return run();
    } catch (error) {
      const message =
        error instanceof LimitExceeded
          ? `Rulelens skips some checks here, because ${error.message}.`
          : `Rulelens skips \`${check.id}\` here, because the check failed: ${errorMessage(error)}`;
      return this.report(skippedFile, path, { span: FILE_START, message });
    }
  }

  private report(
    check: Check,
    path: string,
    { span, message, related = [], fixes = [], ...finding }: Finding,
  ): Diagnostic[] {
    const level = this.level(check, path);
    if (level === "off" || this.isSuppressed(check.id, path, span)) return [];
    // A finding about two places is settled by a comment at either.
    if (related.length > 0 && related.every((place) => this.isSuppressed(check.id, place.path, place.span))) return [];
    return [
      {
        check: check.id,
        severity: level ?? finding.severity ?? check.severity,
        path,
        span: spanOf(span),
        // Any of these may quote the user's text.
        message: withoutCredentials(message),
        related: related.map((place) => ({ ...place, message: withoutCredentials(place.message) })),
        fixes: fixes.map((fix) => ({ ...fix, title: withoutCredentials(fix.title) })),
      },
    ];
  }

  private isSuppressed(check: CheckId, path: string, span: Span): boolean {
    const file = this.snapshot.workspace.read(path);
    return "text" in file && file.text.includes("rulelens-ignore") && isSuppressed(documentOf(file), check, span);
  }

  private level(check: Check, path: string): Severity | "off" | undefined {
    return levelOf(this.snapshot.config, check.id, relative(this.snapshot.root, path));
  }
}
