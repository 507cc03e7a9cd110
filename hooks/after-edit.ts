/** The hook `after-edit` runs a command on the edited file, and tells Claude if it fails. */
import path from "node:path";
import { matchesAny } from "./globs";
import { editedFileOf, readList, tellClaude, type HookCall } from "./hook";
import { namesOf, pathIn, projectAround } from "./project";
import { failureOf, isRunnable, type Runnable } from "./run";

interface Step extends Runnable {
  readonly paths?: readonly string[];
  readonly extensions?: readonly string[];
}

export function afterEdit(call: HookCall): void {
  const steps = readList<Step>("after-edit", "commands", isRunnable);
  const file = editedFileOf(call);
  if (!file) return;
  const project = projectAround(file);
  const names = namesOf(project, file);
  for (const { run, folder = ".", paths, extensions } of steps) {
    const isMeant = (name: string) =>
      pathIn(path.resolve(project, folder), path.join(project, name)) !== undefined &&
      (!paths || matchesAny(paths, name));
    if (!names.some(isMeant) || extensions?.every((extension) => !file.endsWith(extension))) continue;
    const failure = failureOf(
      { run: run.map((word) => (word === "{file}" ? path.resolve(file) : word)), folder },
      project,
    );
    if (failure) tellClaude(`After the edit of ${file}, \`${run.join(" ")}\` ${failure}`);
  }
}
