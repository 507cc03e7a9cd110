/** The files that load when Claude Code starts, in their order. */
import { join } from "../base/paths";
import { parseDocument } from "../syntax/document";
import { Originals, usesAgents, withAgents } from "./agents";
import { memoryIndexOf } from "./auto-memory";
import type { Entry, Loaded } from "./entry";
import { addedMemoryIn, memoryIn, type FolderMemory } from "./folder-memory";
import type { Loader } from "./loader";
import { MANAGED_SETTING_PATH, RULES_FOLDER, type Scope } from "./locations";
import { SentText } from "./sent-text";
import { ADDED_FOLDERS_VARIABLE } from "./settings";
import type { Walk } from "./walk";
import { isSkippedMainCheckout } from "./worktrees";

export interface LoadedAtLaunch extends Loaded {
  /** The CLAUDE.md and CLAUDE.local.md files at or above the launch folder, any of which switches AGENTS.md off. */
  readonly claudeFiles: readonly Entry[];
}

export function loadAtLaunch(loader: Loader): LoadedAtLaunch {
  if (loader.isDisabled) return { entries: [], refusals: [], claudeFiles: [] };
  const { workspace, folders, settings, autoMemory } = loader;
  const walk = loader.walkWithApproval();
  const added = settings.flag(ADDED_FOLDERS_VARIABLE) ? (loader.launch.addDirs ?? []) : [];
  let entries: readonly Entry[] = managedFiles(loader, walk);
  if (loader.agentsMode !== "managed-only") {
    entries = [
      ...entries,
      ...userFiles(loader, walk),
      ...folders.ancestors.flatMap((folder) => projectFiles(loader, walk, folder, memoryIn(loader, folder))),
      ...added.flatMap((folder) => projectFiles(loader, walk, folder, addedMemoryIn(loader, folder))),
    ];
  }

  const claudeFiles = folders.ancestors.flatMap((folder) => loader.claudeFilesIn(folder));
  if (usesAgents(loader, claudeFiles)) {
    const [originals, agentsWalk] = [new Originals(entries), loader.walkWithApproval(walk.refusals)];
    for (const folder of folders.ancestors.filter((ancestor) => !isSkippedMainCheckout(folders, ancestor))) {
      entries = withAgents(entries, folder, originals.newAmong(agentsWalk.agentsFilesIn(folder), agentsWalk));
    }
  }
  const index = autoMemory?.enabled ? memoryIndexOf(workspace, autoMemory) : undefined;
  if (index && !entries.some(({ path }) => path === index.path)) entries = [...entries, index];
  return { entries, refusals: walk.refusals, claudeFiles };
}

function managedFiles(loader: Loader, walk: Walk): Entry[] {
  const folder = loader.folders.personal?.managedDir;
  if (folder === undefined) return [];
  return [
    ...walk.file(join(folder, "CLAUDE.md"), "managed"),
    ...managedSetting(loader),
    ...walk.plainRulesIn(join(folder, RULES_FOLDER), "managed"),
  ];
}

/** It is sent as it is, with its comments, and its imports are not followed. */
function managedSetting({ settings }: Loader): Entry[] {
  const text = settings.managedText()?.value.trim();
  if (!text) return [];
  const [path, sent] = [MANAGED_SETTING_PATH, new SentText(text, (offset) => offset)];
  return [{ path, realPath: path, scope: "managed", document: parseDocument(text), sent, hops: 0 }];
}

function userFiles({ folders }: Loader, walk: Walk): Entry[] {
  const folder = folders.personal?.configDir;
  if (folder === undefined) return [];
  return [...walk.file(join(folder, "CLAUDE.md"), "user"), ...walk.plainRulesIn(join(folder, "rules"), "user")];
}

function projectFiles(
  { folders }: Loader,
  walk: Walk,
  folder: string,
  { claudeFiles, rulesFolder }: FolderMemory,
): Entry[] {
  const named = (wanted: Scope) =>
    claudeFiles.flatMap(({ path, scope }) => (scope === wanted ? walk.file(path, scope) : []));
  if (isSkippedMainCheckout(folders, folder)) return named("local");
  return [...named("project"), ...(rulesFolder ? walk.plainRulesIn(rulesFolder, "project") : []), ...named("local")];
}
