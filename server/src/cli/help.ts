import type { Command } from "./command";

export function generalHelp(commands: readonly Command[]): string {
  return `Rulelens shows what Claude Code loads from its memory files, and what is broken in them.

Usage: rulelens COMMAND [OPTIONS]

${table(commands.map(({ name, summary }) => [name, summary]))}
\`rulelens COMMAND --help\` gives a command's options, and \`rulelens --version\` the version.
Exit codes: 0 clean, 1 findings or a refused edit, 2 a wrong call or a failure.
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
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}\n`).join("");
}
