/** What `/compact` does to the files that have loaded on demand. */
import type { Workspace } from "../workspace/workspace";
import type { Compacted, Context } from "./context";
import { topOf, type Entry } from "./entry";
import { entryTextOf } from "./entry-text";
import type { Loader } from "./loader";
import { roleOf } from "./locations";

/**
 * Of the files that Claude has opened or been sent on demand, Claude Code keeps those with the newest modification
 * times, whatever the order of reading. It sends the memory files among them again, unless they are too large.
 */
export const RESTORED = { files: 5, bytes: 20_000 };

/** Keeps the launch files, and those of the others that are sure to return. */
export function compact(context: Context, loader: Loader, workspace: Workspace): Context {
  const steps = context.onDemand;
  const entries = steps.flatMap((step) => step.entries);
  const candidates = new Set([
    ...steps.map(({ file }) => loader.asOpened(file)).filter((file) => !loader.deniedBy(file)),
    ...entries.filter((entry) => !isOfAgents(entry)).map(({ path }) => path),
  ]);
  // What returns with the launch files takes no place, but the plugin's AGENTS.md does if Claude has read it.
  for (const entry of loader.atLaunch().entries) if (!isOfAgents(entry)) candidates.delete(entry.path);

  const compacted = entries.flatMap((entry): Compacted[] => {
    if (isOfAgents(entry)) return [{ entry, cause: "agents" }];
    if (Buffer.byteLength(entryTextOf(workspace, entry).document.text) > RESTORED.bytes)
      return [{ entry, cause: "size" }];
    return candidates.size > RESTORED.files ? [{ entry, cause: "number" }] : [];
  });
  const isKept = (entry: Entry) => !compacted.some((other) => other.entry === entry);
  return {
    ...context,
    compacted,
    onDemand: steps.map(({ file, entries }) => ({ file, entries: entries.filter(isKept) })),
  };
}

const isOfAgents = (entry: Entry): boolean => roleOf(topOf(entry).path)?.kind === "agents";
