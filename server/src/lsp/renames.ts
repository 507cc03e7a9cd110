import { importLinkAt } from "../assist/imports";
import { importTarget } from "../loading/import-target";
import { toWorkspaceEdit } from "./edit-plan";
import { orFailed } from "./refactor-requests";
import { subjectOf, type Session } from "./session";
import type { TextDocumentPositionParams } from "vscode-languageserver";
import { relative } from "../base/paths";
import { FILE_START } from "../base/span";

export function serveRenames(session: Session): void {
  const { connection } = session;

  async function importAt({ textDocument, position }: TextDocumentPositionParams) {
    const subject = await subjectOf(session, textDocument.uri);
    const link =
      subject?.file && importLinkAt(subject.file, subject.file.document.lines().offsetAt(position), subject.snapshot);
    return subject && link && { ...subject, link };
  }

  connection.onPrepareRename(async (params) => {
    const found = await importAt(params);
    if (!found) return null;
    const { convert, path, link } = found;
    return { range: convert.range(path, { start: link.start + 1, end: link.end }), placeholder: link.path };
  });

  connection.onRenameRequest(async (params) => {
    const found = await importAt(params);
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

  connection.workspace.onWillRenameFiles(() => null);
}
