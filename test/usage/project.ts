/** A project on disk, with the means to give it past conversations. */
import fs from "node:fs";
import { rulelens } from "../cli/rulelens";
import { onDisk } from "../support/scratch";
import { launched, projectFolderOf, transcriptOf } from "../support/transcript";

export const BAN = "Never run `git stash`.\n";
export const SCOPED_BAN = `---\npaths: ["api/**"]\n---\n${BAN}`;

/** The files are older than the conversations, unless they are `fresh`. */
export function project(files, { fresh = false } = {}) {
  const disk = onDisk(files);
  for (const name of fresh ? [] : Object.keys(files)) fs.utimesSync(disk.at(name), 1e9, 1e9);
  let count = 0;
  return {
    ...disk,
    launch: (...names) => launched(Object.fromEntries(names.map((name) => [disk.at(name), disk.read(name)]))),
    record: (rows, { cwd = disk.root, ...fields } = {}) =>
      disk.write(`${projectFolderOf(cwd)}/${count++}.jsonl`, transcriptOf(rows, { cwd, ...fields })),
    usage: (...args) => JSON.parse(rulelens(disk, ["usage", "--format", "json", ...args]).stdout),
  };
}

/** The lines under a title of the text format. */
export function partOf(p, title) {
  const parts = rulelens(p, "usage").stdout.trim().split("\n\n");
  const [, ...lines] = parts.find((part) => part.startsWith(`${title}\n`))?.split("\n") ?? [];
  return lines.map((line) => line.trim());
}
