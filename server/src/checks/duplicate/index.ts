import { spanOf } from "../../base/span";
import { code, counted } from "../../base/wording";
import { passageToRemove } from "../../edits/passage-removal";
import { isThirdPartys } from "../../snapshot/file-traits";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Check, Finding, Fix } from "../check";
import { duplicatesIn, type Duplicate } from "./duplicates";

const MAX_FINDINGS = 30;

export const duplicate: Check = {
  id: "duplicate",
  severity: "info",
  summary: "A statement or a section loads twice for the same file.",
  explanation: `Claude Code does not merge its memory files, so both copies cost tokens, and in time one is edited and the
other is not. Auto memory counts too. Letter case, punctuation and markup make no difference, and statements that follow one
another give one finding, in the file that loads less widely.

It keeps quiet on headings, short lines, code, symlinks and files that never load together, and on a single sentence that
points to a page or is in an imported one. The fix removes this copy, where
the other loads for everyone and everywhere that this one does.`,
  example: {
    bad: {
      "CLAUDE.md": "- Wrap each write to several tables in one transaction.\n",
      "api/CLAUDE.md": "- Wrap each write to several tables in one transaction.\n- Version every route.\n",
      "api/orders.py": "",
    },
    good: {
      "CLAUDE.md": "- Wrap each write to several tables in one transaction.\n",
      "api/CLAUDE.md": "- Version every route.\n",
      "api/orders.py": "",
    },
  },
  advisesImported: true,

  inFile: (file, snapshot) =>
    duplicatesIn(snapshot, file)
      .filter(({ original }) => !isThirdPartys(original.file))
      .slice(0, MAX_FINDINGS)
      .map((found) => findingOf(found, file, snapshot)),
};

function findingOf(
  { statements, original, overlap, isCovered }: Duplicate,
  file: MemoryFile,
  snapshot: Snapshot,
): Finding {
  const [first] = statements;
  const target = { path: original.file.path, span: spanOf(original.statement) };
  const line = original.file.document.lines().lineAt(original.statement.start) + 1;
  const place = original.file === file ? `line ${line}` : code(`${snapshot.label(original.file.path)}:${line}`);
  const what = statements.length === 1 ? "this statement" : `these ${counted(statements.length, "statement")}`;
  const when = overlap.witness === undefined ? "" : ` when it opens ${code(overlap.witness)}`;
  const remove: Fix = {
    title: "Remove this copy",
    edit: (plan) => {
      for (const span of passageToRemove(file.document, statements)) plan.remove(file.path, span);
    },
  };
  const remedy = isCovered ? "Remove this copy." : "Keep one copy, in a file that loads wherever it is needed.";
  return {
    span: { start: first.start, end: (statements.at(-1) ?? first).end },
    message: `Claude receives ${what} twice${when}: here and from ${place}. ${remedy}`,
    related: [{ ...target, message: "The other copy." }],
    fixes: [...(isCovered ? [remove] : []), { title: "Go to the other copy", goTo: target }],
  };
}
