import { isDeepStrictEqual } from "node:util";
import { lazy } from "../base/memo";
import { isInside, relative, type AbsolutePath } from "../base/paths";
import type { ProjectPath } from "../base/project-paths";
import { FILE_START, type Span } from "../base/span";
import type { Config } from "../config/config";
import { compact } from "../loading/compaction";
import { contextOf, type Context } from "../loading/context";
import type { Entry, ImportEdge } from "../loading/entry";
import { entryTextOf } from "../loading/entry-text";
import type { Launch } from "../loading/launch";
import { Loader } from "../loading/loader";
import type { SentText } from "../loading/sent-text";
import type { Subagent } from "../loading/subagents";
import type { FileIndex } from "../project/file-index";
import { Project } from "../project/project";
import { documentOf, type Document } from "../syntax/document";
import { OverlayWorkspace, type TextChanges } from "../workspace/overlay-workspace";
import type { Workspace } from "../workspace/workspace";
import { takeInventory, type Inventory, type MemoryFile } from "./memory-files";
import { findRelatedFiles } from "./related-files";
import { rewordedFiles } from "./reworded-files";

/** A project at one moment, as seen from one launch folder. It never changes, so what is derived from it is kept. */
export class Snapshot {
  /** The earliest snapshot since which only the wording of Markdown has changed, and so nothing that loads. */
  readonly base: Snapshot;
  /** The files whose texts may differ from the base's, by real path. */
  readonly edited: ReadonlySet<string>;
  readonly project: Project;
  readonly loader: Loader;

  /** Takes over what still holds of the `previous` one. */
  constructor(
    readonly workspace: Workspace,
    readonly root: AbsolutePath,
    readonly index: FileIndex,
    readonly config: Config,
    launch: Launch,
    previous?: Snapshot,
  ) {
    const isSameLaunch = previous?.index === index && isDeepStrictEqual(previous.loader.launch, launch);
    const edited = isSameLaunch
      ? rewordedFiles(previous.base.workspace, workspace, previous.base.inventory)
      : undefined;
    const base = edited && previous?.base;
    this.base = base ?? this;
    this.edited = edited ?? new Set();
    this.project = base?.project ?? new Project(workspace, root, index, launch.confinedTo === undefined);
    this.loader = base?.loader ?? new Loader(workspace, launch);
  }

  readonly inventory = lazy((): Inventory => {
    if (this.base === this) return takeInventory(this.loader, this.project);
    return { ...this.base.inventory(), files: this.withEdits(this.base.inventory().files) };
  });

  /** By real path. A page to which a link has just been typed joins them once the disk changes. */
  readonly relatedFiles = lazy((): ReadonlyMap<string, MemoryFile> =>
    this.base === this ? findRelatedFiles(this.project, this.inventory()) : this.withEdits(this.base.relatedFiles()),
  );

  private withEdits(ofBase: ReadonlyMap<string, MemoryFile>): ReadonlyMap<string, MemoryFile> {
    const files = new Map(ofBase);
    for (const path of this.edited) {
      const [known, file] = [files.get(path), this.workspace.read(path)];
      if (known && "text" in file) files.set(path, { ...known, document: documentOf(file) });
    }
    return files;
  }

  readonly memoryFiles = lazy((): readonly MemoryFile[] => [...this.inventory().files.values()]);

  /** The path may be a symlink. */
  memoryFileAt(path: AbsolutePath): MemoryFile | undefined {
    return this.inventory().files.get(this.workspace.realPath(path) ?? path);
  }

  /** The memory files, and then the related ones. */
  readonly checkedFiles = lazy((): readonly MemoryFile[] => [...this.memoryFiles(), ...this.relatedFiles().values()]);

  /** The path may be a symlink. */
  checkedFileAt(path: AbsolutePath): MemoryFile | undefined {
    return this.memoryFileAt(path) ?? this.relatedFiles().get(this.workspace.realPath(path) ?? path);
  }

  /** What Claude has once it has read these files in turn. */
  contextFor(
    files: readonly string[],
    { afterCompact, subagent }: { afterCompact?: boolean; subagent?: Subagent } = {},
  ): Context {
    const context = contextOf(this.loader, files, subagent);
    return afterCompact ? compact(context, this.loader, this.workspace) : context;
  }

  documentOf(entry: Entry): Document {
    return entryTextOf(this.workspace, entry).document;
  }

  sentOf(entry: Entry): SentText {
    return entryTextOf(this.workspace, entry).sent;
  }

  /** Where an import stands now. */
  spanOf({ importer, import: { position } }: ImportEdge): Span {
    return this.documentOf(importer).imports()[position] ?? FILE_START;
  }

  /** The project as it would be with these texts. */
  with(changes: TextChanges): Snapshot {
    const overlay = new OverlayWorkspace(this.workspace, changes);
    const index = this.index.under(overlay, this.root);
    return new Snapshot(overlay, this.root, index, this.config, this.loader.launch, this);
  }

  /** The same files, for a Claude Code that is started otherwise. */
  launched(differences: Partial<Launch>): Snapshot {
    return new Snapshot(this.workspace, this.root, this.index, this.config, { ...this.loader.launch, ...differences });
  }

  /** A path as the file index has it. Undefined outside the project. */
  inProject(path: AbsolutePath): ProjectPath | undefined {
    return isInside(this.root, path) ? relative(this.root, path) : undefined;
  }

  /** A path as a message shows it: from the root, or from `~`. */
  label(path: AbsolutePath): string {
    const { home } = this.workspace.platform;
    if (path === this.root) return ".";
    return this.inProject(path) ?? (isInside(home, path) ? `~/${relative(home, path)}` : path);
  }
}
