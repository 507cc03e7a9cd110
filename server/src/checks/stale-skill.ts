import { spanOf, textAt } from "../base/span";
import { code } from "../base/wording";
import { whatHappened } from "../evidence/removals";
import { SKILLS, type StaleSkill } from "../references/skills";
import { readerOfText } from "../snapshot/file-traits";
import { findingsByCause, type Check } from "./check";

const command = { ".claude/commands/ship.md": "Tag the release, and push the tag.\n" };
const text = { "CLAUDE.md": "Release with `/ship`.\n" };

export const staleSkill: Check = {
  id: "stale-skill",
  severity: "warning",
  summary: "A skill, slash command or subagent that the project had is gone.",
  explanation: `Claude will try to use it, or send you to it. Git must show that the project had it, since any other name may
be that of a plugin or of a route. It is a warning if the line is older than the removal, and otherwise info.

The check keeps quiet on built-in ones, and on those that the project keeps in another folder. A hook's script that is gone is
a \`stale-path\`.`,
  example: { before: { ...text, ...command }, bad: text, good: { ...text, ...command } },
  advisesImported: true,
  readsRelated: true,
  queriesIn: SKILLS.queriesIn,

  inFile(file, snapshot, facts) {
    const problemOf = (stale: StaleSkill) =>
      `${code(textAt(file.document.text, stale))} in ${code(stale.removal.path)}, ${whatHappened(stale.removal)}`;
    return findingsByCause(
      SKILLS.resultsIn(file, snapshot, facts),
      ({ removal }) => removal.commit.id,
      (first, others) => ({
        span: first,
        removal: first.removal,
        severity: [first, ...others].some(({ isProven }) => isProven) ? undefined : "info",
        message: `${readerOfText(file)} will look for ${problemOf(first)}. Update the name, or remove it.`,
        related: others.map((stale) => ({
          path: file.path,
          span: spanOf(stale),
          message: `Also ${problemOf(stale)}.`,
        })),
      }),
    );
  },
};
