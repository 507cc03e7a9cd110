import { groupBy } from "../../base/collections";
import { FILE_START } from "../../base/span";
import { code, counted, grouped } from "../../base/wording";
import { skillBudgetOf, type ListEntry } from "../../loading/listing";
import { ownerOf } from "../../project/ownership";
import { isInView } from "../../project/project";
import { listedAgentsOf, listedSkillsOf } from "../../snapshot/skills";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Check } from "../check";
import { ordersToUseUnlisted } from "./orders";

const skill = (paths: string) => `---\ndescription: Cuts a release.\npaths:\n  - ${paths}\n---\nTag the commit.\n`;

const MIN_OVER_BUDGET = 8;

export const unlistedSkill: Check = {
  id: "unlisted-skill",
  severity: "warning",
  summary: "A skill's description does not reach Claude.",
  explanation: `Claude picks a skill or a subagent by its description. YAML that fails loses every field, and so does a blank
line before the frontmatter. Of two skills or commands with one name, only one is listed. A subagent without a \`name\` or a
\`description\` is dropped.

The list of skills has room for about 1,550 characters with a 200k context window. Past that, some skills are listed without
their description, which is reported as info. Unless you give the window's size, that is reported only for eight or more skills. The check keeps quiet on skills that are switched off on purpose.

A line that orders Claude to use a skill, a command or a subagent that is switched off or dropped is reported too. That is info
for a skill that is only in the wrong place, since a plugin may have one of its name. A line that lists it, gives its path or
leaves it to the user is not reported.`,
  example: {
    bad: { ".claude/skills/release/SKILL.md": skill("**/*.ts") },
    good: { ".claude/skills/release/SKILL.md": skill('"**/*.ts"') },
  },

  inFile: ordersToUseUnlisted,

  *inLoadGraph(snapshot) {
    const isOwn = ({ path }: ListEntry) =>
      isInView(snapshot.project, path) && snapshot.workspace.realPath(path) !== undefined;
    const at = ({ path }: ListEntry) => ({ path: snapshot.workspace.realPath(path) ?? path, span: FILE_START });
    const [skills, agents] = [listedSkillsOf(snapshot), listedAgentsOf(snapshot)];
    // Claude Code looks for subagents at any depth, and so also finds those that were put away in an archive.
    const current = agents.filter(({ path }) => ownerOf(snapshot.inProject(path) ?? "") !== "third-party");
    const faults = [...skills, ...current].filter(isOwn).flatMap((entry) => {
      const message = faultOf(entry, entry.kind === "agent" ? agents : skills, snapshot);
      return message ? { ...at(entry), message, cause: entry.obstacle === "namesake" ? entry.kind : entry } : [];
    });
    for (const [fault, ...related] of groupBy(faults, ({ cause }) => cause).values())
      if (fault)
        yield {
          path: fault.path,
          span: fault.span,
          message: fault.message,
          related: related.map(({ path, span, message }) => ({ path, span, message })),
        };
    const [first, ...others] = skills.filter((entry) => entry.obstacle === "budget" && isOwn(entry));
    // Most people have a larger window than the one that is assumed, and with it room for a few more.
    if (!first || (snapshot.loader.launch.window === undefined && others.length < MIN_OVER_BUDGET - 1)) return;
    const message =
      `Claude gets no description for ${counted(others.length + 1, "skill")}, since the list of skills has room for ` +
      `${grouped(Math.max(0, skillBudgetOf(snapshot.loader)))} characters with a ${snapshot.loader.launch.window ?? "200k"} context window. ` +
      "The least used lose their descriptions first. Shorten the descriptions, or give skills `paths`.";
    yield { ...at(first), severity: "info", message };
  },
};

function faultOf(
  { kind, name, path, document, obstacle }: ListEntry,
  all: readonly ListEntry[],
  snapshot: Snapshot,
): string | undefined {
  const { frontmatter, text } = document;
  const effect =
    kind === "agent" ? "Claude is never told of this subagent" : `Claude never sees this ${kind}'s description`;
  if (frontmatter?.error)
    return `${effect}: its frontmatter is not valid YAML, so every field is lost. Put its values in quotes.`;
  if (!frontmatter && /^\s+---\s*\n[\w-]+:/.test(text))
    return `${effect}: frontmatter must start on the first line. Remove what comes before it.`;
  // A page without frontmatter among the subagents is their documentation.
  if (
    obstacle === "missing-field" &&
    frontmatter &&
    ["name", "description", "tools", "model"].some((key) => frontmatter.fields.has(key))
  )
    return `${effect}: it needs both a \`name\` and a \`description\`. Add what is missing.`;
  const rival = obstacle === "namesake" ? all.find((other) => other.name === name) : undefined;
  const real = (file: string) => snapshot.workspace.realPath(file);
  if (!rival || real(rival.path) === real(path)) return undefined;
  return `${effect}: ${code(snapshot.label(rival.path))} has the same name, and hides it. Rename one, or remove this.`;
}
