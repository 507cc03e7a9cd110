/** Each command, and the file that defines its task. */
import { groupBy } from "../../base/collections";
import { code } from "../../base/wording";
import { isCommand } from "../../commands/programs";
import { isNamedShell, shellCommandsIn } from "../../commands/shell-commands";
import { taskCallsIn, type TaskCall } from "../../commands/task-calls";
import { sourcesAround, sourcesDefining, tasksIn } from "../../project/tasks";
import { looksLikeBinary, needsNoDefinition } from "../commands/implicit-tasks";
import { workingFolderOf } from "../commands/working-folder";
import { settled, type CheckedFile, type Suspect } from "../resolver";
import type { Reference, Verdict } from "./reference";

export function listCommands(subject: CheckedFile): Suspect<Reference>[] {
  const calls = groupBy(taskCallsIn(subject.document), ({ command }) => command);
  return shellCommandsIn(subject.document).flatMap((command) => {
    const { words, block } = command;
    const isShell = isNamedShell(block.language) || isCommand(words.map(({ text }) => text).join(" "));
    if (!isShell && !calls.has(command)) return [];
    const verdicts = calls.get(command)?.map((call) => verdictOn(call, subject)) ?? [];
    const verdict = verdicts.find(({ state }) => state !== "found") ?? verdicts[0] ?? { state: "unknown" };
    return settled({ start: words[0].start, end: (words.at(-1) ?? words[0]).end, kind: "command", ...verdict });
  });
}

function verdictOn(call: TaskCall, { snapshot: { project, index }, folder }: CheckedFile): Verdict {
  const { kind, name } = call;
  const place = workingFolderOf(project, folder, call);
  if (!place) return { state: "unknown", detail: "it is run in a folder that this project does not have" };
  const [near, defining] = [sourcesAround(index, kind, place.folder), sourcesDefining(project, kind, name.text)];
  const source = near.find((other) => defining.includes(other)) ?? defining[0];
  if (source !== undefined) return { state: "found", detail: `in ${code(source)}` };
  return needsNoDefinition(project, place.folder, call) ||
    looksLikeBinary(call) ||
    near.some((other) => !tasksIn(project, kind, other).isComplete)
    ? { state: "unknown" }
    : { state: "missing", detail: `the project has no ${kind} ${code(name.text)}` };
}
