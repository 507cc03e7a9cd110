/** What the hook keeps between its runs in one conversation. It is all hashes, and losing it only keeps the hook quiet. */
import { createHash } from "node:crypto";
import fs from "node:fs";
import { attempt } from "../../base/errors";
import { join } from "../../base/paths";
import { cacheFolderOf } from "../../workspace/answer-cache";
import type { Platform } from "../../workspace/platform";

/** A checkout at one moment. */
export interface State {
  readonly root: string;
  readonly stamp: string;
  /** Missing if the check has failed, or has not ended. */
  readonly baseline?: Baseline;
}

export interface Baseline {
  /** All that decides the findings, apart from the files and the commits. */
  readonly setup: string;
  /** The last move of HEAD. */
  readonly step: string;
  /** The linked pages that were checked. */
  readonly pages: readonly string[];
  /** The identity of each error and warning. */
  readonly faults: readonly (readonly string[])[];
}

const MAX_FILES = 200;
const MAX_AGE_MS = 7 * 24 * 3600 * 1000;
const MAX_STATE_BYTES = 1_000_000;
const MAX_TOLD_BYTES = 100_000;

export const hashOf = (text: string): string => createHash("sha1").update(text).digest("hex").slice(0, 16);

export class Session {
  private readonly folder: string;
  private readonly stateFile: string;
  /** A file apart, and only appended to, since the hooks of several edits may run at once. */
  private readonly toldFile: string;

  constructor(platform: Platform, id = "") {
    this.folder = join(cacheFolderOf(platform), "rulelens/sessions");
    this.stateFile = join(this.folder, `${hashOf(id)}.state`);
    this.toldFile = join(this.folder, `${hashOf(id)}.told`);
  }

  state(): State | undefined {
    // The first line is a checksum, so the rest is just what `save` wrote.
    const [checksum, json = ""] = textAt(this.stateFile).split("\n");
    return checksum === hashOf(json) ? (JSON.parse(json) as State) : undefined;
  }

  /** Says whether it could. */
  save(state: State): boolean {
    const json = JSON.stringify(state);
    return json.length <= MAX_STATE_BYTES && this.write(this.stateFile, `${hashOf(json)}\n${json}`, "w");
  }

  /** The hashes of what Claude has been told of. */
  told(): Set<string> {
    return new Set(textAt(this.toldFile).split("\n"));
  }

  noteTold(hashes: readonly string[]): void {
    const text = hashes.map((hash) => `${hash}\n`).join("");
    const flag = textAt(this.toldFile).length + text.length > MAX_TOLD_BYTES ? "w" : "a";
    if (text !== "") this.write(this.toldFile, text.slice(0, MAX_TOLD_BYTES), flag);
  }

  private write(path: string, text: string, flag: "w" | "a"): boolean {
    const written = attempt(() => {
      fs.mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      if (!isFile(path)) this.makeRoomFor(path);
      fs.writeFileSync(path, text, { flag });
      return true;
    });
    return written ?? false;
  }

  /** Nothing tells of a conversation that has crashed, so each new one clears up after the old ones. */
  private makeRoomFor(fresh: string): void {
    const files = fs
      .readdirSync(this.folder)
      .filter((name) => /\.(?:state|told)$/.test(name))
      .map((name) => join(this.folder, name))
      .map((path) => ({ path, age: Date.now() - (attempt(() => fs.statSync(path).mtimeMs) ?? 0) }))
      .sort((a, b) => a.age - b.age);
    for (const [at, { path, age }] of files.entries())
      if (path === fresh || at >= MAX_FILES - 1 || age > MAX_AGE_MS) fs.rmSync(path, { force: true, recursive: true });
  }
}

const isFile = (path: string): boolean => attempt(() => fs.statSync(path).isFile()) ?? false;

const textAt = (path: string): string => (isFile(path) && attempt(() => fs.readFileSync(path, "latin1"))) || "";
