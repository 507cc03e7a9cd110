import { execFile, type ExecFileException } from "node:child_process";
import { dirname } from "node:path";
import { lazy } from "../base/memo";
import { basename } from "../base/paths";
import { HANG_MS } from "../base/time-guard";
import { ALWAYS_LISTED, MAX_PROJECT_FILES, type ProjectListing } from "./workspace";

/** A pipe in place of a .gitignore blocks git for good. This goes by the clock, so it leaves room for a slow disk. */
const GIT_TIMEOUT_MS = 10 * HANG_MS;

/** Git is missing, broken or refuses the repository, or the folder is in none. The message is the cause. */
export class GitFailure extends Error {}

export async function listWithGit(root: string): Promise<ProjectListing> {
  const kept = ALWAYS_LISTED.map((name) => `--exclude=!${name}`);
  // Each of these visits every file, so they run side by side.
  const [cached, others, deleted] = await Promise.all([
    git(root, ["ls-files", "-z", "--cached"]),
    git(root, ["ls-files", "-z", "--others", "--exclude-standard", ...kept]),
    git(root, ["ls-files", "-z", "--deleted"]),
  ]);

  const gone = new Set(deleted);
  // A file with a merge conflict is listed once for each side.
  const tracked = cached.filter((file, index) => file !== cached[index - 1] && (gone.size === 0 || !gone.has(file)));
  const untracked = others.filter((path) => !path.endsWith("/"));
  const trackedSet = lazy(() => new Set(tracked));
  const files = tracked.concat(untracked);
  return {
    files: files.slice(0, MAX_PROJECT_FILES),
    opaqueFolders: others.filter((path) => path.endsWith("/")).map((folder) => folder.slice(0, -1)),
    ignored: await ignoredAmong(
      root,
      untracked.filter((file) => ALWAYS_LISTED.includes(basename(file))),
    ),
    isTracked: (file) => trackedSet().has(file),
    truncated: files.length > MAX_PROJECT_FILES,
  };
}

/** Only git knows the user's global ignore file. */
async function ignoredAmong(root: string, files: readonly string[]): Promise<string[]> {
  if (files.length === 0) return [];
  // A path that starts with a colon would be read as a pathspec.
  const ignored = await git(root, ["check-ignore", "-z", "--stdin"], files.map((file) => `./${file}\0`).join(""));
  return ignored.map((file) => file.slice("./".length));
}

/** The NUL-terminated records that git prints. */
function git(folder: string, args: readonly string[], input?: string): Promise<string[]> {
  // A repository's own configuration can name a file system monitor, which git would run.
  const safeArgs = ["-c", "core.fsmonitor=false", "--no-optional-locks", "-C", folder, ...args];
  // Windows would look for git in the current folder first, which may be the workspace.
  const options = {
    cwd: dirname(process.execPath),
    env: environment(),
    maxBuffer: 500 * 2 ** 20,
    timeout: GIT_TIMEOUT_MS,
    windowsHide: true,
  };
  return new Promise((resolve, reject) => {
    const child = execFile("git", safeArgs, options, (error, stdout, stderr) => {
      const isNoneIgnored = args[0] === "check-ignore" && error?.code === 1;
      if (error && !isNoneIgnored) reject(new GitFailure(causeOf(error, stderr)));
      else resolve(stdout.split("\0").slice(0, -1));
    });
    // If git stops reading, its exit says why.
    child.stdin?.on("error", () => undefined).end(input);
  });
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
  };
}
