import { lazy } from "../base/memo";
import { basename } from "../base/paths";
import { recordsIn } from "./git";
import { ALWAYS_LISTED, MAX_PROJECT_FILES, type GitRunner, type ProjectListing } from "./workspace";

export async function listWithGit(git: GitRunner, root: string): Promise<ProjectListing> {
  const list = async (...options: string[]) => recordsIn(await git(root, ["ls-files", "-z", ...options]));
  const kept = ALWAYS_LISTED.map((name) => `--exclude=!${name}`);
  // Each of these visits every file, so they run side by side.
  const [cached, others, deleted] = await Promise.all([
    list("--cached"),
    list("--others", "--exclude-standard", ...kept),
    list("--deleted"),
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
      git,
      root,
      untracked.filter((file) => ALWAYS_LISTED.includes(basename(file))),
    ),
    isTracked: (file) => trackedSet().has(file),
    truncated: files.length > MAX_PROJECT_FILES,
  };
}

/** Only git knows the user's global ignore file. */
async function ignoredAmong(git: GitRunner, root: string, files: readonly string[]): Promise<string[]> {
  if (files.length === 0) return [];
  // A path that starts with a colon would be read as a pathspec.
  const ignored = await git(root, ["check-ignore", "-z", "--stdin"], files.map((file) => `./${file}\0`).join(""));
  return recordsIn(ignored).map((file) => file.slice("./".length));
}
