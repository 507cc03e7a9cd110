import { lineBreakOf, withLineBreaks } from "../base/line-index";
import { extname } from "../base/paths";
import { overlaps, textAt, touches } from "../base/span";
import { Refused } from "../edits/plan";
import { rebased } from "../edits/rebase";
import { importTarget } from "../loading/import-target";
import type { MemoryFile } from "../snapshot/memory-files";
import { documentOf } from "../syntax/document";
import type { Import } from "../syntax/imports";
import { isLossless } from "../workspace/encoding";
import { codeFence, codeSpan } from "./move/as-code";
import { Draft } from "./move/draft";
import { withImportInlined } from "./move/inlining";
import { isShared } from "./move/origin";
import { outlineOf } from "./move/outline";
import { importedFiles, textOfPieces } from "./move/relocate";
import { memoryFileOf } from "./move/source";
import { tryLoading } from "./move/trial";
import type { Refactor, Target } from "./refactor";

export const inlineImport: Refactor = {
  id: "inline-import",
  title: "Inline this import",
  kind: "inline",

  availability(target, snapshot) {
    const file = snapshot.memoryFileAt(target.path);
    const found = file && file.scope !== "auto-memory" && file.scope !== "managed" && importAt(file, target);
    const { workspace } = snapshot;
    return found && workspace.kindOf(importTarget(workspace.platform, file.path, found.path)) === "file"
      ? "available"
      : "hidden";
  },

  questions: () => [],

  plan(target, snapshot) {
    const file = memoryFileOf(target, snapshot);
    const found = importAt(file, target);
    if (!found || file.scope === "auto-memory") throw new Refused("There is no import here.");
    const draft = new Draft(snapshot);
    const imported = draft.real(importTarget(snapshot.workspace.platform, file.path, found.path));
    if (imported === file.path) throw new Refused("This file imports itself. Remove the import.");
    if (isShared(snapshot, file.path) && !isShared(snapshot, imported)) {
      throw new Refused(
        `${draft.name(imported)} is not shared with the project, so its text cannot go into ${draft.name(file.path)}, which is.`,
      );
    }

    const text = textFor(draft, imported, file);
    const mention = found.inSourceOnly ? textAt(file.document.text, found).slice(1) : codeSpan(found.path);
    draft.write(file.path, withImportInlined(file.document, found, text, mention));
    const after = draft.after();
    const itsImports = importedFiles(draft, file.path, text);
    const loads = (path: string) => after.inventory().entries.some(({ realPath }) => realPath === path);
    tryLoading(snapshot, after, {
      destinations: file.entries.length > 0 ? [file.path] : [],
      free: [imported, ...itsImports],
    });
    if (loads(imported))
      draft.warn(`${draft.name(imported)} still loads without this import, so Claude may get its text twice.`);
    else draft.note(`${draft.name(imported)} stays where it is, and Claude Code does not load it now.`);
    return draft.plan(this.title);
  },
};

/** The one at the cursor, or else the first on its line or in the selection. */
function importAt({ document }: MemoryFile, { span }: Target): Import | undefined {
  const imports = document.imports();
  if (imports.length === 0) return undefined;
  const around = span.start < span.end ? span : document.lines().wholeLines(span);
  return imports.find((found) => touches(found, span.start)) ?? imports.find((found) => overlaps(found, around));
}

/** Markdown comes without its frontmatter, which was never sent. Any other file comes as code. */
function textFor(draft: Draft, imported: string, into: MemoryFile): string {
  const read = draft.before.workspace.read(imported);
  if ("problem" in read || !isLossless(read))
    throw new Refused(`${draft.name(imported)} is not a text file that can be read.`);
  const document = documentOf(read);
  const limit = document.limit() ?? into.document.limit();
  if (limit) throw new Refused(`${draft.name(imported)} cannot be inlined, because ${limit}.`);
  const extension = extname(imported).slice(1).toLowerCase();
  const text = ["md", "markdown", "mdx", "mdc", "txt"].includes(extension)
    ? rebased(draft.before, textOfPieces(document, outlineOf(document)), imported, into.path)
    : codeFence(read.text, /^\w+$/.test(extension) ? extension : "");
  return withLineBreaks(text, lineBreakOf(into.document.text));
}
