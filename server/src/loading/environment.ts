/** The folders and settings of one launch, which every pass over the memory files consults. */
import { lazy, memoize } from "../base/memo";
import { isInside, join, relative } from "../base/paths";
import { toNative } from "../workspace/platform";
import { realPathToBe } from "../workspace/real-path";
import type { Layout, ReadFailure, Workspace } from "../workspace/workspace";
import { autoMemoryOf, type AutoMemory } from "./auto-memory";
import type { Entry } from "./entry";
import { entryTextOf } from "./entry-text";
import { excludeFilter, type PathFilter } from "./filters";
import { pathFrom } from "./import-target";
import { launchFoldersOf, type Launch, type LaunchFolders } from "./launch";
import { loadSummaryOf, type LoadSummary } from "./load-summary";
import { pathFilter, permissionsOf, type Permission } from "./permissions";
import { DISABLING_VARIABLES, Settings, type AgentsMode } from "./settings";

export class Environment {
  readonly folders: LaunchFolders;
  readonly settings: Settings;
  readonly autoMemory: AutoMemory | undefined;
  readonly agentsMode: AgentsMode;
  readonly isDisabled: boolean;
  /** The `claudeMdExcludes` pattern that covers a path. */
  readonly excludedBy: PathFilter;
  /** The deny rule that keeps Claude from reading a path. */
  readonly deniedBy: PathFilter;

  /** Without `read`: a loader outlasts edits that keep each `LoadSummary`, so its texts may be old. */
  readonly workspace: Layout;

  constructor(
    private readonly source: Workspace,
    readonly launch: Launch,
  ) {
    this.workspace = source;
    this.folders = launchFoldersOf(source, launch);
    this.settings = new Settings(source, this.folders);
    this.autoMemory = autoMemoryOf(source, this.folders, this.settings);
    this.agentsMode = this.settings.agentsMode()?.value ?? "claude-md-or-agents-md";
    this.isDisabled = DISABLING_VARIABLES.some((name) => this.settings.flag(name));
    this.excludedBy = memoize(excludeFilter(this.settings, source));
    this.deniedBy = memoize(pathFilter(this.permissions("deny").filter(({ tool }) => tool === "Read")));
  }

  permissions(list: "deny" | "ask"): Permission[] {
    return permissionsOf(this.settings, list, this.folders.launchDir, this.source.platform);
  }

  /** Parsing waits for `summarize`, since many a file is refused first. */
  open(path: string): { summarize: () => LoadSummary } | ReadFailure {
    const file = this.source.read(path);
    return "text" in file ? { summarize: () => loadSummaryOf(file) } : file;
  }

  /** Only for telling that an AGENTS.md is a copy. */
  sentTextOf(entry: Entry): string {
    return entryTextOf(this.source, entry).sent.text;
  }

  /** Whether this user has let the project import from outside the launch folder. */
  readonly isApproved = lazy((): boolean => {
    const root = this.folders.repository?.mainRoot ?? this.folders.launchDir;
    return [root, toNative(this.workspace.platform.os, root)].some(
      (key) => this.settings.state("projects", key, "hasClaudeMdExternalIncludesApproved") === true,
    );
  });

  /** A file as Claude would name it, from the launch folder's real path. */
  asOpened(file: string): string {
    const [named, real] = [this.launch.launchDir, this.folders.launchDir];
    if (isInside(real, file)) return file;
    if (isInside(named, file)) return join(real, relative(named, file));
    const onDisk = realPathToBe(this.workspace, file);
    const leadsIn = isInside(real, onDisk) && this.workingFolders().some((folder) => isInside(folder, file));
    return leadsIn || onDisk.toLowerCase() === file.toLowerCase() ? onDisk : file;
  }

  /** Claude Code follows a symlink into the launch folder only from one of these. */
  private readonly workingFolders = lazy((): readonly string[] => {
    const { platform } = this.workspace;
    const { launchDir } = this.folders;
    const pathOf = (written: string) => pathFrom(platform, launchDir, written);
    const shellFolder = platform.env.PWD && pathOf(platform.env.PWD);
    return [
      ...(shellFolder && this.workspace.realPath(shellFolder) === launchDir ? [shellFolder] : []),
      ...(this.launch.addDirs ?? []),
      ...this.settings
        .merged("permissions", "additionalDirectories")
        .flatMap(({ value, file }) => (file.scope === "project" ? [] : pathOf(value))),
    ];
  });

  /** Only such a file triggers anything. A symlink that leads out of the launch folder does not count. */
  isInLaunchFolder(file: string): boolean {
    const { launchDir } = this.folders;
    return file !== launchDir && isInside(launchDir, file) && isInside(launchDir, realPathToBe(this.workspace, file));
  }
}
