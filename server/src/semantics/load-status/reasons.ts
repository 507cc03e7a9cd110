import type { Span } from "../../base/span";

export const LOADING_REASONS = [
  "at-launch",
  "imported",
  "glob-match",
  "in-folder",
  "listed",
  "subagent-start",
] as const;

/** Scripts depend on these ids. docs/loading.md explains each. */
export const NOT_LOADING_REASONS = [
  "on-demand",
  "glob-mismatch",
  "other-folder",
  "file-outside-launch-folder",
  "file-denied",
  "read-directly",
  "compacted",
  "subagent",
  "subagent-only",
  "not-listed",
  "importer-not-loaded",
  "excluded",
  "denied",
  "needs-approval",
  "outside-launch-folder",
  "too-deep",
  "unsupported-extension",
  "missing",
  "not-a-file",
  "empty",
  "too-large",
  "unreadable",
  "restricted",
  "wrong-name",
  "shadowed",
  "identical",
  "mode",
  "disabled",
  "added-folder",
  "worktree",
  "memory-topic",
  "user-files-off",
  "not-memory",
  "not-read",
  "not-followed",
  "cut",
  "comment",
] as const;

export type Reason = (typeof LOADING_REASONS)[number] | (typeof NOT_LOADING_REASONS)[number];

export interface Explanation {
  readonly reason: Reason;
  /** Whole sentences, about "it". */
  readonly detail: string;
  /** What would make it load. */
  readonly remedy?: string;
  /** Whether it waits for a file that the project does not have. */
  readonly matchesNoFile?: boolean;
  /** The import, glob, setting or other file that decides it. */
  readonly cause?: Cause;
}

export interface Cause {
  readonly path: string;
  readonly span?: Span;
}
