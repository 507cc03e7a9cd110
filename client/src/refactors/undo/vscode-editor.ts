import { access, constants } from "node:fs/promises";
import { setTimeout } from "node:timers/promises";
import {
  commands,
  languages,
  Range,
  TabInputText,
  TextDocumentChangeReason,
  Uri,
  window,
  workspace,
  WorkspaceEdit,
  type TextDocument,
  type TextDocumentContentChangeEvent,
} from "vscode";
import { SYNCED_FILES } from "../../memory-files";
import { showError } from "../../messages";
import { openDocumentAt } from "../../navigation";
import { disk } from "./disk";
import type { Editor, Rename, TextBuffer } from "./editor";

const FORMATTING_SETTINGS = [
  "editor.formatOnSave",
  "files.trimTrailingWhitespace",
  "files.insertFinalNewline",
  "files.trimFinalNewlines",
];

const REASONS = { [TextDocumentChangeReason.Undo]: "undo", [TextDocumentChangeReason.Redo]: "redo" } as const;

export const toRenames = (files: readonly { oldUri: Uri; newUri: Uri }[]): Rename[] =>
  files.map(({ oldUri, newUri }) => ({ oldUri: oldUri.toString(), newUri: newUri.toString() }));

export const vscodeEditor: Editor = {
  disk,

  bufferOf(uri) {
    const document = openDocumentAt(Uri.parse(uri));
    return document && toBuffer(document);
  },

  load: async (uri) => toBuffer(await documentAt(uri)),

  async replace(uri, text) {
    // Nothing is awaited before the edit, so that it is made against the text that the caller has just seen.
    const document = openDocumentAt(Uri.parse(uri));
    if (!document) return false;
    const edit = new WorkspaceEdit();
    // The editor narrows the edit to what differs.
    edit.replace(document.uri, new Range(0, 0, document.lineCount, 0), text);
    return workspace.applyEdit(edit);
  },

  async takesEmptyStep(uri) {
    const document = activeEditorAt(uri)?.document;
    if (!document || !languages.match(SYNCED_FILES, document) || document.getText().includes("\ufffd")) return false;
    const [writing] = await Promise.allSettled([access(document.uri.fsPath, constants.W_OK)]);
    return writing.status === "fulfilled";
  },

  async pushEmptyStep(uri) {
    const editor = activeEditorAt(uri);
    if (!editor) return false;
    const { document, selections } = editor;
    const firstLine = document.lineAt(0);
    const lineBreak = new Range(firstLine.range.end, firstLine.rangeIncludingLineBreak.end);
    const range = lineBreak.isEmpty ? firstLine.range : lineBreak;
    // A workspace edit would drop a step that changes nothing.
    const isDone = await editor.edit((edit) => edit.replace(range, document.getText(range)));
    editor.selections = selections;
    return isDone;
  },

  async save(uri) {
    if (activeEditorAt(uri)) await commands.executeCommand("workbench.action.files.saveWithoutFormatting");
    // An undo that overtakes a save leaves the document marked as clean. Only `workspace.save` then saves, given a tab.
    else if (!(await workspace.save(Uri.parse(uri)))) await (await documentAt(uri)).save();
  },

  async closeTabs(uri) {
    const tabs = window.tabGroups.all
      .flatMap((group) => group.tabs)
      .filter(({ input }) => input instanceof TabInputText && input.uri.toString() === uri);
    await window.tabGroups.close(tabs, true);
  },

  async rename(renames) {
    const edit = new WorkspaceEdit();
    for (const { oldUri, newUri } of renames) edit.renameFile(Uri.parse(oldUri), Uri.parse(newUri));
    return workspace.applyEdit(edit);
  },

  updatesLinks: () =>
    workspace.getConfiguration("markdown").get<string>("updateLinksOnFileMove.enabled", "never") !== "never",

  onDidChange: (isWatched, listener) =>
    workspace.onDidChangeTextDocument(({ document, reason, contentChanges }) => {
      const uri = document.uri.toString();
      if (contentChanges.length === 0 || document.uri.scheme !== "file" || !isWatched(uri)) return;
      listener({
        uri,
        text: document.getText(),
        reason: reason ? REASONS[reason] : "edit",
        isAtCursor: contentChanges.some((change) => isAtCursor(document, change)),
      });
    }),

  onDidRename: (listener) => workspace.onDidRenameFiles(({ files }) => listener(toRenames(files))),
  onDidSave: (listener) => workspace.onDidSaveTextDocument(({ uri }) => listener(uri.toString())),
  catchUp: async () => commands.executeCommand("noop"),
  delay: (milliseconds) => setTimeout(milliseconds),
  nameOf: (uri) => workspace.asRelativePath(Uri.parse(uri)),
  showError,
};

const documentAt = (uri: string) => workspace.openTextDocument(Uri.parse(uri));

function activeEditorAt(uri: string) {
  const editor = window.activeTextEditor;
  return editor?.document.uri.toString() === uri ? editor : undefined;
}

/** The cursor may not have moved yet, so it is anywhere in the old text or the new. */
function isAtCursor(document: TextDocument, { range, rangeLength, text }: TextDocumentContentChangeEvent): boolean {
  const touched = range.union(new Range(range.start, range.start.translate(0, Math.max(rangeLength, text.length))));
  return activeEditorAt(document.uri.toString())?.selections.some(({ active }) => touched.contains(active)) === true;
}

function toBuffer(document: TextDocument): TextBuffer {
  const settings = workspace.getConfiguration(undefined, document);
  const formats = FORMATTING_SETTINGS.some((key) => settings.get<boolean>(key));
  return {
    text: document.getText(),
    isDirty: document.isDirty,
    isFormattedOnSave: formats && window.activeTextEditor?.document !== document,
  };
}
