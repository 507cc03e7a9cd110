// Written by Rulelens. A PreToolUse hook that blocks edits to the committed files in keep-files.json, and lets new ones be:
//   { "version": 1, "rules": [{ "paths": ["migrations/**"], "reason": "Add a new migration instead." }] }
import { existsSync } from "node:fs";
import path from "node:path";
import { git, readCall, readList, tellClaude } from "./hook.mjs";
import { matchesAny, projectAround } from "./project.mjs";

/** @type {{ paths: string[], reason?: string }[]} */
const rules = readList("keep-files.json", "rules", ({ paths }) => Array.isArray(paths));
const file = (await readCall()).tool_input?.file_path;

if (file && existsSync(file)) {
  const project = projectAround(file);
  const rule = rules.find(({ paths }) => matchesAny(paths, project, file));
  // Claude may go on editing the file that it has just added. Without a commit to ask, every file counts.
  const isNew = () =>
    git(path.dirname(file), "--literal-pathspecs", "ls-tree", "HEAD", "--", path.basename(file)) === "";
  if (rule && !isNew()) tellClaude(`A rule forbids changes to ${file}, so nothing was written. ${rule.reason ?? ""}`);
}

// Revision 2
