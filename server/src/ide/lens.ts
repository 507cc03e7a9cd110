import { grouped } from "../base/wording";
import { MEMORY_INDEX_LIMITS } from "../loading/entry-text";
import { sentTextOf } from "../loading/sent-text";
import type { MemoryFile } from "../snapshot/memory-files";
import type { Snapshot } from "../snapshot/snapshot";
import { approximately, plain, whenInWords } from "./wording";

/** One line for the top of a memory file: when it loads, and its size against the budget. */
export function lensOf(file: MemoryFile, snapshot: Snapshot): string {
  const sent = sentTextOf(file.document);
  const tokens = `${approximately(sent.tokens())} tokens`;
  if (file.kind === "memory-topic") return `Read when Claude chooses · ${tokens}`;
  const budget = file.kind === "memory-index" ? MEMORY_INDEX_LIMITS.lines : snapshot.config.budgets.fileLines;
  const [entry] = file.entries;
  const importer = entry?.via ? `, imported by ${snapshot.label(entry.via.importer.path)}` : "";
  const when = entry ? `Loads ${plain(whenInWords(entry, snapshot))}${importer}` : "Not loaded";
  return `${when} · ${grouped(sent.lines())} of ${grouped(budget)} lines · ${tokens}`;
}
