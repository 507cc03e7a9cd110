import { Uri, ViewColumn, window, type WebviewPanel } from "vscode";
import type { Focus } from "../context/focus";

/** Opens a file at a line, which counts from 1. The panel stays in sight, and the view keeps to its file. */
export function openBeside(panel: WebviewPanel | undefined, focus: Focus, uri: Uri, line?: number): Promise<void> {
  const other = window.tabGroups.all.find(({ viewColumn }) => viewColumn !== panel?.viewColumn);
  const start = line === undefined ? undefined : { line: line - 1, character: 0 };
  return focus.visit(
    { uri: uri.toString(), range: start && { start, end: start } },
    { viewColumn: other?.viewColumn ?? ViewColumn.Beside, preview: true },
  );
}
