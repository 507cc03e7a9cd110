import type { Span } from "../base/span";
import { code } from "../base/wording";
import { eagerImportsOf } from "../semantics/imports/import-graph";
import type { Check, Fix } from "./check";

const rule = (body: string) => `---\npaths:\n  - "**/*.py"\n---\n${body}\n`;

export const eagerImport: Check = {
  id: "eager-import",
  severity: "warning",
  summary: "An import defeats a rule's `paths`.",
  explanation: `Under a rules folder each file is judged by its own \`paths\`, imported ones too. So what a scoped rule imports loads at launch,
though the rule does not. And under a CLAUDE.md no \`paths\` counts, so importing a scoped rule there loads it always.

The check keeps quiet on a target that loads at launch anyway. The fixes put the text into the rule, or drop the \`@\`.`,
  example: {
    bad: { ".claude/rules/python.md": rule("@../../docs/python.md"), "docs/python.md": "Annotate public functions.\n" },
    good: { ".claude/rules/python.md": rule("Annotate public functions.") },
  },
  readsOversized: true,

  *inFile(file, snapshot) {
    const { path } = file;

    for (const { import: span, entry } of eagerImportsOf(file, snapshot)) {
      const when = entry.trigger
        ? `for every file in ${code(`${snapshot.label(entry.trigger.folder)}/`)}`
        : "at launch";
      yield {
        span,
        message: `Claude Code loads ${code(snapshot.label(entry.realPath))} ${when}: a rule's \`paths\` do not cover its imports. Put the text into the rule, or drop the \`@\`.`,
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
        message: `This import makes Claude Code load ${code(snapshot.label(realPath))} always, whatever its \`paths\`. Drop the \`@\`: the rule loads by itself when they match.`,
        fixes: [dropSign(path, span)],
      };
    }
  },
};

const dropSign = (path: string, { start }: Span): Fix => ({
  title: "Drop the @",
  edit: (plan) => plan.remove(path, { start, end: start + 1 }),
});
