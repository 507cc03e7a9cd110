/** What a conversation costs before it has begun. */
import { sum } from "../base/collections";
import type { Entry } from "../loading/entry";
import { estimateTokens } from "../loading/sent-text";
import { isInView } from "../project/project";
import type { Size } from "../protocol";
import { listedAgentsOf, listedSkillsOf } from "../snapshot/skills";
import { Snapshot } from "../snapshot/snapshot";

/** Those that the project's budget is for. */
export const projectLaunchEntries = (snapshot: Snapshot): Entry[] =>
  snapshot.loader
    .atLaunch()
    .entries.filter(({ scope }) => scope === "project" || scope === "local")
    .filter(({ realPath }) => snapshot.inProject(realPath) !== undefined && isInView(snapshot.project, realPath));

export const sizeOfEntries = (snapshot: Snapshot, entries: readonly Entry[]): Size => ({
  lines: sum(entries, (entry) => snapshot.sentOf(entry).lines()),
  tokens: sum(entries, (entry) => snapshot.sentOf(entry).tokens()),
});

/** The memory files, and the descriptions of skills, commands and subagents. */
export const launchTokensOf = (snapshot: Snapshot): number =>
  sizeOfEntries(snapshot, snapshot.loader.atLaunch().entries).tokens +
  sum([...listedSkillsOf(snapshot.base), ...listedAgentsOf(snapshot.base)], ({ text = "" }) => estimateTokens(text));
