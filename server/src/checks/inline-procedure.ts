import { counted } from "../base/wording";
import { largeSavingOf } from "../semantics/launch-cost";
import { namesOccasion, proceduresIn } from "../semantics/procedures";
import type { Check } from "./check";
import { longList, ONLY_IF_COSTLY, SMALL_BUDGET } from "./costly-example";

const MIN_STEPS = 5;

export const inlineProcedure: Check = {
  id: "inline-procedure",
  severity: "hint",
  summary: "A procedure of five or more steps loads at launch.",
  explanation: `The steps of a release or a migration cost tokens in every conversation, and are needed in few. In a skill,
only the description loads at launch, and the steps load when Claude uses the skill.

The check keeps quiet on numbered rules, on steps that are part of all work, on accounts of what a program does, and on files that load
on demand. ${ONLY_IF_COSTLY}`,
  example: {
    bad: {
      ...SMALL_BUDGET,
      "CLAUDE.md": `## Rotating the signing key\n\n${longList((step) => `${step}. Restart the workers of region ${step}, and wait until the dashboard shows that each of them signs its tokens with the new key.`)}`,
    },
    good: { ...SMALL_BUDGET, "CLAUDE.md": "- Signing keys are rotated with the `rotate-key` skill.\n" },
  },
  isAboutLaunchCost: true,

  *inFile(file, snapshot) {
    const { path, document } = file;
    for (const { steps, title, opening, whole } of proceduresIn(document)) {
      const saving = largeSavingOf(snapshot, document, whole);
      if (saving === undefined || steps < MIN_STEPS || (title !== "" && !namesOccasion(title))) continue;
      const tokens = counted(saving, "token");
      yield {
        span: opening,
        message:
          `Claude Code loads these ${steps} steps (~${tokens}) in every conversation. ` +
          "Move them to a skill, which loads when it is needed.",
        fixes: [{ title: "Move to a skill", refactor: "move-to-skill", target: { path, span: whole } }],
      };
    }
  },
};
