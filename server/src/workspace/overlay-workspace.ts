import { addTo, unique } from "../base/collections";
import { memoize } from "../base/memo";
import { basename, dirname, isInside, join, relative } from "../base/paths";
import type { Platform } from "./platform";
import { realPathToBe } from "./real-path";
import type { DirtyFiles, FileKind, ProjectListing, ReadResult, Sources, Workspace } from "./workspace";

/** New texts by path. `null` deletes the file. */
export type TextChanges = ReadonlyMap<string, string | null>;

/** A workspace with unsaved or proposed text on top. Text given for a symlink is the text of its target. */
export class OverlayWorkspace implements Workspace {
  readonly platform: Platform;
  readonly sources: Sources;
  readonly dirty: DirtyFiles | undefined;
  private readonly changes = new Map<string, string | null>();
  /** By folder, the names that exist only here. */
  private readonly added = new Map<string, string[]>();
  /** Whether files come or go. If not, only `read` differs from the base. */
  private readonly reshapes: boolean;

  constructor(
    private readonly base: Workspace,
    changes: TextChanges,
  ) {
    this.platform = base.platform;
    this.sources = base.sources;
    for (const [path, text] of changes) {
      const real = realPathToBe(base, path);
      this.changes.set(real, text);
      for (let name = real; text !== null && !base.kindOf(name) && dirname(name) !== name; name = dirname(name)) {
        addTo(this.added, dirname(name), basename(name));
      }
    }
    this.reshapes = this.added.size > 0 || [...changes.values()].includes(null);
    const { original = base, files = [] } = base.dirty ?? {};
    this.dirty = this.reshapes ? undefined : { original, files: new Set([...files, ...this.changes.keys()]) };
  }

  kindOf(path: string): FileKind | undefined {
    if (!this.reshapes) return this.base.kindOf(path);
    const real = this.locate(path);
    const text = this.changes.get(real);
    if (text !== undefined) return text === null ? undefined : "file";
    return this.added.has(real) ? "folder" : this.base.kindOf(path);
  }

  read(path: string): ReadResult {
    const real = this.reshapes ? this.locate(path) : (this.base.realPath(path) ?? path);
    return this.changes.has(real) ? this.changed(real) : this.base.read(path);
  }

  list(folder: string): readonly string[] {
    if (!this.reshapes) return this.base.list(folder);
    const real = this.locate(folder);
    const names = unique([...this.base.list(folder), ...(this.added.get(real) ?? [])]);
    return names.filter((name) => this.changes.get(join(real, name)) !== null).sort();
  }

  realPath(path: string): string | undefined {
    if (!this.reshapes) return this.base.realPath(path);
    return this.kindOf(path) && this.locate(path);
  }

  readLink(path: string): string | undefined {
    return this.base.readLink(path);
  }

  canSee(path: string): boolean {
    return this.base.canSee(path);
  }

  async listProject(root: string): Promise<ProjectListing> {
    return this.reshape(root, await this.base.listProject(root));
  }

  /** The base's listing, with the files that come and go here. The same object if none does. */
  reshape(root: string, listing: ProjectListing): ProjectListing {
    if (!this.reshapes) return listing;
    const changed = [...this.changes].filter(([path]) => isInside(root, path));
    const gone = new Set(changed.filter(([, text]) => text === null).map(([path]) => relative(root, path)));
    const created = changed.filter(([path, text]) => text !== null && !this.base.kindOf(path));
    const kept = gone.size > 0 ? listing.files.filter((file) => !gone.has(file)) : listing.files;
    return { ...listing, files: kept.concat(created.map(([path]) => relative(root, path))) };
  }

  /** One object a file, since what is derived from a text is kept with it. */
  private readonly changed = memoize((real: string): ReadResult => {
    const [text, saved] = [this.changes.get(real), this.base.read(real)];
    return typeof text === "string"
      ? { text, encoding: "text" in saved ? saved.encoding : "utf-8" }
      : { problem: "missing" };
  });

  private readonly locate = memoize((path: string) => realPathToBe(this.base, path));
}
