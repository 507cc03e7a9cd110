import { SnippetString, Uri, window, workspace, WorkspaceEdit } from "vscode";
import { Refusal } from "../messages";
import { nameOf, typeOf } from "../navigation";

/** Opens the folder's CLAUDE.md, with an outline to fill in if it is new. */
export async function createMemoryFile(folder: Uri): Promise<void> {
  const uri = Uri.joinPath(folder, "CLAUDE.md");
  const isNew = (await typeOf(uri)) === undefined;
  if (isNew) {
    const creation = new WorkspaceEdit();
    creation.createFile(uri);
    if (!(await workspace.applyEdit(creation))) throw new Refusal(`${uri.fsPath} could not be created.`);
  }
  const editor = await window.showTextDocument(uri, { preview: false });
  if (isNew) await editor.insertSnippet(outlineFor(nameOf(folder)));
}

function outlineFor(project: string): SnippetString {
  return new SnippetString()
    .appendText(`# ${project}\n\n## Commands\n\n- `)
    .appendPlaceholder("How to build, test and lint")
    .appendText("\n\n## Conventions\n\n- ")
    .appendPlaceholder("What the code itself does not show")
    .appendText("\n");
}
