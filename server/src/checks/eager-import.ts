import type { Span } from "../base/span";
import { code } from "../base/wording";
import { eagerImportsOf } from "../semantics/imports/import-graph";
import { deferralOf } from "../prose/deferrals";
import { has } from "../prose/phrases";
import { folderForImport, moveImportToFolder } from "../refactors/move-import-to-folder";
import type { MemoryFile } from "../snapshot/memory-files";
import type { Snapshot } from "../snapshot/snapshot";
import type { Check, Finding, Fix } from "./check";

const rule = (body: string) => `---\npaths:\n  - "**/*.py"\n---\n${body}\n`;

export const eagerImport: Check = {
  id: "eager-import",
  severity: "warning",
  summary: "An import loads at launch, though a rule's `paths` or the text around it suggest that it loads on demand.",
  explanation: `Under a rules folder each file is judged by its own \`paths\`, imported ones too. So what a scoped rule imports loads at launch,
though the rule does not. And under a CLAUDE.md no \`paths\` counts, so a scoped rule that is imported there always loads.

Words around an import, such as "read this when needed", do not make it load later. The finding is info where the text
only tells Claude when to read the file, and claims nothing about loading.

The check keeps quiet on a target that loads at launch anyway. The fixes put the text into the rule, or remove the \`@\`. A
document that is in a folder of sources can be imported from there instead, and then it loads on demand.`,
  example: {
    bad: { ".claude/rules/python.md": rule("@../../docs/python.md"), "docs/python.md": "Annotate public functions.\n" },
    good: { ".claude/rules/python.md": rule("Annotate public functions.") },
  },
  readsOversized: true,

  *inFile(file, snapshot) {
    const { path } = file;
    yield* saidToWait(file, snapshot);
    for (const { import: span, entry } of eagerImportsOf(file, snapshot)) {
      const when = entry.trigger
        ? `for every file in ${code(`${snapshot.label(entry.trigger.folder)}/`)}`
        : "at launch";
      yield {
        span,
        message: `Claude Code loads ${code(snapshot.label(entry.realPath))} ${when}: a rule's \`paths\` do not apply to its imports. Put the text into the rule, or remove the \`@\`.`,
        fixes: [
          { title: "Inline the import", refactor: "inline-import", target: { path, span } },
          dropSign(path, span),
        ],
      };
    }
  },

  *inProject(snapshot) {
    for (const { realPath, summary, via } of snapshot.loader.atLaunch().entries) {
      if (!via || snapshot.memoryFileAt(realPath)?.kind !== "rule" || !summary.paths) continue;
      const [path, span] = [via.importer.realPath, snapshot.spanOf(via)];
      yield {
        path,
        span,
        message: `This import makes Claude Code always load ${code(snapshot.label(realPath))}, whatever its \`paths\`. Remove the \`@\`: the rule loads by itself when they match.`,
        fixes: [dropSign(path, span)],
      };
    }
  },
};

function* saidToWait(file: MemoryFile, snapshot: Snapshot): Iterable<Finding> {
  const { path, document } = file;
  for (const { realPath, via } of snapshot.loader.atLaunch().entries) {
    if (via?.importer.realPath !== path || via.importer.summary.paths) continue;
    // A rule or a CLAUDE.md would load without the import too.
    const kind = snapshot.memoryFileAt(realPath)?.kind;
    const span = snapshot.spanOf(via);
    const words = kind !== "rule" && kind !== "claude-md" && deferralOf(document, span);
    if (!words) continue;
    const hasFolder = folderForImport(snapshot, { importer: file, target: realPath });
    const { title, id: refactor } = moveImportToFolder;
    const move: Fix[] = hasFolder ? [{ title, refactor, target: { path, span } }] : [];
    yield {
      span,
      severity: has(words, "loading", "onDemand") ? undefined : "info",
      message: `Claude Code loads ${code(snapshot.label(realPath))} at launch, whether it is needed or not, because it is imported. Remove the \`@\`, so that Claude reads the file when it needs it.`,
      fixes: [dropSign(path, span), ...move],
    };
  }
}

const dropSign = (path: string, { start }: Span): Fix => ({
  title: "Remove the @",
  edit: (plan) => plan.remove(path, { start, end: start + 1 }),
});
