/** The quick fixes that silence a finding. */
import { join } from "../base/paths";
import type { Span } from "../base/span";
import { CONFIG_FILE } from "../config/config";
import { editJson } from "../edits/json";
import { applyEdits, Refused } from "../edits/plan";
import { sentTextOfFile } from "../loading/sent-text";
import { strictJsonOf } from "../loading/settings";
import { escapeGlob } from "../semantics/globs/literal-glob";
import type { Snapshot } from "../snapshot/snapshot";
import { topLevelOf } from "../syntax/block";
import type { Document } from "../syntax/document";
import { suppressionComment } from "../syntax/suppressions";
import { isLossless } from "../workspace/encoding";
import type { FileText } from "../workspace/workspace";
import type { Fix } from "./check";
import type { Diagnostic } from "./run-checks";

export function suppressionFixes(diagnostic: Diagnostic, snapshot: Snapshot): Fix[] {
  const { check, path, span } = diagnostic;
  const document = snapshot.checkedFileAt(path)?.document;
  const file = snapshot.workspace.read(path);
  // A comment would turn a link that git checked out as text into a file for good.
  const takesComments = document && "text" in file && isLossless(file) && check !== "unloaded-file";
  if (!takesComments) return throughConfiguration(diagnostic, snapshot);

  const commentAt = (title: string, offset: number, extent: "block" | "file"): Fix => ({
    title,
    edit: (plan) => plan.insert(path, offset, insertion(file, offset, suppressionComment(check, extent))),
  });
  const above = startOfBlockAt(document, span);
  return [
    ...(above === undefined ? [] : [commentAt(`Ignore ${check} here`, above, "block")]),
    commentAt(`Ignore ${check} in this file`, document.bodyStart, "file"),
  ];
}

/** Claude Code removes only top-level comments, so one for a list item goes above the whole list. */
function startOfBlockAt(document: Document, span: Span): number | undefined {
  if (span.end === 0 || span.start < document.bodyStart) return undefined;
  const block = document.blockAt(span.start);
  return block && Math.max(document.bodyStart, document.lines().wholeLines(topLevelOf(block)).start);
}

function insertion(file: FileText, offset: number, comment: string): string {
  // After a byte order mark, a comment on the first line would be sent.
  const needsNewLine =
    offset === 0 ? file.encoding === "utf-8-bom" : offset === file.text.length && !file.text.endsWith("\n");
  const text = `${needsNewLine ? "\n" : ""}${comment}\n`;
  const after = { ...file, text: applyEdits(file.text, [{ start: offset, end: offset, text }]) };
  // Removing a comment makes Claude Code turn CRLF into LF.
  const received = (version: FileText) => sentTextOfFile(version).withLineFeeds().text;
  if (received(after) === received(file)) return text;
  throw new Refused(`A comment here would change what Claude receives. Switch the check off in \`${CONFIG_FILE}\`.`);
}

/** For files that can hold no comment, such as settings. */
function throughConfiguration({ check, path }: Diagnostic, snapshot: Snapshot): Fix[] {
  const listed = snapshot.inProject(path);
  const configPath = join(snapshot.root, CONFIG_FILE);
  const config = snapshot.workspace.read(configPath);
  if (listed === undefined || ("text" in config && !strictJsonOf(config))) return [];
  const override = { files: [escapeGlob(listed)], checks: { [check]: "off" } };
  return [
    {
      title: `Ignore ${check} in this file, through ${CONFIG_FILE}`,
      edit: (plan) => editJson(plan, snapshot, configPath, [{ keys: ["overrides"], add: override }]),
    },
  ];
}
