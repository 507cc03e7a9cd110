import { groupBy } from "../base/collections";
import type { Span } from "../base/span";
import type { CheckId, Severity } from "../config/check-ids";
import type { PlanBuilder } from "../edits/plan-builder";
import { Facts } from "../evidence/facts";
import type { Query } from "../evidence/query";
import type { Removal } from "../evidence/removals";
import type { Answers, OtherAgentId, RefactorId } from "../protocol";
import type { Target } from "../refactors/refactor";
import type { MemoryFile } from "../snapshot/memory-files";
import type { Snapshot } from "../snapshot/snapshot";
import type { EditedFiles } from "../workspace/change";

export type FindingInFile = Finding & { readonly path: string };

export interface Check {
  readonly id: CheckId;
  readonly severity: Severity;
  /** One line. */
  readonly summary: string;
  /** In Markdown: why it matters, when the check keeps quiet, and its fixes. */
  readonly explanation: string;
  /** Files by path, with `~/` for the home folder. Tests see to it that `bad` fires and `good` does not. `before` is the commit before either. */
  readonly example: { readonly before?: ExampleFiles; readonly bad: ExampleFiles; readonly good: ExampleFiles };
  /** By default a check passes over files that are past a limit. This one needs no parse of their Markdown. */
  readonly readsOversized?: boolean;
  /** By default info and hints pass over files that are only imported, such as a README. */
  readonly advisesImported?: boolean;
  /** Whether what it finds can do harm, so that it also runs on a third party's files. A check of errors always does. */
  readonly guardsAgainstHarm?: boolean;
  /** Whether it also runs on skills, commands, subagents, linked pages and other agents' files. It gives no error there. */
  readonly readsRelated?: boolean;
  /** Whether it advises on saving tokens, and so runs only on files that people wrote for a launch that is costly. */
  readonly isAboutLaunchCost?: boolean;
  /** All that `inFile` looks up in the facts. The answers are fetched first, and so it runs only once. */
  readonly queriesIn?: (file: MemoryFile, snapshot: Snapshot) => readonly Query<unknown>[];
  /** Runs on each keystroke in the file, so it must not do work for the whole project that is not `derived`. */
  inFile?(file: MemoryFile, snapshot: Snapshot, facts: Facts): Iterable<Finding>;
  /** For findings that no rewording of Markdown can change, as in settings. Keystrokes reuse them. */
  inLoadGraph?(base: Snapshot): Iterable<FindingInFile>;
  /** For the other findings that are not about one memory file. Runs on each keystroke. */
  inProject?(snapshot: Snapshot): Iterable<FindingInFile>;
  /** For findings that a change has brought to any file. Only a comparison of two states runs it. */
  inChange?(snapshot: Snapshot, editedFiles: EditedFiles): AsyncIterable<FindingInFile>;
}

/** A long file is given as one line and a count. */
export type ExampleFiles = Readonly<Record<string, string | { readonly repeat: string; readonly times: number }>>;

export interface Finding {
  /** The offending text. */
  readonly span: Span;
  /** What Claude Code will do, then how to fix it. */
  readonly message: string;
  /** Where this case is milder than the check's own severity. */
  readonly severity?: Severity;
  /** The other agent that it is about. Such a finding is never an error, and never stands in for one about Claude. */
  readonly agent?: OtherAgentId;
  readonly related?: readonly Related[];
  readonly fixes?: readonly Fix[];
  /** What became of the file or the folder that the text names. */
  readonly removal?: Removal;
  /** Where several faults share this finding, each as a finding of its own. */
  readonly parts?: () => readonly Finding[];
}

/** Gives one finding for the faults that have one cause. `findingFor` words the first, and relates the others. */
export function findingsByCause<Fault>(
  faults: readonly Fault[],
  causeOf: (fault: Fault) => unknown,
  findingFor: (first: Fault, others: readonly Fault[]) => Finding,
): Finding[] {
  return [...groupBy(faults, causeOf).values()].flatMap(([first, ...others]) => {
    if (first === undefined) return [];
    const parts = () => [first, ...others].map((fault) => findingFor(fault, []));
    return { ...findingFor(first, others), parts: others.length > 0 ? parts : undefined };
  });
}

export interface Related extends Target {
  readonly message: string;
}

export type Fix = { readonly title: string } & (
  | {
      /** Without one, the fix is a proposal that only a person can choose. With one, it may not rename or convert a file. */
      readonly warrant?: Warrant;
      /** Not called until the fix is chosen. */
      readonly edit: (plan: PlanBuilder) => unknown;
    }
  | { readonly refactor: RefactorId; readonly target: Target; readonly answers?: Answers }
  | { readonly goTo: Target }
);

/** Why a fix may run unasked. A likely guess is no such reason. */
export type Warrant = keyof typeof WARRANTS;

/** `--fix` applies the safe ones, and `--unsafe-fixes` the proven ones as well. */
const WARRANTS = {
  /** It writes what the author plainly meant in a way that Claude Code reads. */
  respelling: "safe",
  /** It keeps a personal file out of git, and changes nothing that Claude gets. */
  privacy: "safe",
  /** Git records that what the line named has moved since. `followsRename` proves it. */
  "recorded-rename": "proven",
  /** The file itself declares the scope, and files match it. `isLiveScope` proves it. */
  "declared-scope": "proven",
} as const;

const warrantOf = (fix: Fix): Warrant | undefined => ("edit" in fix ? fix.warrant : undefined);

export function isSafe(fix: Fix): boolean {
  const warrant = warrantOf(fix);
  return warrant !== undefined && WARRANTS[warrant] === "safe";
}

export const isWarranted = (fix: Fix): boolean => warrantOf(fix) !== undefined;
