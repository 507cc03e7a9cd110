import { isAbsolute } from "../../base/paths";
import type { ReportedLocation, Report } from "../report";
import { printable } from "../style";

const COMMANDS = { error: "error", warning: "warning", info: "notice", hint: "notice" };

/** Workflow commands, which GitHub Actions turns into annotations. */
export const asGitHubAnnotations = (reports: readonly Report[]): string => reports.map(annotationOf).join("");

function annotationOf(report: Report): string {
  const { severity, file, check, related } = report;
  // GitHub has no page for a file outside the repository.
  const properties = Object.entries({ ...(isAbsolute(file) ? {} : positionOf(report)), title: `rulelens ${check}` })
    .map(([name, value]) => `${name}=${escape(String(value), /[%\p{Cc}:,]/gu)}`)
    .join(",");
  // GitHub shows ten annotations of a kind for a step. The others are only in the log, which has nothing but this text.
  const text = [report, ...related].map(withPlace).map(printable).join("\n");
  return `::${COMMANDS[severity]} ${properties}::${escape(text, /[%\n]/g)}\n`;
}

/** GitHub takes columns only for an annotation on one line. */
const positionOf = ({ file, line, endLine, column, endColumn }: ReportedLocation) =>
  line === endLine ? { file, line, endLine, col: column, endColumn } : { file, line, endLine };

const withPlace = ({ file, line, message }: ReportedLocation & { message: string }): string =>
  `${file}:${line}: ${message}`;

const escape = (text: string, special: RegExp): string => text.replace(special, encodeURIComponent);
