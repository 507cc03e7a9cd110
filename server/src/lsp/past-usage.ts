import type { Analysis } from "../analysis";
import { groupBy, unique } from "../base/collections";
import type { Presenter } from "../ide/context-view";
import type { UsageView } from "../protocol";
import type { Snapshot } from "../snapshot/snapshot";
import { differenceInWords } from "../usage/report";
import { timeInWords } from "../usage/rule-history";
import { usageOf, type Usage } from "../usage/usage";
import type { Projects } from "./projects";

/** Transcripts change with every turn and can be large, so they are not watched. */
const KEPT_MS = 10 * 60 * 1000;
/** A tooltip names only the latest. */
const MAX_OCCASIONS = 3;

/** The last reading of each project's transcripts, for as long as the user consents to it. */
export class PastUsage {
  private readonly readings = new Map<string, { began: number; usage?: Usage }>();

  constructor(
    private readonly projects: Projects,
    private readonly hasClientCommands: boolean,
    private readonly onRead: () => void,
    private readonly onFailure: (error: unknown) => void,
  ) {}

  hasConsentFor(root: string): boolean {
    const { usageProjects, usage } = this.projects.settings;
    return usageProjects.includes(root) || (usage && !this.hasClientCommands);
  }

  /** Never waits: a missing or old reading is renewed in the background. */
  known(analysis: Analysis): Usage | undefined {
    for (const root of this.readings.keys()) if (!this.hasConsentFor(root)) this.readings.delete(root);
    const reading = this.readings.get(analysis.root);
    if (!reading || Date.now() - reading.began > KEPT_MS) this.read(analysis).catch(this.onFailure);
    return reading?.usage;
  }

  /** Undefined without consent, and in Restricted Mode. */
  async read({ root }: Analysis): Promise<Usage | undefined> {
    const { logs } = this.projects.disk.sources;
    if (!logs || !this.hasConsentFor(root)) return undefined;
    const reading = { ...this.readings.get(root), began: Date.now() };
    this.readings.set(root, reading);
    // On a disk of its own, since all that the usual one has looked at is watched.
    reading.usage = await usageOf((await this.projects.freshAnalysisOf(root)).snapshot, logs);
    this.onRead();
    return reading.usage;
  }
}

export function usageViewOf(usage: Usage, snapshot: Snapshot, presenter: Presenter): UsageView {
  const label = (path: string) => snapshot.label(path);
  const named = (path: string) => ({ uri: presenter.uriOf(path), label: label(path) });
  return {
    conversations: usage.conversations,
    files: [...usage.loadedIn].map(([path, loadedIn]) => ({
      ...named(path),
      loadedIn,
      outOf: usage.toldBy.get(path) ?? 0,
    })),
    launchDirs: usage.launchDirs.map(({ folder, conversations, missing, lostSettings }) => ({
      label: label(folder),
      conversations,
      missing: [...missing].map(named),
      lostSettings: lostSettings.map(named),
    })),
    shellEdits: [...groupBy(usage.shellEdits.toReversed(), ({ file }) => file)].map(([file, edits]) => ({
      ...named(file),
      detail: edits
        .slice(0, MAX_OCCASIONS)
        .map(
          ({ means, time, conversation }) => `With ${means} on ${timeInWords(time)}, in conversation ${conversation}.`,
        )
        .join("\n"),
      missed: unique(edits.flatMap(({ missed }) => missed)).map(named),
    })),
    differences: usage.differences.map((difference) => ({
      label: label(difference.path),
      detail: differenceInWords(difference),
      place: { uri: presenter.uriOf(difference.path) },
    })),
  };
}
