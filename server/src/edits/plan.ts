/** Every fix and refactor is one of these: data that can be tried, shown and applied. */
import { isInside, join, relative } from "../base/paths";
import type { Span } from "../base/span";
import type { TextChanges } from "../workspace/overlay-workspace";

export interface TextEdit extends Span {
  readonly text: string;
}

/** Paths are real, and are those from before any rename. `before` is the text that the plan was made for. */
export type PlannedChange =
  | { readonly kind: "create"; readonly path: string; readonly text: string }
  | { readonly kind: "edit"; readonly path: string; readonly before: string; readonly edits: readonly TextEdit[] }
  /** Writes a file of another encoding again as UTF-8. */
  | { readonly kind: "recode"; readonly path: string; readonly before: string; readonly text: string }
  | { readonly kind: "rename"; readonly path: string; readonly newPath: string }
  | { readonly kind: "delete"; readonly path: string; readonly before: string };

export interface Plan {
  readonly title: string;
  /** In an order that loses no text if it stops halfway. Empty if all is already as asked. */
  readonly changes: readonly PlannedChange[];
  /** What the user should know first, as sentences. */
  readonly notes: readonly string[];
  readonly needsPreview: boolean;
  /** What to type next. Only the command line prints it, since the notes are shown in editors too. */
  readonly commandLineHint?: string;
}

/** An edit that cannot be made. The message says why, as a sentence for the user. */
export class Refused extends Error {
  constructor(
    message?: string,
    /** What to type next. Only the command line prints it, since the message is shown in editors too. */
    readonly commandLineHint?: string,
  ) {
    super(message);
  }
}

export function unlessRefused<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refused) return undefined;
    throw error;
  }
}

/** Runs a step, and gives the reason if it is refused. */
export function refusalOf(step: () => void): Refused | undefined {
  try {
    step();
    return undefined;
  } catch (error) {
    if (error instanceof Refused) return error;
    throw error;
  }
}

/** The edits must be sorted, and must not overlap. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  const pieces = edits.map((edit, index) => text.slice(edits[index - 1]?.end ?? 0, edit.start) + edit.text);
  return pieces.join("") + text.slice(edits.at(-1)?.end ?? 0);
}

/** What the files would hold afterwards, for an overlay. It leaves out renames, which `Analysis.after` follows. */
export function outcomeOf(plan: Plan): TextChanges {
  const texts = new Map<string, string | null>();
  for (const change of plan.changes) {
    if (change.kind === "edit") texts.set(change.path, applyEdits(change.before, change.edits));
    else if (change.kind === "delete") texts.set(change.path, null);
    else if (change.kind !== "rename") texts.set(change.path, change.text);
  }
  return texts;
}

/** Where a file will be afterwards. */
export function pathAfter(plan: Plan, path: string): string {
  const rename = plan.changes.find((change) => change.kind === "rename" && isInside(change.path, path));
  return rename?.kind === "rename" ? join(rename.newPath, relative(rename.path, path)) : path;
}
