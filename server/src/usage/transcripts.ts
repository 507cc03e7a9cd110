/** Where a project's transcripts are, and which folder of the project each started in. */
import { unique } from "../base/collections";
import { detach, memoize } from "../base/memo";
import { basename, dirname, isInside, join, relative, resolve } from "../base/paths";
import { fixedFolderName, folderNamePrefix } from "../loading/auto-memory";
import { configDirOf } from "../loading/launch";
import { worktreeAround } from "../loading/worktrees";
import type { Snapshot } from "../snapshot/snapshot";
import { fromNative } from "../workspace/platform";
import { realPathToBe } from "../workspace/real-path";
import { commonGitFolderOf, repositoryOf } from "../workspace/repository";
import { textOf } from "../workspace/workspace";

/** A conversation's files. */
export interface Transcript {
  /** What `claude --resume` takes. */
  readonly id: string;
  readonly main: string;
  readonly subagents: readonly string[];
}

export class Transcripts {
  /** The root, the main checkout and the linked worktrees, the deepest first. */
  private readonly checkouts: readonly string[];

  constructor(private readonly snapshot: Snapshot) {
    const { workspace, root } = snapshot;
    const worktrees = join(commonGitFolderOf(workspace, root), "worktrees");
    const linked = workspace.list(worktrees).flatMap((name) => {
      const pointer = textOf(workspace, join(worktrees, `${name}/gitdir`))?.trim();
      return pointer ? dirname(resolve(join(worktrees, name), fromNative(workspace.platform.os, pointer))) : [];
    });
    const repository = repositoryOf(workspace, root);
    const others = repository?.root === root ? [repository.mainRoot, ...linked] : [];
    this.checkouts = unique([root, ...others]).sort((a, b) => b.length - a.length);
  }

  /** Folders' names are lossy, so some of these are another project's: only their rows can tell. */
  *candidates(): Iterable<Transcript> {
    const { workspace, root } = this.snapshot;
    const projects = join(configDirOf(workspace), "projects");
    const nameOf = (path: string) => folderNamePrefix(workspace.platform, path).toLowerCase();
    const isCandidate = (name: string) =>
      this.checkouts.some((checkout) => name.toLowerCase().startsWith(nameOf(checkout))) ||
      name.toLowerCase().endsWith(`-${nameOf(basename(root))}`) ||
      name === fixedFolderName(workspace.platform);
    const logsIn = (folder: string) =>
      workspace
        .list(folder)
        .map((name) => join(folder, name))
        .filter((path) => path.endsWith(".jsonl") && workspace.kindOf(path) === "file");
    for (const name of workspace.list(projects).filter(isCandidate)) {
      for (const main of logsIn(join(projects, name)))
        yield {
          id: basename(main).replace(/\.jsonl$/, ""),
          main,
          subagents: logsIn(main.replace(/\.jsonl$/, "/subagents")),
        };
    }
  }

  /** A path as a row spells it. One in another checkout becomes its twin in this one. */
  readonly pathOf = memoize((written: string): string => {
    const { workspace, root } = this.snapshot;
    const path = this.realPathOf(written);
    const checkout = this.checkoutOf(path);
    return checkout === undefined || checkout === root
      ? path
      : realPathToBe(workspace, join(root, relative(checkout, path)));
  });

  /** Undefined unless the project has that file today, which a log or a scratch file is not. */
  projectFileAt(folder: string, name: string): string | undefined {
    const { workspace, index } = this.snapshot;
    const path = resolve(fromNative(workspace.platform.os, folder), name);
    const file = this.snapshot.inProject(path);
    return file !== undefined && index.has(file) ? detach(path) : undefined;
  }

  /** Another clone, or a neighbour such as `shop-old`. */
  looksAlike(folder: string): boolean {
    const { root } = this.snapshot;
    const [ours, theirs] = [basename(root).toLowerCase(), basename(folder).toLowerCase()];
    return (
      ours === theirs ||
      (dirname(folder) === dirname(root) && theirs.startsWith(ours) && /\P{L}/u.test(theirs.charAt(ours.length)))
    );
  }

  /** Whether its files are the very ones that we see. */
  isHere(written: string): boolean {
    return this.checkoutOf(this.realPathOf(written)) === this.snapshot.root;
  }

  private readonly realPathOf = memoize((written: string): string => {
    const { workspace, root } = this.snapshot;
    return realPathToBe(workspace, resolve(root, fromNative(workspace.platform.os, written)));
  });

  private checkoutOf(path: string): string | undefined {
    const checkout = this.checkouts.find((candidate) => isInside(candidate, path));
    // Claude Code removes its own worktrees, and git then forgets them.
    return checkout && (worktreeAround({ ...this.snapshot.loader.folders, launchDir: checkout }, path) ?? checkout);
  }
}
