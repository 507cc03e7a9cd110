/** What the hooks need, to run a check before a commit, a push or the end of a turn. */
import { parentOf } from "../../base/project-paths";
import { node } from "../../ecosystems/node";
import { Refused } from "../../edits/plan";
import { managersAround } from "../../project/package-managers";
import { sourcesAround, tasksIn } from "../../project/tasks";
import type { Task } from "../../prose/enforceable";
import { Snapshot } from "../../snapshot/snapshot";
import { commandsOf, folderOfRule, wordsToRun } from "./after-edit";
import type { Rule } from "./rules-at";

/** What projects call each task. */
const TASK_NAMES: Record<Task, readonly string[]> = {
  typeCheck: ["typecheck", "type-check", "check-types", "check:types", "types", "tsc"],
  test: ["test", "tests"],
  lint: ["lint"],
  build: ["build"],
};
const RUNNER_OF_KIND = { target: "make", recipe: "just" };

/** Undefined if the project has no task of such a name. */
export function commandsOfCheck({ commands, tasks, file }: Rule<"check">, snapshot: Snapshot): string[] | undefined {
  const [{ project }, folder] = [snapshot, snapshot.inProject(file.folder) ?? ""];
  const manager = managersAround(project, folder, node)[0]?.name ?? "npm";
  const runners = Object.entries({ script: `${manager} run`, ...RUNNER_OF_KIND });
  const found = tasks.flatMap((task) =>
    runners
      .flatMap(([kind, runner]) => {
        const [source] = sourcesAround(snapshot.index, kind, folder).filter((path) => parentOf(path) === folder);
        return TASK_NAMES[task].flatMap((name) =>
          source && tasksIn(project, kind, source).names.has(name) ? `${runner} ${name}` : [],
        );
      })
      .slice(0, 1),
  );
  return found.length === tasks.length ? [...commands, ...found] : undefined;
}

/** Throws `Refused`. */
export function checkItems(rule: Rule<"check">, snapshot: Snapshot): { run: readonly string[] }[] {
  const commands = commandsOfCheck(rule, snapshot);
  if (!commands)
    throw new Refused(
      "The rule names no command, and the project has no task of that name. Say which command it means.",
    );
  return commands.flatMap(commandsOf).map((command) => ({
    ...(rule.before !== "finish" && { before: `git ${rule.before}` }),
    run: wordsToRun(command),
    ...folderOfRule(rule, snapshot),
  }));
}
