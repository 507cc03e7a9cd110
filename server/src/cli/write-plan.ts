/** The only code that writes to the disk. Whenever it stops, each file is whole and no text is lost. */
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { errorCode, errorMessage } from "../base/errors";
import { dirname, join } from "../base/paths";
import { applyEdits, Refused, type Change, type Plan } from "../edits/plan";
import { DiskWorkspace } from "../workspace/disk-workspace";
import { encode } from "../workspace/encoding";
import { isTaken, textOf } from "../workspace/workspace";

const disk = new DiskWorkspace();

export function writePlan({ changes }: Plan): void {
  const drafts = new Map<Change, string>();
  let done = 0;
  try {
    // All drafts come first, so that a full disk stops the edit before it has begun.
    for (const change of changes) writeDraft(change, drafts);
    changes.forEach(requireUnchanged);
    for (const change of changes) {
      commit(change, drafts.get(change));
      done++;
    }
  } catch (error) {
    const written = changes.slice(0, done).map(({ path }) => path);
    const state =
      done === 0 ? "Nothing was changed." : `No text was lost, but these were already written: ${written.join(", ")}.`;
    throw new Refused(`${error instanceof Refused ? error.message : `Cannot write: ${errorMessage(error)}.`} ${state}`);
  } finally {
    for (const draft of drafts.values()) fs.rmSync(draft, { force: true });
  }
}

function requireUnchanged(change: Change): void {
  if ("before" in change && textOf(disk, change.path) !== change.before)
    throw new Refused(`${change.path} has changed since it was read.`);
  const wanted = change.kind === "create" ? change.path : change.kind === "rename" ? change.newPath : undefined;
  // Where letter case does not count, a file is in the way of its own new spelling.
  const isItself =
    change.kind === "rename" &&
    disk.readLink(change.newPath) === undefined &&
    disk.realPath(change.newPath) === change.path;
  if (wanted !== undefined && isTaken(disk, wanted) && !isItself) throw new Refused(`${wanted} already exists.`);
}

/** A draft lies beside its file, since a rename is atomic only within one file system. */
function writeDraft(change: Change, drafts: Map<Change, string>): void {
  if (change.kind === "rename" || change.kind === "delete") return;
  const saved = disk.read(change.path);
  const text = change.kind === "edit" ? applyEdits(change.before, change.edits) : change.text;
  const encoding = change.kind === "edit" && "text" in saved ? saved.encoding : "utf-8";
  if (change.kind !== "create") fs.accessSync(change.path, fs.constants.W_OK);
  const draft = join(dirname(change.path), `.rulelens-${randomUUID()}.tmp`);
  fs.mkdirSync(dirname(draft), { recursive: true });
  drafts.set(change, draft);
  fs.writeFileSync(draft, encode({ text, encoding }), { flag: "wx", flush: true });
  if (change.kind !== "create") fs.chmodSync(draft, fs.statSync(change.path).mode);
}

function commit(change: Change, draft: string | undefined): void {
  if (change.kind === "rename") {
    fs.mkdirSync(dirname(change.newPath), { recursive: true });
    fs.renameSync(change.path, change.newPath);
  } else if (draft === undefined) fs.unlinkSync(change.path);
  else if (change.kind === "create") createFrom(draft, change.path);
  else fs.renameSync(draft, change.path);
}

/** Unlike a rename, a link fails if the name has been taken meanwhile. Not every file system has them. */
function createFrom(draft: string, path: string): void {
  try {
    fs.linkSync(draft, path);
  } catch (error) {
    if (errorCode(error) === "EEXIST") throw error;
    fs.renameSync(draft, path);
  }
}
