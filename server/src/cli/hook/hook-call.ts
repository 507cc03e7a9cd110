/** What Claude Code tells a hook. The launcher reads it before it loads anything else, so this imports nothing. */

interface CallInSession {
  readonly session_id?: string;
  readonly cwd?: string;
}

/** After an Edit or a Write. */
export interface EditCall extends CallInSession {
  readonly hook_event_name?: "PostToolUse";
  readonly tool_input: {
    readonly file_path: string;
    readonly old_string?: string;
    readonly new_string?: string;
    readonly replace_all?: boolean;
  };
  readonly tool_response?: { readonly type?: string; readonly originalFile?: string | null } | null;
}

/** At the start or the end of a turn. */
export interface TurnCall extends CallInSession {
  readonly hook_event_name: "UserPromptSubmit" | "Stop";
  /** Whether a hook has already sent Claude back to work in this turn. */
  readonly stop_hook_active?: boolean;
}

export type HookCall = EditCall | TurnCall;

export const isTurnCall = (call: HookCall): call is TurnCall =>
  call.hook_event_name === "UserPromptSubmit" || call.hook_event_name === "Stop";

const INSTRUCTIONS = /\.(?:md[cx]?|markdown|cursorrules)$/i;
const CONFIGURATION = /(?:^|[\\/])(?:\.claude[\\/]|\.rulelens\.json$)/i;
const UP_TO_WORKTREE = /^(?:.*[\\/])?\.claude[\\/]worktrees[\\/]/is;

/** Claude Code keeps whole checkouts in `.claude/worktrees/`, so only what follows that folder says what a file is. */
export const isConfiguration = (path: string): boolean => CONFIGURATION.test(path.replace(UP_TO_WORKTREE, ""));

/** Undefined unless it is about a turn, a file that may hold instructions, or one that decides which of them load. */
export function hookCallIn(input: string): HookCall | undefined {
  try {
    const call = JSON.parse(input) as HookCall;
    if (isTurnCall(call)) return call;
    const path = call.tool_input.file_path;
    return INSTRUCTIONS.test(path) || isConfiguration(path) ? call : undefined;
  } catch {
    return undefined;
  }
}
