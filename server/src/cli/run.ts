import { parseArgs } from "node:util";
import { version } from "../../../package.json";
import { errorCode, errorMessage } from "../base/errors";
import { Refused } from "../edits/plan";
import { NoRevision } from "../workspace/revision";
import type { Workspace } from "../workspace/workspace";
import { Call, ConfigError, EXIT, parserOptionsOf, suggestion, UsageError, type Command } from "./command";
import { COMMANDS } from "./commands";
import { commandHelp, generalHelp } from "./help";
import { MaskedTerminal, type Terminal } from "./masked-terminal";
import { printableLines } from "./style";

/** Gives the exit code. */
export async function run(
  args: readonly string[],
  workspace: Workspace,
  cwd: string,
  output: Terminal,
): Promise<number> {
  const terminal = new MaskedTerminal(output);
  const [name = "", ...rest] = args;
  const command = COMMANDS.find((candidate) => candidate.name === name);
  const print = (text: string) => {
    terminal.out(text);
    return EXIT.clean;
  };
  try {
    if (name === "--version" || name === "-v") return print(`${version}\n`);
    if (["--help", "-h", "help"].includes(name)) {
      const topic = COMMANDS.find((candidate) => candidate.name === rest[0]);
      return print(topic ? commandHelp(topic) : generalHelp(COMMANDS));
    }
    if (!command)
      throw new UsageError(
        name === ""
          ? `A command is needed.\n\n${generalHelp(COMMANDS)}`
          : `Unknown command: ${name}.${suggestion(
              name,
              COMMANDS.map((known) => known.name),
            )}`,
      );
    const { values, positionals } = parse(command, rest);
    if (values.help) return print(commandHelp(command));
    return await command.run(new Call(positionals, values, workspace, cwd, terminal));
  } catch (error) {
    if (!(error instanceof UsageError || error instanceof Refused || error instanceof NoRevision)) throw error;
    const helps = error instanceof UsageError && !(error instanceof ConfigError) && name !== "";
    const hint = helps ? `See \`rulelens ${command ? `${name} ` : ""}--help\`.\n` : "";
    const message = [error.message.trimEnd(), error instanceof Refused && error.commandLineHint].filter(Boolean);
    terminal.error(`rulelens: ${printableLines(message.join(" "))}\n${hint}`);
    return error instanceof Refused ? EXIT.refused : EXIT.wrongCall;
  }
}

function parse(command: Command, args: string[]): { values: Record<string, unknown>; positionals: string[] } {
  try {
    return parseArgs({
      args,
      options: { ...parserOptionsOf(command), help: { type: "boolean", short: "h" } },
      allowPositionals: true,
    });
  } catch (error) {
    if (!errorCode(error)?.startsWith("ERR_PARSE_ARGS")) throw error;
    // Node goes on to explain `--`, which is rarely what went wrong.
    const message = errorMessage(error).replace(/ To specify a positional.*/s, "");
    const unknown = /^Unknown option '(--[^']+)'/.exec(message)?.[1];
    const flags = Object.keys(command.flags).map((flag) => `--${flag}`);
    throw new UsageError(message + (unknown === undefined ? "" : suggestion(unknown, flags)));
  }
}
