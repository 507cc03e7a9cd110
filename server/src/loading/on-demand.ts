/** The files that load when Claude opens a file. */
import { derived } from "../base/memo";
import { dirname, foldersBetween, isInside, join, relative } from "../base/paths";
import { claudeFilesIn, Originals, usesAgents } from "./agents";
import { loadAtLaunch } from "./at-launch";
import type { Entry, Loaded, Refusal, Trigger } from "./entry";
import type { Environment } from "./environment";
import { memoryIn } from "./folder-memory";
import type { LaunchFolders } from "./launch";
import { RULES_FOLDER, type Scope } from "./locations";
import { walkInsideLaunchFolder, walkWithApproval, type Walk } from "./walk";
import { isSkippedMainCheckout, worktreeAround } from "./worktrees";

export interface LoadedOnDemand extends Loaded {
  /** Nested AGENTS.md files and their imports, which Claude Code tracks apart from the other entries. */
  readonly agents: readonly Entry[];
}

const NOTHING: LoadedOnDemand = { entries: [], agents: [], refusals: [] };

export function loadOnDemand(environment: Environment, file: string): LoadedOnDemand {
  const { folders } = environment;
  if (!environment.isInLaunchFolder(file) || environment.deniedBy(file)) return NOTHING;
  const { entries, ...rest } = offeredBy(environment, foldersBetween(folders.launchDir, dirname(file)).slice(1), true);
  const matching = entries.flatMap((entry) => {
    if (!entry.trigger?.paths) return [entry];
    const glob = entry.trigger.paths.globFor(pathForRulesOf(folders, entry.trigger.folder, file));
    return glob ? [{ ...entry, matchedGlob: glob.text }] : [];
  });
  return { entries: matching, ...rest };
}

/** The path that a folder's rules are matched against. A file in a worktree counts as its twin in the main checkout. */
export function pathForRulesOf(folders: LaunchFolders, folder: string, file: string): string {
  const worktree = isInside(folder, folders.launchDir) ? worktreeAround(folders, dirname(file)) : undefined;
  return relative(folder, worktree === undefined ? file : join(folders.launchDir, relative(worktree, file)));
}

export function offeredBy(
  environment: Environment,
  nestedFolders: readonly string[],
  includeScoped: boolean,
): LoadedOnDemand {
  if (environment.isDisabled) return NOTHING;
  const { folders } = environment;
  const { personal, ancestors, launchDir } = folders;
  const worktree = worktreeAround(folders, nestedFolders.at(-1) ?? launchDir);
  const walk = walkInsideLaunchFolder(environment);
  const scoped = (rules: string, scope: Scope, folder: string) =>
    includeScoped ? scopedRules(walk, rules, scope, folder) : [];
  const entries = [
    ...(personal ? scoped(join(personal.managedDir, RULES_FOLDER), "managed", launchDir) : []),
    ...(personal ? scoped(join(personal.configDir, "rules"), "user", launchDir) : []),
    ...nestedFolders
      .filter((folder) => worktree === undefined || !isInside(folder, worktree))
      .flatMap((folder) => nestedIn(walk, folder, memoryIn(environment, folder).rulesFolder)),
    ...(includeScoped ? ancestors : [])
      .filter((folder) => !isSkippedMainCheckout(folders, folder) && folder !== folders.idleHome)
      .flatMap((folder) => scoped(join(folder, RULES_FOLDER), "project", folder)),
  ];
  return {
    entries: entries.map((entry) => ({ ...entry, limit: environment.launch.window ?? "200k" })),
    agents: nestedAgents(environment, nestedFolders, walk.refusals),
    refusals: walk.refusals,
  };
}

/** Under a rules folder each file is judged by its own `paths`, imported ones too. */
function scopedRules(walk: Walk, rulesFolder: string, scope: Scope, folder: string): Entry[] {
  return walk.rulesIn(rulesFolder, scope).flatMap((entry) => {
    const { paths } = entry.summary;
    return paths ? [triggered(entry, { folder, paths })] : [];
  });
}

function nestedIn(walk: Walk, folder: string, rulesFolder: string | undefined): Entry[] {
  const named = walk.claudeFilesIn(folder).map((entry) => triggered(entry, { folder }));
  if (rulesFolder === undefined) return named;
  // Plain and scoped rules are found in two passes, neither of which sees what the other has visited.
  const fork = walk.fork();
  const plain = fork.plainRulesIn(rulesFolder, "project");
  const scoped = scopedRules(walk, rulesFolder, "project", folder);
  walk.join(fork);
  return [...named, ...plain.map((entry) => triggered(entry, { folder })), ...scoped];
}

const triggered = (entry: Entry, trigger: Trigger): Entry => ({ ...entry, trigger });

/** Unlike the other files that load on demand, these may import from outside once that is approved. */
function nestedAgents(environment: Environment, folders: readonly string[], refusals: Refusal[]): Entry[] {
  const holders = folders.filter((folder) => memoryIn(environment, folder).agentsFiles.length > 0);
  if (holders.length === 0 || !usesAgents(environment, loadAtLaunch(environment).claudeFiles)) return [];
  const walk = walkWithApproval(environment, refusals);
  const found = holders
    .filter((folder) => usesAgents(environment, claudeFilesIn(environment, folder)))
    .flatMap((folder) => walk.agentsFilesIn(folder).map((entry) => triggered(entry, { folder })));
  if (found.length === 0) return [];
  const claudeWalk = walkWithApproval(environment);
  const nested = new Originals(
    environment,
    folders.flatMap((folder) => claudeWalk.claudeFilesIn(folder)),
  );
  return nested
    .newAmong(originalsAtLaunch(environment).newAmong(found, walk), walk)
    .map((entry) => ({ ...entry, limit: "nested-agents" }));
}

const originalsAtLaunch = derived(
  (environment: Environment) => new Originals(environment, loadAtLaunch(environment).entries),
);
