import { FILE_START } from "../base/span";
import { counted, grouped } from "../base/wording";
import { sentTextOf } from "../loading/sent-text";
import { folderForImport, moveImportToFolder } from "../refactors/move-import-to-folder";
import { launchImportsOf } from "../refactors/split/import-rows";
import { isForPeople } from "../semantics/scope/for-people";
import type { MemoryFile } from "../snapshot/memory-files";
import type { Snapshot } from "../snapshot/snapshot";
import type { Check, Fix } from "./check";

export const lineBudget: Check = {
  id: "line-budget",
  severity: "warning",
  summary: "A memory file is longer than its budget of lines.",
  explanation: `Every line costs tokens in each conversation that loads the file, whether or not the task needs it.
Claude Code's documentation suggests at most 200 lines a file; \`budgets.fileLines\` sets another number.

Claude never gets frontmatter and top-level comments, so they do not count. The fix moves long directory trees, diagrams and lists
of paths to pages. It lists the other sections with a place for each, and you choose which of them move. A document that
people read too, such as an imported README, stays whole: its fix changes the import.`,
  example: {
    bad: { "CLAUDE.md": { repeat: "- Name each queue after its consumer.\n", times: 240 } },
    good: { "CLAUDE.md": { repeat: "- Name each queue after its consumer.\n", times: 120 } },
  },
  readsOversized: true,

  *inFile(file, snapshot) {
    const { path, kind, document, entries } = file;
    // Auto memory has a hard limit of its own: see truncated-file.
    if (entries.length === 0 || kind === "memory-index" || kind === "memory-topic") return;
    const budget = snapshot.config.budgets.fileLines;
    const sent = sentTextOf(document);
    if (sent.lines() <= budget) return;

    const lines = document.lines();
    const start = sent.toSource(sent.startOfLine(budget));
    const firstText = start + Math.max(0, document.text.slice(start).search(/\S/));
    const span = { start, end: lines.spanOf(lines.lineAt(firstText)).end };
    const split: Fix = { title: "Split this file", refactor: "split-file", target: { path, span: FILE_START } };
    const [advice, fixes] = isForPeople(snapshot, file)
      ? ["Link to it, or import it only from the folder that it is about.", fixesAtImport(snapshot, file)]
      : ["Move what is not always needed into path-scoped rules, skills or linked pages.", [split]];
    const message =
      `This file loads ${counted(sent.lines(), "line")}, ${grouped(sent.lines() - budget)} over its budget of ` +
      `${grouped(budget)}. ${advice}`;
    yield { span, message, fixes };
  },
};

function fixesAtImport(snapshot: Snapshot, { path }: MemoryFile): Fix[] {
  const live = launchImportsOf(snapshot).find(({ target }) => target === path);
  if (!live) return [];
  const target = { path: live.importer.path, span: live.found };
  return folderForImport(snapshot, live)
    ? [{ title: moveImportToFolder.title, refactor: moveImportToFolder.id, target }]
    : [{ title: "Split what loads at launch", refactor: "split-launch", target }];
}
