import { isDeepStrictEqual } from "node:util";
import {
  DidChangeWatchedFilesNotification,
  FileChangeType,
  type Connection,
  type Disposable,
  type FileEvent,
} from "vscode-languageserver";
import { unique } from "../base/collections";
import { derived, memoize } from "../base/memo";
import { basename, dirname, isInside, join, relative } from "../base/paths";
import { configDirOf } from "../loading/launch";
import { GitIgnore } from "../workspace/git-ignore";
import { gitFolderOf } from "../workspace/repository";
import { ALWAYS_LISTED, type Workspace } from "../workspace/workspace";
import type { EditorFiles } from "./editor-files";
import type { Projects } from "./projects";
import type { RuleCounts } from "./rule-counts";

/** A branch switch reports thousands of files in bursts, and should cost one refresh. */
const QUIET_MS = 200;
const MAX_WAIT_MS = 5000;

/** What in `.git`, besides the index, decides which files are listed and tracked. */
const GIT_STATE = [".git", ".git/info/exclude"];
/** In git's folder, one of these changes with the history. An amended commit or a soft reset touches nothing else that we watch. */
const HISTORY_STATE = ["HEAD", "ORIG_HEAD", "logs/HEAD", "shallow"];

const gitIgnoresOf = derived((disk: Workspace) => memoize((root: string) => new GitIgnore(disk, root)));

/** Turns file events into refreshes, and has the editor watch what lies outside its folders. */
export class Watcher {
  private readonly reshaped = new Set<string>();
  /** The roots in which a source has changed whose breaches were counted. */
  private readonly miscounted = new Set<string>();
  private timer: NodeJS.Timeout | undefined;
  private waitingSince: number | undefined;
  /** `isBroken` once one of the folders is deleted: its watcher dies with it, though the folder may be back at once. */
  private outside: { folders: readonly string[]; registration?: Promise<Disposable>; isBroken?: boolean } = {
    folders: [],
  };

  constructor(
    private readonly connection: Connection,
    private readonly editor: EditorFiles,
    private readonly projects: Projects,
    private readonly countsOf: (root: string) => RuleCounts,
    private readonly onRefresh: () => void,
  ) {}

  async watchFolders(): Promise<void> {
    await this.connection.client.register(DidChangeWatchedFilesNotification.type, {
      watchers: [{ globPattern: "**/*" }],
    });
  }

  /** Each folder outside the opened ones in which a file was looked for, or git has its index. None is watched in depth. */
  watchOutside(): void {
    const { disk } = this.projects;
    const isOutside = (folder: string) => !this.editor.folders.some((opened) => isInside(opened, folder));
    const gitFolders = this.projects.knownRoots().map((root) => gitFolderOf(disk, root));
    const folders = unique([...[...disk.consulted].map(dirname), ...disk.listed, ...gitFolders])
      .filter((folder) => isOutside(folder) && disk.kindOf(folder) === "folder")
      .sort();
    if (isDeepStrictEqual(folders, this.outside.folders) && !this.outside.isBroken) return;
    const previous = this.outside.registration;
    // The editor shares one watcher among all who ask for a folder, so a dead one must go before it is asked again.
    if (this.outside.isBroken) {
      this.outside = { folders: [] };
      previous?.then((old) => old.dispose()).then(() => this.refreshSoon(), this.warnUnwatched);
      return;
    }
    const watchers = folders.map((folder) => ({
      globPattern: { baseUri: this.editor.closedUriOf(folder), pattern: "*" },
    }));
    const registration = this.connection.client.register(DidChangeWatchedFilesNotification.type, { watchers });
    this.outside = { folders, registration };
    // The old ones go last, so that no event falls between the two.
    registration.then(async () => (await previous)?.dispose()).catch(this.warnUnwatched);
  }

  private readonly warnUnwatched = () => this.connection.console.warn("Files outside the workspace are not watched.");

  handle(events: readonly FileEvent[]): void {
    const { disk } = this.projects;
    let matters = false;
    for (const { uri, type } of events) {
      const path = this.editor.pathOf(uri);
      if (path === undefined) continue;
      // A folder that is deleted and made again in one moment is reported as changed.
      const mayBeNew = type !== FileChangeType.Changed || isInside(configDirOf(disk), path);
      if (mayBeNew && this.outside.folders.includes(path)) matters = this.outside.isBroken = true;
      const roots = this.projects.knownRoots().filter((root) => this.reshapes(root, path, type));
      for (const root of roots) this.reshaped.add(root);
      const counted = this.projects.knownRoots().filter((root) => this.isCounted(root, path));
      for (const root of counted) this.miscounted.add(root);
      // A folder counts as changed whenever anything in it comes or goes.
      matters ||=
        roots.length + counted.length > 0 ||
        this.isListed(path) ||
        this.changesHistory(path) ||
        (disk.dependsOn(path) && (type !== FileChangeType.Changed || disk.kindOf(path) !== "folder"));
    }
    if (matters) this.refreshSoon();
  }

  /** For an editor that watches nothing. */
  refreshEverything(): void {
    for (const root of this.projects.knownRoots()) this.reshaped.add(root);
    this.refreshNow();
  }

  refreshNow(): void {
    clearTimeout(this.timer);
    this.waitingSince = undefined;
    this.projects.diskChanged(this.reshaped);
    for (const root of [...this.reshaped, ...this.miscounted]) this.countsOf(root).outdate();
    this.reshaped.clear();
    this.miscounted.clear();
    this.onRefresh();
  }

  private refreshSoon(): void {
    this.waitingSince ??= Date.now();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.refreshNow(), Math.min(QUIET_MS, this.waitingSince + MAX_WAIT_MS - Date.now()));
  }

  /** A change to any source may bring a name back, or take one away. */
  private isListed(path: string): boolean {
    return this.projects
      .knownRoots()
      .some((root) => isInside(root, path) && this.projects.isSearched(root, relative(root, path)));
  }

  private isCounted(root: string, path: string): boolean {
    return this.countsOf(root).dependsOn(path) && this.projects.mayHaveListed(root, relative(root, path));
  }

  private changesHistory(path: string): boolean {
    const { disk } = this.projects;
    const name = HISTORY_STATE.findLast((candidate) => path.endsWith(`/${candidate}`));
    return !!name && this.projects.knownRoots().some((root) => join(gitFolderOf(disk, root), name) === path);
  }

  /** Whether the project must be listed again. */
  private reshapes(root: string, path: string, type: FileChangeType): boolean {
    if (basename(path) === "index" && dirname(path) === gitFolderOf(this.projects.disk, root)) return true;
    if (!isInside(root, path)) return false;
    if (this.reshaped.has(root)) return true;
    if (isInside(join(root, ".git"), path))
      return GIT_STATE.includes(relative(root, path)) && (basename(path) !== ".git" || type !== FileChangeType.Changed);
    // Builds and installs fill ignored folders.
    const gitIgnore = gitIgnoresOf(this.projects.disk)(root);
    const isInSight = () => !gitIgnore.ignores(dirname(path), "folder");
    // It counts even if it ignores itself.
    if (basename(path) === ".gitignore") return isInSight();
    if (type === FileChangeType.Changed) return false;
    if (type === FileChangeType.Deleted) return this.projects.mayHaveListed(root, relative(root, path));
    return ALWAYS_LISTED.includes(basename(path)) ? isInSight() : !gitIgnore.ignores(path);
  }
}
