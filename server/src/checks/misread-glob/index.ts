import { textAt } from "../../base/span";
import { code, grouped } from "../../base/wording";
import { globRemoval, globReplacement } from "../../edits/glob-edits";
import { yamlString } from "../../edits/paths-frontmatter";
import { MAX_PATTERNS, RulePaths, type WrittenGlob } from "../../loading/rule-paths";
import type { Project } from "../../project/project";
import { globFoldersOf, misreadGlobsOf, soundGlobsOf } from "../../semantics/file-faults";
import { droppedNegationsOf } from "../../semantics/frontmatter-faults";
import { isLiveScope } from "../../semantics/globs/live-scope";
import type { MisreadGlob, Misreading } from "../../semantics/globs/misread-globs";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Check, Finding, Fix, Warrant } from "../check";
import { findIdleNegations, type IdleNegation } from "./idle-negations";

const rule = (glob: string) => `---\npaths:\n  - "${glob}"\n---\nExport one component from each file.\n`;
const NOTHING = "This glob matches nothing in Claude Code";
const FROM_BASE = "Start it from the folder that holds `.claude`.";

/** What Claude Code does, and the advice for where no rewrite is known. */
const MISREADINGS: Record<Misreading, readonly [string, string]> = {
  "dot-slash": [`${NOTHING}: a glob cannot start with \`./\`.`, "Remove that."],
  parent: [`${NOTHING}: a glob cannot go up with \`..\`.`, FROM_BASE],
  absolute: [`${NOTHING}: a glob cannot be an absolute path.`, FROM_BASE],
  backslash: [`${NOTHING}: a backslash escapes the next character, on Windows too.`, "Write forward slashes."],
  "regular-expression": [`${NOTHING}: regular expressions do not work here.`, "Write a glob, such as `src/**/*.ts`."],
  extglob: [
    `${NOTHING}: parentheses and \`|\` are ordinary characters here.`,
    "Use braces, or a second glob that starts with `!`.",
  ],
  brackets: ["Claude Code reads the brackets as a choice of one character, not as part of a name.", "Escape them."],
  "negated-class": [
    "Claude Code does not support negated or named character classes.",
    "List the characters that are wanted.",
  ],
  range: [`${NOTHING}: a range in braces is not expanded.`, "List the values with commas."],
  comment: [`${NOTHING}: a leading \`#\` starts a comment.`, "Escape it."],
  overflow: [
    `${NOTHING}: a rule's braces expand to at most ${grouped(MAX_PATTERNS)} patterns.`,
    "Use wildcards instead.",
  ],
};

const NEGATIONS: Record<IdleNegation<WrittenGlob>["cause"], string> = {
  alone:
    "Claude Code never loads this rule: a `!` glob only excludes files that an earlier glob matches. Put such a glob before it.",
  early: "Claude Code still loads the rule for these files: a later glob matches them again. Put the negation last.",
  covered:
    "Claude Code still loads the rule for these files: as in .gitignore, a negation must name the very file or folder " +
    "that an earlier glob matches, and cannot reach into a matched folder. Make both globs name files.",
};

export const misreadGlob: Check = {
  id: "misread-glob",
  severity: "warning",
  summary: "A rule's glob does not mean what it seems to.",
  explanation: `Claude Code matches \`paths\` as git matches \`.gitignore\`, not as a shell or a bundler would. So \`./src/**\`, \`../x\`,
absolute paths, backslashes and extglobs match nothing, \`[id]\` is a choice between two letters, and \`!x\` cannot exclude a
file under a folder that matched. Braces work, up to 1,000 patterns a rule.

The fix rewrites the glob. Removing \`./\`, replacing backslashes and adding quotes are safe. \`--unsafe-fixes\` adds a
rewrite that means the same in syntax that Claude Code reads, if it matches files.`,
  example: {
    bad: { ".claude/rules/views.md": rule("./src/**/*.tsx"), "src/cart.tsx": "" },
    good: { ".claude/rules/views.md": rule("src/**/*.tsx"), "src/cart.tsx": "" },
  },
  readsOversized: true,

  *inFile(file, snapshot) {
    const [folder] = globFoldersOf(file);
    const globs = soundGlobsOf(file);
    if (folder === undefined || globs.length === 0) return;
    const misread = misreadGlobsOf(file, snapshot.project);
    for (const found of misread) yield misreading(found, file, snapshot.project);
    // What a negation does depends on the other globs, so those are fixed first.
    if (misread.length === 0)
      for (const found of findIdleNegations(snapshot.project, folder, globs)) yield negation(found, file);

    for (const span of droppedNegationsOf(file.document)) {
      const quoted = yamlString(textAt(file.document.text, span));
      yield {
        span,
        message: `Claude Code never sees this negation: to YAML, a bare \`!\` starts a tag. Write ${code(quoted)}.`,
        fixes: [{ title: "Add quotes", warrant: "respelling", edit: (plan) => plan.replace(file.path, span, quoted) }],
      };
    }
  },
};

function misreading(found: MisreadGlob<WrittenGlob>, file: MemoryFile, project: Project): Finding {
  const [{ glob, cause, rewrite }, { path, document }] = [found, file];
  const [effect, advice] = MISREADINGS[cause];
  if (!rewrite) return { span: glob, message: `${effect} ${advice}` };
  const fix: Fix = {
    title: `Change to ${rewrite}`,
    warrant: warrantOf(found, file, project),
    edit: (plan) => plan.replaceExactly(path, globReplacement(document, glob, rewrite)),
  };
  return { span: glob, message: `${effect} Write ${code(rewrite)}.`, fixes: [fix] };
}

function warrantOf({ cause, rewrite, isGuess }: MisreadGlob, file: MemoryFile, project: Project): Warrant | undefined {
  if (cause === "dot-slash" || cause === "backslash") return "respelling";
  const isLive =
    rewrite !== undefined && isLiveScope(project, globFoldersOf(file), RulePaths.of([rewrite.replace(/^!/, "")]));
  return isLive && !isGuess ? "declared-scope" : undefined;
}

function negation({ glob, cause, rewrites }: IdleNegation<WrittenGlob>, { path, document }: MemoryFile): Finding {
  const changes = [...(rewrites ?? [])].filter(([old, text]) => text !== old.text);
  const shareAString = new Set(changes.map(([{ source }]) => source)).size < changes.length;
  const fix: Fix = {
    title: "Rewrite the globs so that the negation works",
    edit: (plan) => {
      for (const [old, text] of changes)
        plan.replaceExactly(path, text === "" ? globRemoval(document, old) : globReplacement(document, old, text));
    },
  };
  return { span: glob, message: NEGATIONS[cause], fixes: changes.length > 0 && !shareAString ? [fix] : [] };
}
