/** Questions to git. None of them changes anything. */
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";

/** What git prints. Undefined if it fails. */
export function git(folder: string, ...args: string[]): string | undefined {
  const options = { encoding: "utf8", maxBuffer: Infinity } as const;
  const { status, stdout } = spawnSync("git", ["--no-optional-locks", "-C", folder, ...args], options);
  return status === 0 ? stdout.trimEnd() : undefined;
}

/** Before the first commit it is the empty tree. Undefined outside a repository. */
export const headOf = (folder: string): string | undefined =>
  git(folder, "rev-parse", "--verify", "HEAD") ??
  (git(folder, "rev-parse", "--git-dir") && git(folder, "hash-object", "-t", "tree", "--stdin"));

/** The files that differ from a commit, and those that git neither tracks nor ignores. */
export const changedSince = (folder: string, commit: string): string[] => [
  ...gitList(folder, "diff", "--name-only", "--relative", "--no-renames", "--ignore-submodules", commit, "--"),
  ...gitList(folder, "ls-files", "--others", "--exclude-standard").filter((file) => !file.endsWith("/")),
];

/** The folder, and each submodule below it that is checked out, at any depth. */
export function withSubmodules(folder: string): string[] {
  const links = gitList(folder, "ls-files", "--stage").filter((entry) => entry.startsWith("160000 "));
  const submodules = links.map((entry) => path.join(folder, entry.slice(entry.indexOf("\t") + 1)));
  return [folder, ...submodules.filter((each) => existsSync(path.join(each, ".git"))).flatMap(withSubmodules)];
}

/** The entries that a command prints with `-z`. */
const gitList = (folder: string, verb: string, ...args: string[]): string[] =>
  git(folder, verb, "-z", ...args)
    ?.split("\0")
    .filter(Boolean) ?? [];
