// Written by Rulelens. A PreToolUse hook that runs the checks in before-command.json, and blocks the command if one fails:
//   { "version": 1, "commands": [{ "before": "git commit", "run": ["npm", "test"], "folder": "web" }] }
import { runs } from "./commands.mjs";
import { commandLineOf, readCall, readList, tellClaude } from "./hook.mjs";
import { failureOf, projectAround } from "./project.mjs";

/** @type {{ before: string, run: string[], folder?: string }[]} */
const commands = readList(
  "before-command.json",
  "commands",
  ({ before, run }) => typeof before === "string" && Array.isArray(run),
);
const call = await readCall();

for (const { before, run, folder } of commands) {
  const output = runs(commandLineOf(call), before) ? failureOf(run, projectAround(call.cwd ?? "."), folder) : undefined;
  if (output === undefined) continue;
  tellClaude(`\`${run.join(" ")}\` must pass before \`${before}\`. It failed, so nothing was run:\n${output}`);
  break;
}

// Revision 2
