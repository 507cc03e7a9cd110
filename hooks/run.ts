/** Runs the commands of the lists. No shell takes part, so a file's name is never read as code. */
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { givenProject } from "./project";

export interface Runnable {
  readonly run: readonly string[];
  /** From the project's folder. */
  readonly folder?: string;
}

const MAX_OUTPUT = 4000;

export const isRunnable = ({ run }: Runnable): boolean => Array.isArray(run) && run.length > 0;

/** Undefined if the command passes. Otherwise the end of a sentence that says what went wrong. */
export function failureOf({ run, folder = "." }: Runnable, project: string): string | undefined {
  const cwd = path.resolve(project, folder);
  if (!existsSync(cwd)) return `could not start, since there is no folder ${cwd}.`;
  const [program = "", ...args] = launcherFor(run);
  // A worktree may have no packages of its own.
  const tools = [cwd, project, givenProject()].map((base) => path.join(base, "node_modules", ".bin"));
  const env = { ...process.env, PATH: [...tools, process.env.PATH].join(path.delimiter) };
  const result = spawnSync(program, args, { cwd, env, encoding: "utf8", maxBuffer: Infinity });
  if (result.error) return `could not start: ${result.error.message}`;
  const ending = result.signal ? `was ended by ${result.signal}` : "failed";
  return result.status === 0 ? undefined : `${ending}:\n${(result.stdout + result.stderr).slice(-MAX_OUTPUT)}`;
}

/** On Windows npm and npx are batch files, which only a shell can start. The scripts behind them need none. */
function launcherFor([program = "", ...args]: readonly string[]): string[] {
  if (process.platform !== "win32" || !["npm", "npx"].includes(program)) return [program, ...args];
  return [process.execPath, path.join(process.execPath, `../node_modules/npm/bin/${program}-cli.js`), ...args];
}
