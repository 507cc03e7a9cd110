import { unique } from "../base/collections";
import { memoize } from "../base/memo";
import { basename, dirname, isInside, join, relative, resolve } from "../base/paths";
import { foldPath, type Platform } from "./platform";
import {
  MAX_LINK_HOPS,
  type FileKind,
  type ProjectListing,
  type ReadResult,
  type Sources,
  type Workspace,
} from "./workspace";

/** A workspace as it would be once a file, a folder or a symlink has moved. What moves is read only on demand. */
export class MovedWorkspace implements Workspace {
  readonly platform: Platform;
  readonly sources: Sources;

  /** The folders of both paths are real. */
  constructor(
    private readonly base: Workspace,
    private readonly from: string,
    private readonly to: string,
  ) {
    this.platform = base.platform;
    this.sources = base.sources;
  }

  kindOf(path: string): FileKind | undefined {
    const real = this.realPath(path);
    if (real === undefined) return undefined;
    return this.leadsToDestination(real) ? "folder" : this.base.kindOf(this.before(real));
  }

  read(path: string): ReadResult {
    const real = this.realPath(path);
    if (real !== undefined) return this.base.read(this.before(real));
    return { problem: this.canSee(path) ? "missing" : "restricted" };
  }

  list(folder: string): readonly string[] {
    const real = this.realPath(folder);
    if (real === undefined) return [];
    const names = this.base.list(this.before(real)).filter((name) => join(real, name) !== this.from);
    const arrived = this.leadsToDestination(real) ? relative(real, this.to).split("/", 1) : [];
    return unique([...names, ...arrived]).sort();
  }

  readonly realPath = memoize((path: string) => (this.canSee(path) ? this.follow(path, 0) : undefined));

  readLink(path: string): string | undefined {
    const folder = this.realPath(dirname(path));
    return folder && this.linkAt(join(folder, basename(path)));
  }

  canSee(path: string): boolean {
    return this.base.canSee(this.before(path));
  }

  async listProject(root: string): Promise<ProjectListing> {
    return this.reshape(root, await this.base.listProject(root));
  }

  /** The base's listing, with the new names. */
  reshape(root: string, listing: ProjectListing): ProjectListing {
    const [from, to] = [relative(root, this.from), relative(root, this.to)];
    const moved = (names: readonly string[]) =>
      names.map((name) => (isInside(from, name) ? to + name.slice(from.length) : name));
    const { files, opaqueFolders, ignored } = listing;
    return { ...listing, files: moved(files), opaqueFolders: moved(opaqueFolders), ignored: moved(ignored) };
  }

  /** One name at a time, since a link that moves, or whose target does, leads elsewhere afterwards. */
  private follow(path: string, hops: number): string | undefined {
    // Restricted Mode sees nothing of the folders above the opened ones.
    if (dirname(path) === path || !this.canSee(path)) return path;
    const folder = this.follow(dirname(path), hops);
    if (folder === undefined || hops > MAX_LINK_HOPS) return undefined;
    const typed = join(folder, basename(path));
    const named = foldPath(this.platform.os, typed) === foldPath(this.platform.os, this.to) ? this.to : typed;
    if (this.leadsToDestination(named)) return named;
    const link = this.linkAt(named);
    if (link !== undefined) return this.follow(resolve(folder, link), hops + 1);
    const real = isInside(this.from, named) ? undefined : this.base.realPath(this.before(named));
    if (real === undefined || !isInside(this.from, real)) return real;
    return isInside(this.to, named) ? this.to + real.slice(this.from.length) : undefined;
  }

  private linkAt(named: string): string | undefined {
    return isInside(this.from, named) ? undefined : this.base.readLink(this.before(named));
  }

  /** The move makes these folders if they are missing. */
  private leadsToDestination(path: string): boolean {
    return isInside(path, dirname(this.to));
  }

  private before(path: string): string {
    return isInside(this.to, path) ? this.from + path.slice(this.to.length) : path;
  }
}
