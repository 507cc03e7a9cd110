// Written by Rulelens. A PostToolUse hook that runs the commands listed in after-edit.json, beside this file:
//   { "version": 1, "commands": [{ "run": ["prettier", "--write", "{file}"], "paths": ["src/**"], "extensions": [".ts"] }] }
// A command runs in its `folder`, for the files below it. That and `paths` start from the project's folder,
// which is this script's argument. No shell takes part, so a file's name is never read as code.
import { spawnSync } from "node:child_process";
import path from "node:path";
import { readCall, readList, tellClaude } from "./hook.mjs";

const MAX_OUTPUT = 4000;
const WILDCARDS = new Map(Object.entries({ "**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]" }));

/** @type {{ run: string[], folder?: string, paths?: string[], extensions?: string[] }[]} */
const commands = readList("after-edit.json", "commands", ({ run }) => Array.isArray(run) && run.length > 0);
const call = await readCall();
const project = process.argv[2] ?? process.cwd();
const file = call.tool_input?.file_path;

for (const { run, folder = ".", paths, extensions } of commands) {
  const cwd = path.resolve(project, folder);
  if (!file || !isInside(cwd, file) || extensions?.every((extension) => !file.endsWith(extension))) continue;
  const name = path.relative(project, file).replaceAll(path.sep, "/");
  if (paths?.every((glob) => !regExpOf(glob).test(name))) continue;
  const [program = "", ...args] = launcherFor(run.map((word) => (word === "{file}" ? path.resolve(file) : word)));
  const tools = [cwd, project].map((base) => path.join(base, "node_modules", ".bin"));
  const env = { ...process.env, PATH: [...tools, process.env.PATH].join(path.delimiter) };
  const { error, status, stdout, stderr } = spawnSync(program, args, {
    cwd,
    env,
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  const output = error?.message ?? (stdout + stderr).slice(-MAX_OUTPUT);
  if (status !== 0) tellClaude(`\`${run.join(" ")}\` failed after the edit of ${file}:\n${output}`);
}

/**
 * @param {string} folder
 * @param {string} target
 */
function isInside(folder, target) {
  const way = path.relative(folder, target);
  return way.split(path.sep)[0] !== ".." && !path.isAbsolute(way);
}

/**
 * A glob that matches a folder covers all below it.
 * @param {string} glob
 */
function regExpOf(glob) {
  const source = glob.replace(/\*\*\/?|\\.|\W/gs, (part) => WILDCARDS.get(part) ?? `\\${part.at(-1)}`);
  return new RegExp(`^${source}(?:/|$)`);
}

/**
 * On Windows npm and npx are batch files, which only a shell can start. The scripts behind them need none.
 * @param {string[]} words
 */
function launcherFor([program = "", ...args]) {
  if (process.platform !== "win32" || !["npm", "npx"].includes(program)) return [program, ...args];
  return [process.execPath, path.join(process.execPath, `../node_modules/npm/bin/${program}-cli.js`), ...args];
}
