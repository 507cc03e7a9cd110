import { execFile } from "node:child_process";
import { dirname } from "node:path";
import { setImmediate } from "node:timers/promises";
import { lazy } from "../base/memo";
import { basename } from "../base/paths";
import { ALWAYS_LISTED, MAX_PROJECT_FILES, type Meanwhile, type ProjectListing } from "./workspace";

const GIT_TIMEOUT_MS = 60_000;

/** Undefined if git is missing or broken, or the folder is in no repository. */
export async function listWithGit(root: string, meanwhile?: Meanwhile): Promise<ProjectListing | undefined> {
  const kept = ALWAYS_LISTED.map((name) => `--exclude=!${name}`);
  const index = git(root, ["ls-files", "-z", "--cached"]);
  // Each of these visits every file, so they run side by side.
  const changes = Promise.all([
    git(root, ["ls-files", "-z", "--others", "--exclude-standard", ...kept]),
    git(root, ["ls-files", "-z", "--deleted"]),
  ]);
  const cached = await index;
  if (cached && meanwhile) await stepUntil(changes, meanwhile(cached));
  const [others, deleted] = await changes;
  if (!cached || !others || !deleted) return undefined;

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

async function stepUntil(end: Promise<unknown>, work: Iterator<unknown>): Promise<void> {
  const ended = end.then(() => true);
  while (!(await Promise.race([ended, setImmediate(false)]))) if (work.next().done) return;
}

/** Only git knows the user's global ignore file. */
async function ignoredAmong(root: string, files: readonly string[]): Promise<string[]> {
  if (files.length === 0) return [];
  return (await git(root, ["check-ignore", "-z", "--stdin"], files.join("\0"))) ?? [];
}

/** The NUL-terminated records that git prints. Undefined if it fails. */
function git(folder: string, args: readonly string[], input?: string): Promise<string[] | undefined> {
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
  return new Promise((resolve) => {
    const child = execFile("git", safeArgs, options, (error, stdout) =>
      resolve(error ? undefined : stdout.split("\0").slice(0, -1)),
    );
    child.stdin?.on("error", () => resolve(undefined)).end(input);
  });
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
