import { lineBreakOf } from "../base/line-index";
import { counted } from "../base/wording";
import { hoisting, quoting, relisting } from "../edits/frontmatter-repairs";
import { applyEdits, type TextEdit } from "../edits/plan";
import { linesToRemove } from "../edits/removal";
import { rulePathsOf } from "../loading/rule-paths";
import { globFoldersOf } from "../semantics/file-faults";
import { frontmatterFaultOf, type FrontmatterFault } from "../semantics/frontmatter-faults";
import { isLiveScope } from "../semantics/globs/live-scope";
import { parseDocument, type Document } from "../syntax/document";
import type { Check } from "./check";

const rule = (item: string) => `---\npaths:\n  - ${item}\n---\nName components after what they show.\n`;
const ALWAYS = "Claude Code always loads this rule";

export const brokenFrontmatter: Check = {
  id: "broken-frontmatter",
  severity: "error",
  summary: "Broken frontmatter makes a rule always load or never load, or hides text from Claude.",
  explanation: `When a rule's YAML cannot be read, or does not start on the first line, Claude Code sees no \`paths\` and always loads
the rule. When YAML reads a list as one string, the rule never loads. Everything between an opening \`---\` and the next three
dashes is frontmatter, which Claude never gets, so a file that opens with a horizontal rule loses text.

The check keeps quiet on unusual forms that Claude Code reads correctly, such as \`paths: **/*.ts\`. The fixes add quotes, which
is safe if the globs then match files, write \`paths\` as a list, or move the frontmatter to the top.`,
  example: {
    bad: { ".claude/rules/react.md": rule("**/*.tsx") },
    good: { ".claude/rules/react.md": rule('"**/*.tsx"') },
  },
  readsOversized: true,

  *inFile(file, { project }) {
    const { path, kind, document } = file;
    // Claude reads a topic file whole, with a tool.
    if (kind === "memory-topic") return;
    if (document.frontmatter?.limit) return;
    const fault = frontmatterFaultOf(document, globFoldersOf(file).length > 0 ? "rule" : "other");
    if (!fault) return;
    const { title, edits, onlyQuotes } = repairOf(fault, document);
    const paths = onlyQuotes && edits && rulePathsOf(parseDocument(applyEdits(document.text, edits)));
    // The rule loads always so far, and globs that match nothing would take it away.
    const warrant = paths && isLiveScope(project, globFoldersOf(file), paths) ? "respelling" : undefined;
    yield {
      span: fault.span,
      message: messageOf(fault, document),
      fixes: edits && [{ title, warrant, edit: (plan) => edits.map((edit) => plan.replaceExactly(path, edit)) }],
    };
  },
};

function messageOf({ kind }: FrontmatterFault, document: Document): string {
  const lost = () => counted(document.lines().lineAt(document.frontmatter?.yaml.end ?? 0) + 1, "line");
  switch (kind) {
    case "swallowed":
      return `Claude never gets this file's first ${lost()}: everything up to the next \`---\` is read as frontmatter. Remove the opening dashes.`;
    case "unclosed":
      return `Claude never gets this file's first ${lost()}: the frontmatter is not closed, so it runs to the next \`---\`. Close it after its last key.`;
    case "cut-short":
      return `${ALWAYS}: three dashes end the frontmatter even in mid-line, so its \`paths\` are lost. Write fewer dashes here.`;
    case "misplaced":
      return `${ALWAYS}: frontmatter counts only on the first line of a file. Move it to the top.`;
    case "unfenced":
      return `${ALWAYS}: \`paths\` counts only between two lines of exactly \`---\`, at the top. Put it there.`;
    case "invalid":
      return `${ALWAYS}: its frontmatter is not valid YAML, so \`paths\` is ignored. Put each value in quotes, with one glob in each list item.`;
    case "no-globs":
      return `${ALWAYS}: YAML finds no glob in this \`paths\`. Write it as a list of quoted globs.`;
    case "garbled":
      return "Claude Code never loads the rule for these files: YAML reads the punctuation around or between the globs as part of them. Write a list, with each glob in straight quotes.";
  }
}

function repairOf(
  fault: FrontmatterFault,
  document: Document,
): { title: string; edits?: TextEdit[]; onlyQuotes?: boolean } {
  switch (fault.kind) {
    case "swallowed":
      return { title: "Remove the opening dashes", edits: [{ ...linesToRemove(document, fault.span), text: "" }] };
    case "unclosed": {
      const text = `---${lineBreakOf(document.text)}`;
      return { title: "Close the frontmatter", edits: [{ start: fault.end, end: fault.end, text }] };
    }
    case "cut-short": {
      const line = document.text.slice(fault.span.start, document.lines().wholeLines(fault.span).end);
      const edit = { start: fault.span.start, end: fault.span.start + line.length, text: line.replace(/-{3,}/g, "--") };
      return { title: "Write two dashes", edits: [edit] };
    }
    case "misplaced":
    case "unfenced": {
      const title = fault.kind === "misplaced" ? "Move the frontmatter to the top" : "Put it between lines of ---";
      return { title, edits: hoisting(document, fault.yaml, fault.whole) };
    }
    default: {
      const edits = quoting(document);
      if (edits) return { title: "Add quotes", edits, onlyQuotes: true };
      return { title: "Write paths as a list of quoted globs", edits: relisting(document, fault.paths) };
    }
  }
}
