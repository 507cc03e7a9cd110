import { FILE_START } from "../../base/span";
import { code } from "../../base/wording";
import { pathToImport } from "../../semantics/imports/import-faults";
import { spellImport } from "../../syntax/imports";
import type { Check } from "../check";
import { findShadowings } from "./shadowing";

const team = { "AGENTS.md": "Release the lock before calling the carrier.\n" };

export const shadowedAgentsMd: Check = {
  id: "shadowed-agents-md",
  severity: "warning",
  summary: "A CLAUDE.md or a CLAUDE.local.md switches AGENTS.md off.",
  explanation: `Claude Code reads AGENTS.md only where it finds no \`CLAUDE.md\` and no \`CLAUDE.local.md\`. So one personal note can cost you all
of the team's instructions, which is a warning. It is info where a CLAUDE.md beside the AGENTS.md neither imports nor repeats it.

The check keeps quiet on symlinks, on copies, on an AGENTS.md that only points to CLAUDE.md, and when the user's settings choose
another mode. The fix adds \`@AGENTS.md\`.`,
  example: {
    bad: { ...team, "CLAUDE.local.md": "My test store is corner-shop.\n" },
    good: { ...team, "CLAUDE.local.md": "@AGENTS.md\n\nMy test store is corner-shop.\n" },
  },

  *inProject(snapshot) {
    for (const { agents, by, isPersonal } of findShadowings(snapshot, snapshot.inventory())) {
      const [path, document] = [by.realPath, snapshot.documentOf(by)];
      const spelt = spellImport(pathToImport(snapshot.project, path, agents.path));
      const effect = `Because of this file, Claude Code does not load ${code(snapshot.label(agents.path))}.`;
      yield {
        path,
        span: FILE_START,
        severity: isPersonal ? undefined : "info",
        message: `${effect} Add ${code(spelt)} to load both.`,
        related: [{ path: agents.path, span: FILE_START, message: "This file is switched off." }],
        fixes: [
          { title: `Add ${spelt}`, safe: false, edit: (plan) => plan.insert(path, document.bodyStart, `${spelt}\n\n`) },
        ],
      };
    }
  },
};
