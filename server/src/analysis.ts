/** The facade that the language server and the command line call. */
import { compareText, unique, uniqueBy } from "./base/collections";
import { lazy, memoize } from "./base/memo";
import { dirname, isInside, resolve } from "./base/paths";
import { code } from "./base/wording";
import { CHECKS } from "./checks";
import { isSafe, type Check, type Fix } from "./checks/check";
import { CheckRun, type Diagnostic } from "./checks/run-checks";
import { suppressionFixes } from "./checks/suppress";
import { readConfig, type ConfigReading } from "./config/read-config";
import { outcomeOf, pathAfter, Refused, type Plan } from "./edits/plan";
import { PlanBuilder } from "./edits/plan-builder";
import { planBetween } from "./edits/plan-between";
import type { Launch } from "./loading/site";
import { FileIndex } from "./project/file-index";
import type { Answers, Question, RefactorId } from "./protocol";
import { REFACTORS } from "./refactors";
import { withDefaults, type Availability, type Refactor, type Target } from "./refactors/refactor";
import { Snapshot } from "./snapshot";
import { OverlayWorkspace, type TextChanges } from "./workspace/overlay-workspace";
import { realPathToBe } from "./workspace/real-path";
import { repositoryOf } from "./workspace/repository";
import type { Workspace } from "./workspace/workspace";

export type { Diagnostic };

export interface AnalysisOptions extends Partial<Omit<Launch, "confinedTo">> {
  /** Whether the user's own files take part. */
  readonly userFiles: boolean;
  /** Defaults to all. */
  readonly checks?: readonly Check[];
}

const MAX_FIX_PASSES = 10;

/** The git root around a file or a folder, or else the folder itself. */
export function projectRootOf(workspace: Workspace, path: string): string {
  const folder = realPathToBe(workspace, workspace.kindOf(path) === "folder" ? path : dirname(path));
  return repositoryOf(workspace, folder)?.root ?? folder;
}

/** Immutable: an edit gives a new analysis. */
export class Analysis {
  readonly config: ConfigReading;
  /** From the first of the launch folders. */
  readonly snapshot: Snapshot;
  private readonly runs: readonly CheckRun[];

  constructor(
    readonly workspace: Workspace,
    readonly root: string,
    readonly index: FileIndex,
    private readonly options: AnalysisOptions,
  ) {
    this.config = readConfig(workspace, root);
    const { userFiles, checks = CHECKS, launchDir, ...launch } = options;
    const { config } = this.config;
    const [first = root, ...others] = launchDir
      ? [launchDir]
      : config.launchDirs.map((folder) => resolve(root, folder));
    this.snapshot = new Snapshot(workspace, root, index, config, {
      ...launch,
      launchDir: first,
      confinedTo: userFiles ? undefined : root,
    });
    const snapshots = [this.snapshot, ...others.map((folder) => this.snapshot.launched({ launchDir: folder }))];
    this.runs = snapshots.map((snapshot) => new CheckRun(checks, snapshot));
  }

  static async open(workspace: Workspace, root: string, options: AnalysisOptions): Promise<Analysis> {
    return new Analysis(workspace, root, new FileIndex(await workspace.listProject(root)), options);
  }

  /** With unsaved or proposed text. */
  with(changes: TextChanges): Analysis {
    const overlay = new OverlayWorkspace(this.workspace, changes);
    const listing = overlay.reshape(this.root, this.index.listing);
    return new Analysis(
      overlay,
      this.root,
      listing === this.index.listing ? this.index : new FileIndex(listing),
      this.options,
    );
  }

  /** The files that can have findings, sorted. */
  readonly paths = lazy((): readonly string[] =>
    unique(this.runs.flatMap((run) => run.paths()))
      .filter((path) => this.options.userFiles || isInside(this.root, path))
      .sort(),
  );

  /** In the order of the text. */
  readonly diagnosticsIn = memoize((path: string): readonly Diagnostic[] =>
    uniqueBy(
      this.runs.flatMap((run) => run.diagnosticsIn(path)),
      ({ check, span, message }) => `${check} ${span.start} ${message}`,
    ).sort((a, b) => a.span.start - b.span.start || compareText(a.check, b.check)),
  );

  diagnostics(): Diagnostic[] {
    return this.paths().flatMap((path) => this.diagnosticsIn(path));
  }

  /** A finding's own fixes, then those that silence it. */
  fixesOf(diagnostic: Diagnostic): Fix[] {
    return [...diagnostic.fixes, ...suppressionFixes(diagnostic, this.snapshot)];
  }

  refactorsAt(target: Target): { refactor: Refactor; availability: Availability }[] {
    return REFACTORS.map((refactor) => ({ refactor, availability: refactor.availability(target, this.snapshot) }));
  }

  questionsFor(id: RefactorId, target: Target, answers: Answers): Question[] {
    return refactorNamed(id).questions(target, this.snapshot, answers);
  }

  /** Throws `Refused`. */
  planRefactor(id: RefactorId, target: Target, answers: Answers = {}): Plan {
    const refactor = refactorNamed(id);
    return this.tried(refactor.plan(target, this.snapshot, withDefaults(refactor, target, this.snapshot, answers)));
  }

  /** Throws `Refused`. */
  planFix(fix: Fix): Plan {
    if ("refactor" in fix) return this.planRefactor(fix.refactor, fix.target, fix.answers);
    return this.tried(this.draft(fix));
  }

  /** Applies safe fixes until none is left, and gives their sum. */
  planSafeFixes(isWanted: (path: string) => boolean): Plan {
    const texts = new Map<string, string | null>();
    let current = this.with(texts);
    for (let pass = 0; pass < MAX_FIX_PASSES; pass++) {
      const fixed = current
        .paths()
        .filter(isWanted)
        .filter((path) => {
          const plan = current.safeFixesIn(path);
          if (!plan) return false;
          for (const [changed, text] of outcomeOf(plan, current.workspace)) texts.set(changed, text);
          current = this.with(texts);
          return true;
        });
      if (fixed.length === 0) break;
    }
    return planBetween(this.snapshot, texts, "Apply safe fixes");
  }

  /** All of a file's safe fixes at once, or failing that, the first that works alone. */
  private safeFixesIn(path: string): Plan | undefined {
    const fixes = this.diagnosticsIn(path).flatMap((diagnostic) => diagnostic.fixes.find(isSafe) ?? []);
    for (const batch of fixes.length > 1 ? [fixes, ...fixes.map((fix) => [fix])] : fixes.map((fix) => [fix])) {
      try {
        return this.tried(this.draft(...batch));
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
      }
    }
    return undefined;
  }

  private draft(...fixes: Fix[]): Plan {
    const builder = new PlanBuilder(this.snapshot);
    for (const fix of fixes) if ("edit" in fix) fix.edit(builder);
    return builder.build(fixes[0]?.title ?? "");
  }

  /** Tries a plan on an overlay, and refuses it if it would bring a new error. */
  private tried(plan: Plan): Plan {
    const checks = (this.options.checks ?? CHECKS).filter(({ severity }) => severity === "error");
    const before = new Analysis(this.workspace, this.root, this.index, { ...this.options, checks });
    const after = before.with(outcomeOf(plan, this.workspace));
    // An error that only moves with its text is not new, and nor is one in a file that was not checked before.
    const known = new Set(
      [...before.paths(), ...plan.changes.map(({ path }) => path)].map((path) => pathAfter(plan, path)),
    );
    const errorsOf = (analysis: Analysis) => analysis.diagnostics().filter(({ severity }) => severity === "error");
    const [old, fresh] = [errorsOf(before), errorsOf(after).filter(({ path }) => known.has(path))];
    const count = (errors: Diagnostic[], id: string) => errors.filter(({ check }) => check === id).length;
    const isOld = ({ path, message }: Diagnostic) =>
      old.some((error) => error.path === path && error.message === message);
    const culprit = fresh.find((error) => count(fresh, error.check) > count(old, error.check) && !isOld(error));
    if (!culprit) return plan;
    throw new Refused(`This would cause an error in ${code(this.snapshot.label(culprit.path))}. ${culprit.message}`);
  }
}

function refactorNamed(id: RefactorId): Refactor {
  const refactor = REFACTORS.find((candidate) => candidate.id === id);
  if (!refactor) throw new Refused(`There is no refactor named ${code(id)}.`);
  return refactor;
}
