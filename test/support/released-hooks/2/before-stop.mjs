// Written by Rulelens. A Stop hook that runs the checks in before-stop.json, and keeps Claude working if one fails:
//   { "version": 1, "commands": [{ "run": ["npm", "run", "typecheck"], "folder": "web" }] }
// It checks again after a repair, lets go after three tries, and rests while no file has changed.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { git, readCall, readList, tellClaude } from "./hook.mjs";
import { failureOf, projectAround } from "./project.mjs";

const MAX_BLOCKS = 3;

/** @type {{ run: string[], folder?: string }[]} */
const commands = readList("before-stop.json", "commands", ({ run }) => Array.isArray(run) && run.length > 0);
const call = await readCall();
const project = projectAround(call.cwd ?? ".");
const stateFile = path.join(tmpdir(), `rulelens-stop-${hashOf([call.session_id, import.meta.url])}`);
const [earlier = "0", settled] = existsSync(stateFile) ? readFileSync(stateFile, "utf8").split(" ") : [];
const blocks = call.stop_hook_active ? Number(earlier) : 0;

const isUnchanged = settled !== undefined && settled === stateOfFiles();
const failure = isUnchanged || blocks >= MAX_BLOCKS ? undefined : firstFailure();
if (failure !== undefined) tellClaude(failure);
writeFileSync(stateFile, failure === undefined ? `0 ${stateOfFiles() ?? ""}` : String(blocks + 1), { mode: 0o600 });

function firstFailure() {
  for (const { run, folder } of commands) {
    const output = failureOf(run, project, folder);
    if (output !== undefined) return `\`${run.join(" ")}\` must pass before you finish. It failed:\n${output}`;
  }
  return undefined;
}

/** Undefined without git, so that the checks then always run. */
function stateOfFiles() {
  const changed = git(project, "ls-files", "-z", "--modified", "--others", "--exclude-standard");
  const times = changed
    ?.split("\0")
    .map((file) => file && statSync(path.join(project, file), { throwIfNoEntry: false })?.mtimeMs);
  return times && hashOf([commands, git(project, "ls-files", "--stage"), changed, times]);
}

/** @param {unknown} value */
function hashOf(value) {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 32);
}

// Revision 2
