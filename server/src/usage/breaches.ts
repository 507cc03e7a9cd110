/** Tells a breach from a call that was made before the rule was written. */
import { uniqueBy } from "../base/collections";
import { memoize } from "../base/memo";
import type { Snapshot } from "../snapshot/snapshot";
import { GitFailure } from "../workspace/git";
import type { Logs } from "../workspace/workspace";
import type { WatchedRule } from "./bans";
import type { Occasion, Offence, Thread } from "./thread";

const SOON_MS = 10 * 60 * 1000;

export interface Breach extends Offence, Occasion {
  /** False if its transcript does not say what loaded at launch, so that the rule may have loaded unseen. */
  readonly recordsLaunch: boolean;
}

export class Breaches {
  private readonly offences: (Breach & { readonly isProven: boolean })[] = [];
  private readonly firstSeen = new Map<WatchedRule, number>();
  private readonly savedAt = memoize((path: string) => this.logs.modifiedAt(path) ?? Infinity);

  constructor(
    private readonly snapshot: Snapshot,
    private readonly logs: Logs,
  ) {}

  add(threads: readonly Thread[], recordsLaunch: boolean, place: Omit<Occasion, "time">): void {
    const sightings = threads.flatMap((thread) => [...thread.sightings]);
    for (const [ban, { time }] of sightings) this.firstSeen.set(ban, Math.min(time, this.firstSeen.get(ban) ?? time));
    for (const offence of threads.flatMap(({ offences }) => offences)) {
      const { ban, time, wasLoaded, wasAbsent } = offence;
      const savedAt = this.savedAt(ban.path);
      const own = sightings.flatMap(([seen, sighting]) => (seen === ban ? sighting : []));
      if (!offence.isInScope && own.length === 0) continue;
      // A rule often loads just after the call that triggers it.
      const loadedSoon = own.some((seen) => !seen.atLaunch && seen.time - time < SOON_MS && savedAt > seen.time);
      const isUntouched = !wasAbsent && !threads.some(({ edited }) => edited.has(ban.path));
      const isProven = wasLoaded || savedAt <= time || (loadedSoon && isUntouched);
      if (isProven || !wasAbsent) this.offences.push({ ...offence, ...place, recordsLaunch, isProven });
    }
  }

  /** The oldest first. A forked conversation repeats its parent's calls. */
  async all(): Promise<Breach[]> {
    const breaches: Breach[] = [];
    for (const offence of uniqueBy(this.offences, ({ id, time, ban }) => `${id} ${time} ${ban.key}`)) {
      const { ban, time, isProven } = offence;
      if (isProven || (this.firstSeen.get(ban) ?? Infinity) <= time || (await this.committedAt(ban)) <= time)
        breaches.push(offence);
    }
    return breaches.sort((a, b) => a.time - b.time);
  }

  /** When the sentence last came into its file. */
  private readonly committedAt = memoize(async ({ path, sentence }: WatchedRule): Promise<number> => {
    const { root, workspace } = this.snapshot;
    const [file, [firstLine = ""]] = [this.snapshot.inProject(path), sentence.split(/\r?\n/)];
    if (file === undefined || !workspace.sources.git) return Infinity;
    const search = [
      "log",
      "-1",
      "--format=%ct",
      "--no-textconv",
      "--no-ext-diff",
      "--no-show-signature",
      `-S${firstLine}`,
      "--",
      `:(literal)${file}`,
    ];
    try {
      return Number(await workspace.sources.git(root, search)) * 1000 || Infinity;
    } catch (error) {
      if (error instanceof GitFailure) return Infinity;
      throw error;
    }
  });
}
