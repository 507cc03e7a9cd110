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

/** The commits that some revisions name, with the latest first. Those that do not exist are left out. */
export const commitsOf = (folder: string, ...revisions: string[]): string[] =>
  git(folder, "rev-list", "--no-walk", "--ignore-missing", ...revisions, "--")
    ?.split("\n")
    .filter(Boolean) ?? [];

/** For each file, its different texts in some commits. Two processes read them all, and fetch nothing. */
export function versionsOf(
  folder: string,
  commits: readonly string[],
  files: readonly string[],
): Map<string, string[]> {
  const env = { ...process.env, GIT_NO_LAZY_FETCH: "1" };
  const ask = (option: string, lines: readonly string[]) =>
    spawnSync("git", ["-C", folder, "cat-file", option], { input: lines.join("\n"), env, maxBuffer: Infinity }).stdout;
  const versions = new Map<string, string[]>();
  if (files.length === 0) return versions;
  const names = files.flatMap((file) => commits.map((commit) => `${commit}:./${file.replaceAll("\n", " ")}`));
  const answers = String(ask("--batch-check", names)).split("\n");
  const blobs = files.flatMap((file, at) =>
    [...new Set(answers.slice(at * commits.length, (at + 1) * commits.length))]
      .filter((answer) => /^\w+ blob \d+$/.test(answer))
      .map((header) => ({ file, header, fields: header.split(" ") })),
  );
  const output = ask(
    "--batch",
    blobs.map(({ fields }) => fields[0] ?? ""),
  );
  let end = -1;
  for (const { file, header, fields } of blobs) {
    // Each text follows its header, and a line break follows both.
    const start = end + header.length + 2;
    end = start + Number(fields[2]);
    versions.set(file, [...(versions.get(file) ?? []), output.toString("utf8", start, end)]);
  }
  return versions;
}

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
