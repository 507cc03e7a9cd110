/** The facade that the language server and the command line call. */
import { setImmediate as yieldToOthers } from "node:timers/promises";
import { compareText, unique, uniqueBy } from "./base/collections";
import { lazy, memoize } from "./base/memo";
import { dirname, isInside, resolve } from "./base/paths";
import { FILE_START } from "./base/span";
import { code } from "./base/wording";
import { CHECKS } from "./checks";
import { isSafe, type Check, type Fix } from "./checks/check";
import { firstAdded, wordingOf } from "./checks/identity";
import { CheckRun, type Diagnostic } from "./checks/run-checks";
import { suppressionFixes } from "./checks/suppress";
import { readConfig, type ConfigReading } from "./config/read-config";
import { generatedIn, requireHandKept } from "./edits/generated-text";
import { outcomeOf, pathAfter, Refused, type Plan } from "./edits/plan";
import { planBetween } from "./edits/plan-between";
import { PlanBuilder } from "./edits/plan-builder";
import { Evidence, evidenceFor } from "./evidence/evidence";
import { Facts } from "./evidence/facts";
import type { Query } from "./evidence/query";
import type { Launch } from "./loading/launch";
import { FileIndex } from "./project/file-index";
import { checkOutAdvice } from "./project/sparse-checkout";
import type { Answers, Question, RefactorId } from "./protocol";
import { REFACTORS } from "./refactors";
import { withDefaults, type Availability, type Refactor, type Target } from "./refactors/refactor";
import { splitFile, splitLaunch } from "./refactors/split-file";
import type { Choice } from "./refactors/split/row";
import { split } from "./refactors/split/split";
import type { SplitPlan } from "./refactors/split/split-plan";
import { memoryPathsOf } from "./references/line-history";
import { Snapshot } from "./snapshot/snapshot";
import type { EditedFiles } from "./workspace/change";
import { MovedWorkspace } from "./workspace/moved-workspace";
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
  /** Where slow facts come from. Defaults to the workspace's git, without a cache. */
  readonly evidence?: Evidence;
  /** Those that have been fetched. A check keeps quiet on what it cannot prove without them. */
  readonly facts?: Facts;
  /** The files that are read from git since a sparse checkout leaves them out, and so cannot be edited. */
  readonly leftOut?: ReadonlySet<string>;
}

export type FixChoice = (fix: Fix, diagnostic: Diagnostic) => boolean;

/** Only fixes that undo each other would need more. */
const MAX_FIX_PASSES = 100;

const giveWay = (): Promise<boolean> => yieldToOthers(true);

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
  readonly facts: Facts;
  /** For each launch folder, the checks that need no facts and those that do. */
  private readonly runs: readonly { readonly plain: CheckRun; readonly asking: CheckRun }[];

  constructor(
    readonly workspace: Workspace,
    readonly root: string,
    readonly index: FileIndex,
    private readonly options: AnalysisOptions,
    previous?: Analysis,
  ) {
    this.config = readConfig(workspace, root);
    const { userFiles, checks = CHECKS, launchDir, leftOut, evidence, facts = Facts.NONE, ...launch } = options;
    this.facts = facts;
    const { config } = this.config;
    const [first = root, ...others] = launchDir
      ? [launchDir]
      : config.launchDirs.map((folder) => resolve(root, folder));
    const isSameState = previous?.workspace === workspace && previous.index === index;
    const runsFrom = (folder: string, at: number) => {
      const last = previous?.runs[at]?.plain;
      const ownLaunch = { ...launch, launchDir: folder, confinedTo: userFiles ? undefined : root };
      const snapshot =
        isSameState && last ? last.snapshot : new Snapshot(workspace, root, index, config, ownLaunch, last?.snapshot);
      const runOf = (asks: boolean) =>
        new CheckRun(
          checks.filter(({ queriesIn }) => asks === !!queriesIn),
          snapshot,
          facts,
        );
      const hasSameChecks = isSameState && previous.options.checks === options.checks;
      return { plain: hasSameChecks && last ? last : runOf(false), asking: runOf(true) };
    };
    const own = runsFrom(first, 0);
    this.snapshot = own.plain.snapshot;
    this.runs = [own, ...others.map((folder, at) => runsFrom(folder, at + 1))];
  }

  static async open(workspace: Workspace, root: string, options: AnalysisOptions): Promise<Analysis> {
    const listing = await workspace.listProject(root);
    return new Analysis(workspace, root, new FileIndex(listing), options);
  }

  /**
   * The same analysis with the facts that the checks need for some files. It is this one if it has them all.
   * `pause` is awaited between files, and ends the work by giving false.
   */
  async resolved(isWanted: (path: string) => boolean = () => true, pause = giveWay): Promise<Analysis> {
    const { project, base } = this.snapshot;
    const checks = (this.options.checks ?? CHECKS).filter(({ queriesIn }) => queriesIn);
    if (checks.length === 0) return this;
    const evidence = this.evidence();
    // The checks on references ask history about nearly every file, and the others only about a fault.
    const readsHistory = checks.some(({ id }) => id.startsWith("stale-")) && base.memoryFiles().length > 0;
    if (readsHistory) await evidence.prepare(() => memoryPathsOf(base));
    const files = this.runs.flatMap(({ asking }) => asking.files().map(({ path }) => path));
    const paths = unique(files).filter((path) => this.isInView(path) && isWanted(path));
    const queries: Query<unknown>[] = [];
    for (const path of paths) {
      if (!(await pause())) return this;
      queries.push(...this.runs.flatMap(({ asking }) => asking.queriesIn(path)));
    }
    if (queries.every((query) => this.facts.has(query))) return this;
    // The checks that need no facts run while git works.
    const runPlainChecks = async () => {
      for (const path of paths) if (await pause()) for (const { plain } of this.runs) plain.diagnosticsIn(path);
    };
    const [facts] = await Promise.all([evidence.resolve(queries, project, this.facts), runPlainChecks()]);
    return new Analysis(this.workspace, this.root, this.index, { ...this.options, facts }, this);
  }

  /** The answers to queries that no check asks. */
  factsFor(queries: readonly Query<unknown>[]): Promise<Facts> {
    return this.evidence().resolve(queries, this.snapshot.project, this.facts);
  }

  private readonly evidence = lazy(() => this.options.evidence ?? evidenceFor(this.workspace, this.root));

  /** The same project in another state, such as one side of a change. */
  async in(workspace: Workspace, leftOut?: ReadonlySet<string>): Promise<Analysis> {
    if (workspace === this.workspace) return this;
    return Analysis.open(workspace, this.root, { ...this.options, evidence: undefined, facts: undefined, leftOut });
  }

  /** With files that the listing leaves out. */
  withUnlisted(files: readonly string[]): Analysis {
    if (files.length === 0) return this;
    const index = new FileIndex({ ...this.index.listing, files: [...this.index.files, ...files] });
    return new Analysis(this.workspace, this.root, index, this.options, this);
  }

  /** With only some of its checks. */
  withChecks(isKept: (check: Check) => boolean): Analysis {
    const checks = (this.options.checks ?? CHECKS).filter(isKept);
    return new Analysis(this.workspace, this.root, this.index, { ...this.options, checks }, this);
  }

  /** With unsaved or proposed text. */
  with(changes: TextChanges): Analysis {
    return this.on(new OverlayWorkspace(this.workspace, changes));
  }

  /** As it would be once a plan is applied. */
  after(plan: Plan): Analysis {
    return plan.changes
      .filter((change) => change.kind === "rename")
      .reduce(
        (analysis, { path, newPath }) => analysis.on(new MovedWorkspace(analysis.workspace, path, newPath)),
        this.with(outcomeOf(plan)),
      );
  }

  private on(view: OverlayWorkspace | MovedWorkspace): Analysis {
    return new Analysis(view, this.root, this.index.under(view, this.root), this.options, this);
  }

  /** The files that can have findings, sorted. */
  readonly paths = lazy((): readonly string[] =>
    unique(this.runs.flatMap(({ plain, asking }) => [...plain.paths(), ...asking.paths()]))
      .filter((path) => this.isInView(path))
      .sort(),
  );

  private isInView(path: string): boolean {
    return this.options.userFiles || isInside(this.root, path);
  }

  /** In the order of the text. */
  readonly diagnosticsIn = memoize((path: string): readonly Diagnostic[] =>
    uniqueBy(
      this.runs.flatMap(({ plain, asking }) => [...plain.diagnosticsIn(path), ...asking.diagnosticsIn(path)]),
      ({ check, span, message }) => `${check} ${span.start} ${message}`,
    ).sort((a, b) => a.span.start - b.span.start || compareText(a.check, b.check)),
  );

  diagnostics(): Diagnostic[] {
    return this.paths().flatMap((path) => this.diagnosticsIn(path));
  }

  /** The findings of the checks that judge a change, and not a state. */
  async diagnosticsInChange(editedFiles: EditedFiles): Promise<Diagnostic[]> {
    const found = await Promise.all(this.runs.map(({ plain }) => plain.diagnosticsInChange(editedFiles)));
    return uniqueBy(found.flat(), ({ check, path, span, message }) => `${check} ${path} ${span.start} ${message}`).sort(
      (a, b) => compareText(a.path, b.path) || a.span.start - b.span.start,
    );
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

  /** What a split of the file would do, or without one, of all that loads at launch. Throws `Refused`. */
  splitPlanOf(path?: string): SplitPlan {
    return (path === undefined ? splitLaunch : splitFile).planAt(
      { path: path ?? this.root, span: FILE_START },
      this.snapshot,
    );
  }

  /** Throws `Refused`. */
  planSplit(plan: SplitPlan, choices: readonly Choice[]): Plan {
    return this.tried(split(this.snapshot, plan, choices));
  }

  /** Throws `Refused`. */
  planRefactor(id: RefactorId, target: Target, answers: Answers = {}): Plan {
    const refactor = refactorNamed(id);
    return this.tried(refactor.plan(target, this.snapshot, withDefaults(refactor, target, this.snapshot, answers)));
  }

  /** Throws `Refused`. */
  planFix(fix: Fix): Plan {
    if ("refactor" in fix) return this.planRefactor(fix.refactor, fix.target, fix.answers);
    return this.tried(this.draft([fix]));
  }

  /** Applies safe fixes until none is left, and gives their sum. `isChosen` may pick others, or fewer. */
  planSafeFixes(isWanted: (path: string) => boolean, isChosen: FixChoice = isSafe): Plan {
    const texts = new Map<string, string | null>();
    const refused = new Set<string>();
    for (let pass = 0; pass < MAX_FIX_PASSES; pass++) {
      const current = this.with(texts);
      const fixable = current
        .paths()
        .filter(isWanted)
        .flatMap((path) => current.diagnosticsIn(path))
        .filter((diagnostic) => !refused.has(wordingOf(diagnostic)));
      const { plan, refusals } = current.trySafeFixes(fixable, isChosen);
      for (const diagnostic of refusals.keys()) refused.add(wordingOf(diagnostic));
      if (!plan) break;
      for (const [path, text] of outcomeOf(plan)) texts.set(path, text);
    }
    return planBetween(this.snapshot, texts, "Apply safe fixes");
  }

  /** All at once, since each try checks the whole project, and by halves if that is refused. Gives the first plan that works. */
  trySafeFixes(
    diagnostics: readonly Diagnostic[],
    isChosen: FixChoice = isSafe,
  ): { plan?: Plan; refusals: Map<Diagnostic, string> } {
    const refusals = new Map<Diagnostic, string>();
    const fixOf = (diagnostic: Diagnostic) => diagnostic.fixes.find((fix) => isChosen(fix, diagnostic));
    const attempt = (some: readonly Diagnostic[]): Plan | undefined => {
      try {
        return this.tried(this.draft(some.flatMap((diagnostic) => fixOf(diagnostic) ?? [])));
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
        if (some.length === 1) return void refusals.set(some[0] as Diagnostic, error.message);
      }
      const half = Math.ceil(some.length / 2);
      return [some.slice(0, half), some.slice(half)].map(attempt).find(Boolean);
    };
    const fixable = diagnostics.filter(fixOf);
    return { plan: fixable.length > 0 ? attempt(fixable) : undefined, refusals };
  }

  private draft(fixes: readonly Fix[]): Plan {
    const builder = new PlanBuilder(this.snapshot);
    for (const fix of fixes) if ("edit" in fix) fix.edit(builder);
    return builder.build(fixes[0]?.title ?? "");
  }

  /** Tries a plan on an overlay, and refuses it if it would bring a new error, cannot be written or would be overwritten. */
  private tried(plan: Plan): Plan {
    const absent = plan.changes.find(({ path }) => this.options.leftOut?.has(path));
    if (absent)
      throw new Refused(
        `This sparse checkout leaves out ${code(this.snapshot.label(absent.path))}. ${checkOutAdvice(this.root, absent.path, "file")}`,
      );
    requireHandKept(this.snapshot, plan);
    const before = this.errorsOnly();
    // An error that only moves with its text is not new, and nor is one in a file that was not checked before.
    const known = new Set(
      [...before.paths(), ...plan.changes.map(({ path }) => path)].map((path) => pathAfter(plan, path)),
    );
    // A rename leaves generated text alone, and says that its source has to follow.
    const isRename = plan.changes.some(({ kind }) => kind === "rename");
    const after = before.after(plan);
    const fresh = errorsOf(after).filter(
      ({ path, span }) => known.has(path) && !(isRename && generatedIn(after.snapshot, path, span)),
    );
    const culprit = firstAdded(errorsOf(before), fresh);
    if (!culprit) return plan;
    throw new Refused(`This would cause an error in ${code(this.snapshot.label(culprit.path))}. ${culprit.message}`);
  }

  private readonly errorsOnly = lazy((): Analysis => this.withChecks(({ severity }) => severity === "error"));
}

const errorsOf = (analysis: Analysis): Diagnostic[] =>
  analysis.diagnostics().filter(({ severity }) => severity === "error");

function refactorNamed(id: RefactorId): Refactor {
  const refactor = REFACTORS.find((candidate) => candidate.id === id);
  if (!refactor) throw new Refused(`There is no refactor named ${code(id)}.`);
  return refactor;
}
