/** Questions to the table of programs, which the installed guard reads too. */
import { callsIn } from "../../../hooks/commands";
import { NPM_SCRIPTS, OWN_COMMANDS } from "../../../hooks/programs";
import { setOf } from "../base/collections";
import { memoize } from "../base/memo";
import { FORMATTERS, namesIn, PACKAGE_MANAGERS } from "../ecosystems";
import { RUNNERS, type Runner } from "./runners";

export const RUN_COMMANDS = setOf("run run-script");

/** These change what is installed, and so write a lock file. */
export const INSTALL_COMMANDS = setOf("install i ci add remove uninstall update upgrade up sync lock");

const LAUNCHERS = new Set([...namesIn("launchers"), ...PACKAGE_MANAGERS.keys()]);
const PROGRAMS = new Set([
  ...namesIn("programs"),
  ...Object.keys(RUNNERS).filter((name) => name !== "task"),
  ...FORMATTERS.keys(),
]);

/** Whether it is a command even after "use", which also comes before functions and libraries. */
export function isCommand(code: string): boolean {
  const [program = "", argument] = code.split(" ");
  return LAUNCHERS.has(program) || (argument !== undefined && PROGRAMS.has(program));
}

export const isProgram = (name: string): boolean => LAUNCHERS.has(name) || PROGRAMS.has(name);

export const runnerNamed = (name: string): Runner | undefined =>
  Object.hasOwn(RUNNERS, name) ? RUNNERS[name] : undefined;

export const isAmong = (list: string | undefined, word: string): boolean => listed(list ?? "").has(word);

const listed = memoize(setOf);

/** Whether a package manager takes the word for a script, without `run` before it. */
export const runsAsScript = ({ builtIns }: Runner, word: string): boolean =>
  builtIns === undefined ? NPM_SCRIPTS.includes(word) : !OWN_COMMANDS.includes(word) && !isAmong(builtIns, word);

/** The package manager that a command takes to be the project's own. Bun and uv also run programs for the others. */
export function managerOf(command: string): string | undefined {
  const [call] = PACKAGE_MANAGERS.has(command.split(" ", 1)[0] ?? "") ? callsIn(command) : [];
  if (!call || call.options.has("-g") || call.options.has("--global")) return undefined;
  const [verb = "", operand] = call.operands.map(({ text }) => text);
  if (INSTALL_COMMANDS.has(verb)) return call.program === "pip" && operand !== undefined ? undefined : call.program;
  return (verb === "run" || verb === "test") && call.program !== "bun" && call.program !== "uv"
    ? call.program
    : undefined;
}
