// Written by Rulelens. The project's files and commands, for the hooks that deal with them. No shell takes part.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { git } from "./hook.mjs";

const MAX_OUTPUT = 4000;
const WILDCARDS = new Map(Object.entries({ "**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]" }));

/**
 * The project's folder, which is the script's argument. In a worktree of the project it is the same folder there.
 * @param {string} place A folder or a file that Claude is working in.
 */
export function projectAround(place) {
  const project = process.argv[2] ?? process.cwd();
  let top = path.resolve(place);
  while (!existsSync(path.join(top, ".git")) && path.dirname(top) !== top) top = path.dirname(top);
  if (isInside(top, project)) return project;
  /** @param {string} folder */
  const repositoryOf = (folder) => git(folder, "rev-parse", "--path-format=absolute", "--git-common-dir");
  const isWorktree = repositoryOf(top) !== undefined && repositoryOf(top) === repositoryOf(project);
  return isWorktree ? path.resolve(top, git(project, "rev-parse", "--show-prefix") ?? "") : project;
}

/**
 * Gives the end of the command's output if it fails.
 * @param {string[]} words
 * @param {string} project
 * @param {string} folder From the project's.
 */
export function failureOf(words, project, folder = ".") {
  const cwd = path.resolve(project, folder);
  const [program = "", ...args] = launcherFor(words);
  // A worktree may have no packages of its own.
  const tools = [cwd, project, process.argv[2] ?? project].map((base) => path.join(base, "node_modules", ".bin"));
  const env = { ...process.env, PATH: [...tools, process.env.PATH].join(path.delimiter) };
  const { error, status, stdout, stderr } = spawnSync(program, args, {
    cwd,
    env,
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  return status === 0 ? undefined : (error?.message ?? (stdout + stderr).slice(-MAX_OUTPUT));
}

/**
 * @param {string[]} globs From the project's folder.
 * @param {string} project
 * @param {string} file
 */
export const matchesAny = (globs, project, file) =>
  globs.some((glob) => regExpOf(glob).test(path.relative(project, file).replaceAll(path.sep, "/")));

/**
 * @param {string} folder
 * @param {string} target
 */
export function isInside(folder, target) {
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

// Revision 2
