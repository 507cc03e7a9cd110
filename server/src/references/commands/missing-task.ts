/** Whether a task that a command calls exists anywhere that it could be run from. Paths are relative to the root. */
import { commandsIn } from "../../../../hooks/shell.mjs";
import { only } from "../../base/collections";
import { derived } from "../../base/memo";
import { basename, join } from "../../base/paths";
import { below, foldersUpFrom, parentOf } from "../../base/project-paths";
import type { TaskCall } from "../../commands/task-calls";
import { TASK_FILES } from "../../ecosystems";
import { MAKEFILE_GENERATORS } from "../../ecosystems/make";
import { TASK_FOLDER } from "../../ecosystems/mise";
import { USUAL_BINARIES, USUAL_SCRIPTS } from "../../ecosystems/node";
import type { Removal } from "../../evidence/history";
import { isOpaque, isPartOfUnseen } from "../../project/out-of-sight";
import { packageAt, packagesOf, type Manifest, type Package } from "../../project/packages";
import type { Project } from "../../project/project";
import { resolvePath } from "../../project/resolve-path";
import { defines, sourcesAround, sourcesDefining, tasksIn, taskSourcesOf } from "../../project/tasks";

export interface MissingTask {
  /** The nearest file that should define it. Undefined if the project has no file of the kind. */
  readonly source?: string;
  /** The files that do define it, in other parts of the tree or for another runner. */
  readonly elsewhere: readonly string[];
  /** Whether the command itself says where it runs. */
  readonly isExact?: boolean;
  /** Whether the source lies far below the text, with none nearer. */
  readonly isRemote?: boolean;
  /** Whether a package below the text's folder defines it. */
  readonly isOnlyBelow?: boolean;
  /** Of the source, if there is none left. */
  readonly removal?: Removal;
}

/** One folder down, or a workspace. */
const NEARBY = /^(?:(?:apps|packages|services)\/)?[^/]+\/[^/]+$/;

/** For a call in a text about `folder`. Undefined if the task exists, or may. */
export function traceTask(project: Project, folder: string, call: TaskCall): MissingTask | undefined {
  const { index } = project;
  const name = call.name.text;
  const place = workingFolderOf(project, folder, call);
  if (!place || index.listing.truncated || isPartOfUnseen(project)) return undefined;
  const sources = taskSourcesOf(index, call.kind);
  const around = sourcesAround(index, call.kind, place.folder);
  const has = (source: string) => defines(tasksIn(project, source), name);
  // Yarn finds a script with a colon in its name in any workspace.
  const isExact = place.isExact && !(call.command.words[0].text === "yarn" && name.includes(":"));
  const near = isExact ? around.slice(0, 1) : around;
  if (near.some((source) => has(source) || !tasksIn(project, source).isComplete)) return undefined;
  if (needsNoDefinition(project, place.folder, call)) return undefined;

  const removed = around.length === 0 && call.kind !== "script" ? project.evidence.history.removedFiles() : undefined;
  const removal = removed && project.evidence.history.removalOf(sourcesAround(removed, call.kind, place.folder), index);
  if (removal) return { elsewhere: [], removal };
  // Deno runs the scripts of a package.json too.
  if (call.kind === "Deno task" && sourcesDefining(project, "script", name).length > 0) return undefined;

  const elsewhere = sourcesDefining(project, call.kind, name);
  const isBelow = (source: string) => place.folder === "" || source.startsWith(`${place.folder}/`);
  if (!isExact && elsewhere.some(isBelow)) {
    // Only the text can tell whether it means the command to be run in that package.
    const isForRoot =
      call.kind === "script" &&
      !call.command.entered &&
      call.filter === undefined &&
      !call.command.words.some(({ text }) => text.startsWith("-"));
    const isYarnGlobal = call.command.words[0].text === "yarn" && name.includes(":");
    return isForRoot && !isYarnGlobal && near[0] !== undefined
      ? { source: near[0], elsewhere, isOnlyBelow: true }
      : undefined;
  }
  const source = near[0] ?? sources.find(isBelow);
  if (source !== undefined) {
    const isRemote = near.length === 0 && !NEARBY.test(source.slice(place.folder.length).replace(/^\//, ""));
    return tasksIn(project, source).isComplete ? { source, elsewhere, isExact, isRemote } : undefined;
  }

  // With no makefile or justfile left, a namesake for another runner shows that the task has moved there.
  if (call.kind === "script" || sources.length > 0) return undefined;
  const namesakes = [...TASK_FILES.keys()]
    .flatMap((kind) => sourcesAround(index, kind, place.folder))
    .filter((other) => tasksIn(project, other).names.has(name));
  return namesakes.length > 0 ? { elsewhere: namesakes } : undefined;
}

/** Undefined for a folder or a package that is not this project's. */
function workingFolderOf(
  project: Project,
  folder: string,
  call: TaskCall,
): { folder: string; isExact: boolean } | undefined {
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
  if (entered && !entered.sameLine) return { folder: "", isExact: false };
  return { folder: start, isExact: entered !== undefined && start !== "" };
}

function packagePickedBy(project: Project, { command, name }: TaskCall, filter: string): string | undefined {
  // After the script's name, pnpm and bun pass the filter on, to a task runner such as Turborepo.
  const isPassedOn = command.words.some(({ start, text }) => start > name.start && text.includes(filter));
  if (isPassedOn && command.words[0].text !== "npm") return undefined;
  const isNamed = ({ folder, manifest }: Package) =>
    folder === below("", filter) || `/${manifest?.name ?? ""}`.endsWith(`/${filter}`);
  return only(packagesOf(project).filter(isNamed))?.folder;
}

/** The one folder that `cd` may mean. */
export function folderNamed(project: Project, from: string, path: string): string | undefined {
  if (below(from, path) === "" && !path.startsWith("/")) return "";
  const targets = resolvePath(project.index, below(from, "CLAUDE.md") ?? "", { path: `${path}/` })?.targets;
  const folder = only(targets ?? []);
  return folder === undefined || isOpaque(project, folder) ? undefined : folder;
}

function needsNoDefinition(project: Project, folder: string, call: TaskCall): boolean {
  const name = call.name.text;
  const isAround = (path: string) =>
    foldersUpFrom(folder).some((above) => project.workspace.kindOf(join(join(project.root, above), path)) === "file");
  if (call.kind === "recipe") return name.includes("::");
  if (call.kind === "target") return [...MAKEFILE_GENERATORS].some(isAround) || isAround(name) || isAround(`${name}.c`);
  if (call.kind === "mise task") return project.index.files.some((file) => TASK_FOLDER.test(file));
  if (call.kind !== "script") return false;
  if (name === "env" || (name === "start" && isAround("server.js"))) return true;
  if (!call.mayBeBinary || name.includes(":") || USUAL_SCRIPTS.has(name)) return false;
  // A subcommand is the mark of a binary, even of one that comes through a dependency's dependency.
  if (call.operands.length > 0 || USUAL_BINARIES.has(name) || isAround(`node_modules/.bin/${name}`)) return true;
  if (isAround(`${name}.ts`) || isAround(`${name}.js`)) return true;
  return packagesOf(project).some(({ manifest }) => manifest && binariesOf(manifest).has(name));
}

/** A binary is mostly named after its package or the package's scope, and the scripts show others in use. */
const binariesOf = derived(({ binaries, dependencies, scripts }: Manifest): ReadonlySet<string> => {
  const named = dependencies.flatMap((dependency) => dependency.replace(/-cli$/, "").split(/[@/]/));
  const programs = [...scripts.values()].flatMap(commandsIn).flatMap(({ words }) => words.slice(0, 1));
  return new Set([...binaries, ...named, ...programs]);
});

/** What a text would call the package or the folder that holds a file of tasks. */
export function namesOfSource(project: Project, source: string): string[] {
  const folder = parentOf(source);
  return [basename(folder), packageAt(project, folder).manifest?.name ?? ""].filter(Boolean);
}
