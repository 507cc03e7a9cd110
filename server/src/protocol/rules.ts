/** The rules of a project, and what became of them in past conversations. */
import type { Declined, Place, Range } from "./places";
import type { RefactorCall } from "./plans";

export interface UsageView {
  conversations: number;
  /** `outOf` counts the conversations that can tell whether the file loaded. */
  files: { uri: string; label: string; loadedIn: number; outOf: number }[];
  launchDirs: { label: string; conversations: number; missing: string[] }[];
  /** One for each distinct call that broke a ban. */
  breaches: { call: string; times: number; detail: string; place: Place; remedy: RefactorCall }[];
  differences: { label: string; detail: string; place: Place }[];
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

export interface NeedsConsent extends Declined {
  /** What `usageProjects` must list. */
  needsConsentFor: string;
}
