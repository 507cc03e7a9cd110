/** What Claude Code tells a PostToolUse hook. The launcher reads it before it loads anything else, so this imports nothing. */

export interface HookCall {
  readonly cwd?: string;
  readonly tool_input: {
    readonly file_path: string;
    readonly old_string?: string;
    readonly new_string?: string;
    readonly replace_all?: boolean;
  };
  readonly tool_response?: { readonly type?: string; readonly originalFile?: string | null } | null;
}

const MARKDOWN = /\.(?:mdc?|markdown)$/i;
const CONFIGURATION = /(?:^|[\\/])(?:\.claude[\\/]|\.rulelens\.json$)/i;
const UP_TO_WORKTREE = /^(?:.*[\\/])?\.claude[\\/]worktrees[\\/]/is;

/** Claude Code keeps whole checkouts in `.claude/worktrees/`, so only what follows that folder says what a file is. */
export const isConfiguration = (path: string): boolean => CONFIGURATION.test(path.replace(UP_TO_WORKTREE, ""));

/** Undefined unless it is about a file that may be a memory file, or that decides which of them load. */
export function hookCallIn(input: string): HookCall | undefined {
  try {
    const call = JSON.parse(input) as HookCall;
    const path = call.tool_input.file_path;
    return MARKDOWN.test(path) || isConfiguration(path) ? call : undefined;
  } catch {
    return undefined;
  }
}
