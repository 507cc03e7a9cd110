/** What `/compact` does to the files that have loaded on demand. */
import type { Step } from "./context";
import { topOf, type Entry } from "./entry";
import type { Loader } from "./loader";
import { roleOf } from "./locations";

/**
 * Of the files that Claude has opened or been sent on demand, Claude Code keeps those with the newest modification
 * times, whatever the order of reading. It sends the memory files among them again, unless they are too large.
 */
export const RESTORED = { files: 5, bytes: 20_000 };

export interface Compacted {
  readonly entry: Entry;
  /** With `number` it may yet return: that depends on modification times, which differ between checkouts. */
  readonly cause: "agents" | "size" | "number";
}

/** The entries that are not sure to return. */
export function compact(loader: Loader, steps: readonly Step[]): Compacted[] {
  const entries = steps.flatMap((step) => step.entries);
  const candidates = new Set([
    ...steps.map(({ file }) => loader.asOpened(file)).filter((file) => !loader.deniedBy(file)),
    ...entries.filter((entry) => !isOfAgents(entry)).map(({ path }) => path),
  ]);
  // What returns with the launch files takes no place, but the plugin's AGENTS.md does if Claude has read it.
  for (const entry of loader.atLaunch().entries) if (!isOfAgents(entry)) candidates.delete(entry.path);

  return entries.flatMap((entry): Compacted[] => {
    if (isOfAgents(entry)) return [{ entry, cause: "agents" }];
    if (Buffer.byteLength(entry.document.text) > RESTORED.bytes) return [{ entry, cause: "size" }];
    return candidates.size > RESTORED.files ? [{ entry, cause: "number" }] : [];
  });
}

const isOfAgents = (entry: Entry): boolean => roleOf(topOf(entry).path)?.kind === "agents";
