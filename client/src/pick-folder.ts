import { window, workspace, type Uri } from "vscode";
import { Refusal } from "./refusal";

/** Asks only if several folders are open. Undefined if the user cancels. */
export async function pickFolder(): Promise<Uri | undefined> {
  const [first, ...others] = workspace.workspaceFolders ?? [];
  if (!first) throw new Refusal("Open a folder first.");
  return others.length === 0 ? first.uri : (await window.showWorkspaceFolderPick())?.uri;
}
