import { uniqueBy } from "../base/collections";
import { code } from "../base/wording";
import { topOf } from "../loading/entry";
import { hasImportableExtension } from "../loading/extensions";
import { MAX_HOPS } from "../loading/walk";
import { isInView } from "../project/project";
import { pathToImport } from "../semantics/imports/import-faults";
import { spellImport } from "../syntax/imports";
import type { Check, Fix } from "./check";

const chain = { "a.md": "@b.md\n", "b.md": "@c.md\n", "c.md": "@d.md\n", "d.md": "@e.md\n", "e.md": "Use UTC.\n" };

export const importTooDeep: Check = {
  id: "import-too-deep",
  severity: "error",
  summary: "An import is nested deeper than Claude Code follows.",
  explanation: `Claude Code follows four imports in a row, and silently ignores the fifth. The check keeps quiet when a
shorter chain loads the same file. The fix imports it from the file at the top of the chain.`,
  example: { bad: { "CLAUDE.md": "@a.md\n", ...chain }, good: { "CLAUDE.md": "@a.md\n@e.md\n", ...chain } },

  *inProject(snapshot) {
    const { entries, refusals } = snapshot.inventory();
    const tooDeep = refusals.filter(({ reason }) => reason === "too-deep");
    if (tooDeep.length === 0) return;
    const loaded = new Set(entries.map(({ realPath }) => realPath));
    for (const { path, via } of uniqueBy(tooDeep, ({ via }) => via?.import)) {
      if (!via || loaded.has(path) || !hasImportableExtension(path) || !isInView(snapshot.project, path)) continue;
      const top = topOf(via.importer).realPath;
      const line = `${spellImport(pathToImport(snapshot.project, top, path, via.import.path))}\n`;
      const fix: Fix = {
        title: `Import it from ${snapshot.label(top)}`,
        edit: (plan) => plan.append(top, line, { apart: true }),
      };
      const message =
        `Claude Code never loads this import: it is ${MAX_HOPS + 1} hops from ${code(snapshot.label(top))}, and only ` +
        `${MAX_HOPS} are followed. Import ${code(snapshot.label(path))} from a file earlier in the chain.`;
      yield { path: via.importer.realPath, span: snapshot.spanOf(via), message, fixes: [fix] };
    }
  },
};
