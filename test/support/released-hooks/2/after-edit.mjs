// Written by Rulelens. A PostToolUse hook that runs the commands listed in after-edit.json, beside this file:
//   { "version": 1, "commands": [{ "run": ["prettier", "--write", "{file}"], "paths": ["src/**"], "extensions": [".ts"] }] }
// A command runs in its `folder`, for the files below it. That and `paths` start from the project's folder,
// which is this script's argument. No shell takes part, so a file's name is never read as code.
import path from "node:path";
import { readCall, readList, tellClaude } from "./hook.mjs";
import { failureOf, isInside, matchesAny, projectAround } from "./project.mjs";

/** @type {{ run: string[], folder?: string, paths?: string[], extensions?: string[] }[]} */
const commands = readList("after-edit.json", "commands", ({ run }) => Array.isArray(run) && run.length > 0);
const call = await readCall();
const file = call.tool_input?.file_path;
const project = projectAround(file ?? ".");

for (const { run, folder = ".", paths, extensions } of commands) {
  if (!file || !isInside(path.resolve(project, folder), file)) continue;
  if (extensions?.every((extension) => !file.endsWith(extension)) || (paths && !matchesAny(paths, project, file)))
    continue;
  const words = run.map((word) => (word === "{file}" ? path.resolve(file) : word));
  const output = failureOf(words, project, folder);
  if (output !== undefined) tellClaude(`\`${run.join(" ")}\` failed after the edit of ${file}:\n${output}`);
}

// Revision 2
