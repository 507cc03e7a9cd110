/** The scripts, make targets and other tasks that a document's commands call. */
import { derived } from "../base/memo";
import { RUN_COMMANDS, runnerNamed } from "../ecosystems";
import type { Runner, TaskKind } from "../ecosystems/ecosystem";
import { SCRIPT_COMMANDS } from "../ecosystems/node";
import type { Document } from "../syntax/document";
import { shellCommandsIn, type ShellCommand, type ShellWord } from "./shell-commands";

export interface TaskCall {
  readonly command: ShellCommand;
  readonly kind: TaskKind;
  readonly name: ShellWord;
  /** The folder that an option names. */
  readonly folder?: string;
  /** The package that an option names. */
  readonly filter?: string;
  /** As in `pnpm vitest`. */
  readonly mayBeBinary: boolean;
  /** The words after the name that are not options. */
  readonly operands: readonly ShellWord[];
}

/** No placeholder, wildcard, variable or file. */
const TASK_NAME = /^[a-z_](?:[\w:+-]*[a-z\d])?$/i;

export const taskCallsIn = derived((document: Document): readonly TaskCall[] =>
  shellCommandsIn(document).flatMap((command) => {
    const runner = runnerNamed(command.words[0].text);
    return runner ? callsOf(command, runner).filter(({ name }) => TASK_NAME.test(name.text)) : [];
  }),
);

function callsOf(command: ShellCommand, runner: Runner): TaskCall[] {
  const { isExcused, operands, ...place } = readArguments(command, runner);
  if (isExcused) return [];
  const call = ([name, ...rest]: readonly ShellWord[], details: Partial<TaskCall> = {}): TaskCall[] =>
    name ? [{ command, kind: runner.kind, name, operands: rest, mayBeBinary: false, ...place, ...details }] : [];
  if (runner.verbs) return runner.verbs.has(operands[0]?.text ?? "") ? call(operands.slice(1)) : [];
  if (runner.kind === "target") return operands.flatMap((name) => call([name]));
  if (runner.kind !== "script") return call(operands);

  const inWorkspace = command.words[0].text === "yarn" && operands[0]?.text === "workspace";
  const details = inWorkspace ? { filter: operands[1]?.text } : {};
  const words = operands.slice(inWorkspace ? 2 : 0);
  const first = words[0]?.text ?? "";
  if (RUN_COMMANDS.has(first)) return call(words.slice(1), { ...details, mayBeBinary: runner.runsBinaries ?? false });
  if (runner.builtIns) return runner.builtIns.has(first) ? [] : call(words, { ...details, mayBeBinary: true });
  return SCRIPT_COMMANDS.has(first) ? call(words) : [];
}

function readArguments({ words }: ShellCommand, runner: Runner) {
  const operands: ShellWord[] = [];
  let folder: string | undefined;
  let filter: string | undefined;
  let isExcused = false;
  const rest = words.slice(1).values();
  for (const word of rest) {
    if (word.text === "--") break;
    const [option = "", attached] = word.text.split("=");
    const value = () => attached ?? rest.next().value?.text;
    if (runner.folderOptions.has(option)) folder = value();
    else if (runner.packageOptions?.has(option)) filter = value();
    else if (runner.valueOptions.has(option)) value();
    else if (runner.excusingOptions.has(option)) isExcused = true;
    else if (!option.startsWith("-") && attached === undefined) operands.push(word);
  }
  return { operands, folder, filter, isExcused };
}
