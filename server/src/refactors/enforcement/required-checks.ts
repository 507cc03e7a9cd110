/** What the hooks need, to run a check before a commit, a push, a pull request or the end of a turn. */
import { code } from "../../base/wording";
import { FORMATTERS } from "../../ecosystems";
import { Refused } from "../../edits/plan";
import type { Task } from "../../prose/duty-parts";
import { COMMANDS_OF_MOMENTS } from "../../prose/moments";
import type { Snapshot } from "../../snapshot/snapshot";
import { stepsOf, wordsToRun } from "./after-edit";
import { commandOfTask } from "./project-tasks";
import type { Rule } from "./rules-at";

export interface CheckItem {
  readonly before?: string;
  readonly run: readonly string[];
  readonly folder?: string;
}

/** What projects call each task. */
export const TASK_NAMES: Record<Task, readonly string[]> = {
  typeCheck: ["typecheck", "type-check", "check-types", "check:types", "types", "tsc"],
  test: ["test", "tests"],
  lint: ["lint"],
  build: ["build"],
};

/** Undefined if the project has no task of such a name. */
export function commandsOfCheck(
  { commands, tasks, file }: Pick<Rule<"check">, "commands" | "tasks" | "file">,
  snapshot: Snapshot,
): string[] | undefined {
  const found = tasks.flatMap((task) => commandOfTask(TASK_NAMES[task], file.folder, snapshot) ?? []);
  return found.length === tasks.length ? [...commands, ...found] : undefined;
}

/** Throws `Refused`. */
export function checkItems(rule: Rule<"check">, snapshot: Snapshot): CheckItem[] {
  const commands = commandsOfCheck(rule, snapshot);
  if (!commands)
    throw new Refused(
      "The rule names no command, and the project has no task of that name. Say which command it means.",
    );
  return commands
    .flatMap((line) => stepsOf(line, rule, snapshot))
    .map(({ command, ...place }) => {
      if (FORMATTERS.has(command))
        throw new Refused(`The rule does not say on which files ${code(command)} runs. Give the whole command.`);
      return {
        ...(rule.before !== "finish" && { before: COMMANDS_OF_MOMENTS[rule.before] }),
        run: wordsToRun(command),
        ...place,
      };
    });
}
