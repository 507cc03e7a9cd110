/** Follows a transcript row by row. Of its text, only the calls that break a ban and the names of files are kept. */
import { detach } from "../base/memo";
import { EDITING_TOOLS, type ToolCall, type WatchedRule } from "./bans";
import { excerptOf } from "./excerpt";
import type { FileHistory } from "./file-history";
import { KNOWN_VERSION, type Event, type TranscriptRow } from "./rows";
import { writesOf } from "./shell-writes";
import type { Transcripts } from "./transcripts";

/** When something happened, and in which conversation. */
export interface Occasion {
  /** In milliseconds. */
  readonly time: number;
  /** The id that `claude --resume` takes. */
  readonly conversation: string;
  readonly launchDir: string;
}

/** A file that a shell command wrote to. */
export interface Written {
  readonly id: string;
  readonly file: string;
  readonly means: string;
  readonly time: number;
  /** How many calls Claude had made by then. */
  readonly calls: number;
}

/** A call that a ban of today forbids. Whether the ban existed then is not yet known. */
export interface Offence {
  readonly id: string;
  readonly ban: WatchedRule;
  readonly tool: string;
  /** With secrets masked. */
  readonly command?: string;
  readonly file?: string;
  readonly outcome: "ran" | "blocked";
  readonly blockedBy?: string;
  readonly wasLoaded: boolean;
  /** Whether the ban's file had loaded without it, or was written in this conversation. */
  readonly wasAbsent: boolean;
  readonly isInScope: boolean;
  readonly time: number;
}

/** The main conversation, or a subagent: each has a context of its own. */
export class Thread {
  /** As the first row that has one spells it. */
  cwd: string | undefined;
  version: string | undefined;
  start: number | undefined;
  end = 0;
  /** By path, whether it first came at launch. */
  readonly loaded = new Map<string, boolean>();
  /** The same files, under the names that they have today. */
  readonly loadedAsOfToday = new Set<string>();
  /** The files that were read without an error, and all that any call named. */
  readonly read = new Set<string>();
  readonly touched = new Set<string>();
  readonly edited = new Set<string>();
  usedShell = false;
  /** False if a line was lost, which may have been the one that loaded a file. */
  isWhole = true;
  /** When each ban was first in a text that loaded. */
  readonly sightings = new Map<WatchedRule, { time: number; atLaunch: boolean }>();
  readonly offences: Offence[] = [];
  readonly written: Written[] = [];
  private calls = 0;
  /** By path, how many calls Claude had made when it first had the file's text. */
  private readonly knownAfter = new Map<string, number>();
  private readonly inContext = new Set<WatchedRule>();
  /** The rules that were missing from their file when it last loaded. */
  private readonly absent = new Set<WatchedRule>();
  private readonly pending = new Map<
    string,
    { call: ToolCall; time: number; inContext: ReadonlySet<WatchedRule>; isInBackground: boolean }
  >();

  constructor(
    private readonly bans: readonly WatchedRule[],
    private readonly transcripts: Transcripts,
    private readonly history: FileHistory,
  ) {}

  /** The studied version writes no row if nothing loads at launch. Of another, a missing row proves nothing. */
  get recordsLaunch(): boolean {
    return this.version === KNOWN_VERSION || [...this.loaded.values()].includes(true);
  }

  /** Whether Claude had a memory file by its next call after that write. */
  knew(path: string, { calls }: Written): boolean {
    return (this.knownAfter.get(path) ?? Infinity) <= calls;
  }

  take(row: TranscriptRow): void {
    this.cwd ??= row.cwd;
    this.version ??= row.version;
    this.start ??= row.time;
    this.end = row.time ?? this.end;
    for (const event of row.events) this.follow(event, row);
  }

  private follow(event: Event, { branch, cwd }: TranscriptRow): void {
    switch (event.kind) {
      case "loaded":
        return this.load(this.transcripts.pathOf(detach(event.path)), event);
      case "compaction":
        return this.inContext.clear();
      case "mention":
        this.learn(this.transcripts.pathOf(event.file));
        return void this.touched.add(this.transcripts.pathOf(event.file));
      case "call": {
        const call = {
          tool: event.tool,
          command: event.command,
          file: event.file && this.transcripts.pathOf(event.file),
          input: event.input,
          branch,
          cwd: cwd && this.transcripts.pathOf(cwd),
        };
        this.usedShell ||= call.command !== undefined;
        this.calls++;
        if (call.file) this.touched.add(call.file);
        if (call.file) this.learn(call.file);
        const { id, isInBackground } = event;
        return void this.pending.set(id, { call, time: this.end, inContext: new Set(this.inContext), isInBackground });
      }
      case "result":
        return this.conclude(event, branch);
    }
  }

  private learn(path: string): void {
    if (!this.knownAfter.has(path)) this.knownAfter.set(path, this.calls);
  }

  private load(path: string, { text, atLaunch }: Extract<Event, { kind: "loaded" }>): void {
    const isFirst = !this.loaded.has(path);
    if (isFirst) this.loaded.set(path, atLaunch);
    const today = this.history.pathToday(path, text, this.end);
    this.loadedAsOfToday.add(today);
    this.learn(today);
    for (const ban of this.bans) {
      if (ban.isIn(path, text)) {
        this.inContext.add(ban);
        this.absent.delete(ban);
        if (!this.sightings.has(ban)) this.sightings.set(ban, { time: this.end, atLaunch });
      } else if (ban.path === path && (!isFirst || !this.inContext.has(ban))) {
        this.inContext.delete(ban);
        this.absent.add(ban);
      }
    }
  }

  /** A call with no result was never made. */
  private conclude(result: Extract<Event, { kind: "result" }>, branch: string | undefined): void {
    const { id, isBlocked, blockedBy, isError, refusal, formerText } = result;
    const asked = this.pending.get(id);
    if (!asked) return;
    this.pending.delete(id);
    const { time, inContext } = asked;
    // The branch on a call's own row can lag a call behind, and that on its result may be the one it switched to.
    const maySwitch = /\b(?:switch|checkout)\b/.test(asked.call.command ?? "");
    const call = { ...asked.call, branch: maySwitch ? asked.call.branch : branch, refusal, formerText };
    const { tool, file, command, cwd } = call;
    // An edit that failed changed nothing. A command that failed has run.
    if (file && isError && !isBlocked) return;
    if (file && !isError && tool === "Read") this.read.add(file);
    if (file && !isError && EDITING_TOOLS.includes(tool)) this.edited.add(file);
    if (tool === "Bash" && command && cwd && !isError && !isBlocked && !asked.isInBackground)
      for (const { folder, name, means } of writesOf(command, cwd)) {
        const path = this.transcripts.projectFileAt(folder, name);
        if (path) this.written.push({ id, file: path, means, time, calls: this.calls });
      }
    for (const ban of this.bans.filter((candidate) => candidate.forbids(call))) {
      const wasAbsent = this.absent.has(ban) || (!this.sightings.has(ban) && this.edited.has(ban.path));
      const outcome = isBlocked ? "blocked" : "ran";
      this.offences.push({
        id,
        ban,
        tool,
        command: excerptOf(call, ban),
        file,
        outcome,
        blockedBy,
        wasLoaded: inContext.has(ban),
        wasAbsent,
        isInScope: ban.concerns(call),
        time,
      });
    }
  }
}
