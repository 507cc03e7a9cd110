import { closest } from "../base/closest";
import { CHECKS } from "../checks";
import { manualOf } from "../checks/manual";
import { CONFIG_FILE } from "../config/config";
import { suppressionComment } from "../syntax/suppressions";
import { EXIT, UsageError, type Command } from "./command";
import { painter, printable, type Paint } from "./style";

export const explainCommand: Command = {
  name: "explain",
  operands: "[CHECK]",
  summary: "Say what a check looks for and why, with an example, or list the checks",
  flags: {},

  run({ operands: [id, ...others], terminal }) {
    if (others.length > 0) throw new UsageError("Name one check.");
    const paint = painter(terminal.colour);
    terminal.out(id === undefined ? overview(paint) : explanation(id, paint));
    return EXIT.clean;
  },
};

function overview(paint: Paint): string {
  const width = Math.max(...CHECKS.map(({ id }) => id.length));
  const rows = CHECKS.map(
    ({ id, severity, summary }) => `${paint("bold", id.padEnd(width))}  ${severity.padEnd(7)}  ${summary}\n`,
  );
  return rows.join("");
}

function explanation(id: string, paint: Paint): string {
  const check = CHECKS.find((candidate) => candidate.id === id);
  if (!check) {
    const ids = CHECKS.map((known) => known.id);
    const meant = closest(id, ids);
    const advice = meant ? `Did you mean ${meant}?` : `The checks are ${ids.join(", ")}.`;
    throw new UsageError(`There is no check named "${printable(id)}". ${advice}`);
  }
  const silencing = [
    paint("bold", "To silence it"),
    "",
    // A check of a change reports in source files, where no Markdown comment can stand.
    ...(check.inChange
      ? []
      : [
          `    ${suppressionComment(id, "block")} above a block`,
          `    ${suppressionComment(id, "file")} anywhere in a file`,
        ]),
    `    { "checks": { "${id}": "off" } } in ${CONFIG_FILE}`,
  ];
  return `${forTerminal(manualOf(check), paint)}\n\n${silencing.join("\n")}\n`;
}

/** Headings become bold, and fenced code is indented. */
function forTerminal(markdown: string, paint: Paint): string {
  return markdown
    .replace(/^(`{3,})\w*\n([^]*?)\n\1$/gm, (_block, _fence, content: string) => content.replace(/^(?=.)/gm, "    "))
    .replace(/^(?:## (.+)|\*\*(.+)\*\*)$/gm, (_line, title?: string, label?: string) =>
      paint("bold", title ?? label ?? ""),
    );
}
