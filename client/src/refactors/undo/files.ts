/** Changes one file at a time, so that no step of the editor's undo stack spans two of them. */
import { access, constants, mkdir, readFile, rmdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import {
  commands,
  Range,
  window,
  workspace,
  WorkspaceEdit,
  type TextDocument,
  type TextEditor,
  type Uri,
} from "vscode";
import { Refusal } from "../../messages";
import { openDocumentAt, typeOf } from "../../navigation";
import { linesMissingFrom, type Text } from "./writes";

const SAVE_TRIES = 3;

export async function textInEditor(uri: Uri): Promise<Text> {
  return (await typeOf(uri)) === undefined ? undefined : (await workspace.openTextDocument(uri)).getText();
}

export async function textOnDisk(uri: Uri): Promise<Text> {
  return (await typeOf(uri)) === undefined ? undefined : new TextDecoder().decode(await readFile(uri.fsPath));
}

/** Not through the editor, whose undo would delete the file unasked. Gives the outermost folder that it had to make. */
export async function createFile({ fsPath }: Uri, text: string): Promise<string | undefined> {
  const newFolder = await mkdir(dirname(fsPath), { recursive: true });
  await writeFile(fsPath, text, { flag: "wx", flush: true });
  return newFolder;
}

/** Also removes the folders that were made for the file, if nothing else has come into them. */
export async function deleteFile(uri: Uri, newFolder: string | undefined): Promise<void> {
  // An unsaved tab would outlive its file.
  const document = openDocumentAt(uri);
  if (document?.isDirty) await save(document);
  await workspace.fs.delete(uri);
  if (newFolder === undefined) return;
  for (let folder = dirname(uri.fsPath); folder.startsWith(newFolder); folder = dirname(folder))
    await Promise.allSettled([rmdir(folder)]);
}

/** False if the document changes first. The editor narrows the edit to what differs. */
export function replaceText(document: TextDocument, text: string): Thenable<boolean> {
  const edit = new WorkspaceEdit();
  edit.replace(document.uri, new Range(0, 0, document.lineCount, 0), text);
  return workspace.applyEdit(edit);
}

/** Whether saving the document as it is would succeed, and would damage nothing. */
export async function isSafeToSave(document: TextDocument): Promise<boolean> {
  const [writing] = await Promise.allSettled([access(document.uri.fsPath, constants.W_OK)]);
  return writing.status === "fulfilled" && !document.getText().includes("\ufffd");
}

/** An undo step that changes nothing. A workspace edit would drop it. */
export function pushEmptyStep(editor: TextEditor): Thenable<boolean> {
  const { document, selections } = editor;
  const lineBreak = new Range(document.lineAt(0).range.end, document.lineAt(0).rangeIncludingLineBreak.end);
  const range = lineBreak.isEmpty ? document.lineAt(0).range : lineBreak;
  return editor
    .edit((edit) => edit.replace(range, document.getText(range)))
    .then((isDone) => {
      editor.selections = selections;
      return isDone;
    });
}

export const isActive = (document: TextDocument): boolean => window.activeTextEditor?.document === document;

/** A save that is under way empties the file for a moment, and one more save waits for it. */
export async function diskHas(uri: Uri, lines: readonly string[]): Promise<boolean> {
  const hasAll = async () => linesMissingFrom(await textOnDisk(uri), lines).length === 0;
  if (await hasAll()) return true;
  await requestSave(await workspace.openTextDocument(uri));
  return hasAll();
}

export async function isOnDisk(document: TextDocument): Promise<boolean> {
  return (await textOnDisk(document.uri)) === document.getText();
}

/** The editor reports a failure too when its auto save, or a keystroke, overtakes ours. So the disk has the last word. */
export async function save(document: TextDocument): Promise<void> {
  for (let tries = 0; tries < SAVE_TRIES; tries++) {
    const { version } = document;
    await requestSave(document);
    if (!document.isDirty || document.version !== version || (await isOnDisk(document))) return;
  }
  throw new Refusal(`${workspace.asRelativePath(document.uri)} could not be saved.`);
}

/**
 * Formatting on save would put a step of its own on top of ours, and empty the redo stack. The editor can skip it only
 * for the active file, which is the one where undo is pressed.
 */
async function requestSave(document: TextDocument): Promise<void> {
  if (isActive(document)) await commands.executeCommand("workbench.action.files.saveWithoutFormatting");
  // An undo that overtakes a save leaves the document marked as clean. Only `workspace.save` then saves, given a tab.
  else if (!(await workspace.save(document.uri))) await document.save();
}
