import { lazy } from "../base/memo";
import { basename } from "../base/paths";
import { git } from "./git";
import { ALWAYS_LISTED, MAX_PROJECT_FILES, type ProjectListing } from "./workspace";

export async function listWithGit(root: string): Promise<ProjectListing> {
  const kept = ALWAYS_LISTED.map((name) => `--exclude=!${name}`);
  // Each of these visits every file, so they run side by side.
  const [cached, others, deleted] = await Promise.all([
    records(root, ["ls-files", "-z", "--cached"]),
    records(root, ["ls-files", "-z", "--others", "--exclude-standard", ...kept]),
    records(root, ["ls-files", "-z", "--deleted"]),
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
  const ignored = await records(root, ["check-ignore", "-z", "--stdin"], files.map((file) => `./${file}\0`).join(""));
  return ignored.map((file) => file.slice("./".length));
}

const records = async (...call: Parameters<typeof git>): Promise<string[]> =>
  (await git(...call)).split("\0").slice(0, -1);
