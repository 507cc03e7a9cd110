/** The files that load when Claude opens a file. */
import { derived } from "../base/memo";
import { dirname, foldersBetween, isInside, join, relative } from "../base/paths";
import { Originals, usesAgents } from "./agents";
import type { Entry, Loaded, Refusal, Trigger } from "./entry";
import { memoryIn } from "./folder-memory";
import type { ContextWindow, LaunchFolders } from "./launch";
import type { Loader } from "./loader";
import { RULES_FOLDER, type Scope } from "./locations";
import { rulePathsOf } from "./rule-paths";
import type { Walk } from "./walk";
import { isSkippedMainCheckout, worktreeAround } from "./worktrees";

export const ON_DEMAND_CHARACTERS: Record<ContextWindow, number> = { "200k": 40_000, "1m": 150_000 };

/** A nested AGENTS.md comes as a hook's output: whole up to a limit, whatever the window, and past it as a preview. */
export const NESTED_AGENTS_CHARACTERS = { whole: 100_000, preview: 2000 };

export interface LoadedOnDemand extends Loaded {
  /** Nested AGENTS.md files and their imports, which Claude Code tracks apart from the other entries. */
  readonly agents: readonly Entry[];
}

const NOTHING: LoadedOnDemand = { entries: [], agents: [], refusals: [] };

export function loadOnDemand(loader: Loader, file: string): LoadedOnDemand {
  const { folders } = loader;
  if (!loader.isInLaunchFolder(file) || loader.deniedBy(file)) return NOTHING;
  const { entries, ...rest } = loader.offered(foldersBetween(folders.launchDir, dirname(file)).slice(1));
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

export function offeredBy(loader: Loader, nestedFolders: readonly string[], includeScoped: boolean): LoadedOnDemand {
  if (loader.isDisabled) return NOTHING;
  const { folders } = loader;
  const { personal, ancestors, launchDir } = folders;
  const worktree = worktreeAround(folders, nestedFolders.at(-1) ?? launchDir);
  const walk = loader.walkInsideLaunchFolder();
  const scoped = (rules: string, scope: Scope, folder: string) =>
    includeScoped ? scopedRules(walk, rules, scope, folder) : [];
  const entries = [
    ...(personal ? scoped(join(personal.managedDir, RULES_FOLDER), "managed", launchDir) : []),
    ...(personal ? scoped(join(personal.configDir, "rules"), "user", launchDir) : []),
    ...nestedFolders
      .filter((folder) => worktree === undefined || !isInside(folder, worktree))
      .flatMap((folder) => nestedIn(walk, folder, memoryIn(loader, folder).rulesFolder)),
    ...(includeScoped ? ancestors : [])
      .filter((folder) => !isSkippedMainCheckout(folders, folder) && folder !== folders.idleHome)
      .flatMap((folder) => scoped(join(folder, RULES_FOLDER), "project", folder)),
  ];
  const limit = ON_DEMAND_CHARACTERS[loader.launch.window ?? "200k"];
  return {
    entries: entries.map((entry) => limited(entry, limit)),
    agents: nestedAgents(loader, nestedFolders, walk.refusals),
    refusals: walk.refusals,
  };
}

/** Under a rules folder each file is judged by its own `paths`, imported ones too. */
function scopedRules(walk: Walk, rulesFolder: string, scope: Scope, folder: string): Entry[] {
  return walk.rulesIn(rulesFolder, scope).flatMap((entry) => {
    const paths = rulePathsOf(entry.document);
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

/** Field by field, since adding one to a spread is many times slower, and each keystroke does this for every file. */
function triggered({ path, realPath, scope, document, sent, via, hops }: Entry, trigger: Trigger): Entry {
  return { path, realPath, scope, document, sent, via, hops, trigger };
}

/** Unlike the other files that load on demand, these may import from outside once that is approved. */
function nestedAgents(loader: Loader, folders: readonly string[], refusals: Refusal[]): Entry[] {
  const holders = folders.filter((folder) => memoryIn(loader, folder).agentsFiles.length > 0);
  if (holders.length === 0 || !usesAgents(loader, loader.atLaunch().claudeFiles)) return [];
  const walk = loader.walkWithApproval(refusals);
  const found = holders
    .filter((folder) => usesAgents(loader, loader.claudeFilesIn(folder)))
    .flatMap((folder) => walk.agentsFilesIn(folder).map((entry) => triggered(entry, { folder })));
  if (found.length === 0) return [];
  const claudeWalk = loader.walkWithApproval();
  const nested = new Originals(folders.flatMap((folder) => claudeWalk.claudeFilesIn(folder)));
  const { whole, preview } = NESTED_AGENTS_CHARACTERS;
  return nested
    .newAmong(originalsAtLaunch(loader).newAmong(found, walk), walk)
    .map((entry) => (entry.sent.text.length > whole ? limited(entry, preview) : entry));
}

const originalsAtLaunch = derived((loader: Loader) => new Originals(loader.atLaunch().entries));

function limited(entry: Entry, characters: number): Entry {
  return entry.sent.text.length > characters ? { ...entry, sent: entry.sent.limitedTo(characters) } : entry;
}
