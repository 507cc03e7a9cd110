/** The hook `before-command` blocks a command such as `git commit` unless a check passes, in the checkout where it runs. */
import { existsSync } from "node:fs";
import { isCallOf, runs } from "./commands";
import { follow } from "./follow";
import { git } from "./git";
import { readList, tellClaude, type HookCall } from "./hook";
import { projectAround, projectAt } from "./project";
import { failureOf, isRunnable, type Runnable } from "./run";
import { commandLineOf } from "./shell";

interface Check extends Runnable {
  readonly before: string;
}

export function beforeCommand(call: HookCall): void {
  const isCheck = (check: Check) => isRunnable(check) && typeof check.before === "string";
  const line = commandLineOf(call);
  for (const check of readList("before-command", "commands", isCheck).filter(({ before }) => runs(line, before))) {
    const calls = [...follow(line, { cwd: call.cwd ?? ".", env: process.env, git })];
    const makesRepository = runs(line, "git init") || runs(line, "git clone");
    const projects = calls
      .filter((each) => isCallOf(each, check.before))
      .flatMap(({ folder, isFolderKnown }) => {
        // Only a folder that is surely in another repository, or in none, goes without the check.
        const there = existsSync(folder) ? [projectAt(folder) ?? []].flat() : makesRepository ? [] : undefined;
        return there && isFolderKnown ? there : [...(there ?? []), projectAround(call.cwd ?? ".")];
      });
    for (const project of new Set(projects)) {
      const failure = failureOf(check, project);
      if (!failure) continue;
      return tellClaude(
        `Nothing was run. \`${check.run.join(" ")}\` must pass before \`${check.before}\`, and in ${project} it ${failure}`,
      );
    }
  }
}
