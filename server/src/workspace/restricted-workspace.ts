import { isInside } from "../base/paths";
import { DiskWorkspace, entriesOnDisk } from "./disk-workspace";
import { realPathToBe } from "./real-path";
import { listByWalking } from "./walk-listing";
import type { FileKind, ProjectListing, ReadResult, Sources, Workspace } from "./workspace";

/** The disk in Restricted Mode: git does not run, and nothing outside the opened folders is read, even through a link. */
export class RestrictedWorkspace implements Workspace {
  private readonly disk = new DiskWorkspace();
  readonly platform = this.disk.platform;
  readonly sources: Sources = { read: (path) => this.read(path) };
  private readonly folders: readonly string[];

  constructor(folders: readonly string[]) {
    this.folders = folders.map((folder) => realPathToBe(this.disk, folder));
  }

  canSee(path: string): boolean {
    const real = realPathToBe(this.disk, path);
    return this.folders.some((folder) => isInside(folder, real));
  }

  kindOf(path: string): FileKind | undefined {
    return this.canSee(path) ? this.disk.kindOf(path) : undefined;
  }

  read(path: string): ReadResult {
    return this.canSee(path) ? this.disk.read(path) : { problem: "restricted" };
  }

  list(folder: string): readonly string[] {
    return this.canSee(folder) ? this.disk.list(folder) : [];
  }

  realPath(path: string): string | undefined {
    return this.canSee(path) ? this.disk.realPath(path) : undefined;
  }

  readLink(path: string): string | undefined {
    return this.canSee(path) ? this.disk.readLink(path) : undefined;
  }

  listProject(root: string): Promise<ProjectListing> {
    return Promise.resolve(listByWalking(this, root, (folder) => (this.canSee(folder) ? entriesOnDisk(folder) : [])));
  }
}
