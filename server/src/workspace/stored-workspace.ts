import { addTo, countLeading, unique } from "../base/collections";
import { lazy, memoize } from "../base/memo";
import { basename, dirname, isInside, join, relative, resolve } from "../base/paths";
import { BLOBS_A_BATCH, isStoredAs, readBlobs } from "./blobs";
import { foldPath, type Platform } from "./platform";
import { gitFolderOf } from "./repository";
import { treeOf, type StoredFile, type StoredTree } from "./stored-tree";
import {
  MAX_LINK_HOPS,
  type FileKind,
  type ProjectListing,
  type ReadResult,
  type Sources,
  type Workspace,
} from "./workspace";

export interface StoredState {
  readonly tree: StoredTree;
  readonly listing: ProjectListing;
  /** Whether something on the disk that the tree lacks belongs here too. The path is inside the root. */
  readonly showsThrough: (path: string) => boolean;
  /** Whether a stored file is likely to be on the disk as it is. A wrong guess only costs time. */
  readonly isCheckedOut: (file: string) => boolean;
  /** The commit at which its history ends, if that is not HEAD. */
  readonly head?: string;
}

interface StoredEntry extends StoredFile {
  /** The root of the project, or of the submodule that holds it. */
  readonly repository: string;
}

/** A project with files as git stores them, and with nothing checked out. All that lies outside it is as on the disk. */
export class StoredWorkspace implements Workspace {
  readonly platform: Platform;
  readonly sources: Sources;
  /** By real path, what has been asked for and git lacks. Every answer that rests on one of these is in doubt. */
  readonly gaps = new Map<string, StoredFile>();
  private readonly entries = new Map<string, StoredEntry>();
  /** By folder, the stored names in it. */
  private readonly children = new Map<string, string[]>();
  private lastBatch = new Map<string, ReadResult>();

  constructor(
    private readonly disk: Workspace,
    private readonly root: string,
    readonly state: StoredState,
  ) {
    this.platform = disk.platform;
    this.sources = {
      ...disk.sources,
      versionOf: undefined,
      head: state.head,
      read: (path) => this.readReal(this.locate(path), true),
    };
    this.add(root, state.tree);
  }

  kindOf(path: string): FileKind | undefined {
    const real = this.locate(path);
    if (real === undefined) return undefined;
    return this.isStoredFolder(real) ? "folder" : this.entries.has(real) ? "file" : this.disk.kindOf(real);
  }

  read(path: string): ReadResult {
    return this.readOnce(this.locate(path));
  }

  list(folder: string): readonly string[] {
    const real = this.locate(folder);
    if (real === undefined || !this.enter(real)) return [];
    const others = this.disk.list(real).filter((name) => this.has(join(real, name)));
    return unique([...(this.children.get(real) ?? []), ...others]).sort();
  }

  realPath(path: string): string | undefined {
    const real = this.locate(path);
    return real === undefined || this.isStored(real) ? real : this.disk.realPath(real);
  }

  readLink(path: string): string | undefined {
    const named = this.nameIn(this.locate(dirname(path)), basename(path));
    return named && this.linkAt(named);
  }

  canSee(path: string): boolean {
    return this.disk.canSee(path);
  }

  listProject(): Promise<ProjectListing> {
    return Promise.resolve(this.state.listing);
  }

  /** What git stores at a real path, which may lie in a submodule. */
  storedAt(real: string): StoredFile | undefined {
    this.locate(real);
    return this.entries.get(real);
  }

  /** Whether git lacks the file or the submodule that it records at a real path. */
  lacks(real: string): boolean {
    return this.storedAt(real)?.kind === "submodule" ? !this.enter(real) : this.sources.read(real) === UNKNOWN;
  }

  private add(repository: string, tree: StoredTree): void {
    for (const [file, stored] of tree) {
      this.entries.set(join(repository, file), { ...stored, repository });
      for (let [path, isNew] = [join(repository, file), true]; isNew && path !== repository; path = dirname(path)) {
        isNew = !this.children.has(dirname(path));
        addTo(this.children, dirname(path), basename(path));
      }
    }
  }

  /** Whether there can be anything below a path. A submodule's tree is read only now, since few are ever looked into. */
  private readonly enter = memoize((real: string): boolean => {
    const entry = this.entries.get(real);
    if (entry?.kind !== "submodule") return entry === undefined;
    const tree = treeOf(this.gitFolderAt(real), entry.id);
    if (tree) this.add(real, tree);
    else this.gaps.set(real, entry);
    return tree !== undefined;
  });

  /** Git keeps a submodule's objects after its checkout is gone. */
  private gitFolderAt(repository: string): string {
    const parent = this.entries.get(repository)?.repository;
    if (parent === undefined || this.disk.kindOf(join(repository, ".git"))) return gitFolderOf(this.disk, repository);
    return join(this.gitFolderAt(parent), `modules/${relative(parent, repository)}`);
  }

  private isStored(real: string): boolean {
    return this.entries.has(real) || this.children.has(real);
  }

  private isStoredFolder(real: string): boolean {
    return this.children.has(real) || this.entries.get(real)?.kind === "submodule";
  }

  private has(named: string): boolean {
    if (this.isStored(named) || named === this.root || !isInside(this.root, named)) return true;
    return relative(this.root, named).split("/").includes(".git") || this.state.showsThrough(named);
  }

  private nameIn(folder: string | undefined, name: string): string | undefined {
    if (folder === undefined || !this.enter(folder)) return undefined;
    const typed = join(folder, name);
    if (this.isStored(typed)) return typed;
    const named = join(folder, this.spellingsIn(folder).get(foldPath(this.platform.os, name)) ?? name);
    return this.has(named) ? named : undefined;
  }

  /** A checkout finds a name in any letter case wherever the system's disk does. */
  private readonly spellingsIn = memoize(
    (folder: string) => new Map(this.children.get(folder)?.map((name) => [foldPath(this.platform.os, name), name])),
  );

  private readonly locate = memoize((path: string): string | undefined => this.follow(path, MAX_LINK_HOPS));

  /** Resolves the links that this workspace has. Undefined if the way leads through something that it lacks. */
  private follow(path: string, hops: number): string | undefined {
    if (dirname(path) === path) return path;
    const folder = hops === MAX_LINK_HOPS ? this.locate(dirname(path)) : this.follow(dirname(path), hops);
    const named = this.nameIn(folder, basename(path));
    const link = named && this.linkAt(named);
    if (named === undefined || link === undefined) return named;
    return hops > 0 ? this.follow(resolve(dirname(named), link), hops - 1) : undefined;
  }

  private readonly linkAt = memoize((named: string): string | undefined => {
    if (!this.isStored(named)) return this.disk.readLink(named);
    const entry = this.entries.get(named);
    if (entry?.kind !== "link") return undefined;
    const current = this.disk.readLink(named);
    if (current !== undefined && isStoredAs({ text: current, encoding: "utf-8" }, entry.id)) return current;
    // Where git may not make links, it checks each out as a file that holds the target's name. So Claude finds it.
    if (current === undefined && isStoredAs(this.disk.read(named), entry.id)) return undefined;
    const target = this.readBlob(named, entry, false);
    return "text" in target ? target.text : undefined;
  });

  private readonly readOnce = memoize((real: string | undefined) => this.readReal(real, false));

  private readReal(real: string | undefined, isSearch: boolean): ReadResult {
    if (real === undefined) return { problem: "missing" };
    if (this.isStoredFolder(real)) return { problem: "not-a-file" };
    const [entry, current] = [this.entries.get(real), (isSearch ? this.disk.sources : this.disk).read(real)];
    // Most files have not changed, and their hash shows that without starting git.
    return !entry || isStoredAs(current, entry.id) ? current : this.readBlob(real, entry, isSearch);
  }

  /** A search goes through the files in order, so it reads ahead, and starts git once for many of them. */
  private readBlob(real: string, entry: StoredEntry, isSearch: boolean): ReadResult {
    if (!this.lastBatch.has(entry.id)) {
      const ids = unique([entry.id, ...(isSearch ? this.blobsAfter(relative(this.root, real)) : [])]);
      const blobs = readBlobs(this.gitFolderAt(entry.repository), ids);
      this.lastBatch = new Map(ids.map((id) => [id, blobs.get(id) ?? UNKNOWN]));
    }
    const blob = this.lastBatch.get(entry.id) ?? UNKNOWN;
    // What a search misses only costs evidence, which the history of a partial clone cannot give either.
    if (blob === UNKNOWN && !isSearch) this.gaps.set(real, entry);
    return blob;
  }

  private blobsAfter(file: string): string[] {
    const start = countLeading(this.notCheckedOut(), ([other]) => other <= file);
    return this.notCheckedOut()
      .slice(start, start + BLOBS_A_BATCH - 1)
      .map(([, { id }]) => id);
  }

  private readonly notCheckedOut = lazy(() =>
    [...this.state.tree].filter(([file, { kind }]) => kind === "file" && !this.state.isCheckedOut(file)),
  );
}

/** The checks keep quiet on a file that they may not see, and that is right for one whose text git lacks. */
const UNKNOWN: ReadResult = { problem: "restricted" };
