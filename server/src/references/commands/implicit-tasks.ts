/** The tasks that a runner finds without any definition. */
import { commandsIn } from "../../../../hooks/shell";
import { derived } from "../../base/memo";
import { join } from "../../base/paths";
import { foldersUpFrom, type ProjectPath } from "../../base/project-paths";
import type { TaskCall } from "../../commands/task-calls";
import { USUAL_BINARIES, USUAL_SCRIPTS } from "../../ecosystems/node";
import { packagesOf, type Manifest } from "../../project/packages";
import type { Project } from "../../project/project";
import { sourcesDefining, taskSourcesOf } from "../../project/tasks";

export function needsNoDefinition(project: Project, folder: ProjectPath, call: TaskCall): boolean {
  const name = call.name.text;
  const isAround = (path: string) =>
    foldersUpFrom(folder).some((above) => project.workspace.kindOf(join(join(project.root, above), path)) === "file");
  if (call.kind === "recipe") return name.includes("::");
  if (call.kind === "target") return isAround(name) || isAround(`${name}.c`);
  // A Deno project runs the scripts of a package.json too.
  if (call.kind === "Deno task")
    return taskSourcesOf(project.index, call.kind).length > 0 && sourcesDefining(project, "script", name).length > 0;
  if (call.kind === "package" && name.endsWith("/"))
    return packagesOf(project).some(({ manifest }) => manifest?.name?.startsWith(name));
  if (call.kind !== "script") return false;
  if (name === "env" || name === "restart" || (name === "start" && isAround("server.js"))) return true;
  if (!mayNameBinary(call)) return false;
  if (USUAL_BINARIES.has(name) || isAround(`node_modules/.bin/${name}`)) return true;
  if ([name, `${name}.ts`, `${name}.js`].some(isAround)) return true;
  return packagesOf(project).some(({ manifest }) => manifest && binariesOf(manifest).has(name));
}

const mayNameBinary = ({ mayBeBinary, name }: TaskCall): boolean =>
  mayBeBinary === true && !name.text.includes(":") && !USUAL_SCRIPTS.has(name.text);

/** A subcommand is the mark of a binary, even of one that comes through a dependency's dependency. Only history can show otherwise. */
export const looksLikeBinary = (call: TaskCall): boolean =>
  call.kind === "script" && mayNameBinary(call) && call.hasOperands === true;

/** A binary is mostly named after its package or the package's scope, and the scripts show others in use. */
const binariesOf = derived(({ binaries, dependencies, scripts }: Manifest): ReadonlySet<string> => {
  const named = dependencies.flatMap((dependency) => dependency.replace(/-cli$/, "").split(/[@/]/));
  const programs = [...scripts.values()].flatMap(commandsIn).flatMap(({ words }) => words.slice(0, 1));
  return new Set([...binaries, ...named, ...programs]);
});
