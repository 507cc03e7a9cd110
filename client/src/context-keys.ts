import { commands } from "vscode";

/** What the `when` clauses of package.json can test, each after `rulelens.`. */
interface ContextKeys {
  running: boolean;
  pinned: boolean;
  afterCompact: boolean;
  otherAgent: boolean;
  /** A launch folder, a subagent, another agent or /compact is chosen. */
  hasChoices: boolean;
  previewing: boolean;
  viewState: "rows" | "noMemoryFiles" | "noProject" | "failed";
  rulesState: "rows" | "noRules" | "noProject" | "failed";
}

export function setContextKey<Key extends keyof ContextKeys>(key: Key, value: ContextKeys[Key]): void {
  void commands.executeCommand("setContext", `rulelens.${key}`, value);
}
