/** The project's skills and subagents, as Claude is told of them. A snapshot's `base` will do where only their frontmatter counts. */
import { derived } from "../base/memo";
import { listAgents, listSkills } from "../loading/listing";
import type { Snapshot } from "./snapshot";

export const listedSkillsOf = derived(({ loader, workspace }: Snapshot) => listSkills(loader, workspace));

export const listedAgentsOf = derived(({ loader, workspace }: Snapshot) => listAgents(loader, workspace));
