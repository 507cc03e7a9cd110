/** What a conversation costs before it has begun. */
import { sum } from "../base/collections";
import { derived } from "../base/memo";
import { textAt, type Span } from "../base/span";
import type { Entry } from "../loading/entry";
import { estimateTokens } from "../loading/sent-text";
import { isInView } from "../project/project";
import type { Size } from "../protocol";
import { listedAgentsOf, listedSkillsOf } from "../snapshot/skills";
import type { Snapshot } from "../snapshot/snapshot";
import type { Document } from "../syntax/document";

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

/** Advice that saves less than this share of the launch's budget is not worth its reader's time. */
const MIN_SAVING = 0.03;

/** Whether the project's files use more than half of their budget of tokens at launch. Below that, no saving matters. */
export const isLaunchCostly = derived(
  (snapshot: Snapshot) =>
    sum(projectLaunchEntries(snapshot), (entry) => snapshot.sentOf(entry).tokens()) * 2 >
    snapshot.config.budgets.launchTokens,
);

/** The tokens that a text costs, if they are enough to be worth saving. */
export function largeSavingOf({ config }: Snapshot, { text }: Document, span: Span): number | undefined {
  const tokens = estimateTokens(textAt(text, span));
  return tokens >= config.budgets.launchTokens * MIN_SAVING ? tokens : undefined;
}
