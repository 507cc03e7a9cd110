/** The rules of a project, and what became of them in past conversations. */
import type { Declined, Place, Range } from "./places";
import type { RefactorCall } from "./plans";

export interface UsageView {
  conversations: number;
  /** `outOf` counts the conversations that can tell whether the file loaded. */
  files: { uri: string; label: string; loadedIn: number; outOf: number }[];
  /** `missing` are the files that did not load there, and `lostSettings` those that did not apply. */
  launchDirs: { label: string; conversations: number; missing: NamedFile[]; lostSettings: NamedFile[] }[];
  /** The files that Claude changed through the shell, each with the memory files that had not loaded. */
  shellEdits: (NamedFile & { detail: string; missed: NamedFile[] })[];
  differences: { label: string; detail: string; place: Place }[];
}

export interface NamedFile {
  uri: string;
  label: string;
}

export interface RuleList {
  /** Of the project's root. */
  uri: string;
  label: string;
  rules: RuleRow[];
  isCounting: boolean;
  /** How many past conversations were read. Missing until the user has had them read. */
  conversations?: number;
}

export interface RuleRow {
  kind: "code" | "command" | "path" | "before" | "after-edit" | "ask";
  /** In a few words: "No console.log". */
  title: string;
  /** The parts of the title, for a row that has less room. */
  opening: string;
  subjects: string[];
  /** Its sentence, and where that is: "CLAUDE.md:12". */
  text: string;
  label: string;
  place: Place;
  loading: RuleLoading;
  /** A sentence that says what keeps it from holding every time. */
  condition?: string;
  /** In a few words: "a hook", "ESLint's no-console". */
  enforcedBy?: string;
  /** Why Enforce would refuse it as it is. */
  obstacle?: string;
  enforce: RefactorCall;
  /** Of a rule about code. The notes give its patterns and its scope. */
  code?: { notes: string[]; isProposal: boolean };
  /** Missing until its first count is done. */
  count?: BreachCount & { query: BreachQuery };
  /** Missing unless past conversations were read, and there are some. */
  past?: RulePast;
}

export interface RuleLoading {
  canLoad: boolean;
  /** "Loads at launch". */
  summary: string;
  detail: string;
}

export interface RulePast {
  /** The conversations that were given the rule, of those that can tell. */
  loadedIn: number;
  outOf: number;
  /** Why its breaches were not looked for. */
  whyUnwatched?: string;
  /** How many calls that break it ran, and how many were blocked. */
  ran: number;
  blocked: number;
  /** The first hundred: those that ran first, and then the newest first. */
  calls: PastCall[];
  /** Why the calls could run, in a few words and in full, and what would stop the next. */
  advice?: {
    summary: string;
    reason: string;
    kind?: "enforce" | "enforce-personally" | "move-to-root";
    remedy?: RefactorCall;
  };
}

/** The calls of one conversation that are alike and ended alike. */
export interface PastCall {
  call: string;
  outcome: "ran" | "blocked";
  /** Completes "The call …". */
  detail: string;
  times: number;
  /** Of the last one, by this computer's clock: "2026-03-09 14:05". */
  time: string;
  /** The id that `claude --resume` takes. */
  conversation: string;
  /** Missing for the project's root. */
  startedIn?: string;
}

export interface BreachCount {
  total: number;
  /** "12 breaches", or "12 possible breaches" if the pattern is only proposed. */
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

export interface NeedsConsent extends Declined {
  /** What `usageProjects` must list. */
  needsConsentFor: string;
}
