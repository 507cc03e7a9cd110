/** The hook `before-command` runs a check before a command such as `git commit`, which it blocks unless the check passes. */
import { runs } from "./commands";
import { commandLineOf, readList, tellClaude, type HookCall } from "./hook";
import { projectAround } from "./project";
import { failureOf, isRunnable, type Runnable } from "./run";

interface Check extends Runnable {
  readonly before: string;
}

export function beforeCommand(call: HookCall): void {
  const checks = readList<Check>(
    "before-command",
    "commands",
    (check) => isRunnable(check) && typeof check.before === "string",
  );
  for (const check of checks) {
    const failure = runs(commandLineOf(call), check.before) && failureOf(check, projectAround(call.cwd ?? "."));
    if (failure)
      return tellClaude(
        `Nothing was run. \`${check.run.join(" ")}\` must pass before \`${check.before}\`, and it ${failure}`,
      );
  }
}
