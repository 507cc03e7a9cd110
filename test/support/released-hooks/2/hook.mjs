// Written by Rulelens. How its hooks read their lists, and talk to Claude Code.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

/**
 * @typedef {object} HookCall
 * @property {string} [cwd]
 * @property {string} [session_id]
 * @property {boolean} [stop_hook_active]
 * @property {string} [tool_name]
 * @property {{ command?: string, file_path?: string }} [tool_input]
 */

export const readCall = () => /** @type {Promise<HookCall>} */ (json(process.stdin));

/**
 * Reads a list from a JSON file beside this one. If it cannot, the hook ends with the cause.
 * @template Item
 * @param {string} name
 * @param {string} key
 * @param {(item: Item) => boolean} isValid
 * @returns {Item[]}
 */
export function readList(name, key, isValid) {
  const path = fileURLToPath(new URL(name, import.meta.url));
  try {
    const { version, [key]: list = [] } = JSON.parse(readFileSync(path, "utf8").replace(/^\ufeff/, ""));
    if (version !== 1) throw new Error(`this script reads "version": 1, not ${JSON.stringify(version)}`);
    if (!Array.isArray(list)) throw new Error(`"${key}" is not a list`);
    const broken = list.findIndex((item) => !item || !isValid(item));
    if (broken >= 0) throw new Error(`item ${broken + 1} of "${key}" is incomplete`);
    return list;
  } catch (error) {
    console.error(`Cannot use ${path}: ${error instanceof Error ? error.message : error}`);
    process.exit(1);
  }
}

/**
 * With exit code 2, Claude reads standard error, and a tool that has not yet run is blocked.
 * @param {string} message
 */
export function tellClaude(message) {
  console.error(message.trim());
  process.exitCode = 2;
}

/**
 * PowerShell escapes with a backtick, and has backslashes in its paths.
 * @param {HookCall} call
 */
export function commandLineOf({ tool_name, tool_input }) {
  const typed = tool_input?.command ?? "";
  return tool_name === "PowerShell" ? typed.replaceAll("\\", "/").replaceAll("`", "\\") : typed;
}

/**
 * What git prints. Undefined if it fails.
 * @param {string} folder
 * @param {string[]} args
 */
export function git(folder, ...args) {
  const { status, stdout } = spawnSync("git", ["-C", folder, ...args], { encoding: "utf8", maxBuffer: Infinity });
  return status === 0 ? stdout.trim() : undefined;
}

// Revision 2
