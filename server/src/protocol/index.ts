/**
 * The requests that Rulelens adds to the Language Server Protocol. This is all that the client knows of the server.
 * Files and folders are `file:` URIs. Token counts are estimates.
 */
import type { ContextText, LoadStatus, PhraseMatch, PhraseQuery } from "./answers";
import type { ContextParams, ContextView, LaunchDirChoice, NamedAgent, UnsentRange } from "./context";
import type { Declined } from "./places";
import type { EditPlan, Question, RefactorCall, RenameCall } from "./plans";
import type { BreachQuery, BreachesInFile, NeedsConsent, RuleList } from "./rules";

export type * from "./answers";
export type * from "./context";
export type * from "./map";
export type * from "./places";
export * from "./plans";
export type * from "./rules";

export interface Requests {
  "rulelens/context": { params: ContextParams; result: ContextView | null };
  "rulelens/contextText": { params: ContextParams; result: ContextText | null };
  "rulelens/findInContext": { params: ContextParams & PhraseQuery; result: PhraseMatch[] };
  "rulelens/why": { params: ContextParams & { memoryUri: string }; result: LoadStatus | null };
  "rulelens/launchDirs": { params: { uri?: string }; result: LaunchDirChoice[] };
  "rulelens/subagents": { params: ContextParams; result: { name: string; summary: string }[] };
  "rulelens/agents": { params: ContextParams; result: (NamedAgent & { isUsed: boolean })[] };
  /** The page of `rulelens map --format html`. It posts a `MapMessage` if it is in a webview. */
  "rulelens/map": { params: ContextParams; result: { html: string; root: string; sources: string[] } | null };
  /** Reads the transcripts again, and gives the report of `rulelens usage`, as text and as Markdown. It needs the user's consent. */
  "rulelens/usage": { params: ContextParams; result: { text: string; markdown: string } | Declined | NeedsConsent };
  "rulelens/branches": { params: { uri?: string }; result: string[] };
  /** What `rulelens diff` reports, with the unsaved text, and with `file:` links to its places. */
  "rulelens/diff": { params: { uri?: string; ref: string }; result: { markdown: string } | Declined };
  "rulelens/unsentRanges": { params: { uri: string }; result: UnsentRange[] };
  /** One list for each project. It never waits for a count: `CHANGED` follows when those that it started are done. */
  "rulelens/rules": { params: object; result: RuleList[] };
  /** The first thousand. */
  "rulelens/breaches": { params: BreachQuery; result: BreachesInFile[] };
  "rulelens/refactorQuestions": { params: RefactorCall; result: { questions: Question[] } | Declined };
  "rulelens/refactorPlan": { params: RefactorCall; result: { plan: EditPlan } | Declined };
  "rulelens/renamePlan": { params: RenameCall; result: { plan: EditPlan } | Declined | null };
}

/** From the server, with no parameters: the answers to the requests above may have changed. */
export const CHANGED = "rulelens/changed";

/** From the client, with `ContextParams`: what the code lenses answer for. */
export const FOCUS = "rulelens/focus";

/** Commands that the client runs for the server's code actions, lenses and hovers. */
export const CLIENT_COMMANDS = {
  /** Takes a `RefactorCall`: asks its questions, then applies its plan. */
  refactor: "rulelens.refactor",
  /** Takes a `RefactorCall` with `refactor: "fix"`, whose plan needs no questions. */
  applyFix: "rulelens.applyFix",
  /** Takes a `Place`. */
  goTo: "rulelens.goTo",
  /** Takes a `Place` in a rule, and the URIs of the files that its glob matches. */
  showFiles: "rulelens.showFiles",
  /** Takes a `Place` in a rule, and a `BreachQuery`. */
  showBreaches: "rulelens.showBreaches",
  /** Takes the URI of a memory file. */
  why: "rulelens.whyNotLoaded",
  /** Takes a `TidyCall`. */
  tidy: "rulelens.tidyWithClaude",
} as const;

export interface InitializationOptions {
  /** Whether the client has `CLIENT_COMMANDS`. Without them, refactors are resolved with their default answers. */
  clientCommands?: boolean;
  /** False in Restricted Mode. */
  trusted?: boolean;
  /** How long typing must pause before the open files are checked. Defaults to 150. */
  debounceMs?: number;
}

/** The `rulelens` section of the editor's settings. */
export interface EditorSettings {
  window: "200k" | "1m";
  /** Whether the user's own files take part. */
  userFiles: boolean;
  managedDir: string;
  codeLens: boolean;
  inlayHints: boolean;
  /** The roots of the projects whose transcripts may be read. */
  usageProjects: string[];
  /** Whether those of all projects may. It does not count with our own client, which asks for each project. */
  usage: boolean;
}
