/** The commit that a change starts from. Git is never asked about the working tree, for which it would run filters. */
import { groupBy, only } from "../base/collections";
import { basename } from "../base/paths";
import { code } from "../base/wording";
import { GitFailure } from "./git";
import type { Sources } from "./workspace";

/** The message says what to do. */
export class NoRevision extends Error {}

export interface Revision {
  readonly commit: string;
  /** By path from the root. */
  readonly blobs: ReadonlyMap<string, StoredFile>;
}

export interface StoredFile {
  readonly id: string;
  readonly kind: "file" | "link" | "submodule";
}

const KINDS: Partial<Record<string, StoredFile["kind"]>> = { "120000": "link", "160000": "submodule" };

/** The merge base of HEAD and `ref`. Throws `NoRevision`. */
export async function mergeBaseOf({ git }: Sources, root: string, ref: string): Promise<Revision> {
  if (!git) throw new NoRevision("Git does not run in Restricted Mode. Trust the folder first.");
  const ask = (...args: string[]) =>
    git(root, args).then(
      (output) => output.trim(),
      (error: unknown) => (error instanceof GitFailure ? undefined : Promise.reject(error as Error)),
    );
  const named = await ask("rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`);
  const commit = named && (await ask("merge-base", "HEAD", named));
  if (!commit) {
    const isShallow = await ask("rev-parse", "--is-shallow-repository");
    if (isShallow === undefined)
      throw new NoRevision(`There is nothing to compare with: ${root} is in no git repository, or git fails there.`);
    const deepen = "Run `git fetch --unshallow`, or in GitHub Actions check out with `fetch-depth: 0`.";
    if (!named) {
      const advice =
        isShallow === "true"
          ? `This clone is shallow. ${deepen}`
          : "Fetch it first, or name another, such as `origin/main`.";
      throw new NoRevision(`Git knows no commit ${code(ref)}. ${advice}`);
    }
    throw new NoRevision(
      isShallow === "true"
        ? `This shallow clone lacks the merge base with ${code(ref)}. ${deepen}`
        : `HEAD shares no history with ${code(ref)}. Name a branch that it started from.`,
    );
  }
  const records = (await git(root, ["ls-tree", "-r", "-z", commit])).split("\0").slice(0, -1);
  const blobs = records.map((record): [string, StoredFile] => {
    const tab = record.indexOf("\t");
    const [mode = "", , id = ""] = record.slice(0, tab).split(" ");
    return [record.slice(tab + 1), { id, kind: KINDS[mode] ?? "file" }];
  });
  return { commit, blobs: new Map(blobs) };
}

/** From old path to new. Git sees the moves that are staged or committed, and any other is known by its name. */
export async function renamesSince(
  { git }: Sources,
  root: string,
  { commit, blobs }: Revision,
  files: readonly string[],
): Promise<Map<string, string>> {
  const args = ["diff-index", "--cached", "-z", "--name-status", "--find-renames", "--diff-filter=R", commit, "--"];
  // A partial clone may lack the files to compare.
  const fields = ((await git?.(root, args).catch(() => "")) ?? "").split("\0");
  const renames = new Map<string, string>();
  for (let at = 0; at + 2 < fields.length; at += 3) renames.set(fields[at + 1] ?? "", fields[at + 2] ?? "");
  const [present, known] = [new Set(files), new Set(renames.values())];
  const gone = groupBy(
    [...blobs.keys()].filter((file) => !present.has(file) && !renames.has(file)),
    basename,
  );
  const fresh = groupBy(
    files.filter((file) => !blobs.has(file) && !known.has(file)),
    basename,
  );
  for (const [name, olds] of gone) {
    const [from, to] = [only(olds), only(fresh.get(name) ?? [])];
    if (from !== undefined && to !== undefined) renames.set(from, to);
  }
  return renames;
}

/** The usual bases first, then the newest. Empty where git fails. */
export async function branchesOf({ git }: Sources, root: string): Promise<string[]> {
  const args = ["for-each-ref", "--sort=-committerdate", "--format=%(refname:lstrip=2)", "refs/heads", "refs/remotes"];
  const names = ((await git?.(root, args).catch(() => "")) ?? "")
    .split("\n")
    .filter((name) => name !== "" && !name.endsWith("/HEAD"));
  const isUsual = (name: string) => Number(/^(?:origin\/)?(?:main|master)$/.test(name));
  return names.sort((a, b) => isUsual(b) - isUsual(a));
}
