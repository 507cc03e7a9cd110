// Written by Rulelens. A PreToolUse hook that blocks the commands listed in guard.json, beside this file:
//   { "version": 1, "rules": [{ "command": "git add -A", "reason": "Stage files by name.", "except": [] }] }
// With `"branches": ["main"]` a push counts only if it goes there, and with `"needsOperand": true` a command only if it
// is given more. It catches slips. It is no sandbox: it cannot see into a variable, an alias or a script.
import { breaks } from "./commands.mjs";
import { commandLineOf, git, readCall, readList, tellClaude } from "./hook.mjs";
import { pushesTo } from "./push.mjs";

/** @type {{ command: string, reason?: string, except?: string[], branches?: string[], needsOperand?: boolean }[]} */
const rules = readList("guard.json", "rules", (rule) => typeof rule.command === "string");
const call = await readCall();
const line = commandLineOf(call);

for (const { command, reason = "", except, branches, needsOperand } of rules) {
  if (!breaks(line, { command, except, needsOperand })) continue;
  if (branches && !pushesTo(line, call.cwd ?? ".", branches, git)) continue;
  const what = branches ? `\`${command}\` to ${branches.join(" or ")}` : `\`${command}\``;
  tellClaude(`A rule forbids ${what}, so nothing was run. ${reason}`);
}

// Revision 2
