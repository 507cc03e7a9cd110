import { workspace, type TextDocument, type Uri } from "vscode";
import { warn } from "../messages";
import { nameOf } from "../navigation";
import { Refusal } from "../refusal";

/** A tidy can edit any of the project's pages, and unsaved text would then conflict. False if the user cancels. */
export async function saveFirst(root: Uri, file: Uri | undefined): Promise<boolean> {
  const isConcerned = ({ uri }: TextDocument) =>
    uri.toString() === file?.toString() ||
    (uri.toString().startsWith(`${root.toString()}/`) && /\.md$/i.test(uri.path));
  const unsaved = workspace.textDocuments.filter((document) => document.isDirty && isConcerned(document));
  const [first] = unsaved;
  if (!first) return true;
  const subject = unsaved.length === 1 ? `${nameOf(first.uri)} has` : `${unsaved.length} Markdown files have`;
  if (!(await warn(`${subject} unsaved changes, and Claude reads from the disk.`, "Save and Continue"))) return false;
  for (const document of unsaved)
    if (document.isDirty && !(await document.save())) throw new Refusal(`${nameOf(document.uri)} could not be saved.`);
  return true;
}
