import { code } from "../base/wording";
import { linesToRemove } from "../edits/removal";
import { cyclesOf } from "../semantics/imports/import-graph";
import { standsAlone } from "../syntax/at-signs";
import type { Check, Fix } from "./check";

export const importCycle: Check = {
  id: "import-cycle",
  severity: "info",
  summary: "An import leads back to a file that imports it.",
  explanation: `Claude Code loads each file once, so the import that closes a loop does nothing. It often shows that two files each defer to
the other. Importing one file from two places is not a loop. The fix removes the import, or only its \`@\` if it is part of a sentence.`,
  example: {
    bad: { "CLAUDE.md": "@docs/review.md\n", "docs/review.md": "Ask for one reviewer.\n\n@../CLAUDE.md\n" },
    good: { "CLAUDE.md": "@docs/review.md\n", "docs/review.md": "Ask for one reviewer.\n" },
  },

  *inProject(snapshot) {
    for (const { closing, target, hops } of cyclesOf(snapshot.base)) {
      const [path, document] = [closing.importer.realPath, snapshot.documentOf(closing.importer)];
      const span = snapshot.spanOf(closing);
      const [title, removed] = standsAlone(document, span)
        ? ["Remove this import", linesToRemove(document, span)]
        : ["Remove the @", { start: span.start, end: span.start + 1 }];
      const fix: Fix = { title, edit: (plan) => plan.remove(path, removed) };
      const where = hops.length === 0 ? "this same file" : `${code(snapshot.label(target))}, which imports this file`;
      const related = hops.map((hop) => ({
        path: hop.importer.realPath,
        span: snapshot.spanOf(hop),
        message: "The loop runs through this import.",
      }));
      yield {
        path,
        span,
        message: `Claude Code skips this import: it leads back to ${where}. Remove it.`,
        related,
        fixes: [fix],
      };
    }
  },
};
