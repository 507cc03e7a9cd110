import { createHash } from "node:crypto";
import {
  Uri,
  window,
  workspace,
  WorkspaceEdit,
  type Disposable,
  type TextDocument,
  type TextDocumentChangeEvent,
} from "vscode";
import type { EditPlan } from "../../../server/src/protocol";
import { Refusal, showError } from "../messages";
import { toRange } from "../navigation";
import type { OpenedPlan } from "./opened-plan";

/**
 * Applies a plan as one undo step. The editor creates and deletes files on the disk at once, but leaves edits unsaved,
 * so after a move, its undo or its redo, the text would be on the disk twice or not at all. Hence each of the three is
 * followed by a save.
 */
export class PlanWriter implements Disposable {
  isWriting = false;
  /** The fingerprints of documents just before and just after a plan. */
  private readonly statesToSave = new Set<string>();
  private readonly subscription = workspace.onDidChangeTextDocument((event) => this.saveIfUndoneOrRedone(event));

  async write(opened: OpenedPlan): Promise<void> {
    const { plan, rewrites } = opened;
    await opened.requireUnchanged();
    const edited = isPlainTyping(plan) ? [] : rewrites.filter(({ change }) => change.kind === "edit");
    for (const { document, before, after } of edited) {
      this.statesToSave.add(fingerprint(document.uri, before)).add(fingerprint(document.uri, after));
    }
    // Undo brings a deleted file back as it was on the disk.
    for (const { change, document } of rewrites) if (change.kind === "delete") await save(document);
    await this.apply(plan);
    for (const { document } of edited) await save(await workspace.openTextDocument(renamed(document.uri, plan)));
  }

  dispose(): void {
    this.subscription.dispose();
  }

  private async apply(plan: EditPlan): Promise<void> {
    // Not part of the edit, whose undo would delete an overwritten file. The text stays the same in any case.
    for (const change of plan.changes) {
      if (change.kind === "recode") await workspace.fs.writeFile(Uri.parse(change.uri), Buffer.from(change.text));
    }
    if (plan.changes.every(({ kind }) => kind === "recode")) return;
    this.isWriting = true;
    try {
      const isApplied = await workspace.applyEdit(toWorkspaceEdit(plan), { isRefactoring: true });
      if (!isApplied) throw new Refusal("The editor could not apply all of the change. A file may be read-only.");
    } finally {
      this.isWriting = false;
    }
  }

  private saveIfUndoneOrRedone({ document, reason }: TextDocumentChangeEvent): void {
    if (reason === undefined || this.statesToSave.size === 0) return;
    if (this.statesToSave.has(fingerprint(document.uri, document.getText()))) saveByForce(document).catch(showError);
  }
}

/** An edit to one file that is in sight is the user's to save. */
function isPlainTyping({ changes: [first, ...others] }: EditPlan): boolean {
  if (first?.kind !== "edit" || others.length > 0) return false;
  const uri = Uri.parse(first.uri).toString();
  return window.visibleTextEditors.some(({ document }) => document.uri.toString() === uri);
}

function toWorkspaceEdit({ changes }: EditPlan): WorkspaceEdit {
  const edit = new WorkspaceEdit();
  for (const change of changes) {
    const uri = Uri.parse(change.uri);
    // With contents, the text is on the disk before its source is cut.
    if (change.kind === "create") edit.createFile(uri, { contents: Buffer.from(change.text) });
    if (change.kind === "edit") for (const { range, text } of change.edits) edit.replace(uri, toRange(range), text);
    if (change.kind === "rename") edit.renameFile(uri, Uri.parse(change.newUri));
    if (change.kind === "delete") edit.deleteFile(uri);
  }
  return edit;
}

/** Where a file is once the plan has renamed it, or a folder that holds it. */
function renamed(file: Uri, { changes }: EditPlan): Uri {
  return changes.reduce((uri, change) => {
    if (change.kind !== "rename") return uri;
    const [from, to] = [Uri.parse(change.uri).path, Uri.parse(change.newUri).path];
    return `${uri.path}/`.startsWith(`${from}/`) ? uri.with({ path: to + uri.path.slice(from.length) }) : uri;
  }, file);
}

async function save(document: TextDocument): Promise<void> {
  if (document.isDirty) await document.save();
  if (document.isDirty) throw new Refusal(`${workspace.asRelativePath(document.uri)} could not be saved.`);
}

/** An undo that overtakes a save leaves the document marked as clean, and `document.save()` would skip it. */
async function saveByForce(document: TextDocument): Promise<void> {
  // This finds only documents that have a tab.
  const saved = await workspace.save(document.uri);
  if (!saved) await document.save();
}

/** The editor gives inserted text the document's own line breaks. */
const fingerprint = (uri: Uri, text: string): string =>
  createHash("sha256")
    .update(`${uri.toString()}\n${text.replaceAll("\r\n", "\n")}`)
    .digest("base64");
