/** What a subagent starts with. On demand it gets the same as the main conversation. */
import { join, type AbsolutePath } from "../base/paths";
import { documentOf, type Document } from "../syntax/document";
import type { Workspace } from "../workspace/workspace";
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
  /** The body of its file, and what its `memory` and `skills` fields add. */
  readonly extras: readonly Extra[];
}

export interface Extra {
  readonly kind: "agent-prompt" | "agent-memory" | "skill-body";
  readonly name: string;
  readonly path: AbsolutePath;
  readonly document: Document;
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
      extras: [
        bodyOf(agent, "agent-prompt"),
        ...memoryOf(agent, loader, workspace),
        ...preloadedSkillsOf(agent, loader, workspace),
      ],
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
  const file = workspace.read(path);
  if ("problem" in file) return [];
  const text = file.text.split("\n", MEMORY_INDEX_LIMITS.lines).join("\n");
  return [{ kind: "agent-memory", name: MEMORY_INDEX, path, document: documentOf(file), text }];
}

function preloadedSkillsOf({ document }: ListEntry, loader: Loader, workspace: Workspace): Extra[] {
  const names = namesIn(document, "skills");
  if (!names) return [];
  return listSkills(loader, workspace)
    .filter(({ name, obstacle }) => names.includes(name) && obstacle !== "namesake")
    .map((skill) => bodyOf(skill, "skill-body"));
}

function bodyOf({ name, path, document }: ListEntry, kind: Extra["kind"]): Extra {
  return { kind, name, path, document, text: document.text.slice(document.bodyStart) };
}
