/** "1 file", "1,200 files". */
export function counted(amount: number, noun: string, plural = `${noun}s`): string {
  return `${grouped(amount)} ${amount === 1 ? noun : plural}`;
}

// Not toLocaleString, whose first call costs more than checking a small project.
export const grouped = (amount: number): string => String(amount).replace(/\B(?=(\d{3})+$)/g, ",");

/** "a", "a and b", "a, b and c". */
export function listed(items: readonly string[], conjunction: "and" | "or" = "and"): string {
  if (items.length < 2) return items.join("");
  return `${items.slice(0, -1).join(", ")} ${conjunction} ${items.slice(-1).join("")}`;
}

/** The user's own text inside a message: on one line, cut short, and in backticks. */
export function code(text: string, limit = 120): string {
  return `\`${shortened(text, limit)}\``;
}

export function shortened(text: string, limit: number): string {
  const line = text.replace(/\s*[\r\n]\s*/g, " ");
  return line.length <= limit ? line : `${line.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

export { escapeRegExp } from "../../../hooks/globs";
