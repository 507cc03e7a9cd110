import { CHECKS } from "../checks";
import { EXIT, UsageError, type Command } from "./command";

export const explainCommand: Command = {
  name: "explain",
  operands: "CHECK",
  summary: "Say what a check looks for and why, with an example",
  flags: {},

  run({ operands: [id], terminal }) {
    const check = CHECKS.find((candidate) => candidate.id === id);
    if (!check) throw new UsageError(`Name one of the checks: ${CHECKS.map((known) => known.id).join(", ")}.`);
    terminal.out(`${check.summary}\n\n${check.explanation}\n`);
    return EXIT.clean;
  },
};
