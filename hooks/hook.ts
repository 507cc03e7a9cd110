/** How the hooks read their lists, and talk to Claude Code. */
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export type HookName =
  "guard" | "check-code" | "keep-files" | "before-command" | "before-stop" | "after-edit" | "session-start";

export interface HookCall {
  readonly hook_event_name?: string;
  readonly cwd?: string;
  readonly session_id?: string;
  readonly stop_hook_active?: boolean;
  readonly tool_name?: string;
  readonly tool_input?: ToolInput;
}

export interface ToolInput {
  readonly command?: string;
  readonly file_path?: string;
  readonly content?: string;
  readonly old_string?: string;
  readonly new_string?: string;
  readonly replace_all?: boolean;
  readonly notebook_path?: string;
  readonly cell_id?: string;
  readonly cell_type?: string;
  readonly edit_mode?: string;
  readonly new_source?: string;
}

export async function readCall(): Promise<HookCall> {
  let text = "";
  for await (const chunk of process.stdin.setEncoding("utf8")) text += chunk as string;
  return JSON.parse(text) as HookCall;
}

/** Reads a hook's list from the JSON file beside this script. Throws if it cannot be used at all. */
export function readList<Item>(name: HookName, key: string, isValid: (item: Item) => boolean): Item[] {
  const file = fileURLToPath(new URL(`${name}.json`, import.meta.url));
  try {
    const text = readFileSync(file, "utf8").replace(/^\ufeff/, "");
    const { version, [key]: list = [] } = JSON.parse(text) as Record<string, unknown>;
    if (version !== 1) throw new Error(`this script reads "version": 1, not ${JSON.stringify(version)}`);
    if (!Array.isArray(list)) throw new Error(`"${key}" is not a list`);
    const items = list as Item[];
    const valid = items.filter((item) => item && isValid(item));
    const broken = items.findIndex((item) => !valid.includes(item));
    // One faulty item must not switch off the others, so it is reported after they have had their say.
    if (broken >= 0)
      process.once("beforeExit", () => {
        if (!process.exitCode) tellUser(`Cannot use ${file}: item ${broken + 1} of "${key}" is incomplete`);
      });
    return valid;
  } catch (cause) {
    throw new Error(`Cannot use ${file}: ${(cause as Error).message}`, { cause });
  }
}

/** With exit code 1, Claude Code shows the message to the user and goes on. */
export function tellUser(message: string): void {
  console.error(message);
  process.exitCode ??= 1;
}

/** With exit code 2, Claude reads standard error, and a tool that has not yet run is blocked. */
export function tellClaude(message: string): void {
  console.error(message.trim());
  process.exitCode = 2;
}

/** Gives Claude a text, and blocks nothing. The user sees `systemMessage`. */
export function addContext(hookEventName: string, additionalContext: string, systemMessage?: string): void {
  console.log(JSON.stringify({ hookSpecificOutput: { hookEventName, additionalContext }, systemMessage }));
}

export const editedFileOf = ({ tool_input }: HookCall): string | undefined =>
  tool_input?.file_path ?? tool_input?.notebook_path;
