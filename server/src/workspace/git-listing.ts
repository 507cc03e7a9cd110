import { execFile } from "node:child_process";
import { lazy } from "../base/memo";
import { basename } from "../base/paths";
import { ALWAYS_LISTED, MAX_PROJECT_FILES, type ProjectListing } from "./workspace";

const GIT_TIMEOUT_MS = 60_000;

/** Undefined if git is missing or broken, or the folder is in no repository. */
export async function listWithGit(root: string): Promise<ProjectListing | undefined> {
  const kept = ALWAYS_LISTED.map((name) => `--exclude=!${name}`);
  const output = await git(root, [
    "ls-files",
    "-z",
    "-t",
    "--cached",
    "--others",
    "--deleted",
    "--exclude-standard",
    ...kept,
  ]);
  if (output === undefined) return undefined;

  const files: string[] = [];
  const untracked: string[] = [];
  const opaqueFolders: string[] = [];
  const deleted = new Set<string>();
  for (const record of output.split("\0")) {
    const [tag, path] = [record[0], record.slice(2)];
    if (tag === "R") deleted.add(path);
    else if (path.endsWith("/")) opaqueFolders.push(path.slice(0, -1));
    // A file with a merge conflict is listed once for each side.
    else if (path !== "" && path !== files.at(-1)) files.push(path);
    if (tag === "?") untracked.push(path);
  }
  const present = deleted.size > 0 ? files.filter((file) => !deleted.has(file)) : files;
  const tracked = lazy(() => {
    const set = new Set(present);
    for (const file of untracked) set.delete(file);
    return set;
  });
  return {
    files: present.slice(0, MAX_PROJECT_FILES),
    opaqueFolders,
    ignored: await ignoredAmong(
      root,
      untracked.filter((file) => ALWAYS_LISTED.includes(basename(file))),
    ),
    isTracked: (file) => tracked().has(file),
    truncated: present.length > MAX_PROJECT_FILES,
  };
}

/** Only git knows the user's global ignore file. */
async function ignoredAmong(root: string, files: readonly string[]): Promise<string[]> {
  if (files.length === 0) return [];
  const output = await git(root, ["check-ignore", "-z", "--stdin"], files.join("\0"));
  return output?.split("\0").filter(Boolean) ?? [];
}

function git(folder: string, args: readonly string[], input = ""): Promise<string | undefined> {
  // A repository's own configuration can name a file system monitor, which git would run.
  const safeArgs = ["-c", "core.fsmonitor=false", "--no-optional-locks", "-C", folder, ...args];
  const options = { maxBuffer: 500 * 1024 * 1024, timeout: GIT_TIMEOUT_MS, windowsHide: true };
  return new Promise((resolve) => {
    const child = execFile("git", safeArgs, options, (error, stdout) => resolve(error ? undefined : stdout));
    child.stdin?.on("error", () => resolve(undefined)).end(input || undefined);
  });
}
