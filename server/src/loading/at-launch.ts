/** The files that load when Claude Code starts, in their order. */
import { derived } from "../base/memo";
import { join } from "../base/paths";
import { claudeFilesIn, namesakeRulesAmong, Originals, usesAgents, withAgents } from "./agents";
import type { AutoMemory } from "./auto-memory";
import type { Entry, Loaded } from "./entry";
import type { Environment } from "./environment";
import { addedMemoryIn, memoryIn, type FolderMemory } from "./folder-memory";
import { MANAGED_SETTING_PATH, MEMORY_INDEX, RULES_FOLDER, type Scope } from "./locations";
import { ADDED_FOLDERS_VARIABLE } from "./settings";
import { walkWithApproval, type Walk } from "./walk";
import { isSkippedMainCheckout } from "./worktrees";

export interface LoadedAtLaunch extends Loaded {
  /** The CLAUDE.md and CLAUDE.local.md files at or above the launch folder, any of which switches AGENTS.md off. */
  readonly claudeFiles: readonly Entry[];
  /** Those of them that are rules, and only have such a name. */
  readonly namesakeRules: readonly Entry[];
}

export const loadAtLaunch = derived((environment: Environment): LoadedAtLaunch => {
  if (environment.isDisabled) return { entries: [], refusals: [], claudeFiles: [], namesakeRules: [] };
  const { folders, settings, autoMemory } = environment;
  const walk = walkWithApproval(environment);
  const added = settings.flag(ADDED_FOLDERS_VARIABLE) ? (environment.launch.addDirs ?? []) : [];
  let entries: readonly Entry[] = managedFiles(environment, walk);
  let namesakeRules: readonly Entry[] = [];
  if (environment.agentsMode !== "managed-only") {
    const user = userFiles(environment, walk);
    const own = folders.ancestors.map((folder) =>
      projectFiles(environment, walk, folder, memoryIn(environment, folder)),
    );
    const others = added.map((folder) => projectFiles(environment, walk, folder, addedMemoryIn(environment, folder)));
    entries = [
      ...entries,
      ...user,
      ...[...own, ...others].flatMap(({ shared, rules, local }) => [...shared, ...rules, ...local]),
    ];
    namesakeRules = namesakeRulesAmong(own.flatMap(({ rules }) => rules));
  }

  const claudeFiles = [...folders.ancestors.flatMap((folder) => claudeFilesIn(environment, folder)), ...namesakeRules];
  if (usesAgents(environment, claudeFiles)) {
    const [originals, agentsWalk] = [new Originals(environment, entries), walkWithApproval(environment, walk.refusals)];
    for (const folder of folders.ancestors.filter((ancestor) => !isSkippedMainCheckout(folders, ancestor))) {
      entries = withAgents(entries, folder, originals.newAmong(agentsWalk.agentsFilesIn(folder), agentsWalk));
    }
  }
  const index = autoMemory?.enabled ? memoryIndexOf(environment, autoMemory) : undefined;
  if (index && !entries.some(({ path }) => path === index.path)) entries = [...entries, index];
  return { entries, refusals: walk.refusals, claudeFiles, namesakeRules };
});

function managedFiles(environment: Environment, walk: Walk): Entry[] {
  const folder = environment.folders.personal?.managedDir;
  if (folder === undefined) return [];
  return [
    ...walk.file(join(folder, "CLAUDE.md"), "managed"),
    ...managedSetting(environment),
    ...walk.plainRulesIn(join(folder, RULES_FOLDER), "managed"),
  ];
}

/** Its imports are not followed. */
function managedSetting({ settings }: Environment): Entry[] {
  const [path, setting] = [MANAGED_SETTING_PATH, settings.managedText()?.value.trim()];
  const summary = { imports: [], frontmatter: "", paths: undefined, isEmpty: false };
  return setting ? [{ path, realPath: path, scope: "managed", summary, setting, hops: 0 }] : [];
}

/** Undefined if it is missing or empty. Its imports are not followed. */
function memoryIndexOf(environment: Environment, { folder }: AutoMemory): Entry | undefined {
  const path = join(folder, MEMORY_INDEX);
  const file = environment.open(path);
  if ("problem" in file || file.summarize().isEmpty) return undefined;
  const realPath = environment.workspace.realPath(path) ?? path;
  return { path, realPath, scope: "auto-memory", summary: file.summarize(), limit: "memory-index", hops: 0 };
}

function userFiles({ folders }: Environment, walk: Walk): Entry[] {
  const folder = folders.personal?.configDir;
  if (folder === undefined) return [];
  return [...walk.file(join(folder, "CLAUDE.md"), "user"), ...walk.plainRulesIn(join(folder, "rules"), "user")];
}

function projectFiles(
  { folders }: Environment,
  walk: Walk,
  folder: string,
  { claudeFiles, rulesFolder }: FolderMemory,
): Record<"shared" | "rules" | "local", Entry[]> {
  const named = (wanted: Scope) =>
    claudeFiles.flatMap(({ path, scope }) => (scope === wanted ? walk.file(path, scope) : []));
  if (isSkippedMainCheckout(folders, folder)) return { shared: [], rules: [], local: named("local") };
  return {
    shared: named("project"),
    rules: rulesFolder ? walk.plainRulesIn(rulesFolder, "project") : [],
    local: named("local"),
  };
}
