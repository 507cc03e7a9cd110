/** The moves that change when a whole file loads, and leave its text where it is. */
import { basename } from "../../base/paths";
import { textAt } from "../../base/span";
import { applyEdits, Refused } from "../../edits/plan";
import { linkFrom } from "../../edits/rebase";
import { importTarget } from "../../loading/import-target";
import { phrased } from "../../prose/phrasing";
import { parseDocument } from "../../syntax/document";
import { maskFor } from "../../syntax/hazards/mask";
import type { Draft } from "../move/draft";
import { pointerTo, purposeOf } from "../move/page-destination";
import { tryLoading } from "../move/trial";
import { givePaths } from "../scope-rule";
import type { Choice } from "./row";

export function scopeInPlace(draft: Draft, { row: { source }, globs }: Choice): void {
  const file = draft.before.memoryFileAt(source.file.path) ?? source.file;
  givePaths(draft, { ...source, file }, { paths: globs });
}

/** Within a sentence the import becomes a link, and on a line of its own a pointer. */
export function moveImport(draft: Draft, { row: { source, target = "" }, to, description }: Choice): void {
  if (to !== "doc") throw new Refused("An import can only become a link.");
  const { path } = source.file;
  const { platform } = draft.before.workspace;
  const document = parseDocument(draft.read(path) ?? "");
  const imported = draft.before.memoryFileAt(target)?.document;
  const title = imported ? maskFor(imported).over(imported.sections()[0]?.title ?? basename(target)) : basename(target);
  const edits = document
    .imports()
    .filter((found) => draft.real(importTarget(platform, path, found.path)) === target)
    .map(({ start, end }) => {
      const line = document.lines().spanOf(document.lines().lineAt(start));
      const isAlone =
        textAt(document.text, line)
          .replace(/^[-*] /, "")
          .trim().length ===
        end - start;
      const when = description ?? phrased(document, purposeOf(title) ?? "reference") ?? "";
      return isAlone
        ? { ...line, text: pointerTo(path, target, title, when) }
        : { start, end, text: `[${basename(target)}](${linkFrom(path, target)})` };
    });
  draft.write(path, applyEdits(document.text, edits));
  tryLoading(draft.before, draft.after(), { destinations: [], released: [target] });
  draft.note(`${draft.name(target)} is no longer imported here. Claude reads it only if it follows the link.`);
}
