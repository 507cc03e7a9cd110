import { foldersDownTo, isInside, join } from "../base/paths";
import { realPathToBe } from "../workspace/real-path";
import { repositoryOf, type Repository } from "../workspace/repository";
import type { Workspace } from "../workspace/workspace";
import { configDirFor, defaultManagedDir } from "./locations";
import { acceptedValueAt, readSettingsFile } from "./settings-file";

export type ContextWindow = "200k" | "1m";

/** How Claude Code is started. */
export interface Launch {
  readonly launchDir: string;
  readonly addDirs?: readonly string[];
  /** Defaults to 200k. */
  readonly window?: ContextWindow;
  readonly managedDir?: string;
  /**
   * A project root. If given, the user's own files are left out: user and managed files, auto memory, approvals, and
   * folders above this one. What remains is the same on every machine.
   */
  readonly confinedTo?: string;
}

/** The folders that a launch comes down to. */
export interface LaunchFolders {
  readonly launchDir: string;
  readonly repository: Repository | undefined;
  /** From the top down to the launch folder. */
  readonly ancestors: readonly string[];
  /** Undefined when the user's own files are left out. */
  readonly personal: { readonly configDir: string; readonly managedDir: string } | undefined;
  /** The real home folder, if its `.claude` is a profile that is not in use. That is no part of any project then. */
  readonly idleHome: string | undefined;
}

export function launchFoldersOf(
  workspace: Workspace,
  { launchDir: named, confinedTo, managedDir }: Launch,
): LaunchFolders {
  const { platform } = workspace;
  const launchDir = realPathToBe(workspace, named);
  const repository = repositoryOf(workspace, launchDir);
  const personal =
    confinedTo === undefined
      ? { configDir: configDirOf(workspace), managedDir: managedDir ?? defaultManagedDir(platform) }
      : undefined;
  const real = (path: string) => realPathToBe(workspace, path);
  const home = personal && real(personal.configDir) !== real(join(platform.home, ".claude")) && real(platform.home);
  return {
    launchDir,
    repository,
    ancestors: foldersDownTo(launchDir).filter((folder) => confinedTo === undefined || isInside(confinedTo, folder)),
    personal,
    idleHome: home && home !== launchDir && home !== repository?.root ? home : undefined,
  };
}

/** The `env` of the user's own settings can move the folder that holds them. */
export function configDirOf(workspace: Workspace): string {
  const { platform } = workspace;
  const usual = configDirFor(platform, platform.env.CLAUDE_CONFIG_DIR);
  const settings = readSettingsFile(workspace, "user", join(usual, "settings.json"));
  const moved = settings && acceptedValueAt(settings, ["env", "CLAUDE_CONFIG_DIR"]);
  return typeof moved === "string" ? configDirFor(platform, moved) : usual;
}
