/** AGENTS.md files that Claude Code would load, but for a CLAUDE.md or a CLAUDE.local.md. */
import { groupBy, uniqueBy } from "../../base/collections";
import { derived } from "../../base/memo";
import { isInside } from "../../base/paths";
import { claudeFilesIn } from "../../loading/agents";
import { topOf, type Entry } from "../../loading/entry";
import { sentTextOf } from "../../loading/sent-text";
import { importFaultsOf } from "../../semantics/file-faults";
import { targetOfLinkAsText } from "../../semantics/unloadable";
import type { Inventory, MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Document } from "../../syntax/document";

export interface Shadowing {
  readonly agents: MemoryFile;
  readonly by: Entry;
  /** Whether nothing but personal files switches it off, so that the rest of the team does get it. */
  readonly isPersonal: boolean;
}

/** With this share of its lines in the other file, a file is a copy. */
const COPIED_SHARE = 0.7;
const MAX_LINES_OF_POINTER = 8;

export function findShadowings(snapshot: Snapshot, inventory: Inventory): Shadowing[] {
  const { loader } = snapshot;
  if (loader.agentsMode !== "claude-md-or-agents-md") return [];
  const allAgents = [...inventory.files.values()].filter(({ kind }) => kind === "agents");
  const unloaded = allAgents.filter(({ entries, document }) => entries.length === 0 && linesOf(document).size > 0);
  if (unloaded.length === 0) return [];
  const { launchDir } = loader.folders;
  const atLaunch = loader.atLaunch().claudeFiles;
  const isAtLaunch = ({ folder }: MemoryFile) => isInside(folder, launchDir);
  const hasOneAtLaunch = allAgents.some(isAtLaunch);
  const byTop = groupBy(inventory.entries, (entry) => topOf(entry).realPath);

  const shadowings = unloaded.flatMap((agents): Shadowing[] => {
    if (!isAtLaunch(agents) && !isInside(launchDir, agents.folder)) return [];
    const beside = claudeFilesIn(loader, agents.folder);
    const all = [...beside, ...atLaunch];
    const isPersonal = all.every(({ scope }) => scope === "local");
    // A personal file at the top is told once, about the AGENTS.md there.
    const personal = isAtLaunch(agents) || !hasOneAtLaunch ? all[0] : beside[0];
    const by = isPersonal ? personal : beside.find(({ scope }) => scope !== "local");
    if (!by || targetOfLinkAsText(snapshot, by.realPath, snapshot.documentOf(by))) return [];
    // An import that is meant to load it, and fails, has a finding of its own.
    const shadowing = inventory.files.get(by.realPath);
    if (shadowing && importFaultsOf(shadowing, snapshot.project).some(({ meant }) => meant === agents.path)) return [];
    const sent = beside
      .flatMap((entry) => byTop.get(entry.realPath) ?? [entry])
      .map((entry) => snapshot.documentOf(entry));
    return addsNothing(agents.document, sent) ? [] : [{ agents, by, isPersonal }];
  });
  return uniqueBy(
    shadowings.sort((a, b) => a.agents.path.length - b.agents.path.length),
    ({ by }) => by.realPath,
  );
}

/** Whether it is a copy of the other files, or only sends its reader to CLAUDE.md. */
function addsNothing(agents: Document, others: readonly Document[]): boolean {
  const lines = [...linesOf(agents)];
  if (others.length > 0 && lines.length <= MAX_LINES_OF_POINTER && agents.text.includes("CLAUDE.md")) return true;
  const copied = lines.filter((line) => others.some((other) => linesOf(other).has(line)));
  return copied.length >= lines.length * COPIED_SHARE;
}

/** Without headings, since a copy is often given another title. */
const linesOf = derived((document: Document): ReadonlySet<string> => {
  const lines = sentTextOf(document).text.normalize().split("\n");
  return new Set(
    lines.filter((line) => !line.startsWith("#")).flatMap((line) => line.replace(/[\s*_`|>+-]+/g, "") || []),
  );
});
