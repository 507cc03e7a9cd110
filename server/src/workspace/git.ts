/** The only place where git is started. */
import { execFile, spawnSync, type ExecFileException } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import { dirname } from "../base/paths";
import { HANG_MS } from "../base/time-guard";

/** A pipe in place of a .gitignore blocks git for good. This goes by the clock, so it leaves room for a slow disk. */
const GIT_TIMEOUT_MS = 10 * HANG_MS;

/** Git is missing, broken or refuses the repository, or the folder is in none. The message is the cause. */
export class GitFailure extends Error {}

/** For `catch`, where git's failure only means that there is no answer. */
export function unlessGitFailed(error: unknown): undefined {
  if (!(error instanceof GitFailure)) throw error;
}

/** Gives the bytes that git prints. */
export function git(
  folder: string,
  args: readonly string[],
  input?: string,
  variables?: NodeJS.ProcessEnv,
): Promise<Buffer> {
  const [safeArgs, options] = invocationOf(folder, args, variables);
  return new Promise((resolve, reject) => {
    const child = execFile("git", safeArgs, { ...options, encoding: "buffer" }, (error, stdout, stderr) => {
      const hasNoMatch = args[0] === "check-ignore" && error?.code === 1;
      if (error && !hasNoMatch) reject(new GitFailure(causeOf(error, stderr.toString())));
      else resolve(stdout);
    });
    // If git stops reading, its exit says why.
    child.stdin?.on("error", () => undefined).end(input);
  });
}

/** Git stores trees whenever it expands a sparse index, even to read it. The work is given a scratch place for them. */
export async function withScratchObjects<Result>(
  objectFolder: string,
  work: (variables: NodeJS.ProcessEnv) => Promise<Result>,
): Promise<Result> {
  const scratch = fs.mkdtempSync(`${os.tmpdir()}/rulelens-objects-`);
  try {
    fs.mkdirSync(`${scratch}/info`);
    fs.writeFileSync(`${scratch}/info/alternates`, `${objectFolder}\n`);
    return await work({ GIT_OBJECT_DIRECTORY: scratch });
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

/** Asks about stored objects at once, since a `Workspace` is read synchronously. Undefined if git fails. */
export function gitNow(gitFolder: string, args: readonly string[], input?: string): Buffer | undefined {
  // Git would insist on entering the work tree of a submodule, which may be gone.
  const [safeArgs, options] = invocationOf(gitFolder, args, { GIT_DIR: ".", GIT_WORK_TREE: "." });
  const { status, stdout } = spawnSync("git", safeArgs, { ...options, input });
  return status === 0 ? stdout : undefined;
}

/** The items of what git prints with `-z`. */
export const recordsIn = (output: string): string[] => output.split("\0").slice(0, -1);

function invocationOf(folder: string, args: readonly string[], variables: NodeJS.ProcessEnv = {}) {
  // A repository's own configuration can name a file system monitor, which git would run.
  const safeArgs = ["-c", "core.fsmonitor=false", "--no-optional-locks", "-C", folder, ...args];
  // Windows would look for git in the current folder first, which may be the workspace.
  const options = {
    cwd: dirname(process.execPath),
    env: { ...environment(), ...variables },
    maxBuffer: 500 * 2 ** 20,
    timeout: GIT_TIMEOUT_MS,
    windowsHide: true,
  };
  return [safeArgs, options] as const;
}

/** Git's own words where it has any, since they often hold the remedy. */
function causeOf({ code, killed, signal }: ExecFileException, stderr: string): string {
  if (code === "ENOENT") return "git is not installed, or is not on the PATH";
  if (killed) return `git gave no answer in ${Math.round(GIT_TIMEOUT_MS / 60_000)} minutes`;
  return stderr.replace(/\s+/g, " ").trim() || `git ended with ${signal ?? code}`;
}

/** A git hook is started with variables that tie git to its own repository. A partial clone would fetch what it lacks. */
function environment(): NodeJS.ProcessEnv {
  return {
    ...process.env,
    GIT_DIR: undefined,
    GIT_WORK_TREE: undefined,
    GIT_INDEX_FILE: undefined,
    GIT_NO_LAZY_FETCH: "1",
    // For a git that is too old to know the line above.
    GIT_ALLOW_PROTOCOL: "",
  };
}
