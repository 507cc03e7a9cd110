import { FILE_START } from "../base/span";
import { code } from "../base/wording";
import { makeIgnored } from "../edits/git-ignore";
import { textOf } from "../workspace/workspace";
import type { Check, Fix } from "./check";

const note = { "CLAUDE.local.md": "My test store is corner-shop.\n" };

export const unignoredLocalFile: Check = {
  id: "unignored-local-file",
  severity: "warning",
  summary: "A CLAUDE.local.md is tracked by git, or is not ignored.",
  explanation: `The file is for one person's notes. Once it is committed it loads for the whole team, and switches their AGENTS.md off. The
check keeps quiet outside a git repository. The fix adds a line to \`.gitignore\`, which is safe. A tracked file also needs
\`git rm --cached\`, which Rulelens leaves to you. While it is empty, that is only info.`,
  example: { bad: note, good: { ...note, ".gitignore": "CLAUDE.local.md\n" } },

  *inLoadGraph(snapshot) {
    const { workspace, loader, project } = snapshot;
    const { isTracked, ignored } = snapshot.index.listing;
    // In Restricted Mode the user's global ignore file cannot be seen.
    if (!loader.folders.repository || !workspace.canSee(workspace.platform.home)) return;
    for (const { path, kind } of snapshot.inventory().slots) {
      const listed = kind === "local" ? snapshot.inProject(path) : undefined;
      if (listed === undefined) continue;
      const isIgnored = ignored.includes(listed) || project.gitIgnore.ignores(path);
      const fixes: Fix[] = isIgnored
        ? []
        : [{ title: "Add it to .gitignore", warrant: "privacy", edit: (plan) => makeIgnored(plan, snapshot, path) }];
      if (isTracked?.(listed)) {
        const advice = `Run ${code(`git rm --cached ${/[^\w./-]/.test(listed) ? `"${listed}"` : listed}`)}${isIgnored ? "" : ", and add it to `.gitignore`"}.`;
        yield {
          path,
          span: FILE_START,
          severity: textOf(workspace, path)?.trim() === "" ? "info" : undefined,
          message: `Git tracks this personal file, so Claude Code loads it for everyone. ${advice}`,
          fixes,
        };
      } else if (!isIgnored) {
        const message =
          "Git does not ignore this personal file, so it can be committed and load for everyone. Add it to `.gitignore`.";
        yield { path, span: FILE_START, message, fixes };
      }
    }
  },
};
