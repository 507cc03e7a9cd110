import { Analysis, projectRootOf } from "../analysis";
import { unique } from "../base/collections";
import { memoize } from "../base/memo";
import { dirname, isInside, resolve } from "../base/paths";
import { evidenceFor } from "../evidence/evidence";
import { Facts } from "../evidence/facts";
import { configDirOf } from "../loading/launch";
import { roleOf } from "../loading/locations";
import { FileIndex } from "../project/file-index";
import type { Snapshot } from "../snapshot/snapshot";
import { CachedWorkspace } from "../workspace/cached-workspace";
import { DiskWorkspace } from "../workspace/disk-workspace";
import { OverlayWorkspace } from "../workspace/overlay-workspace";
import { fromNative } from "../workspace/platform";
import { repositoryOf } from "../workspace/repository";
import { RestrictedWorkspace } from "../workspace/restricted-workspace";
import type { Workspace } from "../workspace/workspace";
import type { EditorFiles } from "./editor-files";
import { settingsFrom } from "./settings";

interface PendingIndex {
  readonly promise: Promise<FileIndex>;
  /** Once it is done. */
  index?: FileIndex;
}

/** The server's only state: the current analysis of each project, made when it is first asked for. */
export class Projects {
  /** Goes up whenever the analyses become outdated, so that work for older ones can stop. */
  generation = 0;
  settings = settingsFrom({});
  disk: CachedWorkspace;
  private readonly indexes = new Map<string, PendingIndex>();
  /** By root. One from an earlier generation is kept for what the next can take over. */
  private readonly analyses = new Map<string, { analysis: Analysis; generation: number }>();
  /** By root. They go by the text of lines, and so outlast the analysis that asked for them. */
  private readonly facts = new Map<string, Facts>();
  /** By root, the look at HEAD that must come before history is read. A change on the disk calls for another. */
  private readonly headChecks = new Map<string, Promise<void>>();
  /** By root, that of the last listing: a project is listed often, and the user is told once. */
  private readonly gitWarnings = new Map<string, string | undefined>();

  constructor(
    private readonly editor: EditorFiles,
    private readonly trusted: boolean,
    private readonly warn: (message: string) => void,
  ) {
    this.disk = this.freshDisk();
  }

  /** Fetches the facts that the checks need and lack. Says whether there were any. */
  async resolveFacts(pause: () => Promise<boolean>): Promise<boolean> {
    let hasNews = false;
    for (const root of this.roots()) {
      const { disk } = this;
      if (!this.headChecks.has(root)) this.headChecks.set(root, this.evidenceOf(root).invalidateIfHeadMoved());
      await this.headChecks.get(root);
      const analysis = await this.analysisOf(root);
      const { facts } = await analysis.resolved(() => true, pause);
      if (facts === analysis.facts) continue;
      // The answers stay valid while the user types. If the disk has changed meanwhile, they stand in until they are fetched again.
      this.facts.set(root, disk === this.disk ? facts : facts.outdated());
      hasNews = true;
    }
    return hasNews;
  }

  /** Makes the analyses anew, on what the last ones can pass on. */
  textChanged(): void {
    this.generation++;
  }

  /** Takes the roots in which files have come or gone. */
  diskChanged(reshaped: Iterable<string>): void {
    for (const root of reshaped) this.indexes.delete(root);
    this.disk = this.freshDisk();
    for (const [root, facts] of this.facts) this.facts.set(root, facts.outdated());
    this.headChecks.clear();
    this.analyses.clear();
    this.editor.followLinksAgain();
    this.textChanged();
  }

  /** The last snapshot of each project that has one. */
  snapshots(): Snapshot[] {
    return [...this.analyses.values()].map(({ analysis }) => analysis.snapshot);
  }

  /** The roots that have been listed. */
  knownRoots(): string[] {
    return [...this.indexes.keys()];
  }

  /** Whether a file or a folder is in the project's index, or could be once the listing is done. */
  mayHaveListed(root: string, name: string): boolean {
    const index = this.indexes.get(root)?.index;
    return !index || index.has(name) || index.hasFolder(name) || index.listing.opaqueFolders.includes(name);
  }

  /** Whether a search for names has read the file, or may have. */
  isSearched(root: string, name: string): boolean {
    return this.facts.has(root) && this.indexes.get(root)?.index?.has(name) === true;
  }

  /** Those of the opened folders, then those of open memory files that lie elsewhere. */
  roots(): string[] {
    const loose = this.editor.openPaths().filter((path) => roleOf(path));
    return unique([...this.folderRoots(), ...loose.flatMap((path) => this.rootOf(path) ?? [])]);
  }

  /** The project that a file belongs to. The user's own files, and strays, go with the first. */
  rootOf(path: string | undefined): string | undefined {
    const roots = this.folderRoots();
    if (path === undefined) return roots[0] ?? this.roots()[0];
    const holder = innermost(roots, path);
    const repository = repositoryOf(this.disk, path)?.root;
    if (holder !== undefined) return repository !== undefined && isInside(holder, repository) ? repository : holder;
    const isUsersOwn = isInside(configDirOf(this.disk), path);
    const isAbove = roots.some((root) => isInside(roleOf(path)?.folder ?? path, root));
    if (roots[0] !== undefined && (isUsersOwn || isAbove || !roleOf(path))) return roots[0];
    return repository ?? (isUsersOwn ? configDirOf(this.disk) : (roleOf(path)?.folder ?? dirname(path)));
  }

  /** The project in use that checks a file. A nested repository is one only while a memory file of its own is open. */
  checkerOf(path: string): string | undefined {
    const [roots, own] = [this.roots(), this.rootOf(path)];
    return own !== undefined && roots.includes(own) ? own : innermost(roots, path);
  }

  /** For the editor's text as it is when the promise settles. */
  async analysisOf(root: string): Promise<Analysis> {
    const listing = this.listingOf(root);
    const index = (listing.index = await listing.promise);
    if (this.indexes.get(root) !== listing) return this.analysisOf(root);
    const { generation } = this;
    const last = this.analyses.get(root);
    if (last?.generation === generation) return last.analysis;
    const analysis = this.analyse(this.disk, root, index, last?.analysis);
    this.analyses.set(root, { analysis, generation });
    return analysis;
  }

  async analysisFor(path: string | undefined): Promise<Analysis | undefined> {
    const root = this.rootOf(path);
    return root === undefined ? undefined : this.analysisOf(root);
  }

  /**
   * For the disk as it is now, which is what a plan must be made for. What `analysisOf` has read may be old: an editor
   * reports a change late, or never. This lists and reads the project again, and keeps nothing.
   */
  async freshAnalysisOf(root: string): Promise<Analysis> {
    const index = await this.list(root);
    this.editor.followLinksAgain();
    return this.analyse(this.freshDisk(), root, index);
  }

  private analyse(disk: Workspace, root: string, index: FileIndex, previous?: Analysis): Analysis {
    const { window, userFiles, managedDir } = this.settings;
    const options = {
      window,
      userFiles,
      evidence: this.evidenceOf(root),
      facts: this.facts.get(root),
      managedDir: managedDir ? resolve(root, fromNative(disk.platform.os, managedDir)) : undefined,
    };
    const overlay = new OverlayWorkspace(disk, this.editor.unsavedTexts(disk));
    return new Analysis(overlay, root, index.under(overlay, root), options, previous);
  }

  private readonly evidenceOf = memoize((root: string) => evidenceFor(this.disk, root, this.disk.sources.cache));

  private listingOf(root: string): PendingIndex {
    const listing = this.indexes.get(root) ?? { promise: this.list(root) };
    this.indexes.set(root, listing);
    return listing;
  }

  private async list(root: string): Promise<FileIndex> {
    const listing = await this.disk.listProject(root);
    if (listing.gitWarning && !this.gitWarnings.get(root)) this.warn(listing.gitWarning);
    this.gitWarnings.set(root, listing.gitWarning);
    return new FileIndex(listing);
  }

  private folderRoots(): string[] {
    return this.editor.folders.map((folder) => projectRootOf(this.disk, folder));
  }

  private freshDisk(): CachedWorkspace {
    return new CachedWorkspace(this.trusted ? new DiskWorkspace() : new RestrictedWorkspace(this.editor.folders));
  }
}

const innermost = (roots: readonly string[], path: string): string | undefined =>
  roots.filter((root) => isInside(root, path)).sort((a, b) => b.length - a.length)[0];
