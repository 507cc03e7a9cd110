import { basename } from "../base/paths";
import { counted, grouped } from "../base/wording";
import { entriesOf, type Context } from "../loading/context";
import type { Entry } from "../loading/entry";
import { MEMORY_INDEX_LIMITS } from "../loading/entry-text";
import { sentTextOf } from "../loading/sent-text";
import type { MemoryFile } from "../snapshot/memory-files";
import type { Snapshot } from "../snapshot/snapshot";
import { approximately, plain, whenInWords } from "./wording";

/** One line for the top of a memory file: when it loads, and its size against the budget. */
export function lensOf(
  file: MemoryFile,
  snapshot: Snapshot,
  context?: Context,
  past?: { loadedIn?: number; of: number },
): string {
  const sent = sentTextOf(file.document);
  const tokens = `${approximately(sent.tokens())} tokens`;
  if (file.kind === "memory-topic") return `Loads only if Claude opens it · ${tokens}`;
  const budget = file.kind === "memory-index" ? MEMORY_INDEX_LIMITS.lines : snapshot.config.budgets.fileLines;
  const [entry] = file.entries;
  const importer = entry?.via ? `, imported by ${snapshot.label(entry.via.importer.path)}` : "";
  const when = entry ? `Loads ${plain(whenInWords(entry, snapshot))}${importer}` : "Not loaded";
  return [
    when,
    entry && context && verdictOf(entry, context),
    `${grouped(sent.lines())} of ${grouped(budget)} lines`,
    tokens,
    past?.loadedIn !== undefined &&
      past.of > 0 &&
      `loaded in ${grouped(past.loadedIn)} of ${counted(past.of, "conversation")}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

/** For the working file and the subagent, where "when" does not say it all. */
function verdictOf({ realPath, trigger }: Entry, context: Context): string | undefined {
  const isLoaded = entriesOf(context).some((entry) => entry.realPath === realPath);
  if (!trigger) return !isLoaded && context.subagent ? `not loaded for ${context.subagent.name}` : undefined;
  const [step] = context.onDemand;
  return step && `${isLoaded ? "loaded" : "not loaded"} for ${basename(step.file)}`;
}
