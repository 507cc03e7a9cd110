import { uniqueBy } from "../base/collections";
import { isInside } from "../base/paths";
import { importFaultsOf } from "../semantics/file-faults";
import { resolveImport } from "../semantics/imports/import-graph";
import { looksLikeFile } from "../semantics/imports/import-shape";
import { standsAlone } from "../syntax/at-signs";
import type { Check } from "./check";

export const externalImport: Check = {
  id: "external-import",
  severity: "info",
  summary: "A shared file imports from outside the repository.",
  explanation: `Each person must approve such imports once, and they load nothing for those who decline or lack the file. From a file that
loads on demand they never load. The check keeps quiet on the user's own files and on \`CLAUDE.local.md\`.`,
  example: {
    bad: { "CLAUDE.md": "@~/handbook/backend.md\n" },
    good: { "CLAUDE.md": "@docs/backend.md\n", "docs/backend.md": "Paginate with a cursor.\n" },
  },
  readsOversized: true,

  *inFile(file, snapshot) {
    const { path, scope, document, entries } = file;
    const top = snapshot.loader.folders.repository?.root ?? snapshot.root;
    if (scope !== "project" || !isInside(top, path)) return;
    const dead = new Set(
      importFaultsOf(file, snapshot.project).map((fault) => ("reading" in fault ? fault.reading : fault).start),
    );
    const isOnDemand = file.kind !== "rule" && entries.length > 0 && entries.every(({ trigger }) => trigger);
    for (const found of uniqueBy(document.imports(), ({ start }) => start)) {
      if (found.inSourceOnly || dead.has(found.start) || isInside(top, resolveImport(snapshot.workspace, path, found)))
        continue;
      const isAbsolute = /^\/(?:Users|home|etc|opt|mnt)\//.test(found.path);
      if (!isAbsolute && !looksLikeFile(snapshot.project, path, found.path, standsAlone(document, found))) continue;
      const message = isOnDemand
        ? "Claude Code never follows an import out of the repository from a file that loads on demand. Bring the text into the repository."
        : "This import leaves the repository, so it loads only for those who have the file and approve it. Bring the text into the repository, or import it from `CLAUDE.local.md`.";
      yield { span: found, message };
    }
  },
};
