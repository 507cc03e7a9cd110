/** What Claude gets besides memory files: the lists of skills, commands and subagents, and a subagent's own extras. */
import type { AbsolutePath } from "../base/paths";
import type { Context } from "../loading/context";
import { skillsAddedBy, type ListEntry } from "../loading/listing";
import { isAgentContext } from "../loading/other-agents/context";
import { estimateTokens } from "../loading/sent-text";
import type { Extra } from "../loading/subagents";
import type { ListedKind } from "../protocol";
import { listedAgentsOf, listedSkillsOf } from "../snapshot/skills";
import type { Snapshot } from "../snapshot/snapshot";

export interface Description {
  readonly kind: ListedKind;
  readonly name: string;
  readonly path: AbsolutePath;
  /** Undefined if Claude is not told of it. */
  readonly text?: string;
  readonly tokens: number;
  /** In a few words, why it is not listed in full. */
  readonly obstacle?: string;
}

const OBSTACLES: Record<NonNullable<ListEntry["obstacle"]>, string> = {
  namesake: "another has the same name",
  "switched-off": "not offered to Claude",
  paths: "listed when its paths match",
  budget: "listed without its description",
  "missing-field": "lacks name or description",
};

/** `added` has a list for each file of the context. The skills of other agents are not modelled. */
export function descriptionsIn(
  { base }: Snapshot,
  context: Context,
): { launch: Description[]; added: Description[][] } {
  if (isAgentContext(context)) return { launch: [], added: [] };
  const { onDemand, subagent } = context;
  const added = skillsAddedBy(
    base.loader,
    base.workspace,
    onDemand.map(({ file }) => file),
  );
  const waiting = listedSkillsOf(base).filter(({ path }) => !added.flat().some((skill) => skill.path === path));
  return {
    launch: [...waiting, ...(subagent?.extras ?? listedAgentsOf(base))].map(described),
    added: added.map((skills) => skills.map(described)),
  };
}

function described(entry: ListEntry | Extra): Description {
  const { kind, name, path, text } = entry;
  const obstacle = "obstacle" in entry && entry.obstacle ? OBSTACLES[entry.obstacle] : undefined;
  return { kind, name, path, text, tokens: estimateTokens(text ?? ""), obstacle };
}
