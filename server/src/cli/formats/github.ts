import type { Report } from "../report";
import { printable } from "../style";

const COMMANDS = { error: "error", warning: "warning", info: "notice", hint: "notice" };

/** Workflow commands, which GitHub Actions turns into annotations. */
export function asGitHubAnnotations(reports: readonly Report[]): string {
  return reports
    .map(({ severity, file, line, endLine, column, endColumn, check, message, related }) => {
      // GitHub takes columns only for an annotation on one line.
      const columns = line === endLine ? { col: column, endColumn } : {};
      const properties = Object.entries({ file, line, endLine, ...columns, title: `rulelens ${check}` })
        .map(([name, value]) => `${name}=${escape(String(value), /[%\p{Cc}:,]/gu)}`)
        .join(",");
      const text = [message, ...related.map((other) => `${other.file}:${other.line}: ${other.message}`)]
        .map(printable)
        .join("\n");
      return `::${COMMANDS[severity]} ${properties}::${escape(text, /[%\n]/g)}\n`;
    })
    .join("");
}

const escape = (text: string, special: RegExp): string => text.replace(special, encodeURIComponent);
