import { FILE_START } from "../base/span";
import { counted, grouped } from "../base/wording";
import { sentTextOf } from "../loading/sent-text";
import type { Check, Fix } from "./check";

export const lineBudget: Check = {
  id: "line-budget",
  severity: "warning",
  summary: "A file sends Claude more lines than its budget.",
  explanation: `Every line is paid for in each conversation that loads the file, whether or not it bears on the task.
Claude Code's documentation suggests at most 200 lines a file; \`budgets.fileLines\` sets another number.

Frontmatter and top-level comments are never sent, so they do not count. The fix moves long directory trees, diagrams and lists
of paths to pages. It lists the other sections with a place for each, and you choose which of them move.`,
  example: {
    bad: { "CLAUDE.md": { repeat: "- Name each queue after its consumer.\n", times: 240 } },
    good: { "CLAUDE.md": { repeat: "- Name each queue after its consumer.\n", times: 120 } },
  },
  readsOversized: true,

  *inFile({ path, kind, document, entries }, { config }) {
    // Auto memory has a hard limit of its own: see truncated-file.
    if (entries.length === 0 || kind === "memory-index" || kind === "memory-topic") return;
    const budget = config.budgets.fileLines;
    const sent = sentTextOf(document);
    if (sent.lines() <= budget) return;

    const lines = document.lines();
    const start = sent.toSource(sent.startOfLine(budget));
    const firstText = start + Math.max(0, document.text.slice(start).search(/\S/));
    const span = { start, end: lines.spanOf(lines.lineAt(firstText)).end };
    const fixes: Fix[] = [{ title: "Split this file", refactor: "split-file", target: { path, span: FILE_START } }];
    const message =
      `This file sends ${counted(sent.lines(), "line")}, ${grouped(sent.lines() - budget)} over its budget of ` +
      `${grouped(budget)}. Move what is not always needed into path-scoped rules, skills or pages.`;
    yield { span, message, fixes };
  },
};
