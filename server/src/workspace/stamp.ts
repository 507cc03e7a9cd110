/** Tells whether a project has changed, without reading a file. `git status` would run the repository's filters. */
import { createHash } from "node:crypto";
import { join } from "../base/paths";
import { entriesOnDisk, versionOnDisk } from "./disk-workspace";
import { gitFolderOf } from "./repository";
import type { Workspace } from "./workspace";

/** Looking at more files would take over a second. */
const MAX_STAMPED_FILES = 100_000;
/** One of these changes whenever HEAD moves, or the history before it does. */
const HISTORY_FILES = ["HEAD", "logs/HEAD", "reftable/tables.list", "shallow"];

/** A hash of the names, sizes and times of a project's files. Undefined if it has too many. */
export async function stampOf(disk: Workspace, root: string): Promise<string | undefined> {
  const { files } = await disk.listProject(root);
  if (files.length > MAX_STAMPED_FILES) return undefined;
  const paths = [
    ...files.map((file) => `${root}/${file}`),
    // These count even where git ignores them.
    ...filesBelow(join(root, ".claude/rules")),
    ...[".claude/CLAUDE.md", ".claude/settings.json", ".rulelens.json"].map((file) => join(root, file)),
    ...HISTORY_FILES.map((file) => join(gitFolderOf(disk, root), file)),
  ];
  const hash = createHash("sha1");
  for (const path of paths) hash.update(`${path}\0${versionOnDisk(path) ?? ""}\0`);
  return hash.digest("hex");
}

const filesBelow = (folder: string): string[] =>
  entriesOnDisk(folder).flatMap(({ name, isFolder }) =>
    isFolder ? filesBelow(join(folder, name)) : join(folder, name),
  );
