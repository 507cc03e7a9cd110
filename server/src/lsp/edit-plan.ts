import { MessageType, ShowMessageNotification, type WorkspaceEdit } from "vscode-languageserver";
import { LineIndex } from "../base/line-index";
import { basename } from "../base/paths";
import { FILE_START } from "../base/span";
import { code } from "../base/wording";
import { Refused, type Plan, type PlannedChange } from "../edits/plan";
import type { EditChange, EditPlan } from "../protocol";
import { rangeIn } from "./converter";
import type { EditorFiles } from "./editor-files";
import type { Session } from "./session";

const CONFIRMATION = "confirmation";

/** Throws `Refused` if a file has two texts, one in the editor and a newer one on disk, of which one would be lost. */
export function toEditPlan({ title, changes, notes, needsPreview }: Plan, { editor }: Session): EditPlan {
  const outdated = changes.find(({ kind, path }) => kind !== "rename" && editor.isBehindDisk(editor.uriOf(path)));
  if (outdated)
    throw new Refused(`${code(basename(outdated.path))} has changed on disk. Reload or save it, and try again.`);
  return { title, changes: changes.map((change) => toEditChange(change, editor)), notes: [...notes], needsPreview };
}

function toEditChange(change: PlannedChange, editor: EditorFiles): EditChange {
  const uri = editor.closedUriOf(change.path);
  switch (change.kind) {
    case "create":
    case "recode":
      return { kind: change.kind, uri, text: change.text };
    case "rename":
      return { kind: "rename", uri, newUri: editor.closedUriOf(change.newPath) };
    case "delete":
      return { kind: "delete", uri };
    case "edit": {
      const [lines, openUri] = [new LineIndex(change.before), editor.uriOf(change.path)];
      const edits = change.edits.map((edit) => ({ range: rangeIn(lines, edit), text: edit.text }));
      return { kind: "edit", uri: openUri, version: editor.versionOf(openUri) ?? null, edits };
    }
  }
}

/** Throws `Refused` if the editor could apply only a part of the plan. */
export function requireOperations({ changes }: Plan, { capabilities }: Session): void {
  const operations: readonly string[] = capabilities.workspace?.workspaceEdit?.resourceOperations ?? [];
  const missing = changes.find(({ kind }) => kind !== "edit" && !operations.includes(kind));
  if (missing)
    throw new Refused(`This editor cannot ${missing.kind} files for a language server. The \`rulelens\` command can.`);
}

/**
 * For an edit that is about to be applied. Few editors show an annotation's description, so in one without our client
 * this also sends the plan's notes as a message. Throws `Refused`.
 */
export function toWorkspaceEdit(plan: Plan, session: Session): WorkspaceEdit {
  requireOperations(plan, session);
  const supported = session.capabilities.workspace?.workspaceEdit ?? {};
  const { changes } = toEditPlan(plan, session);
  const description = plan.notes.join(" ");
  if (description !== "" && !session.hasClientCommands) {
    const type = plan.needsPreview ? MessageType.Warning : MessageType.Info;
    void session.connection.sendNotification(ShowMessageNotification.type, { type, message: description });
  }
  for (const change of plan.changes) if (change.kind === "rename") session.ownRenames.set(change.path, change.newPath);

  const confirms = plan.needsPreview && supported.changeAnnotationSupport !== undefined;
  const annotation = confirms ? { annotationId: CONFIRMATION } : {};
  const textEdit = (uri: string, version: number | null, edits: Extract<EditChange, { kind: "edit" }>["edits"]) => ({
    textDocument: { uri, version },
    edits: edits.map(({ range, text }) => ({ range, newText: text, ...annotation })),
  });
  if (!supported.documentChanges) {
    const edited = changes.filter((change) => change.kind === "edit");
    if (edited.length === changes.length) {
      return { changes: Object.fromEntries(edited.map(({ uri, edits }) => [uri, textEdit(uri, null, edits).edits])) };
    }
  }
  const documentChanges = changes.flatMap((change): NonNullable<WorkspaceEdit["documentChanges"]> => {
    const { uri } = change;
    if (change.kind === "edit") return [textEdit(uri, change.version, change.edits)];
    if (change.kind === "rename") return [{ kind: "rename", oldUri: uri, newUri: change.newUri, ...annotation }];
    if (change.kind === "delete") return [{ kind: "delete", uri, ...annotation }];
    return [
      { kind: "create", uri, ...annotation },
      textEdit(uri, null, [{ range: rangeIn(new LineIndex(""), FILE_START), text: change.text }]),
    ];
  });
  return {
    documentChanges,
    ...(confirms && {
      changeAnnotations: { [CONFIRMATION]: { label: plan.title, description, needsConfirmation: true } },
    }),
  };
}
