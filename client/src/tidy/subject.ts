import { window, workspace } from "vscode";
import type { LoadedRow, TidyCall } from "../../../server/src/protocol";
import { activeFile, type Focus } from "../context/focus";
import { isNamedAsMemory } from "../memory-files";
import { pickFolder } from "../pick-folder";
import type { Server } from "../server";
import { withoutIcons } from "../wording";

const holds = (rows: readonly LoadedRow[], uri: string): boolean =>
  rows.some((row) => row.uri === uri || holds(row.imports, uri));

/** What to tidy when the command comes from the palette. Undefined if the user cancels. */
export async function pickSubject(server: Server, focus: Focus): Promise<TidyCall | undefined> {
  const file = activeFile();
  if (!file) {
    const folder = await pickFolder();
    return folder && { projectUri: folder.toString() };
  }
  const uri = file.toString();
  // A file such as the user's own CLAUDE.md is in no folder, and is tidied from the project that the view shows.
  const isOutside = workspace.workspaceFolders !== undefined && !workspace.getWorkspaceFolder(file);
  const projectUri = isOutside ? (focus.file ?? (await pickFolder()))?.toString() : uri;
  if (projectUri === undefined) return undefined;
  const { launch = [] } = (await server.request("rulelens/context", { projectUri })) ?? {};
  if (!isNamedAsMemory(file) && !holds(launch, uri)) return { projectUri };
  const items = [
    { label: "This file", description: withoutIcons(workspace.asRelativePath(file)), call: { projectUri, uri } },
    { label: "Everything that loads at launch", call: { projectUri } },
  ];
  return (await window.showQuickPick(items, { title: "Tidy with Claude", placeHolder: "What should Claude tidy?" }))
    ?.call;
}
