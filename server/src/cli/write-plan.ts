/** The only way in which a user's files are written. A failure is undone, and even a kill loses no text. */
import fs from "node:fs";
import { errorCode, errorMessage } from "../base/errors";
import { applyEdits, outcomeOf, pathAfter, Refused, type Plan, type PlannedChange } from "../edits/plan";
import { DiskWorkspace } from "../workspace/disk-workspace";
import { encode } from "../workspace/encoding";
import { isTaken, textOf } from "../workspace/workspace";
import { Transaction } from "./transaction";

type Write = Exclude<PlannedChange, { kind: "rename" | "delete" }>;

const disk = new DiskWorkspace();

export function writePlan(plan: Plan): void {
  const { changes } = plan;
  const transaction = new Transaction();
  try {
    requireHardLinksToAgree(plan);
    // All drafts come first, so that a full disk stops the edit before it has begun.
    const drafts = new Map<PlannedChange, string>();
    for (const change of changes) {
      if (change.kind === "rename" || change.kind === "delete") continue;
      if (change.kind !== "create") fs.accessSync(change.path, fs.constants.W_OK);
      drafts.set(change, transaction.draft(change.path, bytesOf(change)));
    }
    changes.forEach(requireUnchanged);
    // Renames are the likeliest to fail, so they go before any text is touched. They take the drafts along.
    for (const change of changes) if (change.kind === "rename") transaction.rename(change.path, change.newPath);
    for (const change of changes) {
      const [path, draft] = [pathAfter(plan, change.path), drafts.get(change)];
      if (change.kind === "delete") transaction.delete(path);
      if (draft === undefined) continue;
      if (change.kind === "create") transaction.create(path, pathAfter(plan, draft));
      else transaction.replace(path, pathAfter(plan, draft));
    }
  } catch (error) {
    const cause = causeOf(error);
    try {
      transaction.rollBack();
    } catch (another) {
      const paths = changes.map(({ path }) => path).join(", ");
      throw new Refused(
        `${cause} Undoing failed too: ${errorMessage(another)}. No text was lost, but the edit is half done. Look at ${paths}, and at the .rulelens-*.tmp files beside them.`,
      );
    }
    throw new Refused(`${cause} Nothing was changed.`);
  }
  transaction.commit();
}

function causeOf(error: unknown): string {
  if (error instanceof Refused) return error.message;
  // Windows renames and replaces nothing that is open, and reports that as a lack of permission.
  const mayBeOpen = disk.platform.os === "windows" && ["EPERM", "EBUSY"].includes(errorCode(error) ?? "");
  return `Cannot write: ${errorMessage(error)}.${mayBeOpen ? " It may be read-only, or a program may have it open." : ""}`;
}

function bytesOf(change: Write): Buffer {
  if (change.kind !== "edit") return encode({ text: change.text, encoding: "utf-8" });
  const saved = disk.read(change.path);
  return encode({
    text: applyEdits(change.before, change.edits),
    encoding: "text" in saved ? saved.encoding : "utf-8",
  });
}

function requireUnchanged(change: PlannedChange): void {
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

/** A plan takes two hard links for two files. Were they given different texts, the second would wipe out the first. */
function requireHardLinksToAgree(plan: Plan): void {
  const seen = new Map<string, { path: string; text: string }>();
  for (const [path, text] of outcomeOf(plan)) {
    if (text === null || !isTaken(disk, path)) continue;
    const { dev, ino, nlink } = fs.statSync(path, { bigint: true });
    const twin = seen.get(`${dev} ${ino}`);
    if (nlink > 1 && twin && twin.text !== text)
      throw new Refused(`${twin.path} and ${path} are hard links to one file, and would need different texts.`);
    seen.set(`${dev} ${ino}`, { path, text });
  }
}
