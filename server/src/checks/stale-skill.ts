import { groupBy } from "../base/collections";
import { textAt } from "../base/span";
import { code } from "../base/wording";
import { whatHappened } from "../references/line-history";
import { staleSkillsIn, type StaleSkill } from "../references/skills";
import type { Check } from "./check";

const agent = (name: string) => `---\nname: ${name}\ndescription: Looks after its part of the shop.\n---\n`;
const text = "- `shop-copy` edits texts.\n- `shop-schema` writes migrations.\n";

export const staleSkill: Check = {
  id: "stale-skill",
  severity: "warning",
  summary: "A skill, slash command or subagent that the text treats as the project's is gone.",
  explanation: `Claude will try to use it, or send you to it. It is a warning if git shows that the project had it when the
line was written. It is info if the names beside it in a list or a table are the project's own.

The check keeps quiet on built-in ones, on those of plugins, and on routes. A hook's script that is gone is a \`stale-path\`.`,
  example: {
    bad: { "CLAUDE.md": text, ".claude/agents/shop-copy.md": agent("shop-copy") },
    good: {
      "CLAUDE.md": text,
      ".claude/agents/shop-copy.md": agent("shop-copy"),
      ".claude/agents/shop-schema.md": agent("shop-schema"),
    },
  },
  usesEvidence: true,

  *inFile(file, snapshot) {
    const problemOf = ({ mention, removal }: StaleSkill) =>
      `${code(textAt(file.document.text, mention))}, ${removal ? `${whatHappened(removal)} with ${code(removal.path)}` : "which the project does not define, unlike the names beside it"}`;
    const causes = groupBy(staleSkillsIn(file, snapshot), ({ removal, mention }) => removal?.commit ?? mention.name);
    for (const [first, ...others] of causes.values()) {
      if (!first) continue;
      yield {
        span: first.mention,
        severity: first.removal ? undefined : "info",
        message: `Claude will look for ${problemOf(first)}. Update the name, or remove it.`,
        related: others.map((stale) => ({
          path: file.path,
          span: stale.mention,
          message: `Also ${problemOf(stale)}.`,
        })),
      };
    }
  },
};
