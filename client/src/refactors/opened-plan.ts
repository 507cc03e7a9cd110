import { Uri, workspace, type TextDocument } from "vscode";
import type { EditChange, EditPlan } from "../../../server/src/protocol";
import { Refusal } from "../messages";
import { openDocumentAt, toRange, typeOf } from "../navigation";

/** A file that the plan edits or deletes. */
export interface Rewrite {
  readonly change: EditChange;
  readonly document: TextDocument;
  readonly before: string;
  readonly after: string;
}

/** A plan, with the documents that it rewrites as they were when it was made. */
export class OpenedPlan {
  private constructor(
    readonly plan: EditPlan,
    readonly rewrites: readonly Rewrite[],
  ) {}

  static async open(plan: EditPlan): Promise<OpenedPlan> {
    const rewriting = plan.changes.filter(({ kind }) => kind === "edit" || kind === "delete");
    return new OpenedPlan(plan, await Promise.all(rewriting.map(rewriteOf)));
  }

  /** Time passes in a preview or a dialog. */
  async requireUnchanged(): Promise<void> {
    for (const { document, before } of this.rewrites) {
      // The editor may have closed a document that no tab shows, and a closed one is not kept up to date.
      const current = await workspace.openTextDocument(document.uri);
      if (current.getText() !== before) throw changedMeanwhile(document.uri);
    }
    for (const change of this.plan.changes) {
      const uri = Uri.parse(change.uri);
      if (change.kind === "create" && (await typeOf(uri)) !== undefined) throw changedMeanwhile(uri);
      if (change.kind === "recode" && openDocumentAt(uri)?.isDirty) throw unsaved(uri);
    }
  }
}

async function rewriteOf(change: EditChange): Promise<Rewrite> {
  const document = await workspace.openTextDocument(Uri.parse(change.uri));
  const before = document.getText();
  if (change.kind !== "edit") return { change, document, before, after: "" };
  // Without a version, the server has read the file from the disk.
  if (change.version === null && document.isDirty) throw unsaved(document.uri);
  if (change.version !== null && change.version !== document.version) throw changedMeanwhile(document.uri);
  return { change, document, before, after: edited(document, change.edits) };
}

function edited(document: TextDocument, edits: Extract<EditChange, { kind: "edit" }>["edits"]): string {
  const source = document.getText();
  let [result, copied] = ["", 0];
  for (const { range, text } of edits) {
    const { start, end } = toRange(range);
    result += source.slice(copied, document.offsetAt(start)) + text;
    copied = document.offsetAt(end);
  }
  return result + source.slice(copied);
}

const changedMeanwhile = (uri: Uri) =>
  new Refusal(`${workspace.asRelativePath(uri)} has changed meanwhile. Try again.`);

const unsaved = (uri: Uri) => new Refusal(`Save ${workspace.asRelativePath(uri)} first.`);
