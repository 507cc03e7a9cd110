/** The questions and the plans of refactors. */
import type { Range, Size } from "./places";

export type RefactorId =
  | "move-to-rule"
  | "scope-rule"
  | "unscope-rule"
  | "move-to-folder"
  | "move-to-root"
  | "split-file"
  | "split-launch"
  | "move-to-doc"
  | "move-to-skill"
  | "promote-memory"
  | "make-personal"
  | "make-shared"
  | "inline-import"
  | "move-import-to-folder"
  | "drop-import"
  | "enforce"
  | "load-from-any-folder"
  | "exclude-for-me"
  | "rename"
  | "new-rule";

export interface RefactorCall {
  refactor: RefactorId | "fix";
  uri: string;
  /** Defaults to the file's start. */
  range?: Range;
  /** The document's version when the range was taken. A call for an older version is declined. */
  version?: number;
  /** Questions with no answer here get their defaults. */
  answers?: Answers;
}

/** What the user's own Claude is asked to tidy. */
export interface TidyCall {
  /** Any file or folder of the project. */
  projectUri: string;
  /** Without it, all that loads at launch. */
  uri?: string;
}

/** Files or folders that the editor is about to rename. */
export interface RenameCall {
  files: { oldUri: string; newUri: string }[];
  /** False if the editor updates Markdown links itself. */
  links: boolean;
}

export type Answers = Readonly<Record<string, string | readonly string[] | undefined>>;

/** Under this key, `Answers` hold what is being typed into the open question, so that its options can describe that too. */
export const TYPED = "typed";

/** The value of an option that declines the question. It comes first, so that only the user's own word decides. */
export const UNDECIDED = "other";

export type Question = { key: string; prompt: string } & (
  | { kind: "text"; initial: string }
  /** The first option is the default. With `allowsOther` the user may type an answer instead. */
  | { kind: "one"; options: Option[]; allowsOther?: boolean }
  /** What the user types is added to what is ticked. The answer may be empty, and the refactor declines it if it needs one. */
  | { kind: "many"; options: Option[]; allowsOther?: boolean; budget?: Budget }
);

export interface Budget {
  now: number;
  limit: number;
  unit: keyof Size;
}

export interface Option {
  value: string;
  label: string;
  description?: string;
  detail?: string;
  /** In a `many` question, whether it is part of the default. */
  picked?: boolean;
  /** What it takes off its question's `budget`. */
  saving?: number;
  /** Other options that may take its place. */
  redirects?: Option[];
}

/** A preview shows a change to such a file first, since it is the one that counts. */
export const SETTINGS_FILE = /\/settings(?:\.local)?\.json$/;

/** The name of the one script that all our hooks run. */
export const SCRIPT_NAME = "rulelens.mjs";

export interface EditPlan {
  title: string;
  /** In the order in which to apply them: destinations come before the source is cut. */
  changes: EditChange[];
  /** What the user should know first. */
  notes: string[];
  needsPreview: boolean;
}

export type EditChange =
  | { kind: "create"; uri: string; text: string }
  /** `version` is null for a file that is not open. */
  | { kind: "edit"; uri: string; version: number | null; edits: { range: Range; text: string }[] }
  /** Writes the file again as UTF-8. */
  | { kind: "recode"; uri: string; text: string }
  | { kind: "rename"; uri: string; newUri: string }
  | { kind: "delete"; uri: string };
