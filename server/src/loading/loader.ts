/** What Claude Code loads when it is started in one folder. docs/loading.md describes the behaviour. */
import { derived, lazy, memoize } from "../base/memo";
import { isInside, join, relative } from "../base/paths";
import { toNative } from "../workspace/platform";
import { realPathToBe } from "../workspace/real-path";
import type { Workspace } from "../workspace/workspace";
import { loadAtLaunch, type LoadedAtLaunch } from "./at-launch";
import { autoMemoryOf, type AutoMemory } from "./auto-memory";
import type { Entry, Loaded, Refusal } from "./entry";
import { excludeFilter, type PathFilter } from "./filters";
import { memoryIn } from "./folder-memory";
import { pathFrom } from "./import-target";
import { launchFoldersOf, type Launch, type LaunchFolders } from "./launch";
import { loadOnDemand, offeredBy, type LoadedOnDemand } from "./on-demand";
import { pathFilter, permissionsOf, type Permission } from "./permissions";
import { DISABLING_VARIABLES, Settings, type AgentsMode } from "./settings";
import { Walk } from "./walk";
import { isSkippedMainCheckout } from "./worktrees";

export type { LoadedAtLaunch, LoadedOnDemand };
export type { Loaded } from "./entry";
export { ON_DEMAND_CHARACTERS } from "./on-demand";

export class Loader {
  readonly folders: LaunchFolders;
  readonly settings: Settings;
  readonly autoMemory: AutoMemory | undefined;
  readonly agentsMode: AgentsMode;
  readonly isDisabled: boolean;
  /** The `claudeMdExcludes` pattern that covers a path. */
  readonly excludedBy: PathFilter;
  /** The deny rule that keeps Claude from reading a path. */
  readonly deniedBy: PathFilter;

  constructor(
    readonly workspace: Workspace,
    readonly launch: Launch,
  ) {
    this.folders = launchFoldersOf(workspace, launch);
    this.settings = new Settings(workspace, this.folders);
    this.autoMemory = autoMemoryOf(workspace, this.folders, this.settings);
    this.agentsMode = this.settings.agentsMode()?.value ?? "claude-md-or-agents-md";
    this.isDisabled = DISABLING_VARIABLES.some((name) => this.settings.flag(name));
    this.excludedBy = memoize(excludeFilter(this.settings, workspace));
    this.deniedBy = memoize(pathFilter(this.permissions("deny").filter(({ tool }) => tool === "Read")));
  }

  permissions(list: "deny" | "ask"): Permission[] {
    return permissionsOf(this.settings, list, this.folders.launchDir, this.workspace.platform);
  }

  readonly atLaunch = lazy((): LoadedAtLaunch => loadAtLaunch(this));

  /** All that opening a file triggers, whether or not it has loaded before. */
  onDemand(file: string): LoadedOnDemand {
    return loadOnDemand(this, this.asOpened(file));
  }

  /** The scoped rules that exist from launch, and what the given nested folders hold, each with its trigger. */
  offered(nestedFolders: readonly string[]): LoadedOnDemand {
    return offeredBy(this, nestedFolders, true);
  }

  /** What one nested folder holds. A keystroke has only the folders that load the edited file looked at again. */
  readonly offeredIn = memoize((folder: string): LoadedOnDemand => {
    // Whether an AGENTS.md loads depends on files outside its folder.
    const hasAgents = memoryIn(this, folder).agentsFiles.length > 0;
    const before = hasAgents ? undefined : this.beforeTyping()?.offeredIn(folder);
    return before && !this.isRetyped(before) ? before : offeredBy(this, [folder], false);
  });

  /** The loader of the saved files, if only Markdown has been edited, and so no setting. */
  private readonly beforeTyping = lazy((): Loader | undefined => {
    const { dirty } = this.workspace;
    if (!dirty || ![...dirty.files].every((path) => path.endsWith(".md"))) return undefined;
    return loadersOf(dirty.original)(JSON.stringify(this.launch));
  });

  private isRetyped({ entries, refusals }: Loaded): boolean {
    const isEdited = (path: string) => this.workspace.dirty?.files.has(path) === true;
    return entries.some(({ realPath }) => isEdited(realPath)) || refusals.some(({ path }) => isEdited(path));
  }

  /** The files of a folder that keep AGENTS.md from loading. The user's own CLAUDE.md is none, even under a launch in `~`. */
  readonly claudeFilesIn = memoize((folder: string): readonly Entry[] => {
    const { personal } = this.folders;
    const userFile = personal && join(personal.configDir, "CLAUDE.md");
    const isSkipped = isSkippedMainCheckout(this.folders, folder);
    return this.walkInsideLaunchFolder()
      .claudeFilesIn(folder, { withImports: false })
      .filter(({ path, scope }) => path !== userFile && !(isSkipped && scope === "project"));
  });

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

  walkWithApproval(refusals?: Refusal[]): Walk {
    return new Walk(this, this.isApproved() ? "approved" : "needs-approval", refusals);
  }

  walkInsideLaunchFolder(): Walk {
    return new Walk(this, "outside-launch-folder");
  }
}

const loadersOf = derived((workspace: Workspace) =>
  memoize((launch: string) => new Loader(workspace, JSON.parse(launch) as Launch)),
);
