/** Questions to git. None of them changes anything. */
import { spawnSync } from "node:child_process";

/** What git prints. Undefined if it fails. */
export function git(folder: string, ...args: string[]): string | undefined {
  const options = { encoding: "utf8", maxBuffer: Infinity } as const;
  const { status, stdout } = spawnSync("git", ["-C", folder, ...args], options);
  return status === 0 ? stdout.trimEnd() : undefined;
}

/** The entries that a command prints with `-z`. */
export const gitList = (folder: string, verb: string, ...args: string[]): string[] =>
  git(folder, verb, "-z", ...args)
    ?.split("\0")
    .filter(Boolean) ?? [];
