/** Where a command is run. All paths are relative to the root. */
import { only } from "../../base/collections";
import { below, type ProjectPath } from "../../base/project-paths";
import type { TaskCall } from "../../commands/task-calls";
import { isOpaque } from "../../project/out-of-sight";
import { packagesOf, type Package } from "../../project/packages";
import type { Project } from "../../project/project";
import { resolvePath } from "../../project/resolve-path";

export interface WorkingFolder {
  readonly folder: ProjectPath;
  /** Whether the command itself says so. Otherwise the text around it may mean any other folder. */
  readonly isExact: boolean;
}

/** For a call in a text about `folder`. Undefined for a folder that is not this project's. */
export function workingFolderOf(project: Project, folder: ProjectPath, call: TaskCall): WorkingFolder | undefined {
  const { entered } = call.command;
  const start = entered ? folderNamed(project, folder, entered.folder) : folder;
  if (start === undefined) return undefined;
  if (call.filter !== undefined) {
    const picked = packagePickedBy(project, call, call.filter);
    return { folder: picked ?? "", isExact: picked !== undefined };
  }
  if (call.folder !== undefined) {
    const named = folderNamed(project, start, call.folder);
    return named === undefined ? undefined : { folder: named, isExact: true };
  }
  // The lines of a block are as often alternatives as steps, so an earlier `cd` may not hold.
  // And Yarn finds a script with a colon in its name in any workspace.
  const isAnywhere = call.program === "yarn" && call.name.text.includes(":");
  return { folder: start, isExact: entered?.sameLine === true && start !== "" && !isAnywhere };
}

function packagePickedBy(project: Project, { command, program, name }: TaskCall, filter: string): string | undefined {
  // After the script's name, pnpm and bun pass the filter on, to a task runner such as Turborepo.
  const isPassedOn = command.words.some(({ start, text }) => start > name.start && text.includes(filter));
  if (isPassedOn && program !== "npm") return undefined;
  const isNamed = ({ folder, manifest }: Package) =>
    folder === below("", filter) || `/${manifest?.name ?? ""}`.endsWith(`/${filter}`);
  return only(packagesOf(project).filter(isNamed))?.folder;
}

/** The one folder that `cd` may mean. */
export function folderNamed(project: Project, from: ProjectPath, path: string): ProjectPath | undefined {
  if (below(from, path) === "" && !path.startsWith("/")) return "";
  const targets = resolvePath(project.index, below(from, "CLAUDE.md") ?? "", { path: `${path}/` })?.targets;
  const folder = only(targets ?? []);
  return folder === undefined || isOpaque(project, folder) ? undefined : folder;
}
