/** What a subagent starts with. On demand it gets the same as the main conversation. */
import { join, type AbsolutePath } from "../base/paths";
import { textOf, type Workspace } from "../workspace/workspace";
import type { Entry } from "./entry";
import { MEMORY_INDEX_LIMITS } from "./entry-text";
import { fieldOf, listAgents, listSkills, namesIn, type ListEntry } from "./listing";
import type { Loader } from "./loader";
import { MEMORY_INDEX } from "./locations";

export interface Subagent {
  readonly name: string;
  /** Undefined for one that is built in. */
  readonly path?: AbsolutePath;
  /** Which of the launch files it gets. */
  readonly gets: "all" | "managed" | "none";
  /** What its `memory` and `skills` fields add. */
  readonly extras: readonly Extra[];
}

export interface Extra {
  readonly kind: "agent-memory" | "skill-body";
  readonly name: string;
  readonly path: AbsolutePath;
  readonly text: string;
}

const BUILT_IN: readonly Subagent[] = [
  { name: "general-purpose", gets: "all", extras: [] },
  { name: "Explore", gets: "none", extras: [] },
  { name: "Plan", gets: "none", extras: [] },
];

export function subagentsOf(loader: Loader, workspace: Workspace): Subagent[] {
  const custom = listAgents(loader, workspace)
    .filter(({ text }) => text !== undefined)
    .map((agent): Subagent => ({
      name: agent.name,
      path: agent.path,
      gets: fieldOf(agent.document, "omitClaudeMd") === "true" ? "managed" : "all",
      extras: [...memoryOf(agent, loader, workspace), ...preloadedSkillsOf(agent, loader, workspace)],
    }));
  return [...BUILT_IN.filter(({ name }) => !custom.some((agent) => agent.name === name)), ...custom];
}

export const isGivenTo = ({ gets }: Subagent, { scope }: Entry): boolean => gets === "all" || gets === scope;

function memoryOf({ name, document }: ListEntry, { folders }: Loader, workspace: Workspace): Extra[] {
  const homes = new Map([
    ["project", join(folders.launchDir, ".claude/agent-memory")],
    ["local", join(folders.launchDir, ".claude/agent-memory-local")],
    ["user", folders.personal && join(folders.personal.configDir, "agent-memory")],
  ]);
  const home = homes.get(fieldOf(document, "memory") ?? "");
  if (home === undefined) return [];
  const path = join(home, `${name}/${MEMORY_INDEX}`);
  const text = textOf(workspace, path)?.split("\n", MEMORY_INDEX_LIMITS.lines).join("\n");
  return text === undefined ? [] : [{ kind: "agent-memory", name: MEMORY_INDEX, path, text }];
}

function preloadedSkillsOf({ document }: ListEntry, loader: Loader, workspace: Workspace): Extra[] {
  const names = namesIn(document, "skills");
  if (!names) return [];
  return listSkills(loader, workspace)
    .filter(({ name, obstacle }) => names.includes(name) && obstacle !== "namesake")
    .map(({ name, path, document }) => ({
      kind: "skill-body",
      name,
      path,
      text: document.text.slice(document.bodyStart),
    }));
}
