import { uniqueBy } from "../../base/collections";
import { dirname, isInside, join } from "../../base/paths";
import { FILE_START } from "../../base/span";
import { code, counted, listed } from "../../base/wording";
import { freeName } from "../../edits/file-names";
import { makeIgnored } from "../../edits/git-ignore";
import { isInUse } from "../../edits/plan-builder";
import type { Entry } from "../../loading/entry";
import { CLAUDE_FILES, LOCAL_FILE, roleOf } from "../../loading/locations";
import { pathToImport } from "../../semantics/imports/import-faults";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import { spellImport } from "../../syntax/imports";
import type { Check, Fix } from "../check";
import { findShadowings } from "./shadowing";

const team = { "AGENTS.md": "Release the lock before calling the carrier.\n" };

export const shadowedAgentsMd: Check = {
  id: "shadowed-agents-md",
  severity: "warning",
  summary: "A CLAUDE.md or a CLAUDE.local.md switches AGENTS.md off.",
  explanation: `Claude Code reads AGENTS.md only where it finds no \`CLAUDE.md\` and no \`CLAUDE.local.md\`. So one personal note can cost you all
of the team's instructions. Any CLAUDE.md at the root, even a symlink to AGENTS.md or an import of it, switches off every nested
AGENTS.md too, and a Markdown link loads nothing. A CLAUDE.md beside an AGENTS.md with different text is reported as info,
unless both are complete guides and neither mentions the other's tool.
A rule that loads at launch counts too if it has one of the two names, and its fix is another name.

The check keeps quiet on copies, on an AGENTS.md that only points to CLAUDE.md, on those of templates and vendored folders, and when
the user's settings choose another mode. The fix adds \`@AGENTS.md\`, and gives each nested one a CLAUDE.md that imports it.`,
  example: {
    bad: { ...team, "CLAUDE.local.md": "My test store is corner-shop.\n" },
    good: { ...team, "CLAUDE.local.md": "@AGENTS.md\n\nMy test store is corner-shop.\n" },
  },

  *inProject(snapshot) {
    const shadowings = findShadowings(snapshot);
    for (const shadowing of shadowings) {
      const { agents, by, cause } = shadowing;
      const [first, ...others] = agents;
      const names = `${code(snapshot.label(first.path))}${others.length > 0 ? ` and ${others.length} more` : ""}`;
      const advice = {
        personal: "Import it to load both.",
        beside: "Add `@AGENTS.md` to load both.",
        link: "A link loads nothing: import it with `@`.",
        above: "Give each such folder a CLAUDE.md that imports it.",
        rule: "A rule with this name counts as a CLAUDE.md, so rename it.",
      }[cause];
      // Importing the one beside it is no cure while the nested ones stay off.
      const together =
        cause === "above" ? [shadowing] : shadowings.filter((other) => other.by.realPath === by.realPath);
      yield {
        path: by.realPath,
        span: FILE_START,
        severity: cause === "beside" ? "info" : undefined,
        message: `Because of this file, Claude Code does not load ${names}. ${advice}`,
        related: agents.map(({ path }) => ({
          path,
          span: FILE_START,
          message: "Claude Code does not load this file.",
        })),
        fixes:
          cause === "rule"
            ? renamingFixes(by, snapshot)
            : [
                fixFor(
                  together.flatMap((other) => other.agents),
                  by,
                  snapshot,
                ),
              ],
      };
    }
  },
};

/** A linked rule goes by the name of its target, which may be some folder's own CLAUDE.md, and so is left alone. */
function renamingFixes(rule: Entry, snapshot: Snapshot): Fix[] {
  const { path } = rule;
  if (roleOf(path)?.kind !== "rule" || snapshot.inProject(path) === undefined) return [];
  const pathOf = (stem: string) => join(dirname(path), `${stem}.md`);
  const stem = freeName(
    "general",
    (name) => !isInUse(snapshot, pathOf(name)),
    () => false,
  );
  const answers = { to: snapshot.label(pathOf(stem)) };
  return [{ title: `Rename to ${stem}.md`, refactor: "rename", target: { path, span: FILE_START }, answers }];
}

function fixFor(files: readonly MemoryFile[], by: Entry, snapshot: Snapshot): Fix {
  const isNested = ({ folder }: MemoryFile) => !isInside(folder, roleOf(by.path)?.folder ?? snapshot.root);
  const importOf = (importer: string, { path }: MemoryFile) =>
    spellImport(pathToImport(snapshot.project, importer, path));
  const [own, nested] = [
    files.filter((file) => !isNested(file)),
    uniqueBy(files.filter(isNested), ({ folder }) => folder),
  ];
  const imports = own.map((file) => importOf(by.realPath, file));
  const name = by.scope === "local" ? LOCAL_FILE : CLAUDE_FILES[0];
  const steps = [
    imports.length > 0 && `add ${listed(imports)}`,
    nested.length > 0 && `create ${counted(nested.length, `nested ${name} file`)}`,
  ];
  return {
    title: steps
      .filter(Boolean)
      .join(", and ")
      .replace(/^./, (letter) => letter.toUpperCase()),
    edit(plan) {
      if (imports.length > 0) plan.insert(by.realPath, snapshot.documentOf(by).bodyStart, `${imports.join("\n")}\n\n`);
      for (const file of nested) {
        const path = join(file.folder, name);
        plan.append(path, `${importOf(path, file)}\n`);
        if (by.scope === "local") makeIgnored(plan, snapshot, path);
      }
    },
  };
}
