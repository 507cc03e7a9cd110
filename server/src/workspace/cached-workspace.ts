import { memoize } from "../base/memo";
import type { Platform } from "./platform";
import type { ProjectListing, Workspace } from "./workspace";

/** Asks each question once, so that a snapshot sees one state of the disk. To see changes, make a new one. */
export class CachedWorkspace implements Workspace {
  readonly platform: Platform;
  /** Every path that was asked about, found or not: a change to any other cannot matter. */
  readonly consulted = new Set<string>();

  constructor(private readonly base: Workspace) {
    this.platform = base.platform;
  }

  readonly kindOf = this.cached((path) => this.base.kindOf(path));
  readonly read = this.cached((path) => this.base.read(path));
  readonly list = this.cached((path) => this.base.list(path));
  readonly realPath = this.cached((path) => this.base.realPath(path));
  readonly readLink = this.cached((path) => this.base.readLink(path));
  readonly canSee = this.cached((path) => this.base.canSee(path));

  listProject(root: string): Promise<ProjectListing> {
    return this.base.listProject(root);
  }

  private cached<Answer>(ask: (path: string) => Answer): (path: string) => Answer {
    return memoize((path) => {
      this.consulted.add(path);
      return ask(path);
    });
  }
}
