/** Runs the checks on a snapshot, and applies the configuration and the suppression comments. */
import { groupBy, sum } from "../base/collections";
import { attempt, errorMessage } from "../base/errors";
import { derived, lazy, memoize } from "../base/memo";
import { join, relative } from "../base/paths";
import { FILE_START, spanOf, type Span } from "../base/span";
import { HANG_MS, HUNG, LimitExceeded, withHangGuard } from "../base/time-guard";
import { isAtLeast, type CheckId, type Severity } from "../config/check-ids";
import { levelOf } from "../config/config";
import { Facts } from "../evidence/facts";
import type { Query } from "../evidence/query";
import { isLaunchCostly } from "../semantics/launch-cost";
import { isThirdPartys, isWrittenByPeople, loadsAtLaunch } from "../snapshot/file-traits";
import { isRelated, type MemoryFile } from "../snapshot/memory-files";
import { maskAbout } from "../snapshot/project-mask";
import type { Snapshot } from "../snapshot/snapshot";
import { documentOf } from "../syntax/document";
import { isSuppressed } from "../syntax/suppressions";
import type { EditedFiles } from "../workspace/change";
import type { Check, Finding, Fix, Related } from "./check";
import { skippedFile } from "./skipped-file";

export interface Diagnostic {
  readonly check: CheckId;
  readonly severity: Severity;
  readonly path: string;
  readonly span: Span;
  readonly message: string;
  readonly agent?: Finding["agent"];
  readonly related: readonly Related[];
  readonly fixes: readonly Fix[];
  readonly removal?: Finding["removal"];
  /** Where several faults share this diagnostic, each as one of its own. */
  readonly parts?: () => readonly Diagnostic[];
}

/** An error that no setting or comment turns off: unlike a limit, nobody could foresee it. */
const hangIn = (path: string): Diagnostic => ({
  check: skippedFile.id,
  severity: "error",
  path,
  span: FILE_START,
  message: `Rulelens has not checked all of this file, because ${HUNG}. Split the file, or add it to \`ignore\` in \`.rulelens.json\`.`,
  related: [],
  fixes: [],
});

/** Only a fault in a memory file may fail a check by default, whatever level the configuration gives to its kind. */
const atMostWarning = ({ severity, parts, ...diagnostic }: Diagnostic): Diagnostic => ({
  ...diagnostic,
  severity: severity === "error" ? "warning" : severity,
  parts: parts && lazy(() => parts().map(atMostWarning)),
});

/** Nobody rewrites a third party's text, or a README, on our advice. A stale reference misleads wherever it stands. */
const takesAdvice = (file: MemoryFile, check: Check): boolean =>
  (file.kind !== "imported" || check.advisesImported === true) && !isThirdPartys(file);

const inLoadGraphOf = derived((base: Snapshot) => derived((check: Check) => [...(check.inLoadGraph?.(base) ?? [])]));

export class CheckRun {
  constructor(
    private readonly checks: readonly Check[],
    readonly snapshot: Snapshot,
    private readonly facts: Facts,
  ) {}

  /** The files that can have findings. */
  paths(): string[] {
    return [...this.files().map(({ path }) => path), ...this.inProject().keys()];
  }

  /** The related files are not even looked for unless a check reads them. */
  files(): readonly MemoryFile[] {
    return this.readsRelated() ? this.snapshot.checkedFiles() : this.snapshot.memoryFiles();
  }

  private fileAt(path: string): MemoryFile | undefined {
    const { inventory, relatedFiles } = this.snapshot;
    return inventory().files.get(path) ?? (this.readsRelated() ? relatedFiles().get(path) : undefined);
  }

  private readonly readsRelated = lazy(() => this.checks.some(({ readsRelated }) => readsRelated));

  readonly diagnosticsIn = memoize((path: string): readonly Diagnostic[] => {
    const file = this.fileAt(path);
    return [...(file ? this.allInFile(file) : []), ...(this.inProject().get(path) ?? [])];
  });

  async diagnosticsInChange(editedFiles: EditedFiles): Promise<Diagnostic[]> {
    const diagnostics: Diagnostic[] = [];
    for (const check of this.checks) {
      const judged: EditedFiles = (isWanted) =>
        editedFiles((file) => isWanted(file) && this.level(check, join(this.snapshot.root, file)) !== "off");
      for await (const finding of check.inChange?.(this.snapshot, judged) ?? [])
        diagnostics.push(...this.report(check, finding.path, finding));
    }
    return diagnostics;
  }

  /** What the checks will look up in the facts. One that fails here fails again when it runs, and is then reported. */
  queriesIn(path: string): Query<unknown>[] {
    const file = this.fileAt(path);
    if (!file || this.checks.length === 0) return [];
    const checks = this.checksFor(file).filter(
      ({ readsOversized }) => readsOversized === true || !file.document.limit(),
    );
    const collect = () => checks.flatMap((check) => attempt(() => check.queriesIn?.(file, this.snapshot)) ?? []);
    return attempt(() => withHangGuard(file.document.text, collect, this.hangMs())) ?? [];
  }

  private checksFor(file: MemoryFile): Check[] {
    // A record is often long, and is searched for secrets without a parse.
    if (file.kind === "record")
      return this.checks.filter((check) => check.id === "secret" && this.level(check, file.path) !== "off");
    // A third party's file, or a backup, matters only if it can do harm or if every conversation gets it.
    const isLeftAlone = isThirdPartys(file) && !loadsAtLaunch(file);
    const takes = (check: Check) =>
      check.severity === "error" ||
      check.guardsAgainstHarm === true ||
      (check.severity === "warning" ? !isLeftAlone : takesAdvice(file, check));
    const hasNothingToGain = (check: Check) =>
      check.isAboutLaunchCost === true &&
      !(isWrittenByPeople(file) && loadsAtLaunch(file) && isLaunchCostly(this.snapshot));
    return this.checks.filter(
      (check) =>
        check.inFile &&
        this.level(check, file.path) !== "off" &&
        (isRelated(file) ? check.readsRelated : takes(check) && !hasNothingToGain(check)),
    );
  }

  /** The checks that need no parse are guarded apart, so that a hang in another cannot hide a secret. */
  private allInFile(file: MemoryFile): Diagnostic[] {
    const { path, document } = file;
    const active = this.checksFor(file);
    if (active.length === 0) return [];
    const isParsed = file.kind !== "record";
    let hasHung = isParsed && document.hasHung();
    const run = (checks: readonly Check[]): Diagnostic[] => {
      try {
        return checks.length === 0
          ? []
          : withHangGuard(document.text, () => checks.flatMap((check) => this.inFile(check, file)), this.hangMs());
      } catch (error) {
        if (!(error instanceof LimitExceeded)) throw error;
        hasHung = true;
        return [];
      }
    };
    const found = [
      ...run(active.filter(({ readsOversized }) => readsOversized)),
      ...(!isParsed || document.limit() ? [] : run(active.filter(({ readsOversized }) => !readsOversized))),
    ];
    const all = hasHung ? [...found, hangIn(path)] : found;
    return isRelated(file) ? all.map(atMostWarning) : all;
  }

  /** The first file to be compared with the others pays for reading them all. */
  private readonly hangMs = lazy(
    () => HANG_MS * Math.ceil(sum(this.snapshot.memoryFiles(), ({ document }) => document.text.length + 1) / 2 ** 20),
  );

  private inFile(check: Check, file: MemoryFile): Diagnostic[] {
    const isAdvice = (finding: Finding) => !isAtLeast(finding.severity ?? check.severity, "warning");
    return this.guarded(check, file.path, () =>
      [...(check.inFile?.(file, this.snapshot, this.facts) ?? [])]
        .filter((finding) => !isAdvice(finding) || takesAdvice(file, check))
        .flatMap((finding) => this.report(check, file.path, finding)),
    );
  }

  private readonly inProject = lazy(() => {
    const diagnostics = this.checks.flatMap((check) =>
      this.guarded(check, this.snapshot.memoryFiles()[0]?.path ?? this.snapshot.root, () =>
        [...inLoadGraphOf(this.snapshot.base)(check), ...(check.inProject?.(this.snapshot) ?? [])].flatMap((finding) =>
          this.report(check, finding.path, finding),
        ),
      ),
    );
    const capped = diagnostics.map((diagnostic) => (diagnostic.agent ? atMostWarning(diagnostic) : diagnostic));
    return groupBy(capped, ({ path }) => path);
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
    { span, message, related = [], fixes = [], removal, parts, ...finding }: Finding,
  ): Diagnostic[] {
    const level = this.level(check, path);
    if (level === "off" || this.isSuppressed(check.id, path, span)) return [];
    // A finding about two places is settled by a comment at either.
    if (related.length > 0 && related.every((place) => this.isSuppressed(check.id, place.path, place.span))) return [];
    // Each format escapes and cuts these texts in its own way, after which a secret could not be recognised.
    const mask = maskAbout(this.snapshot, path);
    return [
      {
        check: check.id,
        severity: level ?? finding.severity ?? check.severity,
        path,
        span: spanOf(span),
        agent: finding.agent,
        message: mask.over(message),
        related: related.map((place) => ({ ...place, message: mask.over(place.message) })),
        fixes: fixes.map((fix) => ({ ...fix, title: mask.over(fix.title) })),
        removal,
        parts: parts && lazy(() => parts().flatMap((part) => this.report(check, path, part))),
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
