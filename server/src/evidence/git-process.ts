/**
 * Asks the real git. No call runs a program that a repository configures, such as a text conversion or gpg, and none reads
 * the working tree, for which git would run its filters. Each takes one process, however much it is asked.
 */
import { allMatches } from "../base/matches";
import { lazy } from "../base/memo";
import type { AbsolutePath } from "../base/paths";
import type { ProjectPath } from "../base/project-paths";
import { blobsIn } from "../workspace/blobs";
import { GitFailure } from "../workspace/git";
import type { Sources } from "../workspace/workspace";
import {
  MAX_COMMITS,
  MAX_RENAME_CANDIDATES,
  type FileChange,
  type Git,
  type LineChange,
  type StoredObject,
} from "./git";

/** These options undo all that a configuration can change about a log. */
const LOG =
  "log --stdin --date-order --root --no-renames --no-follow --no-show-signature --no-color --no-ext-diff --no-textconv";
const PATCH = "--patch --text --unified=0 --src-prefix=a/ --dst-prefix=b/ --format=%x00%H";
const RAW_FIELD =
  /(?<commit>\w{40,64})\0\n?|:\d+ \d+ (?<before>\w+) (?<after>\w+) (?:R\d*\0(?<from>[^\0]*)|\w+)\0(?<path>[^\0]*)\0/g;

export class GitProcess implements Git {
  private readonly tip: string;

  constructor(
    private readonly sources: Sources,
    private readonly root: AbsolutePath,
  ) {
    this.tip = sources.head ?? "HEAD";
  }

  async head() {
    const [shallow, id = ""] = (await this.git(`rev-parse --is-shallow-repository --verify ${this.tip}`)).split("\n");
    return { id, isShallow: shallow === "true" };
  }

  readonly commits = lazy(async () =>
    (await this.git(`rev-list --date-order --max-count=${MAX_COMMITS} ${this.tip} --`)).split("\n").slice(0, -1),
  );

  async filesAtHead() {
    const records = allMatches(/\d+ blob (\w+)\t([^\0]*)\0/g, await this.git(`ls-tree -r -z ${this.tip}`));
    return new Map(records.map(([, id = "", path = ""]) => [path, id]));
  }

  deletionsIn(commits: readonly string[]) {
    return this.diffTree("--no-renames --diff-filter=D", commits);
  }

  renamesIn(commits: readonly string[]) {
    return this.diffTree(`--find-renames -l${MAX_RENAME_CANDIDATES} --diff-filter=ADR`, commits);
  }

  async changesSince(commits: readonly string[], withMarkdown: boolean) {
    const [head = ""] = await this.commits();
    // Git takes the second commit of a line for the parent of the first, and names only the first.
    return this.diffTree(
      withMarkdown ? "--no-renames -R" : "--no-renames -R -- :(exclude)*.md",
      commits.map((commit) => `${commit} ${head}`),
    );
  }

  async changesTo(files: readonly ProjectPath[], since: string) {
    return fileChangesIn(await this.log("--raw --no-abbrev -z --format=%H", files, since));
  }

  async lineChangesTo(files: readonly ProjectPath[]): Promise<LineChange[]> {
    return (await this.log(PATCH, files)).split(/^\0(?=\w{40,64}$)/m).flatMap((entry) => {
      const [header = "", ...patches] = entry.split("\ndiff --git ");
      return patches.map((patch) => {
        const names = patch.slice(0, patch.indexOf("\n"));
        const lines = patch.slice(patch.indexOf("\n@@")).split("\n");
        const marked = (sign: string) => lines.filter((line) => line.startsWith(sign)).map((line) => line.slice(1));
        // The header is `a/PATH b/PATH`, and the path may hold spaces.
        return {
          commit: header.trim(),
          path: names.slice(2, names.length >> 1),
          added: marked("+"),
          removed: marked("-"),
        };
      });
    });
  }

  async find(names: readonly string[]): Promise<(StoredObject | undefined)[]> {
    // A line break in a name would shift all the answers after it.
    const input = names.map((name) => name.replace(/[\r\n]/g, "?"));
    const lines = names.length === 0 ? [] : (await this.git("cat-file --batch-check", input)).split("\n");
    return names.map((_, at) => {
      const [, id, type, size] = /^(\w+) (blob|tree) (\d+)$/.exec(lines[at] ?? "") ?? [];
      return id === undefined ? undefined : { id, isFolder: type === "tree", size: Number(size) };
    });
  }

  async read(ids: readonly string[]) {
    return ids.length === 0 ? new Map<string, Buffer>() : blobsIn(await this.bytes("cat-file --batch", ids));
  }

  private async diffTree(options: string, lines: readonly string[]): Promise<FileChange[]> {
    return fileChangesIn(await this.git(`diff-tree --stdin -r -z --raw ${options}`, lines));
  }

  /** The paths go through standard input, since a command line has room for only some hundreds. */
  private async log(options: string, files: readonly ProjectPath[], since?: string): Promise<string> {
    const start = since ?? (await this.commits())[MAX_COMMITS - 1];
    const range = start === undefined ? [this.tip] : [this.tip, `^${start}`];
    const paths = files.filter((file) => !/[\r\n]/.test(file)).map((file) => `:(literal)${file}`);
    return paths.length === 0 ? "" : this.git(`-c core.quotePath=false ${LOG} ${options}`, [...range, "--", ...paths]);
  }

  private async git(command: string, input: readonly string[] = []): Promise<string> {
    return (await this.bytes(command, input)).toString();
  }

  private async bytes(command: string, input: readonly string[]): Promise<Buffer> {
    if (!this.sources.gitBytes) throw new GitFailure("git may not run here");
    return this.sources.gitBytes(this.root, command.split(" "), input.map((line) => `${line}\n`).join(""));
  }
}

/** Reads what git prints with `--raw -z`: a commit's id, and then a record for each file. */
function fileChangesIn(output: string): FileChange[] {
  const changes: FileChange[] = [];
  const blobOf = (id = "") => (/^0+$/.test(id) ? undefined : id);
  let commit = "";
  for (const { groups = {} } of allMatches(RAW_FIELD, output)) {
    const { from, path, before, after } = groups;
    if (path === undefined) commit = groups.commit ?? "";
    else
      changes.push({
        commit,
        path: from ?? path,
        renamedTo: from && path,
        before: blobOf(before),
        after: blobOf(after),
      });
  }
  return changes;
}
