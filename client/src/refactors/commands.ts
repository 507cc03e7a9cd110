import { Uri, window, workspace } from "vscode";
import { CLIENT_COMMANDS, type RefactorCall, type RefactorId } from "../../../server/src/protocol";
import { activeFile, type Focus } from "../context/focus";
import { showDone } from "../messages";
import { toPlainRange } from "../navigation";
import { pickFolder } from "../pick-folder";
import { Refusal } from "../refusal";
import { pressedRow } from "../row-tree";
import type { Server } from "../server";
import type { TreeNode } from "../tree-nodes";
import { createMemoryFile } from "./create-memory-file";
import type { Preview } from "./preview";
import type { RefactorFlow } from "./refactor-flow";
import type { RefactorHistory } from "./undo/history";

/** The palette's way to the refactors that act on the cursor or on its file. */
const AT_CURSOR: Record<string, Exclude<RefactorId, "new-rule">> = {
  "rulelens.moveToRule": "move-to-rule",
  "rulelens.moveToFolder": "move-to-folder",
  "rulelens.moveToRoot": "move-to-root",
  "rulelens.moveToSkill": "move-to-skill",
  "rulelens.moveToDoc": "move-to-doc",
  "rulelens.splitFile": "split-file",
  "rulelens.scopeRule": "scope-rule",
  "rulelens.unscopeRule": "unscope-rule",
  "rulelens.promoteMemory": "promote-memory",
  "rulelens.makePersonal": "make-personal",
  "rulelens.makeShared": "make-shared",
  "rulelens.inlineImport": "inline-import",
  "rulelens.enforce": "enforce",
  "rulelens.loadFromAnyFolder": "load-from-any-folder",
  "rulelens.excludeForMe": "exclude-for-me",
  "rulelens.rename": "rename",
};

export function refactorCommands(
  flow: RefactorFlow,
  preview: Preview,
  history: RefactorHistory,
  focus: Focus,
  server: Server,
) {
  const runRemedy = (node?: TreeNode) => {
    const { remedy } = pressedRow(node);
    return remedy && flow.run(remedy);
  };
  const atCursor = Object.entries(AT_CURSOR).map(
    ([id, refactor]) => [id, () => flow.run(callAtCursor(refactor))] as const,
  );
  return {
    ...Object.fromEntries(atCursor),
    [CLIENT_COMMANDS.refactor]: (call: RefactorCall) => flow.run(call),
    [CLIENT_COMMANDS.applyFix]: (call: RefactorCall) => flow.run(call),
    "rulelens.newRule": async (given?: unknown) => {
      const subject = given instanceof Uri ? given : (activeFile() ?? focus.file ?? (await pickFolder()));
      if (subject) await flow.run({ refactor: "new-rule", uri: subject.toString() });
    },
    "rulelens.createMemoryFile": async () => {
      const { file } = focus;
      const folder = (file && workspace.getWorkspaceFolder(file)?.uri) ?? (await pickFolder());
      if (folder) await createMemoryFile(folder, server);
    },
    "rulelens.enforceRule": runRemedy,
    "rulelens.widenBan": runRemedy,
    "rulelens.undoLastRefactor": async () => showDone(`Undone: ${await history.undoLast()}`),
    "rulelens.applyPreview": () => preview.decide(true),
    "rulelens.discardPreview": () => preview.decide(false),
  };
}

function callAtCursor(refactor: RefactorId): RefactorCall {
  const editor = window.activeTextEditor;
  if (editor?.document.uri.scheme !== "file") throw new Refusal("Put the cursor in a saved file first.");
  const { uri, version } = editor.document;
  return { refactor, uri: uri.toString(), range: toPlainRange(editor.selection), version };
}
