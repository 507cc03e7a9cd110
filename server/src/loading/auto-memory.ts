import { isAbsolute, isInside, join, resolve } from "../base/paths";
import { fromNative, type Platform } from "../workspace/platform";
import type { Workspace } from "../workspace/workspace";
import type { LaunchFolders } from "./launch";
import type { Setting, Settings } from "./settings";

const MAX_FOLDER_NAME = 200;
const DISABLING_VARIABLE = "CLAUDE_CODE_DISABLE_AUTO_MEMORY";

export interface AutoMemory {
  readonly folder: string;
  readonly enabled: boolean;
  /** Undefined if it is on, or if the environment switches it off. */
  readonly disabledBy?: Setting<unknown>;
}

/** Undefined when the user's own files are left out. */
export function autoMemoryOf(workspace: Workspace, folders: LaunchFolders, settings: Settings): AutoMemory | undefined {
  if (!folders.personal) return undefined;
  const [flag, setting] = [settings.flag(DISABLING_VARIABLE), settings.all("autoMemoryEnabled").at(-1)];
  const disabled = flag ?? setting?.value === false;
  const disabledBy = !disabled ? undefined : flag ? settings.all("env", DISABLING_VARIABLE).at(-1) : setting;
  const chosen = memoryDirectoryFrom(settings.all("autoMemoryDirectory").at(-1)?.value, workspace.platform);
  const projects = join(folders.personal.configDir, "projects");
  const name =
    fixedFolderName(workspace.platform) ??
    projectFolderName(workspace, projects, folders.repository?.mainRoot ?? folders.launchDir);
  return { folder: chosen ?? join(projects, `${name}/memory`), enabled: !disabled, disabledBy };
}

/** Undefined for a value that Claude Code ignores, such as a relative path. */
export function memoryDirectoryFrom(value: unknown, { os, home }: Platform): string | undefined {
  if (typeof value !== "string") return undefined;
  const path = fromNative(os, value);
  if (!path.startsWith("~/")) return isAbsolute(path) ? resolve(home, path) : undefined;
  const folder = join(home, path.slice(2));
  return folder !== home && isInside(home, folder) ? folder : undefined;
}

/** It counts only beside `CLAUDE_CONFIG_DIR`. */
export function fixedFolderName({ env }: Platform): string | undefined {
  const name = env.CLAUDE_CODE_PROJECT_DIR_NAME;
  return env.CLAUDE_CONFIG_DIR && name !== undefined && /^[\w-]+$/.test(name) ? name : undefined;
}

const asFolderName = ({ os }: Platform, path: string): string =>
  (os === "macos" ? path.normalize() : path).replace(/[^a-zA-Z0-9]/g, "-");

/** How the names begin that Claude Code gives, under `projects`, to a folder and to all below it. */
export const folderNamePrefix = (platform: Platform, path: string): string =>
  asFolderName(platform, path).slice(0, MAX_FOLDER_NAME);

/** A long name is cut and given a hash, so it is looked up by its start. */
function projectFolderName(workspace: Workspace, projects: string, root: string): string {
  const name = asFolderName(workspace.platform, root);
  if (name.length <= MAX_FOLDER_NAME) return name;
  const start = `${folderNamePrefix(workspace.platform, root)}-`;
  return workspace.list(projects).find((existing) => existing.startsWith(start)) ?? name;
}
