/** The sides of a change, as workspaces, and what git lacks to compare them. */
import { lazy, memoize } from "../base/memo";
import { join, relative } from "../base/paths";
import { code, counted, listed } from "../base/wording";
import { isStoredAs, readBlobs } from "./blobs";
import { GitFailure, gitNow } from "./git";
import { findRenames, type Renames } from "./renames";
import { gitFolderOf } from "./repository";
import { gitOf, mergeBaseOf, nextParentsOf, NoRevision } from "./revision";
import { cloneOf, completionOf, pastOf } from "./stored-states";
import { committableFilesOf, indexOf, treeOf, type GitIndex, type StoredTree } from "./stored-tree";
import { StoredWorkspace } from "./stored-workspace";
import { isTaken, type ProjectListing, type Workspace } from "./workspace";

export interface StagedOptions {
  /** The branch or commit to compare with, in place of the commit's parents. */
  readonly since?: string;
  /** The index, if it is not the usual one. `git commit -a` and `git commit PATH` give their hooks another. */
  readonly indexFile?: string;
}

/** A file that a change has added or edited. */
export interface EditedFile {
  /** From the root. */
  readonly file: string;
  readonly text: string;
  /** Its text in each base, under the name that it had there, and empty where it is new. Throws `NoRevision`. */
  readonly formerTexts: () => Promise<readonly string[]>;
}

/** Only the files that are wanted are read. */
export type EditedFiles = (isWanted: (file: string) => boolean) => Iterable<EditedFile>;

const MAX_NAMED = 3;

export class Change<Bases extends readonly StoredWorkspace[] = readonly StoredWorkspace[]> {
  private constructor(
    private readonly disk: Workspace,
    private readonly root: string,
    private readonly index: GitIndex,
    readonly after: Workspace,
    /** A first commit has none, and a merge has several. */
    readonly bases: Bases,
  ) {}

  /** From the merge base with `ref` to the work tree, which `listing` lists. Throws `NoRevision`. */
  static async since(
    ref: string,
    disk: Workspace,
    root: string,
    listing: ProjectListing,
  ): Promise<Change<[StoredWorkspace]>> {
    const head = await mergeBaseOf(disk, root, ref);
    const index = await indexOf(gitOf(disk), root).catch(explainFailure);
    const past = pastOf(treeAt(head, disk, root), index, disk, root, listing);
    const completion = completionOf(index, disk, root, listing);
    const after = completion ? new StoredWorkspace(disk, root, completion) : disk;
    return new Change<[StoredWorkspace]>(disk, root, index, after, [
      new StoredWorkspace(disk, root, { ...past, head }),
    ]);
  }

  /** From the parents of the commit in the making to that commit. Throws `NoRevision`. */
  static async staged(disk: Workspace, root: string, { since, indexFile }: StagedOptions): Promise<Change> {
    const git = gitOf(disk);
    const [index, committable, heads] = await Promise.all([
      indexOf(git, root, indexFile),
      committableFilesOf(git, root, indexFile),
      since === undefined ? nextParentsOf(disk, root) : mergeBaseOf(disk, root, since).then((commit) => [commit]),
    ]).catch(explainFailure);
    if (index.conflicts.size > 0)
      throw new NoRevision(`There is no commit to check yet. Resolve and stage ${some([...index.conflicts])} first.`);
    const clone = (tree: StoredTree, head?: string) =>
      new StoredWorkspace(disk, root, { ...cloneOf(tree, index), head });
    const staged = new Map([...index.files].filter(([file]) => committable.has(file)));
    const bases = heads.map((head) => clone(treeAt(head, disk, root), head));
    return new Change(disk, root, index, clone(staged), bases);
  }

  /** The files of the later side that a sparse checkout keeps off the disk. */
  leftOut(): Set<string> {
    const skipped = [...this.index.skipped].map((file) => join(this.root, file));
    return new Set(skipped.filter((path) => !isTaken(this.disk, path)));
  }

  /** The files of each checked-out submodule that is at another commit now. No listing has them, yet Claude reads them. */
  filesInBumpedSubmodules(base: StoredWorkspace): { before: string[]; after: string[] } {
    const bumped = [...base.state.tree].flatMap(([folder, { kind, id }]) => {
      if (kind !== "submodule" || !this.after.kindOf(join(this.root, `${folder}/.git`))) return [];
      const gitFolder = gitFolderOf(this.after, join(this.root, folder));
      if (gitNow(gitFolder, ["rev-parse", "HEAD"])?.toString().trim() === id) return [];
      const [before, after] = [treeOf(gitFolder, id), treeOf(gitFolder, "HEAD")];
      const filesOf = (tree: StoredTree) => [...tree.keys()].map((file) => `${folder}/${file}`);
      return before && after ? { before: filesOf(before), after: filesOf(after) } : [];
    });
    return { before: bumped.flatMap(({ before }) => before), after: bumped.flatMap(({ after }) => after) };
  }

  /** `files` are those of the later side. */
  renamesFrom({ state: { tree } }: StoredWorkspace, files: readonly string[]): Promise<Renames> {
    const present = new Set(files);
    const removed = new Map(
      [...tree].flatMap(([file, { id, kind }]) =>
        present.has(file) || kind === "submodule" ? [] : [[file, id] as const],
      ),
    );
    const added = files.filter((file) => !tree.has(file));
    return findRenames(removed, added, {
      read: (file) => this.after.sources.read(join(this.root, file)),
      stagedIdOf: (file) => this.index.files.get(file)?.id,
      oldTextsOf: (ids) => {
        const blobs = readBlobs(gitFolderOf(this.after, this.root), ids);
        return Promise.resolve(ids.map((id) => blobs.get(id)).map((blob) => blob && ("text" in blob ? blob.text : "")));
      },
    });
  }

  /**
   * The wanted files that are as no base has them. `files` are those of the later side, and `onUnread` hears of each
   * that is too large or cannot be read. Throws `NoRevision`.
   */
  *editedFiles(
    files: readonly string[],
    isWanted: (file: string) => boolean,
    onUnread: (file: string) => void,
  ): Iterable<EditedFile> {
    const { after, bases, root, index } = this;
    const isLink = (file: string) => after.readLink(join(root, file)) !== undefined;
    // A new link reads like its target, and would pass for the file that has moved there.
    const renamesFrom = memoize((base: StoredWorkspace) =>
      this.renamesFrom(
        base,
        files.filter((file) => base.state.tree.has(file) || !isLink(file)),
      ),
    );
    for (const file of files) {
      const path = join(root, file);
      const formerIds = bases.flatMap(({ state }) => state.tree.get(file)?.id ?? []);
      const isStoredAlike = formerIds.includes(index.files.get(file)?.id ?? "");
      const isFromGit = after instanceof StoredWorkspace && after.state.tree.has(file);
      if ((isFromGit && isStoredAlike) || !isWanted(file)) continue;
      const read = isFromGit ? after.read(path) : this.disk.sources.read(path);
      if (formerIds.some((id) => isStoredAs(read, id)) || isLink(file)) continue;
      if ("problem" in read) {
        this.requireTexts([]);
        if (!isStoredAlike && (read.problem === "too-large" || read.problem === "unreadable")) onUnread(file);
        continue;
      }
      const text = read.intended ?? read.text;
      const textIn = async (base: StoredWorkspace) => {
        const renames = base.state.tree.has(file) ? undefined : await renamesFrom(base);
        const name = renames ? renames.pairs.find(({ to }) => to === file)?.from : file;
        // The file may be one of those whose old text git lacks, and reading that notes the gap.
        const source = name ?? renames?.untraced.find(isWanted);
        if (source === undefined) return "";
        const former = base.read(join(root, source));
        this.requireTexts([base]);
        if ("text" in former) return former.intended ?? former.text;
        onUnread(file);
        return text;
      };
      yield { file, text, formerTexts: lazy(() => Promise.all(bases.map(textIn))) };
    }
  }

  /** Of all that has been read of a base, what git lacks and the other side does not. Paths are from the root. */
  gapsIn(base: StoredWorkspace): string[] {
    return [...base.gaps.keys()]
      .filter((path) => !(this.after instanceof StoredWorkspace && this.after.lacks(path)))
      .map((path) => relative(this.root, path));
  }

  /** Of all that has been read of the later side, what git lacks though it has changed. Paths are from the root. */
  gapsAfter(): { files: string[]; submodules: string[] } {
    const gaps = this.after instanceof StoredWorkspace ? [...this.after.gaps] : [];
    const changed = gaps.filter(([path, { id }]) => !this.bases.some((base) => base.storedAt(path)?.id === id));
    const named = (isSubmodule: boolean) =>
      changed.flatMap(([path, { kind }]) => ((kind === "submodule") === isSubmodule ? relative(this.root, path) : []));
    return { files: named(false), submodules: named(true) };
  }

  /** Call it once both sides have been read. Throws `NoRevision` if the comparison with these bases would be a guess. */
  requireTexts(bases: readonly StoredWorkspace[]): void {
    for (const base of bases) {
      const gaps = this.gapsIn(base);
      const submodule = gaps.find((file) => base.gaps.get(join(this.root, file))?.kind === "submodule");
      if (submodule !== undefined)
        throw new NoRevision(
          `Git lacks the old commit of the submodule ${code(submodule)}. Fetch that submodule's whole history, or in GitHub Actions check out with \`fetch-depth: 0\`.`,
        );
      if (gaps.length > 0) throw lackOf(`the old text of ${some(gaps)}`, base.state.head);
    }
    const { files } = this.gapsAfter();
    if (files.length > 0) throw lackOf(`the new text of ${some(files)}`, this.bases[0]?.state.head);
  }
}

function treeAt(commit: string, disk: Workspace, root: string): StoredTree {
  const tree = treeOf(gitFolderOf(disk, root), commit);
  if (!tree) throw lackOf("the old list of files", commit);
  return tree;
}

function lackOf(what: string, commit = "HEAD"): NoRevision {
  const fetch = `git diff --cached --shortstat ${commit.slice(0, 12)}`;
  return new NoRevision(
    `Git lacks ${what}, as a partial clone may, and Rulelens fetches nothing. Run ${code(fetch)} to fetch what has changed, or clone without a filter.`,
  );
}

function explainFailure(error: unknown): never {
  throw error instanceof GitFailure ? new NoRevision(`Git cannot read the index. Cause: ${error.message}`) : error;
}

function some(files: readonly string[]): string {
  const [named, rest] = [files.slice(0, MAX_NAMED).map((file) => code(file)), files.length - MAX_NAMED];
  return listed(rest > 0 ? [...named, counted(rest, "more file")] : named);
}
