/**
 * The requests that Rulelens adds to the Language Server Protocol. This is all that the client knows of the server.
 * Files and folders are `file:` URIs. Token counts are estimates.
 */

export interface Requests {
  "rulelens/context": { params: ContextParams; result: ContextView | null };
  "rulelens/contextText": { params: ContextParams; result: ContextText | null };
  "rulelens/findInContext": { params: ContextParams & { phrase: string }; result: PhraseMatch[] };
  "rulelens/why": { params: ContextParams & { memoryUri: string }; result: LoadStatus | null };
  "rulelens/launchDirs": { params: { uri?: string }; result: LaunchDirChoice[] };
  "rulelens/subagents": { params: ContextParams; result: { name: string; summary: string }[] };
  "rulelens/agents": { params: ContextParams; result: (NamedAgent & { isUsed: boolean })[] };
  /** The page of `rulelens map --format html`. It posts a `MapMessage` if it is in a webview. */
  "rulelens/map": { params: ContextParams; result: { html: string; root: string } | null };
  /** Reads the transcripts again, and gives the text of `rulelens usage`. It needs the user's consent. */
  "rulelens/usage": { params: ContextParams; result: { text: string } | Declined | NeedsConsent };
  "rulelens/branches": { params: { uri?: string }; result: string[] };
  /** `rulelens diff --format markdown`, with the unsaved text. */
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

export interface Range {
  start: { line: number; character: number };
  end: { line: number; character: number };
}

export interface Place {
  uri: string;
  range?: Range;
}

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

export interface Size {
  lines: number;
  tokens: number;
}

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

/** The last two are a subagent's own, and are sent whole. */
export type ListedKind = "skill" | "command" | "agent" | "agent-memory" | "skill-body";

export interface ListedRow {
  kind: ListedKind;
  name: string;
  uri: string;
  when: "launch" | "file";
  tokens: number;
  /** In a few words, why it is not listed in full. */
  obstacle?: string;
}

export interface UsageView {
  conversations: number;
  /** `outOf` counts the conversations that can tell whether the file loaded. */
  files: { uri: string; label: string; loadedIn: number; outOf: number }[];
  launchDirs: { label: string; conversations: number; missing: string[] }[];
  /** One for each distinct call that broke a ban. */
  breaches: { call: string; times: number; detail: string; place: Place; remedy: RefactorCall }[];
  differences: { label: string; detail: string; place: Place }[];
}

/** What the map's page draws. Rules and groups are referred to by their places in the lists. */
export interface ContextMap {
  launchTokens: number;
  /** A file that adds as much is drawn in the strongest colour. */
  budget: number;
  rules: { label: string; files: number; tokens: number; atLaunch: boolean }[];
  /** Files for which the same rules load. The first group has none. */
  groups: { rules: number[]; tokens: number }[];
  top: MapFolder;
}

/** Its counts take in all that is below it. */
export interface MapFolder {
  name: string;
  /** From the root. */
  path: string;
  files: number;
  /** Source files only. */
  filesWithoutRules: number;
  /** The most that one file adds to the launch. */
  maxTokens: number;
  folders: MapFolder[];
  own: [name: string, group: number, lacksRules: boolean][];
}

/** The user has chosen a file, which is named from the root. */
export interface MapMessage {
  file: string;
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

export interface ContextText {
  text: string;
  /** The path in each part's heading, and the file that the part comes from. */
  parts: { range: Range; source: Place }[];
}

export interface PhraseMatch {
  place: Place;
  label: string;
  /** The line that holds the phrase. */
  excerpt: string;
  reaches: boolean;
  /** When it reaches Claude, or why it does not. */
  detail: string;
}

export interface LoadStatus {
  loads: boolean;
  detail: string;
  remedy?: string;
  cause?: Place;
}

export interface UnsentRange {
  range: Range;
  reason: "frontmatter" | "comment" | "cut";
}

export interface RuleList {
  /** Of the project's root. */
  uri: string;
  label: string;
  rules: RuleRow[];
  isCounting: boolean;
}

export interface RuleRow {
  kind: "code" | "command" | "path" | "before" | "after-edit" | "ask";
  /** In a few words: "No console.log". */
  title: string;
  /** Its sentence, and where that stands: "CLAUDE.md:12". */
  text: string;
  label: string;
  place: Place;
  /** In a few words: "a hook", "ESLint's no-console". */
  enforcedBy?: string;
  /** Why Enforce would refuse it as it is. */
  obstacle?: string;
  enforce: RefactorCall;
  /** Of a rule about code. The notes give its patterns and its scope. */
  code?: { notes: string[]; isProposal: boolean };
  /** Missing until its first count is done. */
  count?: BreachCount & { query: BreachQuery };
}

export interface BreachCount {
  total: number;
  /** "12 breaches", after a `~` if the pattern is only proposed. */
  summary: string;
  notes: string[];
}

export interface BreachQuery {
  projectUri: string;
  searchId: string;
  /** Changes whenever the answer may have. */
  revision: number;
}

export interface BreachesInFile {
  uri: string;
  label: string;
  breaches: { range: Range; excerpt: string }[];
}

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

export interface Declined {
  /** Why not, as a sentence for the user. */
  declined: string;
}

export interface NeedsConsent extends Declined {
  /** What `usageProjects` must list. */
  needsConsentFor: string;
}

/** A preview shows a change to such a file first, since it is the one that counts. */
export const SETTINGS_FILE = /\/settings(?:\.local)?\.json$/;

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
