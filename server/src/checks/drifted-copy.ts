import { diffArrays } from "diff";
import { dirname, join } from "../base/paths";
import { FILE_START, type Span } from "../base/span";
import { counted } from "../base/wording";
import type { PlanBuilder } from "../edits/plan-builder";
import { CLAUDE_FILES } from "../loading/locations";
import { says } from "../prose/sentence";
import { areTwins, gistOf, gistsOf } from "../semantics/twins";
import type { MemoryFile } from "../snapshot/memory-files";
import type { Check } from "./check";

const shared = "- Keep prices in cents.\n- Round once.\n- Version every route.\n";
/** Fewer lines than this are alike by chance. */
const MIN_LINES = 3;

export const driftedCopy: Check = {
  id: "drifted-copy",
  severity: "warning",
  summary: "A CLAUDE.md and the AGENTS.md beside it are copies that have drifted apart.",
  explanation: `Claude reads the one and other tools the other, so a rule that was added to one is missing for the rest. The check
keeps quiet on links and imports, on files that were never alike, and on copies that differ only in the tool's name or in headings.

The fix puts the lines of both into AGENTS.md, and leaves only \`@AGENTS.md\` in CLAUDE.md. Where a line was reworded, both
wordings stay, for you to choose from.`,
  example: {
    bad: { "CLAUDE.md": shared, "AGENTS.md": `${shared}- Name each queue after its consumer.\n` },
    good: { "CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": `${shared}- Name each queue after its consumer.\n` },
  },

  *inFile(agents, snapshot) {
    if (agents.kind !== "agents" || agents.entries.length > 0 || gistsOf(agents.document).size < MIN_LINES) return;
    const claude = snapshot.memoryFileAt(join(dirname(agents.path), CLAUDE_FILES[0]));
    if (claude?.kind !== "claude-md" || claude.document.limit() || !areTwins(agents.document, claude.document)) return;
    const [unseen, own] = [linesOnlyIn(agents, claude), linesOnlyIn(claude, agents)];
    if (unseen.length + own.length === 0) return;
    const differences = [
      unseen.length > 0 && `Claude never sees ${counted(unseen.length, "line")} of this file`,
      own.length > 0 &&
        `${unseen.length > 0 ? "other" : "Other"} tools miss ${counted(own.length, "line")} of CLAUDE.md`,
    ];
    yield {
      span: unseen[0] ?? FILE_START,
      message: `${differences.filter(Boolean).join(", and ")}: the two are copies that have drifted apart. Keep one text, and import it.`,
      related: [{ path: claude.path, span: own[0] ?? FILE_START, message: "The other copy." }],
      fixes: [{ title: "Merge both into AGENTS.md, and import it", edit: (plan) => merge(plan, agents, claude) }],
    };
  },
};

/** The opening sentence that says which tool a file is for does not count. */
function linesOnlyIn({ document }: MemoryFile, other: MemoryFile): Span[] {
  const lines = document.lines();
  const isOwn = (gist: string) => gistsOf(document).has(gist) && !gistsOf(other.document).has(gist);
  const isAboutItself = (line: number) => line < 8 && says(lines.textOf(line), "thisText");
  return Array.from({ length: lines.count }, (_, line) => line)
    .filter((line) => isOwn(gistOf(lines.textOf(line))) && !isAboutItself(line))
    .map((line) => lines.spanOf(line));
}

function merge(plan: PlanBuilder, agents: MemoryFile, claude: MemoryFile): void {
  const [kept = [], other = []] = [agents, claude].map(({ document }) =>
    document.text.slice(document.bodyStart).trimEnd().split(/\r?\n/),
  );
  const isTitle = (line: string) => /^# +(?:CLAUDE|AGENTS)\.md\s*$/.test(line);
  const comparator = (a: string, b: string) => a.trimEnd() === b.trimEnd() || (isTitle(a) && isTitle(b));
  // Common lines come from the second list, so that is the one whose title stays.
  const merged = diffArrays(other, kept, { comparator }).flatMap(({ value }) => value);
  const bodyOf = ({ document }: MemoryFile) => ({ start: document.bodyStart, end: document.text.length });
  plan
    .replace(agents.path, bodyOf(agents), `${merged.join("\n")}\n`)
    .replace(claude.path, bodyOf(claude), "@AGENTS.md\n")
    .preview();
}
