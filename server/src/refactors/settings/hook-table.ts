/** When Claude Code runs each of our hooks. */
import type { HookName } from "../../../../hooks/hook";

export type { HookName };

interface Hook {
  readonly event: string;
  readonly matcher?: string;
  /** It runs at these too, to compare the end of a turn with its start. */
  readonly otherEvents?: readonly string[];
  /** Of the list in the JSON file that has the hook's name. */
  readonly key: string;
  readonly needsProject?: true;
  readonly timeout?: number;
}

/** In seconds. A hook that runs out of time lets the command through. */
const CHECK_TIMEOUT = 1800;
const SHELL_TOOLS = "Bash|PowerShell";
const EDITING_TOOLS = "Edit|Write|NotebookEdit";

export const HOOKS: Record<HookName, Hook> = {
  guard: { event: "PreToolUse", matcher: SHELL_TOOLS, key: "rules" },
  "check-code": {
    event: "PreToolUse",
    matcher: EDITING_TOOLS,
    otherEvents: ["UserPromptSubmit", "Stop"],
    key: "rules",
    needsProject: true,
  },
  "keep-files": { event: "PreToolUse", matcher: EDITING_TOOLS, key: "rules", needsProject: true },
  "before-command": {
    event: "PreToolUse",
    matcher: SHELL_TOOLS,
    key: "commands",
    needsProject: true,
    timeout: CHECK_TIMEOUT,
  },
  "before-stop": {
    event: "Stop",
    otherEvents: ["UserPromptSubmit"],
    key: "commands",
    needsProject: true,
    timeout: CHECK_TIMEOUT,
  },
  "after-edit": { event: "PostToolUse", matcher: "Edit|Write", key: "commands", needsProject: true },
  "session-start": { event: "SessionStart", key: "files" },
};

export const isHookName = (name: string): name is HookName => Object.hasOwn(HOOKS, name);
