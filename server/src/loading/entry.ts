import { isInside, relative } from "../base/paths";
import type { ContextWindow } from "./launch";
import type { LoadSummary, SummarizedImport } from "./load-summary";
import type { Scope } from "./locations";
import type { Glob, RulePaths, WrittenGlob } from "./rule-paths";
import type { SentText } from "./sent-text";
import type { Setting } from "./settings";

/** One loading of one file. One of Claude's holds no text: see `entryTextOf`. */
export interface Entry {
  /** As Claude Code names it: the target for a linked rule, and the link for any other linked file. */
  readonly path: string;
  readonly realPath: string;
  readonly scope: Scope;
  readonly summary: LoadSummary;
  /** What decides where it is cut short. Undefined if it is sent whole. */
  readonly limit?: ContextWindow | "nested-agents" | "memory-index";
  /** For the `claudeMd` of the managed settings, which is in no file. */
  readonly setting?: string;
  /** For another agent, whose model has worked out what is sent. */
  readonly sent?: SentText;
  /** Undefined for a file that Claude Code looks for by name. */
  readonly via?: ImportEdge;
  /** 0 unless it is imported. */
  readonly hops: number;
  /** Undefined if it loads at launch. */
  readonly trigger?: Trigger;
  /** In the context of one file, the glob that matched it. */
  readonly matchedGlob?: string;
}

export interface ImportEdge {
  /** It may not load itself: a scoped rule's import can load without the rule. */
  readonly importer: Entry;
  readonly import: SummarizedImport;
}

/** An entry loads when Claude opens a file below `folder` which, if there are `paths`, matches them from there. */
export interface Trigger<Item extends Glob = WrittenGlob> {
  readonly folder: string;
  readonly paths?: RulePaths<Item>;
}

/** A file that Claude Code comes to, and drops. */
export type Refusal = { readonly path: string; readonly via?: ImportEdge } & (
  | { readonly reason: "excluded" | "denied"; readonly setting: Setting<string> }
  | { readonly reason: "missing" | "not-a-file" | "too-large" | "unreadable" | "restricted" }
  | { readonly reason: "unsupported-extension" | "empty" | "too-deep" }
  /** Both lie outside the launch folder. Approval lets the first load, and does nothing for the second. */
  | { readonly reason: "needs-approval" | "outside-launch-folder" }
  /** An AGENTS.md, or one of its imports, with the same text as a project file that has loaded. */
  | { readonly reason: "identical"; readonly original: Entry }
);

export interface Loaded {
  readonly entries: readonly Entry[];
  readonly refusals: readonly Refusal[];
}

/** The entry at the top of a chain of imports. */
export const topOf = (entry: Entry): Entry => (entry.via ? topOf(entry.via.importer) : entry);

export const fires = ({ folder, paths }: Trigger<Glob>, file: string): boolean =>
  isInside(folder, file) && (paths?.matches(relative(folder, file)) ?? true);
