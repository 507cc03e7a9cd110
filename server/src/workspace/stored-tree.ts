/** The files of a commit or of the index. Git is never asked about the work tree, for which it would run filters. */
import { gitNow, recordsIn } from "./git";
import type { GitRunner } from "./workspace";

export interface StoredFile {
  /** For a submodule, this names one of its own commits. */
  readonly id: string;
  readonly kind: "file" | "link" | "submodule";
}

/** By path from the repository's root. */
export type StoredTree = ReadonlyMap<string, StoredFile>;

export interface GitIndex {
  readonly files: StoredTree;
  /** The files that git does not look for on the disk, as in a sparse checkout. */
  readonly skipped: ReadonlySet<string>;
  readonly conflicts: ReadonlySet<string>;
}

const KINDS: Partial<Record<string, StoredFile["kind"]>> = { "120000": "link", "160000": "submodule" };

const storedFile = (mode = "", id = ""): StoredFile => ({ id, kind: KINDS[mode] ?? "file" });

function parsed(record: string): { fields: string[]; path: string } {
  const tab = record.indexOf("\t");
  return { fields: record.slice(0, tab).split(" "), path: record.slice(tab + 1) };
}

/** Undefined if git lacks the commit or one of its trees. */
export function treeOf(gitFolder: string, commit: string): StoredTree | undefined {
  const output = gitNow(gitFolder, ["ls-tree", "-r", "-z", "--full-tree", commit]);
  const records = output && recordsIn(output.toString()).map(parsed);
  return records && new Map(records.map(({ fields: [mode, , id], path }) => [path, storedFile(mode, id)]));
}

export async function indexOf(git: GitRunner, root: string, indexFile?: string): Promise<GitIndex> {
  const index = { files: new Map<string, StoredFile>(), skipped: new Set<string>(), conflicts: new Set<string>() };
  for (const record of recordsIn(await git(root, ["ls-files", "-z", "--stage", "-t"], undefined, indexFile))) {
    const { fields, path } = parsed(record);
    const [tag, mode, id, stage] = fields;
    index.files.set(path, storedFile(mode, id));
    if (tag === "S") index.skipped.add(path);
    if (stage !== "0") index.conflicts.add(path);
  }
  return index;
}

/** The files that a commit would hold. The index also has those of `git add -N`, where they pass for empty files. */
export async function committableFilesOf(git: GitRunner, root: string, indexFile?: string): Promise<Set<string>> {
  const emptyTree = (await git(root, ["hash-object", "-t", "tree", "--stdin"], "")).trim();
  const options = "--cached --ita-invisible-in-index --ignore-submodules=none --no-renames --name-only -z".split(" ");
  return new Set(recordsIn(await git(root, ["diff-index", ...options, emptyTree, "--"], undefined, indexFile)));
}
