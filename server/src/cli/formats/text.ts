import { groupBy, sum, unique, uniqueBy } from "../../base/collections";
import { counted, listed } from "../../base/wording";
import { SEVERITIES, type Severity } from "../../config/check-ids";
import type { Report, ReportedLocation } from "../report";
import { painter, printable, type Paint, type Style } from "../style";

export interface Run {
  /** How many were checked. */
  readonly files: number;
  readonly gitFailed: boolean;
  readonly colour: boolean;
  /** Whether hints are printed, and not only counted. */
  readonly showsHints: boolean;
  /** Whether many findings that are alike give way to a count. */
  readonly folds: boolean;
  /** What the findings are new since, if only those are reported. */
  readonly since?: string;
}

const STYLES: Record<Severity, Style> = { error: "red", warning: "yellow", info: "blue", hint: "cyan" };
/** The user's own text in a message. */
const QUOTATION = /`[^`]*`|“.*”/g;
const EXCERPT_LENGTH = 110;
const FLOOD = 6;
const SHOWN_OF_FLOOD = 3;
const WIDE =
  /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Emoji_Presentation}\u3000-\u303f\uff01-\uff60]/u;

export function asText(all: readonly Report[], { files, gitFailed, colour, showsHints, folds, since }: Run): string {
  const reports = withPairsOnce(all);
  const paint = painter(colour);
  const caveat = gitFailed
    ? ` ${paint("yellow", "Git failed, so findings may be missing: standard error says why.")}`
    : "";
  const shown = reports.filter(({ severity }) => showsHints || severity !== "hint");
  const hints = shown.length < reports.length ? " `--min-severity hint` shows the hints." : "";
  const summary = `${summarize(reports, files, paint, since)}${hints}${caveat}\n`;
  const kinds = groupBy(
    shown,
    (report) => `${report.check} ${report.message.replace(QUOTATION, "").replace(/\d[\d,]*/g, "")}`,
  );
  const floods = new Map(
    [...kinds.values()].flatMap((alike) =>
      folds && alike.length > FLOOD ? alike.map((report) => [report, alike]) : [],
    ),
  );
  const entries = shown.flatMap((report) => {
    const alike = floods.get(report) ?? [];
    const at = alike.slice(0, SHOWN_OF_FLOOD + 1).indexOf(report);
    if (alike.length === 0 || (at >= 0 && at < SHOWN_OF_FLOOD)) return describe(report, paint);
    const rest = alike.slice(SHOWN_OF_FLOOD);
    const places = counted(unique(rest.map(({ file }) => file)).length, "file");
    return at < 0
      ? []
      : paint("dim", `… and ${rest.length} more like it, in ${places}. \`--only ${report.check}\` lists them.\n`);
  });
  return [...entries, summary].join("\n");
}

/** A conflict has a finding at each end, and the first names the second. */
function withPairsOnce(reports: readonly Report[]): Report[] {
  const at = ({ file, line, column }: ReportedLocation) => `${file}:${line}:${column}`;
  return uniqueBy(reports, (report) =>
    report.check === "conflict" ? [report, ...report.related].map(at).sort().join() : report,
  );
}

function describe(report: Report, paint: Paint): string {
  const { file, line, column, severity, check, message, related } = report;
  const lines = [
    `${paint("bold", `${printable(file)}:${line}:${column}`)} ${paint(STYLES[severity], severity)} ${paint("dim", check)}`,
    `  ${printable(message)}`,
    ...excerpt(report, paint),
    ...related.map((other) => paint("dim", `  ${printable(other.file)}:${other.line}: ${printable(other.message)}`)),
  ];
  return `${lines.join("\n")}\n`;
}

function excerpt(report: Report, paint: Paint): string[] {
  const { line, severity } = report;
  const parts = report.excerpt();
  if (!parts) return [];
  const source = parts.before + parts.marked + parts.after;
  if (source.trim() === "") return [];
  const [start, end] = [parts.before.length, source.length - parts.after.length];
  const from = end > EXCERPT_LENGTH && start > 30 ? start - 30 : 0;
  const to = from + EXCERPT_LENGTH;
  const shown = (a: number, b: number) => printable(source.slice(a, Math.min(b, to))).replaceAll("\t", "  ");
  const before = (from > 0 ? "…" : "") + shown(from, start);
  const marked = shown(start, end);
  const after = shown(end, to) + (source.length > to ? "…" : "");
  const gutter = (text: string) => paint("dim", `  ${text.padStart(String(line).length)} |`);
  const carets = " ".repeat(widthOf(before)) + paint(STYLES[severity], "^".repeat(Math.max(1, widthOf(marked))));
  return [`${gutter(String(line))} ${before}${marked}${after}`, `${gutter("")} ${carets}`];
}

const widthOf = (text: string): number =>
  sum(Array.from(text), (character) => (WIDE.test(character) ? 2 : /[\p{M}\p{Cf}]/u.test(character) ? 0 : 1));

function summarize(reports: readonly Report[], files: number, paint: Paint, since: string | undefined): string {
  const place = `in ${counted(files, "file")}${since === undefined ? "" : `, new since ${printable(since)}`}`;
  if (files === 0) return "No memory files to check.";
  if (reports.length === 0) return `${paint("green", "No problems")} ${place}.`;
  const counts = SEVERITIES.flatMap((severity) => {
    const count = reports.filter((report) => report.severity === severity).length;
    return count > 0 ? [paint(STYLES[severity], counted(count, severity === "info" ? "note" : severity))] : [];
  });
  const fixable = reports.filter(({ fixes }) => fixes.some(({ safe }) => safe)).length;
  return `${listed(counts)} ${place}.${fixable > 0 ? ` \`--fix\` fixes ${fixable}.` : ""}`;
}
