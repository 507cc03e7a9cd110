/** When each line of the memory files was written. A line keeps its age when it is indented, or moved to another file. */
import { groupBy, unique } from "../base/collections";
import { below, parentOf, type ProjectPath } from "../base/project-paths";
import type { LineChange } from "./git";

/** Text often comes from a file that is gone now, and that had one of these names. */
const FORMER_HOMES = ["CLAUDE.md", "AGENTS.md", ".claude/CLAUDE.md"];

/** The files whose history tells the age of the lines in these. A folder stands for its files, since git tries each path on each file. */
export const withFormerLocations = (files: readonly ProjectPath[]): ProjectPath[] =>
  unique([
    ...files.map((file) => file.replace(/(?<=(?:^|\/)\.claude\/(?:rules|commands|agents))\/.*/, "")),
    ...["", ...files.map(parentOf)].flatMap((folder) => FORMER_HOMES.flatMap((name) => below(folder, name) ?? [])),
  ]);

/** A formatter changes the spaces in a line, and its bullet or number, but nothing that it says. */
const keyOf = (line: string): string =>
  line
    .replace(/^\s*(?:[-*+]|\d+[.)])\s/, "")
    .trim()
    .replace(/\s\s+|\t/g, " ");

export class Authorship<Commit> {
  /** By line and then by file. */
  private readonly commits = new Map<string, Map<ProjectPath, Commit>>();

  /** The changes come newest first. */
  constructor(changes: readonly LineChange[], commitOf: (id: string) => Commit) {
    for (const [id, files] of groupBy(changes.toReversed(), ({ commit }) => commit)) {
      const origins = new Map(files.flatMap(({ path, removed }) => removed.map((line) => [keyOf(line), path])));
      for (const { path, added } of files) {
        for (const line of added.map(keyOf)) {
          const byFile = this.commits.get(line) ?? new Map<ProjectPath, Commit>();
          this.commits.set(line, byFile.set(path, byFile.get(origins.get(line) ?? "") ?? commitOf(id)));
        }
      }
    }
  }

  /** A line that is not committed has none, unless it has just been moved here from another memory file. */
  commitOf(file: ProjectPath, line: string): Commit | undefined {
    const byFile = this.commits.get(keyOf(line));
    return byFile?.get(file) ?? [...(byFile?.values() ?? [])].at(-1);
  }
}
