/** The hook `before-stop` keeps Claude working until the checks pass. It rests in a turn that changes no file. */
import { existsSync, statSync } from "node:fs";
import path from "node:path";
import { changedSince, git, headOf, withSubmodules } from "./git";
import { readList, type HookCall } from "./hook";
import { projectAround } from "./project";
import { failureOf, isRunnable, type Runnable } from "./run";
import { Turn } from "./turn";

export function beforeStop(call: HookCall): void {
  const checks = readList<Runnable>("before-stop", "commands", isRunnable);
  const project = projectAround(call.cwd ?? ".");
  const turn = new Turn<string>("before-stop", call);
  // What an interrupted turn has changed is still to be checked.
  if (turn.isStarting && turn.isOpen) return;
  if (!turn.isStarting && !turn.hasLetGo) {
    if (turn.state !== undefined && turn.state === stateOfFiles(project)) return turn.remember(turn.state);
    for (const check of checks) {
      const failure = failureOf(check, project);
      if (failure) return turn.block(`\`${check.run.join(" ")}\` must pass before you finish, and it ${failure}`);
    }
  }
  turn.remember(stateOfFiles(project));
}

/** It changes with any file that git does not ignore. Undefined without git, so that the checks then always run. */
function stateOfFiles(project: string): string | undefined {
  const states = withSubmodules(project).map((folder) => {
    const head = headOf(folder);
    const timeOf = (file: string) => existsSync(path.join(folder, file)) && statSync(path.join(folder, file)).mtimeMs;
    return (
      head && [
        git(folder, "rev-parse", "HEAD:./"),
        changedSince(folder, head)
          .sort()
          .map((file) => [file, timeOf(file)]),
      ]
    );
  });
  return states[0] && JSON.stringify(states);
}
