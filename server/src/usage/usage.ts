/** What really happened in a project's past conversations. */
import { uniqueBy } from "../base/collections";
import { errorCode } from "../base/errors";
import { isInside } from "../base/paths";
import { ruleFilesOf } from "../semantics/coverage";
import type { Snapshot } from "../snapshot/snapshot";
import type { Logs } from "../workspace/workspace";
import { watchedRulesOf, type WatchedRule } from "./bans";
import { Breaches, type Breach } from "./breaches";
import { Expectations, type LoadMismatch } from "./expectations";
import { FileHistory } from "./file-history";
import { KNOWN_VERSION, rowOf } from "./rows";
import { Thread, type Occasion, type Written } from "./thread";
import { Transcripts, type Transcript } from "./transcripts";

export interface Usage {
  readonly conversations: number;
  /** When the first began and the last ended, in milliseconds. */
  readonly period?: readonly [number, number];
  /** By the key of each rule. */
  readonly rules: ReadonlyMap<string, RuleTally>;
  /** For each of today's files, how many conversations can tell whether it loaded. */
  readonly toldBy: ReadonlyMap<string, number>;
  /** In how many of those it loaded. A file of which none can tell is left out. */
  readonly loadedIn: ReadonlyMap<string, number>;
  /** Other than the root. */
  readonly launchDirs: readonly LaunchDir[];
  readonly breaches: readonly Breach[];
  /** The oldest first. */
  readonly shellEdits: readonly ShellEdit[];
  readonly differences: readonly (LoadMismatch & { readonly claudeCode: string })[];
  readonly unread: Unread;
}

interface RuleTally {
  loadedIn: number;
  outOf: number;
  readonly whyUnwatched?: string;
}

interface ShellEdit extends Written, Occasion {
  /** The memory files that an edit would have loaded, and that Claude did not have. */
  readonly missed: readonly string[];
}

interface LaunchDir {
  readonly folder: string;
  /** Outside the project, with a name like it. Its conversations are in no other count. */
  readonly isLookAlike: boolean;
  conversations: number;
  readonly missing: Set<string>;
  readonly lostSettings: readonly string[];
}

interface Unread {
  files: number;
  damagedLines: number;
  unknownRows: number;
  /** Conversations of another version that record no launch files: they may have had none, or not say. */
  silentConversations: number;
  readonly otherVersions: Set<string>;
}

/** `since` is in milliseconds. */
export async function usageOf(snapshot: Snapshot, logs: Logs, since = 0): Promise<Usage> {
  const tally = new UsageTally(snapshot, logs, await FileHistory.of(snapshot, logs), since);
  for (const transcript of tally.transcripts.candidates()) {
    if ((logs.modifiedAt(transcript.main) ?? 0) >= since) await tally.add(transcript);
  }
  return tally.result();
}

class UsageTally {
  readonly transcripts: Transcripts;
  private readonly bans: readonly WatchedRule[];
  private readonly breaches: Breaches;
  private readonly expectations: Expectations;
  private conversations = 0;
  private period: Usage["period"];
  private readonly rules: Map<string, RuleTally>;
  private readonly shellEdits: ShellEdit[] = [];
  private readonly toldBy: Map<string, number>;
  private readonly loadedIn = new Map<string, number>();
  private readonly launchDirs = new Map<string, LaunchDir>();
  private readonly differences = new Map<string, Usage["differences"][number]>();
  private readonly unread: Unread = {
    files: 0,
    damagedLines: 0,
    unknownRows: 0,
    silentConversations: 0,
    otherVersions: new Set(),
  };

  constructor(
    private readonly snapshot: Snapshot,
    private readonly logs: Logs,
    private readonly history: FileHistory,
    private readonly since: number,
  ) {
    this.transcripts = new Transcripts(snapshot);
    this.bans = watchedRulesOf(snapshot);
    this.rules = new Map(this.bans.map(({ key, whyUnwatched }) => [key, { loadedIn: 0, outOf: 0, whyUnwatched }]));
    this.breaches = new Breaches(snapshot, logs);
    this.expectations = new Expectations(snapshot, history);
    this.toldBy = new Map(ruleFilesOf(snapshot).map((path) => [path, 0]));
  }

  async add(transcript: Transcript): Promise<void> {
    const main = await this.read(transcript.main);
    if (main.cwd === undefined || main.end < this.since) return;
    const folder = this.transcripts.pathOf(main.cwd);
    const isKnown = main.recordsLaunch;
    if (!isInside(this.snapshot.root, folder)) {
      // With memory files of its own, it is another project.
      if (
        isKnown &&
        this.transcripts.looksAlike(folder) &&
        ![...main.loaded.keys()].some((path) => isInside(folder, path))
      )
        this.addLaunch(folder, main);
      return;
    }
    const threads = [main];
    for (const file of transcript.subagents) threads.push(await this.read(file));
    this.conversations++;
    if (main.start !== undefined) {
      const [first, last] = this.period ?? [Infinity, 0];
      this.period = [Math.min(first, main.start), Math.max(last, main.end)];
    }
    const isFullRecord = this.expectations.isFullRecord(main, folder);
    const place = { conversation: transcript.id, launchDir: folder };
    this.countLoads(threads, main.start ?? 0, isFullRecord);
    this.breaches.add(threads, isKnown, place);
    const claudeCode = main.version ?? "unknown";
    if (claudeCode !== KNOWN_VERSION) this.unread.otherVersions.add(claudeCode);
    if (!isKnown) this.unread.silentConversations++;
    if (folder !== this.snapshot.root) this.addLaunch(folder, isKnown ? main : undefined);
    if (!isKnown || !main.isWhole || !this.transcripts.isHere(main.cwd)) return;
    if (isFullRecord) this.addShellEdits(main, threads, place);
    for (const difference of this.expectations.differencesIn(main, folder))
      this.differences.set(`${claudeCode} ${difference.expected} ${difference.path}`, { ...difference, claudeCode });
  }

  async result(): Promise<Usage> {
    const { conversations, period, rules, toldBy, loadedIn, unread } = this;
    const launchDirs = [...this.launchDirs.values()].sort((a, b) => b.conversations - a.conversations);
    const breaches = (await this.breaches.all()).filter(({ time }) => time >= this.since);
    // A forked conversation repeats its parent's calls.
    const shellEdits = uniqueBy(this.shellEdits, ({ id, time, file }) => `${id} ${time} ${file}`);
    return {
      conversations,
      period,
      rules,
      shellEdits: shellEdits.filter(({ time }) => time >= this.since).sort((a, b) => a.time - b.time),
      toldBy,
      loadedIn,
      launchDirs,
      breaches,
      differences: [...this.differences.values()],
      unread,
    };
  }

  /** A conversation counts against a file only if it records all that loaded, and the file was there when it began. */
  private countLoads(threads: readonly Thread[], start: number, isFullRecord: boolean): void {
    const lacked = new Set<string>();
    for (const [path, told] of this.toldBy) {
      const hasLoaded = threads.some(({ loadedAsOfToday }) => loadedAsOfToday.has(path));
      if (!hasLoaded && !(isFullRecord && this.history.existedAt(path, start))) continue;
      this.toldBy.set(path, told + 1);
      this.loadedIn.set(path, (this.loadedIn.get(path) ?? 0) + Number(hasLoaded));
      if (!hasLoaded) lacked.add(path);
    }
    // A conversation in which the file loaded without the sentence is older than the rule, and does not count.
    for (const ban of uniqueBy(this.bans, ({ key }) => key)) {
      const [tally, hasLoaded] = [this.rules.get(ban.key), threads.some(({ sightings }) => sightings.has(ban))];
      if (!tally || !(hasLoaded || lacked.has(ban.path))) continue;
      tally.outOf++;
      tally.loadedIn += Number(hasLoaded);
    }
  }

  private addShellEdits(main: Thread, threads: readonly Thread[], place: Omit<Occasion, "time">): void {
    for (const thread of threads.filter(({ isWhole }) => isWhole))
      for (const written of thread.written) {
        // A subagent may be a fork, which has all that its parent had.
        const missed = this.expectations
          .missedBy(written, thread, place.launchDir)
          .filter((path) => thread === main || !main.loadedAsOfToday.has(path));
        if (missed.length > 0) this.shellEdits.push({ ...written, ...place, missed });
      }
  }

  private addLaunch(folder: string, main: Thread | undefined): void {
    const launch = this.launchDirs.get(folder) ?? {
      folder,
      isLookAlike: !isInside(this.snapshot.root, folder),
      conversations: 0,
      missing: new Set(),
      lostSettings: this.expectations.settingsLostIn(folder),
    };
    this.launchDirs.set(folder, launch);
    launch.conversations++;
    for (const path of main ? this.expectations.missingIn(main, folder) : []) launch.missing.add(path);
  }

  /** One that started outside the project is read only until Claude's first call. */
  private async read(path: string): Promise<Thread> {
    const thread = new Thread(this.bans, this.transcripts, this.history);
    try {
      for await (const lines of this.logs.linesOf(path)) {
        for (const line of lines) {
          const row = /\S/.test(line) ? rowOf(line) : undefined;
          if (row === "damaged") this.unread.damagedLines++;
          else if (row === "unknown") this.unread.unknownRows++;
          else if (row?.events.some(({ kind }) => kind === "call") && this.isElsewhere(thread)) return thread;
          else if (row) thread.take(row);
          thread.isWhole &&= row !== "damaged";
        }
      }
    } catch (error) {
      // A command can be nested too deeply to read.
      if (errorCode(error) === undefined && !(error instanceof RangeError)) throw error;
      this.unread.files++;
      thread.isWhole = false;
    }
    return thread;
  }

  private isElsewhere({ cwd }: Thread): boolean {
    return cwd !== undefined && !isInside(this.snapshot.root, this.transcripts.pathOf(cwd));
  }
}
