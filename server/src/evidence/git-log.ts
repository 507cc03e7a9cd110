/**
 * What `History` asks of git. No call runs a program that a repository configures, such as a text conversion or gpg,
 * and none reads the working tree, for which git would run its filters.
 */
import { unique } from "../base/collections";
import type { AbsolutePath } from "../base/paths";
import type { ProjectPath } from "../base/project-paths";
import { GitFailure } from "../workspace/git";
import { likelyMoves, ownLinesOf, sizeToProveAmong } from "../workspace/likely-moves";
import type { Sources } from "../workspace/workspace";

export interface Log {
  /** Newest first. No commit comes before one that builds on it. */
  readonly commits: readonly string[];
  /** By path, the last commit that deleted or moved it. */
  readonly removals: ReadonlyMap<ProjectPath, string>;
  /** The paths that were removed more than once, and so may have named several files. */
  readonly reused: ReadonlySet<ProjectPath>;
  readonly isShallow: boolean;
}

interface FileChange {
  readonly commit: string;
  /** Git's letter for it. */
  readonly status: string;
  readonly path: ProjectPath;
  /** Empty unless it is a rename. */
  readonly newPath: ProjectPath;
  /** The ids of its blobs. */
  readonly oldId: string;
  readonly newId: string;
}

/** The id of the empty blob, under SHA-1 or SHA-256. */
const EMPTY_BLOB = /^(?:e69de29bb2d1d643|473a0f4c3be8a936)/;
const BLOB_HEADER = /^([\da-f]{40,64}) blob \d+\n/m;
/** A larger file has text enough of its own, and is not read to find that out. */
const MAX_SMALL_BYTES = 4096;
const MAX_COMMITS = 20_000;
/** Finding renames takes the square of this. */
const MAX_RENAME_CANDIDATES = 1000;
const NOT_SOURCES = ["*.md", "*.mdx", "*.lock", "*-lock.*", "*.min.*", "*.map", "*.svg", "*.snap"];

const withStatus = (letter: string, changes: readonly FileChange[]) =>
  changes.filter(({ status }) => status === letter);

export class GitLog {
  /** All of the history that is read. */
  private range = ["HEAD"];

  constructor(
    private readonly sources: Sources,
    private readonly root: AbsolutePath,
  ) {}

  async head(): Promise<string> {
    return this.git(["rev-parse", "--verify", "--quiet", "HEAD"]);
  }

  /** Undefined if git fails, or there is no commit. */
  async log(): Promise<Log | undefined> {
    const [list, shallow] = await Promise.all([
      this.git(["rev-list", "--date-order", `--max-count=${MAX_COMMITS}`, "HEAD", "--"]),
      this.git(["rev-parse", "--is-shallow-repository"]),
    ]);
    const commits = list.split("\n").slice(0, -1);
    this.range = commits.length < MAX_COMMITS ? ["HEAD"] : ["HEAD", `^${commits.at(-1) ?? ""}`];
    const removals = new Map<string, string>();
    const reused = new Set<string>();
    for (const { commit, path } of await this.changes(commits, "D", "--no-renames")) {
      if (removals.has(path)) reused.add(path);
      else removals.set(path, commit);
    }
    return commits.length > 0 ? { commits, removals, reused, isShallow: shallow.trim() === "true" } : undefined;
  }

  /** From old path to new. */
  async renamesIn(commit: string): Promise<Map<ProjectPath, ProjectPath>> {
    const changes = await this.changes([commit], "ADR", "--find-renames", `-l${MAX_RENAME_CANDIDATES}`);
    const [added, deleted, renames] = [withStatus("A", changes), withStatus("D", changes), withStatus("R", changes)];
    const sizeToProve = sizeToProveAmong(
      deleted.map(({ path }) => path),
      added.map(({ path }) => path),
    );
    const neededBy = ({ path, newPath, oldId, newId }: FileChange) =>
      sizeToProve(path, newPath, oldId === newId ? "same" : "similar");
    const texts = await this.smallBlobs(renames.filter((rename) => neededBy(rename) > 0).map(({ newId }) => newId));
    const isWeak = (rename: FileChange) => {
      const text = texts.get(rename.newId);
      const size = text === undefined ? Infinity : ownLinesOf(rename.newPath, text).join("").length;
      return EMPTY_BLOB.test(rename.oldId) || size < neededBy(rename);
    };
    return likelyMoves(renames.map((rename) => ({ from: rename.path, to: rename.newPath, isWeak: isWeak(rename) })));
  }

  /** The texts, by id, of the blobs that are not known to be large. One that git lacks proves nothing, and is empty. */
  private async smallBlobs(ids: readonly string[]): Promise<Map<string, string>> {
    const ask = async (option: string, about: readonly string[]) =>
      about.length === 0 ? "" : this.git(["cat-file", option], `${about.join("\n")}\n`);
    const headers = (await ask("--batch-check", unique(ids))).split("\n").map((header) => header.split(" "));
    const large = new Set(headers.filter(([, , size]) => Number(size) > MAX_SMALL_BYTES).map(([id]) => id));
    const texts = new Map(ids.filter((id) => !large.has(id)).map((id) => [id, ""]));
    const [, ...fields] = (await ask("--batch", [...texts.keys()])).split(BLOB_HEADER);
    for (let at = 0; at < fields.length; at += 2) texts.set(fields[at] ?? "", fields[at + 1] ?? "");
    return texts;
  }

  /** By the trimmed text of each line, the commit that wrote it. By text, it outlasts edits to other lines. */
  async blame(file: ProjectPath): Promise<Map<string, string>> {
    const options = ["--porcelain", "-w", "--no-textconv", "--no-ignore-revs-file"];
    const commits = new Map<string, string>();
    let commit = "";
    for (const line of (await this.git(["blame", ...options, ...this.range, "--", file])).split("\n")) {
      if (line.startsWith("\t")) commits.set(line.trim(), commit);
      else commit = /^[\da-f]{40,64}(?= \d)/.exec(line)?.[0] ?? commit;
    }
    return commits;
  }

  /** The lines of the sources that held any of the words then. */
  async grep(commit: string, words: readonly string[]): Promise<{ file: ProjectPath; line: string }[]> {
    const options = "-z -I -w -F -f - --no-textconv --no-recurse-submodules --no-color --no-line-number --no-column";
    const excluded = NOT_SOURCES.map((glob) => `:(exclude)${glob}`);
    const output = await this.git(["grep", ...options.split(" "), commit, "--", ...excluded], words.join("\n"));
    return output.split("\n").flatMap((found) => {
      const [name = "", line] = found.split("\0");
      return line === undefined ? [] : { file: name.slice(commit.length + 1), line };
    });
  }

  /** The last commit that changed how often the text stands in the file. */
  async lastChange(file: ProjectPath, text: string): Promise<string | undefined> {
    const options = [
      "-1",
      "--format=%H",
      "--no-patch",
      "--no-textconv",
      "--no-ext-diff",
      "--no-show-signature",
      "--no-follow",
    ];
    return (
      (await this.git(["log", ...options, `-S${text}`, ...this.range, "--", `:(literal)${file}`])).trim() || undefined
    );
  }

  async filesAt(commit: string, folder: ProjectPath): Promise<ProjectPath[]> {
    return (await this.git(["ls-tree", "-r", "-z", "--name-only", commit, "--", `${folder}/`]))
      .split("\0")
      .slice(0, -1);
  }

  async textAt(commit: string, file: ProjectPath): Promise<string> {
    return this.git(["cat-file", "blob", `${commit}:${file}`]);
  }

  private async changes(commits: readonly string[], statuses: "D" | "ADR", ...options: string[]) {
    const args = ["diff-tree", "--stdin", "-r", "-z", "--raw", `--diff-filter=${statuses}`, ...options];
    const fields = (await this.git(args, `${commits.join("\n")}\n`)).split("\0").values();
    const changes: FileChange[] = [];
    const next = () => fields.next().value ?? "";
    let commit = "";
    for (const field of fields) {
      const [, , oldId = "", newId = "", [status = ""] = ""] = field.split(" ");
      if (field.startsWith(":"))
        changes.push({ commit, status, path: next(), newPath: status === "R" ? next() : "", oldId, newId });
      else commit = field;
    }
    return changes;
  }

  /** Empty where git fails, as it does for the blobs that a partial clone lacks. That only costs evidence. */
  private async git(args: readonly string[], input?: string): Promise<string> {
    try {
      return (await this.sources.git?.(this.root, args, input)) ?? "";
    } catch (error) {
      if (error instanceof GitFailure) return "";
      throw error;
    }
  }
}
