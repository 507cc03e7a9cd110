import { counted } from "../base/wording";
import { estimateTokens } from "../loading/sent-text";
import { namesOccasion, proceduresIn } from "../semantics/procedures";
import { isWrittenByPeople, loadsAtLaunch } from "../snapshot/file-traits";
import type { Check } from "./check";

const MIN_STEPS = 5;

export const inlineProcedure: Check = {
  id: "inline-procedure",
  severity: "hint",
  summary: "A procedure of five or more steps loads at launch.",
  explanation: `The steps of a release or a migration are paid for in every conversation, and needed in few. Of a skill,
only the description loads at launch, and the steps load when they are called for.

The check keeps quiet on numbered rules, on steps that are part of all work, on accounts of what a program does, and on files that load on demand.`,
  example: {
    bad: {
      "CLAUDE.md":
        "## Rotating the signing key\n\n1. Generate a key.\n2. Add it to the vault.\n3. Restart the workers.\n" +
        "4. Verify a fresh token.\n5. Revoke the old key.\n",
    },
    good: { "CLAUDE.md": "- Signing keys are rotated with the `rotate-key` skill.\n" },
  },

  *inFile(file) {
    if (!isWrittenByPeople(file) || !loadsAtLaunch(file)) return;
    const { path, document } = file;
    for (const { steps, title, opening, whole } of proceduresIn(document)) {
      if (steps < MIN_STEPS || (title !== "" && !namesOccasion(title))) continue;
      const tokens = counted(estimateTokens(document.text.slice(whole.start, whole.end)), "token");
      yield {
        span: opening,
        message:
          `Claude Code sends these ${steps} steps (~${tokens}) in every conversation. ` +
          "Move them to a skill, which loads when it is needed.",
        fixes: [{ title: "Move to a skill", refactor: "move-to-skill", target: { path, span: whole } }],
      };
    }
  },
};
