/** The commands for tasks that a rule names only in words, or by a script's bare name. */
import { parentOf } from "../../base/project-paths";
import { isProgram } from "../../commands/programs";
import { node } from "../../ecosystems/node";
import { managersAround } from "../../project/package-managers";
import { sourcesAround, tasksIn } from "../../project/tasks";
import type { Snapshot } from "../../snapshot/snapshot";

const RUNNER_OF_KIND = { target: "make", recipe: "just" };

/** That of the first of the names which a manifest in the folder itself has. */
export function commandOfTask(names: readonly string[], path: string, snapshot: Snapshot): string | undefined {
  const [{ project, index }, folder] = [snapshot, snapshot.inProject(path) ?? ""];
  const manager = managersAround(project, folder, node)[0]?.name ?? "npm";
  return Object.entries({ script: `${manager} run`, ...RUNNER_OF_KIND }).flatMap(([kind, runner]) => {
    const source = sourcesAround(index, kind, folder).find((manifest) => parentOf(manifest) === folder);
    return names.flatMap((name) =>
      source && tasksIn(project, kind, source).names.has(name) ? `${runner} ${name}` : [],
    );
  })[0];
}

/** "Run `lint`" means the project's task of that name, if it has one. */
export const spelledOut = (command: string, folder: string, snapshot: Snapshot): string =>
  (/^[\w:-]+$/.test(command) && !isProgram(command) ? commandOfTask([command], folder, snapshot) : undefined) ??
  command;
