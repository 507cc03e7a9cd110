import { lazy } from "../base/memo";
import { isInside, relative } from "../base/paths";
import type { Config } from "../config/config";
import type { Launch } from "../loading/launch";
import { Loader } from "../loading/loader";
import { FileIndex } from "../project/file-index";
import { GitIgnore } from "../workspace/git-ignore";
import { OverlayWorkspace, type TextChanges } from "../workspace/overlay-workspace";
import type { Workspace } from "../workspace/workspace";
import { takeInventory, type Inventory, type MemoryFile } from "./memory-files";

/** A project at one moment, as seen from one launch folder. It never changes, so what is derived from it is kept. */
export class Snapshot {
  readonly loader: Loader;
  readonly gitIgnore: GitIgnore;

  constructor(
    readonly workspace: Workspace,
    readonly root: string,
    readonly index: FileIndex,
    readonly config: Config,
    launch: Launch,
  ) {
    this.loader = new Loader(workspace, launch);
    this.gitIgnore = new GitIgnore(workspace, root);
  }

  readonly inventory = lazy((): Inventory => takeInventory(this.loader, this.root, this.index));

  readonly memoryFiles = lazy((): readonly MemoryFile[] => [...this.inventory().files.values()]);

  /** The path may be a symlink. */
  memoryFileAt(path: string): MemoryFile | undefined {
    return this.inventory().files.get(this.workspace.realPath(path) ?? path);
  }

  /** The project as it would be with these texts. */
  with(changes: TextChanges): Snapshot {
    const overlay = new OverlayWorkspace(this.workspace, changes);
    const listing = overlay.reshape(this.root, this.index.listing);
    const index = listing === this.index.listing ? this.index : new FileIndex(listing);
    return new Snapshot(overlay, this.root, index, this.config, this.loader.launch);
  }

  /** The same files, for a Claude Code that is started otherwise. */
  launched(differences: Partial<Launch>): Snapshot {
    return new Snapshot(this.workspace, this.root, this.index, this.config, { ...this.loader.launch, ...differences });
  }

  /** A path as the file index has it. Undefined outside the project. */
  inProject(path: string): string | undefined {
    return isInside(this.root, path) ? relative(this.root, path) : undefined;
  }

  /** A path as a message shows it: from the root, or from `~`. */
  label(path: string): string {
    const { home } = this.workspace.platform;
    if (path === this.root) return ".";
    return this.inProject(path) ?? (isInside(home, path) ? `~/${relative(home, path)}` : path);
  }
}
