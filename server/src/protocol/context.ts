/** What an agent receives for one file. */
import type { Place, Range, Size } from "./places";
import type { UsageView } from "./rules";

export type OtherAgentId = "codex" | "copilot" | "gemini";

export interface NamedAgent {
  id: OtherAgentId;
  name: string;
}

export interface ContextParams {
  /** The file that Claude works on. It need not exist. Without it, only what loads at launch, in the first project. */
  uri?: string;
  /** Defaults to the project's. Ignored if it is in another project than the file. */
  launchDir?: string;
  afterCompact?: boolean;
  /** A subagent's name. The main conversation if there is none of that name. */
  agent?: string;
  /** Another agent than Claude Code. With it, `afterCompact` and `agent` do not count. */
  for?: OtherAgentId;
  /** Any file or folder of the project, for when there is no `uri`. */
  projectUri?: string;
}

export type Scope = "managed" | "user" | "project" | "local" | "auto-memory";

export interface ContextView {
  root: string;
  launchDir: string;
  /** The subagent whose context this is. */
  agent?: string;
  /** The other agent whose context this is, and the text that only one of it and Claude gets. */
  otherAgent?: NamedAgent & { onlyClaude: DifferenceRow[]; onlyAgent: DifferenceRow[] };
  hasMemoryFiles: boolean;
  /** False if all of them are the user's own. */
  hasProjectFiles: boolean;
  /** The labels of the AGENTS.md files that a new CLAUDE.md in the root would switch off. */
  agentsFiles: string[];
  launch: LoadedRow[];
  forFile: LoadedRow[];
  notLoaded: NotLoadedRow[];
  listed: ListedRow[];
  /** Once the user has opted in, and the transcripts are read. */
  usage?: UsageView;
  /** SessionStart hooks, which add context that cannot be known without running them. */
  hooks: HookRow[];
  /** What differs from a launch at the root. */
  launchDifferences: LaunchDifference[];
  /** What Restricted Mode kept from being read, in words. */
  unread: string[];
}

/** Its size leaves out its imports. */
export interface LoadedRow extends Size {
  /** For the managed `claudeMd` setting, the settings file. */
  uri: string;
  /** The path from the root, or from `~`. */
  label: string;
  scope: Scope;
  /** In a few words: "matches src/**", "imported by CLAUDE.md". */
  why: string;
  truncated: boolean;
  problems: { errors: number; warnings: number };
  sections: SectionRow[];
  imports: LoadedRow[];
  /** Of auto memory: the files that Claude reads when it chooses. */
  topics: (Size & { uri: string; label: string })[];
}

/** Its size includes its subsections. */
export interface SectionRow extends Size {
  title: string;
  range: Range;
  sections: SectionRow[];
}

export interface NotLoadedRow extends Size {
  uri: string;
  label: string;
  reason: string;
  detail: string;
  remedy?: string;
  /** Whether it is a rule whose `paths` match no file of the project, and not merely another one. */
  matchesNoFile?: boolean;
  problems: LoadedRow["problems"];
  /** What to open: the cause if it is in another file, or if the file is missing. */
  cause?: Place;
}

/** Its size is that of the text which the other reader lacks. */
export interface DifferenceRow extends Size {
  label: string;
  isWholeFile: boolean;
  /** Why the other reader lacks it. */
  detail: string;
  remedy?: string;
  /** Where that text starts. */
  place: Place;
}

/** The last three are a subagent's own, and are no lines of a list. */
export type ListedKind = "skill" | "command" | "agent" | "agent-prompt" | "agent-memory" | "skill-body";

export interface ListedRow {
  kind: ListedKind;
  name: string;
  uri: string;
  when: "launch" | "file";
  tokens: number;
  /** In a few words, why it is not listed in full. */
  obstacle?: string;
  reason?: "namesake" | "switched-off" | "paths" | "budget" | "missing-field";
}

export interface HookRow {
  command: string;
  scope: Scope;
  place: Place;
}

export interface LaunchDifference {
  kind: "gain" | "loss";
  label: string;
  detail: string;
  place?: Place;
}

export interface LaunchDirChoice {
  uri: string;
  label: string;
  /** What it gains and loses against the root, in a line. */
  summary: string;
}

export interface UnsentRange {
  range: Range;
  reason: "frontmatter" | "comment" | "cut";
}
