import { memoize } from "../base/memo";
import { dirname } from "../base/paths";
import { foldPath, type Platform } from "./platform";
import type { ProjectListing, Sources, Workspace } from "./workspace";

/** Asks each question once, so that a snapshot sees one state of the disk. To see changes, make a new one. */
export class CachedWorkspace implements Workspace {
  readonly platform: Platform;
  readonly sources: Sources;
  /** Every path that was asked about, found or not, and the folders above it. */
  readonly consulted = new Set<string>();
  /** The folders whose names were asked for. */
  readonly listed = new Set<string>();
  /** The same two, folded: a watcher need not spell a path as it was asked about. */
  private readonly folded = { consulted: new Set<string>(), listed: new Set<string>() };

  constructor(private readonly base: Workspace) {
    this.platform = base.platform;
    this.sources = base.sources;
  }

  readonly kindOf = this.cached((path) => this.base.kindOf(path));
  readonly readLink = this.cached((path) => this.base.readLink(path));
  readonly canSee = memoize((path: string) => this.base.canSee(path));

  readonly read = this.cached((path) => {
    // A watcher reports a change at a symlink's target.
    this.realPath(path);
    return this.base.read(path);
  });

  readonly list = this.cached((folder) => {
    for (const spelling of [folder, this.realPath(folder) ?? folder]) {
      this.listed.add(spelling);
      this.folded.listed.add(foldPath(this.platform.os, spelling));
    }
    return this.base.list(folder);
  });

  readonly realPath = this.cached((path): string | undefined => {
    const real = this.kindOf(path) && this.base.realPath(path);
    if (real !== undefined) this.consult(real);
    return real;
  });

  listProject(root: string): Promise<ProjectListing> {
    return this.base.listProject(root);
  }

  /** Whether an answer given so far may be wrong, now that something at this path has come, gone or changed. */
  dependsOn(path: string): boolean {
    const key = foldPath(this.platform.os, path);
    return this.folded.consulted.has(key) || this.folded.listed.has(dirname(key));
  }

  private cached<Answer>(ask: (path: string) => Answer): (path: string) => Answer {
    return memoize((path) => {
      this.consult(path);
      return ask(path);
    });
  }

  private consult(path: string): void {
    for (let current = path; !this.consulted.has(current); current = dirname(current)) {
      this.consulted.add(current);
      this.folded.consulted.add(foldPath(this.platform.os, current));
    }
  }
}
