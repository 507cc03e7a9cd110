/** The hook `before-stop` keeps Claude working until the checks pass. It rests in a turn that changes no file. */
import { lstatSync } from "node:fs";
import path from "node:path";
import { git, gitList } from "./git";
import { readList, type HookCall } from "./hook";
import { projectAround } from "./project";
import { failureOf, isRunnable, type Runnable } from "./run";
import { Turn } from "./turn";

export function beforeStop(call: HookCall): void {
  const checks = readList<Runnable>("before-stop", "commands", isRunnable);
  const project = projectAround(call.cwd ?? ".");
  const turn = new Turn<string>("before-stop", call);
  const isIdle = call.hook_event_name === "UserPromptSubmit" || turn.hasLetGo;
  if (!isIdle && turn.state !== undefined && turn.state === stateOfFiles(project)) return;
  for (const check of isIdle ? [] : checks) {
    const failure = failureOf(check, project);
    if (failure) return turn.block(`\`${check.run.join(" ")}\` must pass before you finish, and it ${failure}`);
  }
  turn.remember(stateOfFiles(project));
}

/** It changes with any file that git does not ignore, in submodules too. Undefined without git, so that the checks always run. */
function stateOfFiles(folder: string): string | undefined {
  const untracked = gitList(folder, "ls-files", "--others", "--exclude-standard").filter((file) => !file.endsWith("/"));
  const changed = gitList(folder, "diff", "--name-only", "--relative", "--no-renames", "--ignore-submodules", "HEAD");
  const tree = git(folder, "rev-parse", "HEAD:./");
  const times = [...untracked, ...changed].map((file) => [
    file,
    lstatSync(path.join(folder, file), { throwIfNoEntry: false })?.mtimeMs,
  ]);
  return tree && [tree, ...times].join("\n");
}
