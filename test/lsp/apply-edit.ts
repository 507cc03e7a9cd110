import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { TextDocument } from "vscode-languageserver-textdocument";

/** Applies a `WorkspaceEdit` to the disk, as an editor does for files that it has not opened. */
export function applyEdit(disk, { changes = {}, documentChanges = [] }) {
  const plain = Object.entries(changes).map(([uri, edits]) => ({ textDocument: { uri }, edits }));
  for (const { kind, uri, oldUri, newUri, textDocument, edits } of [...plain, ...documentChanges]) {
    const path = fileURLToPath(uri ?? oldUri ?? textDocument.uri);
    if (kind === "create") disk.write(path, "");
    else if (kind === "delete") disk.remove(path);
    else if (kind === "rename") fs.renameSync(path, fileURLToPath(newUri));
    else disk.write(path, TextDocument.applyEdits(TextDocument.create(path, "", 0, disk.read(path)), edits));
  }
}

/** Does what an editor does once the user has chosen a code action. */
export async function choose(disk, client, action) {
  client.connection.onRequest("workspace/applyEdit", ({ edit }) => {
    applyEdit(disk, edit);
    return { applied: true };
  });
  const resolved = action.data ? await client.request("codeAction/resolve", action) : action;
  const { edit, command } = typeof action.command === "string" ? { command: action } : resolved;
  if (edit) applyEdit(disk, edit);
  if (command) await client.request("workspace/executeCommand", command);
}
