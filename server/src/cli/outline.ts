/** Sections of rows with tree branches, for a terminal. */
import { printable, type Paint } from "./style";

/** A longer name pushes its own row out, and not the others. */
const MAX_COLUMN = 60;

export interface OutlineRow {
  readonly branch: string;
  readonly name: string;
  readonly note: string;
  readonly warning?: string;
}

export const section = (title: string, summary: string, rows: readonly OutlineRow[], paint: Paint): string =>
  `${paint("bold", printable(title))}  ${paint("dim", summary)}\n${table(rows, paint)}`;

export const branchAt = (index: number, siblings: readonly unknown[]): string =>
  index === siblings.length - 1 ? "└─ " : "├─ ";

function table(rows: readonly OutlineRow[], paint: Paint): string {
  const lengthOf = ({ branch, name }: OutlineRow) => branch.length + printable(name).length;
  const width = rows
    .map(lengthOf)
    .reduce((widest, length) => (length > MAX_COLUMN ? widest : Math.max(widest, length)), 0);
  return rows
    .map((row) => {
      const gap = " ".repeat(Math.max(0, width - lengthOf(row)) + 2);
      const warning = row.warning ? `  ${paint("yellow", row.warning)}` : "";
      return `${paint("dim", row.branch)}${printable(row.name)}${gap}${paint("dim", printable(row.note))}${warning}\n`;
    })
    .join("");
}
