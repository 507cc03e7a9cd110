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

const MAY_MATTER = /\.(?:mdc?|markdown)$|[\\/]\.claude[\\/]|[\\/]\.rulelens\.json$/i;

/** Undefined unless it is about a file that may be a memory file, or that decides which of them load. */
export function hookCallIn(input: string): HookCall | undefined {
  try {
    const call = JSON.parse(input) as HookCall;
    return MAY_MATTER.test(call.tool_input.file_path) ? call : undefined;
  } catch {
    return undefined;
  }
}
