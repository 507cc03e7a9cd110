import type { TextDocumentPositionParams } from "vscode-languageserver";
import { relative } from "../base/paths";
import { FILE_START } from "../base/span";
import { Refused, type Plan } from "../edits/plan";
import { importLinkAt } from "../ide/imports";
import { importTarget } from "../loading/import-target";
import type { RenameCall } from "../protocol";
import { planRenames } from "../refactors/rename";
import { toEditPlan, toWorkspaceEdit } from "./edit-plan";
import { onRequest } from "./on-request";
import { orDeclined, orFailed } from "./refactor-requests";
import { requestedFileOf, type Session } from "./session";

export function serveRenames(session: Session): void {
  const { connection } = session;

  async function importAt({ textDocument, position }: TextDocumentPositionParams, { forPlan = false } = {}) {
    const requested = await requestedFileOf(session, textDocument.uri, { forPlan });
    const link =
      requested?.file &&
      importLinkAt(requested.file, requested.file.document.lines().offsetAt(position), requested.snapshot);
    return requested && link && { ...requested, link };
  }

  connection.onPrepareRename(async (params) => {
    const found = await importAt(params);
    if (!found) return null;
    const { convert, path, link } = found;
    return { range: convert.range(path, { start: link.start + 1, end: link.end }), placeholder: link.path };
  });

  connection.onRenameRequest(async (params) => {
    const found = await importAt(params, { forPlan: true });
    if (!found) return null;
    const { analysis, path, link } = found;
    const locate = (written: string) =>
      importTarget(analysis.workspace.platform, path, written.replace(/^@/, "").replaceAll("\\ ", " "));
    return orFailed(() => {
      const to = relative(analysis.root, locate(params.newName));
      const plan = analysis.planRefactor("rename", { path: locate(link.path), span: FILE_START }, { to });
      return Promise.resolve(toWorkspaceEdit(plan, session));
    });
  });

  /** Undefined outside the projects in use. Throws `Refused`. */
  async function planFor({ files, links }: RenameCall): Promise<Plan | undefined> {
    const { editor, projects, ownRenames } = session;
    const renames = files.flatMap(({ oldUri, newUri }) => {
      const [from, to] = [editor.pathOf(oldUri), editor.pathOf(newUri)];
      if (from === undefined || to === undefined) return [];
      const isOwn = ownRenames.get(from) === to;
      ownRenames.delete(from);
      return isOwn ? [] : [{ from, to }];
    });
    const root = renames[0] && projects.rootOf(renames[0].from);
    return root ? planRenames((await projects.freshAnalysisOf(root)).snapshot, renames, { links }) : undefined;
  }

  onRequest(session, "rulelens/renamePlan", (call) =>
    orDeclined(async () => {
      const plan = await planFor(call);
      return plan ? { plan: toEditPlan(plan, session) } : null;
    }),
  );

  connection.workspace.onWillRenameFiles(async ({ files }) => {
    try {
      const plan = await planFor({ files, links: true });
      // The editor does the renaming itself.
      const changes = plan?.changes.filter(({ kind }) => kind !== "rename") ?? [];
      return plan && changes.length > 0 ? toWorkspaceEdit({ ...plan, changes }, session) : null;
    } catch (error) {
      // The user's rename must not fail for our sake. What it breaks shows up as findings.
      if (error instanceof Refused) return null;
      throw error;
    }
  });
}
