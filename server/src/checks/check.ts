import type { Span } from "../base/span";
import type { CheckId, Severity } from "../config/check-ids";
import type { PlanBuilder } from "../edits/plan-builder";
import type { Answers, RefactorId } from "../protocol";
import type { Target } from "../refactors/refactor";
import type { MemoryFile } from "../snapshot/memory-files";
import type { Snapshot } from "../snapshot/snapshot";

export interface Check {
  readonly id: CheckId;
  readonly severity: Severity;
  /** One line. */
  readonly summary: string;
  /** In Markdown: why it matters, when the check keeps quiet, and its fixes. */
  readonly explanation: string;
  /** Files by path, with `~/` for the home folder. Tests see to it that `bad` fires and `good` does not. */
  readonly example: { readonly bad: ExampleFiles; readonly good: ExampleFiles };
  /** By default a check passes over files that are past a limit. This one needs no parse of their Markdown. */
  readonly readsOversized?: boolean;
  /** By default info and hints pass over files that are only imported, such as a README. */
  readonly advisesImported?: boolean;
  /** Whether it is about what text costs, which is nothing in a file that never loads. */
  readonly isAboutCost?: boolean;
  /** Whether it asks `Evidence`, and so runs again when the answers are there. */
  readonly usesEvidence?: boolean;
  /** Runs on each keystroke in the file, so it must not do work for the whole project that is not `derived`. */
  inFile?(file: MemoryFile, snapshot: Snapshot): Iterable<Finding>;
  /** For findings that no rewording of Markdown can change, as in settings. Keystrokes reuse them. */
  inLoadGraph?(base: Snapshot): Iterable<Finding & { readonly path: string }>;
  /** For the other findings that are not about one memory file. Runs on each keystroke. */
  inProject?(snapshot: Snapshot): Iterable<Finding & { readonly path: string }>;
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
  readonly related?: readonly Related[];
  readonly fixes?: readonly Fix[];
}

export interface Related extends Target {
  readonly message: string;
}

export type Fix = { readonly title: string } & (
  | {
      /** Whether `--fix` applies it: only if it respells what the author plainly meant. */
      readonly safe: boolean;
      /** Whether `--unsafe-fixes` does: it is the one thing to do, and takes no rule away. It may not rename or convert a file. */
      readonly needsNoChoice?: boolean;
      /** Not called until the fix is chosen. */
      readonly edit: (plan: PlanBuilder) => unknown;
    }
  | { readonly refactor: RefactorId; readonly target: Target; readonly answers?: Answers }
  | { readonly goTo: Target }
);

export const isSafe = (fix: Fix): boolean => "safe" in fix && fix.safe;

export const needsNoChoice = (fix: Fix): boolean => isSafe(fix) || ("safe" in fix && fix.needsNoChoice === true);
