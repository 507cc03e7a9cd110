/** The folder that a file's text loads for, and whether the text could keep that reach in another file. */
import { isInside } from "../../base/paths";
import { code } from "../../base/wording";
import { topOf, type Entry } from "../../loading/entry";
import { roleOf } from "../../loading/locations";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";

/** Why no text can be moved out of a file, as a sentence. */
export function obstacleIn(snapshot: Snapshot, { path, scope, document, entries }: MemoryFile): string | undefined {
  const name = code(snapshot.label(path));
  const [first] = entries;
  if (scope === "managed") return `${name} is managed by your organisation.`;
  if (scope === "auto-memory")
    return "This is auto memory, which is personal. To share it, promote it to a CLAUDE.md or a rule.";
  if (document.limit()) return `Text cannot be moved out of ${name}, because ${document.limit() ?? ""}.`;
  if (!first) return `Claude Code does not load ${name}, so a move would give Claude text that it does not get now.`;
  const widest = folderOf(snapshot, first);
  if (first.trigger && entries.some((entry) => !isInside(widest, folderOf(snapshot, entry)))) {
    return `${name} loads for several folders, and in one new place its text would stop loading for the others.`;
  }
  return undefined;
}

export function folderOf(snapshot: Snapshot, entry: Entry): string {
  if (entry.trigger) return entry.trigger.folder;
  const top = topOf(entry);
  const named = top.scope === "user" ? undefined : (roleOf(top.path) ?? snapshot.memoryFileAt(top.realPath));
  return named?.folder ?? snapshot.loader.folders.launchDir;
}
