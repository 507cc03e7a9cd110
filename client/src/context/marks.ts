/** Marks are file decorations, which stay in sight at a row's right edge however narrow the view is. */
import { FileDecoration, ThemeColor, Uri, type FileDecorationProvider } from "vscode";
import type { Marks } from "./row";

const SCHEME = "rulelens-marks";

/** The URI is the marks themselves, so a decoration never goes stale. */
export function uriOfMarks(marks: Marks): Uri | undefined {
  const hasAny = marks.errors + marks.warnings > 0 || marks.truncated;
  return hasAny ? Uri.from({ scheme: SCHEME, path: "/marks", query: JSON.stringify(marks) }) : undefined;
}

export const markDecorations: FileDecorationProvider = {
  provideFileDecoration({ scheme, query }) {
    if (scheme !== SCHEME) return undefined;
    const { errors, warnings, truncated } = JSON.parse(query) as Marks;
    const problems = errors + warnings;
    const badge = truncated ? "✂" : problems > 9 ? "9+" : String(problems);
    const color = new ThemeColor(errors > 0 ? "list.errorForeground" : "list.warningForeground");
    return new FileDecoration(badge, undefined, color);
  },
};
