/** AGENTS.md files that Claude Code would load, but for a CLAUDE.md or a CLAUDE.local.md. */
import { groupBy } from "../../base/collections";
import { derived } from "../../base/memo";
import { dirname, isInside, join, relative } from "../../base/paths";
import { claudeFilesIn } from "../../loading/agents";
import { topOf, type Entry } from "../../loading/entry";
import { ownerOf } from "../../project/ownership";
import { importFaultsOf } from "../../semantics/file-faults";
import { gistsOf, isCopyOf } from "../../semantics/twins";
import { targetOfLinkAsText } from "../../semantics/unloadable";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Document } from "../../syntax/document";
import { mentionsIn } from "../../syntax/mentions";

export interface Shadowing {
  /** The one nearest to the root first. */
  readonly agents: readonly [MemoryFile, ...MemoryFile[]];
  readonly by: Entry;
  /** `personal`: the rest of the team gets it. `link`: the file points to it, and does not import it. `rule`: it is a rule with such a name. */
  readonly cause: "personal" | "beside" | "link" | "above" | "rule";
}

const MAX_LINES_OF_POINTER = 8;
const MIN_LINES_OF_GUIDE = 40;
/** An AGENTS.md in one of these is a page of documentation, or is for another tool. */
const FOREIGN_FOLDER = /(?:^|\/)(?:\.[^/]+|docs?|references?|codex|gemini|cursor)(?:\/|$)/i;

export function findShadowings(snapshot: Snapshot): Shadowing[] {
  const { loader } = snapshot;
  if (loader.agentsMode !== "claude-md-or-agents-md") return [];
  const { launchDir } = loader.folders;
  const unloaded = snapshot
    .memoryFiles()
    .filter(({ kind, entries, document }) => kind === "agents" && entries.length === 0 && gistsOf(document).size > 0)
    .filter(({ folder }) => isInside(folder, launchDir) || isInside(launchDir, folder))
    .sort((a, b) => a.path.length - b.path.length);

  const found = unloaded.flatMap((agents) => {
    const beside = claudeFilesIn(loader, agents.folder);
    const all = [...beside, ...loader.atLaunch().claudeFiles];
    const by = all.find(({ scope }) => scope !== "local") ?? all[0];
    if (!by || isMeantToImport(snapshot, by, agents) || addsNothing(snapshot, agents.document, beside)) return [];
    if (by.scope === "local") return { agents, by, cause: "personal" as const };
    if (beside.includes(by) && linksTo(snapshot, by, agents)) return { agents, by, cause: "link" as const };
    if (beside.includes(by))
      return isMeantForClaude(snapshot, by, agents) ? { agents, by, cause: "beside" as const } : [];
    const isForeign =
      ownerOf(relative(launchDir, agents.path)) !== "project" ||
      FOREIGN_FOLDER.test(relative(launchDir, agents.folder));
    const isAtLaunch = isInside(agents.folder, launchDir);
    if (loader.atLaunch().namesakeRules.includes(by))
      return isAtLaunch || !isForeign ? { agents, by, cause: "rule" as const } : [];
    return isForeign || isAtLaunch ? [] : { agents, by, cause: "above" as const };
  });
  return [...groupBy(found, ({ by }) => by.realPath).values()]
    .flatMap((same) => [...groupBy(same, ({ cause }) => cause).values()])
    .flatMap(([first, ...others]) =>
      first ? { ...first, agents: [first.agents, ...others.map(({ agents }) => agents)] as const } : [],
    );
}

/** An import that fails, or a symlink that git checked out as text, has a finding of its own. */
function isMeantToImport(snapshot: Snapshot, by: Entry, agents: MemoryFile): boolean {
  const file = snapshot.memoryFileAt(by.realPath);
  return (
    targetOfLinkAsText(snapshot, by.realPath, snapshot.documentOf(by)) !== undefined ||
    (file !== undefined && importFaultsOf(file, snapshot.project).some(({ meant }) => meant === agents.path))
  );
}

/** Most projects with two whole guides keep one for each tool, on purpose. And nobody would import one that is over the budget by itself. */
const isMeantForClaude = (snapshot: Snapshot, by: Entry, { document }: MemoryFile): boolean =>
  (/\bclaude/i.test(document.text) ||
    snapshot.documentOf(by).text.includes("AGENTS.md") ||
    snapshot.sentOf(by).lines() < MIN_LINES_OF_GUIDE) &&
  document.lines().count <= snapshot.config.budgets.launchLines;

function linksTo(snapshot: Snapshot, by: Entry, agents: MemoryFile): boolean {
  const document = snapshot.documentOf(by);
  const isShort = gistsOf(document).size <= MAX_LINES_OF_POINTER;
  return isShort && mentionsIn(document).some(({ path }) => join(dirname(by.realPath), path) === agents.path);
}

/** Whether it is a copy of what loads beside it, or only sends its reader to CLAUDE.md. */
function addsNothing(snapshot: Snapshot, agents: Document, beside: readonly Entry[]): boolean {
  if (beside.length === 0) return false;
  if (gistsOf(agents).size <= MAX_LINES_OF_POINTER && agents.text.includes("CLAUDE.md")) return true;
  const imported = beside.flatMap(({ realPath }) => entriesByTop(snapshot.base).get(realPath) ?? []);
  return isCopyOf(
    agents,
    [...beside, ...imported].map((entry) => snapshot.documentOf(entry)),
  );
}

const entriesByTop = derived((base: Snapshot) => groupBy(base.inventory().entries, (entry) => topOf(entry).realPath));
