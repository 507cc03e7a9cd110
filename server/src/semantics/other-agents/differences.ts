/** What Claude gets and another agent does not, and the reverse, once both have read the same files. */
import { uniqueBy } from "../../base/collections";
import type { Span } from "../../base/span";
import { entriesOf, type Context } from "../../loading/context";
import type { Entry } from "../../loading/entry";
import { entryTextOf } from "../../loading/entry-text";
import { readerOf, type AgentContext } from "../../loading/other-agents/context";
import { estimateTokens } from "../../loading/sent-text";
import type { Size } from "../../protocol";
import type { Snapshot } from "../../snapshot/snapshot";
import { loadStatusesIn } from "../load-status/load-status";
import type { Explanation } from "../load-status/reasons";
import { ReceivedText } from "./received-text";

/** Some text of one file. The explanation says why the other reader lacks it. */
export interface Difference extends Size, Explanation {
  readonly entry: Entry;
  /** Undefined if it is all that is sent of the file, and otherwise its first line with any words. */
  readonly from?: Span;
}

export interface Differences {
  readonly onlyClaude: readonly Difference[];
  readonly onlyAgent: readonly Difference[];
}

export function differencesIn(snapshot: Snapshot, context: AgentContext): Differences {
  const claudes = snapshot.contextFor(context.onDemand.map(({ file }) => file));
  return { onlyClaude: onlyIn(snapshot, claudes, context), onlyAgent: onlyIn(snapshot, context, claudes) };
}

function onlyIn(snapshot: Snapshot, own: Context, other: Context): Difference[] {
  const textOf = (entry: Entry) => entryTextOf(snapshot.workspace, entry);
  const received = new ReceivedText(entriesOf(other).map(textOf));
  const statusAt = loadStatusesIn(snapshot, other);
  const explain = (path: string, missing: Span): Explanation => {
    const { loads, ...explanation } = statusAt(path);
    if (!loads) return explanation;
    const twin = entriesOf(other).find(({ realPath }) => realPath === path);
    return missing.end > ((twin && snapshot.sentOf(twin).cutAt) ?? Infinity)
      ? { reason: "cut", detail: `${readerOf(other)} gets only the start of its file.` }
      : { reason: "comment", detail: "It is in a comment, which only Claude Code removes." };
  };
  return uniqueBy(entriesOf(own), ({ realPath }) => realPath).flatMap((entry) => {
    const missing = received.missingFrom(textOf(entry));
    const first = missing.find(({ gist }) => gist);
    if (!first) return [];
    const { sent } = textOf(entry);
    const isWhole = missing.length === sent.lines();
    return {
      entry,
      lines: missing.length,
      tokens: isWhole ? sent.tokens() : estimateTokens(missing.map(({ text }) => text).join("\n")),
      from: isWhole ? undefined : { start: first.start, end: first.end },
      ...explain(entry.realPath, first),
    };
  });
}
