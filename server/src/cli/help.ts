import type { Command } from "./command";

/** A longer option gets a line of its own, or it would push all the help off the screen. */
const MAX_COLUMN = 30;

export function generalHelp(commands: readonly Command[]): string {
  return `Rulelens shows what Claude Code loads from its memory files, and what is broken in them.

Usage: rulelens COMMAND [OPTIONS]

${table(commands.map(({ name, summary }) => [name, summary]))}
\`rulelens COMMAND --help\` gives a command's options, and \`rulelens --version\` the version.
Exit codes: 0 clean, 1 findings or a refused edit, 2 wrong arguments or a failure.
`;
}

export function commandHelp({ name, operands, summary, flags }: Command): string {
  const rows = Object.entries(flags).map(([flag, { takes = "", help }]): [string, string] => [
    `--${flag} ${[takes].flat().join("|")}`.trim(),
    help,
  ]);
  const usage = ["rulelens", name, operands, rows.length > 0 ? "[OPTIONS]" : ""].filter(Boolean).join(" ");
  return `${summary}.\n\nUsage: ${usage}\n${rows.length > 0 ? `\n${table(rows)}` : ""}`;
}

function table(rows: readonly [string, string][]): string {
  const width = Math.max(0, ...rows.map(([left]) => left.length).filter((length) => length <= MAX_COLUMN));
  const cell = (left: string) => (left.length > width ? `${left}\n  ${" ".repeat(width)}` : left.padEnd(width));
  return rows.map(([left, right]) => `  ${cell(left)}  ${right}\n`).join("");
}
