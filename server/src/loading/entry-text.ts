/** The text of an entry, and where Claude Code cuts it short. */
import { derived, memoize } from "../base/memo";
import { documentOf, parseDocument, type Document } from "../syntax/document";
import type { FileText, Workspace } from "../workspace/workspace";
import type { Entry } from "./entry";
import type { ContextWindow } from "./launch";
import { SentText, sentTextOfFile } from "./sent-text";

export const ON_DEMAND_CHARACTERS: Record<ContextWindow, number> = { "200k": 40_000, "1m": 150_000 };

/** A nested AGENTS.md comes as a hook's output: whole up to a limit, whatever the window, and past it as a preview. */
export const NESTED_AGENTS_CHARACTERS = { whole: 100_000, preview: 2000 };

export const MEMORY_INDEX_LIMITS = { characters: 25_000, lines: 200 };

export interface EntryText {
  readonly document: Document;
  readonly sent: SentText;
}

/** An entry outlasts edits to its file, so its text comes from the workspace of the moment. */
export function entryTextOf(workspace: Workspace, { realPath, limit, setting, sent }: Entry): EntryText {
  // The managed setting is sent as it is, with its comments.
  if (setting !== undefined)
    return { document: parseDocument(setting), sent: new SentText(setting, (offset) => offset) };
  const read = workspace.read(realPath);
  const file: FileText = "text" in read ? read : { text: "", encoding: "utf-8" };
  return sent ? { document: documentOf(file), sent } : textsOf(file)(limit);
}

const textsOf = derived((file: FileText) =>
  memoize((limit: Entry["limit"]): EntryText => ({
    document: documentOf(file),
    sent: cut(sentTextOfFile(file), limit),
  })),
);

function cut(sent: SentText, limit: Entry["limit"]): SentText {
  if (limit === undefined) return sent;
  const { whole, preview } = NESTED_AGENTS_CHARACTERS;
  if (limit === "nested-agents") return sent.text.length > whole ? sent.limitedTo(preview) : sent;
  if (limit !== "memory-index") return sent.limitedTo(ON_DEMAND_CHARACTERS[limit]);
  return sent.limitedTo(MEMORY_INDEX_LIMITS.characters, MEMORY_INDEX_LIMITS.lines).withLineFeeds().trimmed();
}
