/** The scripts, make targets and other tasks that a document's commands call, and the packages and profiles that they pick. */
import { callsIn, type Call } from "../../../hooks/commands";
import { allMatches } from "../base/matches";
import { derived } from "../base/memo";
import type { TaskKind } from "../ecosystems/ecosystem";
import { normalExtra } from "../ecosystems/python";
import type { Document } from "../syntax/document";
import { isAmong, RUN_COMMANDS, runnerNamed, runsAsScript } from "./programs";
import type { Runner } from "./runners";
import { shellCommandsIn, type ShellCommand, type ShellWord } from "./shell-commands";

export interface TaskCall {
  readonly command: ShellCommand;
  /** Without wrappers such as `timeout`. */
  readonly program: string;
  readonly kind: TaskKind;
  readonly name: ShellWord;
  /** The folder that an option names. */
  readonly folder?: string;
  /** The package that an option names. */
  readonly filter?: string;
  /** Whether it may be a package's program, as in `pnpm vitest`. */
  readonly mayBeBinary?: boolean;
  /** Whether other words come after the name. */
  readonly hasOperands?: boolean;
  /** Whether it follows another goal of make, and so may be that one's argument. */
  readonly mayBeArgument?: boolean;
}

/** This rules out placeholders, wildcards and variables. */
const TASK_NAME = /^[a-z_](?:[\w:+.-]*[a-z\d])?$/i;
/** Only a script is named with dots. To the other runners, and to Bun, such a word is a file. */
const isFileName = ({ kind, name }: TaskCall): boolean =>
  kind === "script" ? /\.(?:[cm]?[jt]sx?|json|html|sh)$/.test(name.text) : name.text.includes(".");

/** In a command that `command` matches, each match of `names` is one name that is picked. */
const SELECTORS: readonly { kind: TaskKind; command: RegExp; names: RegExp }[] = [
  // Only a scoped name is surely a package's, and not a folder. Of one with a placeholder, the scope is taken.
  {
    kind: "package",
    command: /./,
    names: /(?<= (?:--filter|-F|--workspace|workspace)[ =])@[a-z][\w-]*\/(?:[a-z][\w-]*(?= |$)|(?=[<{[*]))/g,
  },
  {
    kind: "Cargo package",
    command: /^cargo (?:\+\S+ )?(?:build|test|run|check|clippy|bench|nextest) /,
    names: /(?<!-- .*)(?<= (?:-p|--package)[ =])[\w-]+(?= |$)/g,
  },
  { kind: "Maven profile", command: /^(?:\.\/)?mvnw? /, names: /(?<= -P ?(?:[\w-]+,)*)[\w-]+(?=[ ,]|$)/g },
  {
    kind: "extra",
    command: /\bpip3? install |^uv (?:sync|run) /,
    names:
      /(?<= \.\[(?:[\w-]+, ?)*)[\w-]+(?=[\],])|(?<=^uv \w+ (?:-\S+ |(?<=--(?:extra|group|python|package) )\S+ )*--extra[ =])[\w-]+(?= |$)/g,
  },
];

export const taskCallsIn = derived((document: Document): readonly TaskCall[] =>
  shellCommandsIn(document).flatMap((command) => {
    if (!command.words.some(({ text }) => runnerNamed(text))) return [];
    const call = callsIn(command.words.map(({ text }) => `'${text}'`).join(" ")).find(({ program }) =>
      runnerNamed(program),
    );
    const runner = call && runnerNamed(call.program);
    return runner
      ? tasksOf(command, call, runner).filter((task) => TASK_NAME.test(task.name.text) && !isFileName(task))
      : [];
  }),
);

function tasksOf(command: ShellCommand, { program, options, operands: all }: Call, runner: Runner): TaskCall[] {
  if ([...options].some((option) => isAmong(runner.otherTables, option))) return [];
  const valueOf = (names?: string) =>
    [...options]
      .map((option) => option.split(/=(.*)/))
      .findLast(([name = "", value]) => value && isAmong(names, name))?.[1];
  const place = { folder: valueOf(runner.folderOptions), filter: valueOf(runner.packageOptions) };
  const end = command.words.findIndex(({ text }) => text === "--");
  const words = command.words.slice(
    command.words.findIndex(({ text }) => text === program) + 1,
    end < 0 ? undefined : end,
  );
  const operands = all.map(({ text }) => text).filter((text) => !text.includes("="));
  const task = (at: number, details: Partial<TaskCall> = {}): TaskCall[] => {
    const name = words.findLast(({ text }) => text === operands[at]);
    return name
      ? [{ command, program, kind: runner.kind, name, hasOperands: operands.length > at + 1, ...place, ...details }]
      : [];
  };
  if (runner.verbs) return isAmong(runner.verbs, operands[0] ?? "") ? task(1) : [];
  if (runner.kind === "target") return operands.flatMap((_, at) => task(at, { mayBeArgument: at > 0 }));
  if (runner.kind !== "script") return task(0);

  const [at, details] = program === "yarn" && operands[0] === "workspace" ? [2, { filter: operands[1] }] : [0, {}];
  const first = operands[at] ?? "";
  if (RUN_COMMANDS.has(first))
    return task(at + 1, { ...details, mayBeBinary: program === "yarn" || program === "bun" });
  return runsAsScript(runner, first) ? task(at, { ...details, mayBeBinary: program !== "npm" }) : [];
}

/** What the options of a document's commands pick by name. */
export const selectionsIn = derived((document: Document): readonly TaskCall[] =>
  shellCommandsIn(document).flatMap((command) => {
    const line = command.words.map(({ text }) => text).join(" ");
    return SELECTORS.filter((selector) => selector.command.test(line)).flatMap(({ kind, names }) =>
      allMatches(names, line).flatMap(([text]) => {
        const word = command.words.findLast((other) => other.text.includes(text));
        const name = word && { ...word, text: kind === "extra" ? normalExtra(text) : text };
        return name ? { command, program: command.words[0].text, kind, name } : [];
      }),
    );
  }),
);
