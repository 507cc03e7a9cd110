import { derived } from "../base/memo";
import { FILE_START } from "../base/span";
import { operationRulesIn } from "../prose/operations";
import { fold } from "../prose/tokens";
import { loadsOnlyOnDemand } from "../snapshot/file-traits";
import type { Snapshot } from "../snapshot/snapshot";
import type { Statement } from "../syntax/statements";
import type { Check, Fix } from "./check";

export const lostOnCompact: Check = {
  id: "lost-on-compact",
  severity: "hint",
  summary: "A firm rule about commits, pushes or deploys is in a file that loads on demand.",
  explanation: `A nested CLAUDE.md or a path-scoped rule loads when Claude opens a file that it covers. \`/compact\` keeps
only the five most recently modified of the files that Claude has opened or that have loaded on demand, so after a long session the
rule is likely gone until Claude opens another. A commit, a push or a deploy opens no file, so the rule can be missing just
when it applies. Files that load at launch return after every compaction.

The check keeps quiet on rules about files or code, and on a rule that is also in a file that loads at launch.`,
  example: {
    bad: { "web/CLAUDE.md": "- Never deploy on a Friday.\n" },
    good: { "CLAUDE.md": "- Never deploy on a Friday.\n" },
  },

  *inFile(file, snapshot) {
    if (!loadsOnlyOnDemand(file)) return;
    const { path, document, entries } = file;
    const isScoped = entries.some(({ trigger, via }) => trigger?.paths && !via);
    for (const statement of operationRulesIn(document)) {
      if (statedAtLaunch(snapshot).has(wordingOf(statement))) continue;
      const fixes: Fix[] = [{ title: "Move to the root", refactor: "move-to-root", target: { path, span: statement } }];
      if (isScoped && file.folder === snapshot.loader.folders.launchDir) {
        fixes.push({
          title: "Remove this rule's `paths`",
          refactor: "unscope-rule",
          target: { path, span: FILE_START },
        });
      }
      const trigger = isScoped ? "a file that matches its `paths`" : "a file in its folder";
      const message =
        `This rule can be missing when it is needed: it loads only after Claude opens ${trigger}, ` +
        "and `/compact` can drop it. Move it to a file that loads at launch.";
      yield { span: statement, message, fixes };
    }
  },
};

const wordingOf = ({ text }: Statement): string => fold(text).replace(/[^\p{L}\p{N}]+/gu, "");

const statedAtLaunch = derived(
  (snapshot: Snapshot) =>
    new Set(
      snapshot.loader
        .atLaunch()
        .entries.flatMap((entry) => operationRulesIn(snapshot.documentOf(entry)).map(wordingOf)),
    ),
);
