import { diffArrays } from "diff";
import { dirname, join } from "../../base/paths";
import { FILE_START } from "../../base/span";
import { code, counted } from "../../base/wording";
import type { PlanBuilder } from "../../edits/plan-builder";
import { CLAUDE_FILES } from "../../loading/locations";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Check } from "../check";
import { driftOf, type Drift } from "./drift";

const shared = "- Keep prices in cents.\n- Round once.\n- Version every route.\n";

export const driftedCopy: Check = {
  id: "drifted-copy",
  severity: "warning",
  summary: "Two agents' files are hand-kept copies that have drifted apart.",
  explanation: `A rule that was added to one copy is missing from the other. The check compares a folder's CLAUDE.md, AGENTS.md and GEMINI.md,
Claude's rules, and the files of Copilot, Cursor and the like. It keeps quiet on links and imports, on generated files and regions, on files
that were never alike, on lines that the other agent has in another file, and on copies that differ only in the tool's name,
in frontmatter or in headings.

For a CLAUDE.md and an AGENTS.md, the fix puts the lines of both into AGENTS.md, and leaves only \`@AGENTS.md\` in CLAUDE.md. Where a line was reworded, both
wordings stay, for you to choose from.`,
  example: {
    bad: { "CLAUDE.md": shared, "AGENTS.md": `${shared}- Name each queue after its consumer.\n` },
    good: { "CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": `${shared}- Name each queue after its consumer.\n` },
  },
  readsRelated: true,

  *inFile(copy, snapshot) {
    const drift = driftOf(copy, snapshot);
    if (!drift) return;
    const { original, onlyInCopy, onlyInOriginal } = drift;
    const isPair = copy.kind === "agents" && original.path === join(dirname(copy.path), CLAUDE_FILES[0]);
    yield {
      span: onlyInCopy[0] ?? FILE_START,
      message: isPair ? aboutPair(drift) : aboutCopy(drift, snapshot.label(original.path)),
      related: [{ path: original.path, span: onlyInOriginal[0] ?? FILE_START, message: "The other copy." }],
      fixes: isPair
        ? [{ title: "Merge both into AGENTS.md, and import it", edit: (plan) => merge(plan, copy, original) }]
        : [],
    };
  },
};

function aboutPair({ onlyInCopy: unseen, onlyInOriginal: own }: Drift): string {
  const differences = [
    unseen.length > 0 && `Claude never sees ${counted(unseen.length, "line")} of this file`,
    own.length > 0 && `${unseen.length > 0 ? "other" : "Other"} tools miss ${counted(own.length, "line")} of CLAUDE.md`,
  ];
  return `${differences.filter(Boolean).join(", and ")}: the two are copies that have drifted apart. Merge them into AGENTS.md, and import that from CLAUDE.md.`;
}

/** This speaks only of the texts, since what some agents load is not known. */
function aboutCopy({ onlyInCopy, onlyInOriginal }: Drift, original: string): string {
  const differences = [
    onlyInOriginal.length > 0 && `lacks ${counted(onlyInOriginal.length, "line")} of that file`,
    onlyInCopy.length > 0 && `has ${counted(onlyInCopy.length, "line")} of its own`,
  ];
  return `This copy of ${code(original)} has drifted: it ${differences.filter(Boolean).join(", and ")}. Make the two match, or keep only one.`;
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
