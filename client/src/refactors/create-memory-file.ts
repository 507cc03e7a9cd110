import { SnippetString, Uri, window, workspace, WorkspaceEdit } from "vscode";
import { warn } from "../messages";
import { goTo, nameOf, typeOf } from "../navigation";
import { Refusal } from "../refusal";
import type { Server } from "../server";

const IMPORT = "Create, and Import AGENTS.md";
const CREATE = "Create Anyway";

/** Opens the folder's CLAUDE.md, with an outline to fill in if it is new. */
export async function createMemoryFile(folder: Uri, server: Server): Promise<void> {
  const uri = Uri.joinPath(folder, "CLAUDE.md");
  if ((await typeOf(uri)) !== undefined) return goTo({ uri: uri.toString() }, { preview: false });
  const { agentsFiles = [] } = (await server.request("rulelens/context", { projectUri: folder.toString() })) ?? {};
  const choice = agentsFiles.length > 0 ? await askAbout(agentsFiles) : CREATE;
  if (choice === undefined) return;
  const creation = new WorkspaceEdit();
  creation.createFile(uri);
  if (!(await workspace.applyEdit(creation))) throw new Refusal(`${uri.fsPath} could not be created.`);
  const editor = await window.showTextDocument(uri, { preview: false });
  await editor.insertSnippet(choice === IMPORT ? new SnippetString("@AGENTS.md\n") : outlineFor(nameOf(folder)));
  if (choice === IMPORT) await editor.document.save();
}

function askAbout(agentsFiles: readonly string[]): Promise<string | undefined> {
  const named =
    agentsFiles.slice(0, 3).join(", ") + (agentsFiles.length > 3 ? ` and ${agentsFiles.length - 3} more` : "");
  const canImport = agentsFiles.includes("AGENTS.md");
  const limit = canImport && agentsFiles.length > 1 ? " An import keeps only the root's." : "";
  return warn(`A CLAUDE.md switches off ${named}.${limit}`, ...(canImport ? [IMPORT] : []), CREATE);
}

function outlineFor(project: string): SnippetString {
  return new SnippetString()
    .appendText(`# ${project}\n\n## Commands\n\n- `)
    .appendPlaceholder("How to build, test and lint")
    .appendText("\n\n## Conventions\n\n- ")
    .appendPlaceholder("What the code itself does not show")
    .appendText("\n");
}
