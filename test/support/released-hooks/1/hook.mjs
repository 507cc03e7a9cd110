// Written by Rulelens. How its hooks read their lists, and talk to Claude Code.
import { readFileSync } from "node:fs";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

/** @typedef {{ cwd?: string, tool_name?: string, tool_input?: { command?: string, file_path?: string } }} HookCall */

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
