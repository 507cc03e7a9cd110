/** Turns a plan's edits into whole texts, which the preview shows and the history writes. */
import { Uri, workspace } from "vscode";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { EditChange, EditPlan } from "../../../server/src/protocol";
import { openDocumentAt } from "../navigation";
import { Refusal } from "../refusal";
import { disk } from "./undo/disk";
import type { Changes } from "./undo/refactoring";

type FileChange = Changes["files"][number];

/** A conversion to UTF-8 is left out, since the text stays the same. */
export async function changesOf({ title, changes }: EditPlan): Promise<Changes> {
  const files = await Promise.all(changes.map(fileChangeOf));
  const renames = changes.flatMap((change) =>
    change.kind === "rename" ? { oldUri: editorUriOf(change.uri), newUri: editorUriOf(change.newUri) } : [],
  );
  return { title, files: files.filter((file) => file !== undefined), renames };
}

/** Refuses a plan that the server has made without the unsaved text of a file, as it does for a `.gitignore`. */
export function requireSaved({ changes }: EditPlan): void {
  const isFromDisk = (change: EditChange) =>
    change.kind === "recode" || (change.kind === "edit" && change.version === null);
  const unsaved = changes.find((change) => isFromDisk(change) && openDocumentAt(Uri.parse(change.uri))?.isDirty);
  if (unsaved) throw new Refusal(`Save ${workspace.asRelativePath(Uri.parse(unsaved.uri))} first.`);
}

export const editorUriOf = (uri: string): string => Uri.parse(uri).toString();

async function fileChangeOf(change: EditChange): Promise<FileChange | undefined> {
  const uri = editorUriOf(change.uri);
  if (change.kind === "create") return { uri, before: undefined, after: change.text };
  if (change.kind !== "edit" && change.kind !== "delete") return undefined;
  const document = await workspace.openTextDocument(Uri.parse(uri));
  if (change.kind === "delete") return { uri, before: document.getText(), after: undefined };

  // Without a version, the server has read the file from the disk.
  const before = change.version === null && document.isDirty ? await disk.read(uri) : document.getText();
  if (before === undefined || (change.version !== null && change.version !== document.version))
    throw new Refusal(`${workspace.asRelativePath(document.uri)} has changed meanwhile. Try again.`);
  const edits = change.edits.map(({ range, text }) => ({ range, newText: text }));
  return { uri, before, after: TextDocument.applyEdits(TextDocument.create(uri, "", 0, before), edits) };
}
