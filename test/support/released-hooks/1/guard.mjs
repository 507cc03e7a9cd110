// Written by Rulelens. A PreToolUse hook that blocks the commands listed in guard.json, beside this file:
//   { "version": 1, "rules": [{ "command": "git add -A", "reason": "Stage files by name.", "except": [] }] }
// It catches slips. It is no sandbox: it cannot see into a variable, an alias or a script.
import { runs } from "./commands.mjs";
import { readCall, readList, tellClaude } from "./hook.mjs";

/** @type {{ command: string, reason?: string, except?: string[] }[]} */
const rules = readList("guard.json", "rules", (rule) => typeof rule.command === "string");
const call = await readCall();
const typed = call.tool_input?.command ?? "";
// PowerShell escapes with a backtick, and has backslashes in its paths.
const line = call.tool_name === "PowerShell" ? typed.replaceAll("\\", "/").replaceAll("`", "\\") : typed;

for (const { command, reason = "", except } of rules) {
  if (runs(line, command, except)) tellClaude(`A rule forbids \`${command}\`, so nothing was run. ${reason}`);
}
