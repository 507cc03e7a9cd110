import type { Span } from "../base/span";
import { unsentSpansOf } from "../loading/sent-text";
import type { UnsentRange } from "../protocol";
import type { MemoryFile } from "../snapshot/memory-files";
import type { Snapshot } from "../snapshot/snapshot";

export type Unsent = Span & Pick<UnsentRange, "reason">;

/** The parts of a file that Claude never receives. */
export function unsentIn({ document, entries, kind }: MemoryFile, snapshot: Snapshot): Unsent[] {
  // Claude reads a topic file as it would any other, whole.
  if (kind === "memory-topic") return [];
  const removed = unsentSpansOf(document).map(({ start, end }): Unsent => ({
    start,
    end: start + document.text.slice(start, end).trimEnd().length,
    reason: start < document.bodyStart ? "frontmatter" : "comment",
  }));
  const cutAt = entries[0] && snapshot.sentOf(entries[0]).cutAt;
  if (cutAt === undefined) return removed;
  return [...removed.filter(({ end }) => end <= cutAt), { start: cutAt, end: document.text.length, reason: "cut" }];
}
