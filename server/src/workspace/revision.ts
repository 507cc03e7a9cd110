/** The commits that a change starts from. */
import { join } from "../base/paths";
import { code } from "../base/wording";
import { GitFailure } from "./git";
import { gitFolderOf } from "./repository";
import { textOf, type GitRunner, type Sources, type Workspace } from "./workspace";

/** Git cannot give one side of a comparison. The message says what to do. */
export class NoRevision extends Error {}

export function gitOf({ sources: { git } }: Workspace): GitRunner {
  if (!git) throw new NoRevision("Git does not run in Restricted Mode. Trust the folder first.");
  return git;
}

/** Gives undefined where git fails. */
const askerIn =
  (workspace: Workspace, root: string) =>
  (...args: string[]): Promise<string | undefined> =>
    gitOf(workspace)(root, args).then(
      (output) => output.trim(),
      (error: unknown) => (error instanceof GitFailure ? undefined : Promise.reject(error as Error)),
    );

/** The parents of the commit in the making: none for the first, and several for a merge. */
export async function nextParentsOf(workspace: Workspace, root: string): Promise<string[]> {
  const head = await askerIn(workspace, root)("rev-parse", "--verify", "--quiet", "HEAD");
  return head ? [head, ...mergeHeadsOf(workspace, root)] : [];
}

/** The commits that are being merged into HEAD. */
export function mergeHeadsOf(workspace: Workspace, root: string): string[] {
  const recorded = textOf(workspace, join(gitFolderOf(workspace, root), "MERGE_HEAD"));
  // A merge without conflicts runs its hook before it writes that file, and names each head in a variable.
  const announced = Object.keys(workspace.platform.env).filter((name) => name.startsWith("GITHEAD_"));
  return (recorded ?? announced.join()).toLowerCase().match(/[\da-f]{40,64}/g) ?? [];
}

/** The merge base of `ref` and the commit in the making. Throws `NoRevision`. */
export async function mergeBaseOf(workspace: Workspace, root: string, ref: string): Promise<string> {
  const ask = askerIn(workspace, root);
  const named = await ask("rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`);
  const commit = named && (await ask("merge-base", named, "HEAD", ...mergeHeadsOf(workspace, root)));
  if (commit) return commit;
  const isShallow = await ask("rev-parse", "--is-shallow-repository");
  if (isShallow === undefined)
    throw new NoRevision(`There is nothing to compare with: ${root} is not in a git repository, or git fails there.`);
  const deepen = "Run `git fetch --unshallow`, or in GitHub Actions check out with `fetch-depth: 0`.";
  if (!named) {
    const advice =
      isShallow === "true"
        ? `This clone is shallow. ${deepen}`
        : "Fetch it first, or name another, such as `origin/main`.";
    throw new NoRevision(`Git cannot find the commit ${code(ref)}. ${advice}`);
  }
  throw new NoRevision(
    isShallow === "true"
      ? `This shallow clone lacks the merge base with ${code(ref)}. ${deepen}`
      : `HEAD shares no history with ${code(ref)}. Name a branch that it started from.`,
  );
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
