/** The text that Claude receives for a context, in Claude Code's own wording. */
import type { Span } from "../base/span";
import { shortened } from "../base/wording";
import type { Document } from "../syntax/document";
import { toNative } from "../workspace/platform";
import type { Workspace } from "../workspace/workspace";
import type { Context } from "./context";
import type { Entry } from "./entry";
import { entryTextOf, MEMORY_INDEX_LIMITS, type EntryText } from "./entry-text";
import type { Scope } from "./locations";
import { isAgentContext } from "./other-agents/context";
import { sentTextOf, type SentText } from "./sent-text";

export interface Prompt {
  readonly text: string;
  readonly parts: readonly PromptPart[];
}

/** One file, from its heading to the end of any notice of a cut. */
export interface PromptPart extends Span {
  readonly entry: Entry;
  /** The path in the heading. */
  readonly path: Span;
}

const INSTRUCTIONS_PREAMBLE =
  "Codebase and user instructions are shown below. Be sure to adhere to these instructions. " +
  "IMPORTANT: These instructions OVERRIDE any default behavior and you MUST follow them exactly as written.";
const MEMORY_PREAMBLE = "Auto-memory is shown below.";
const QUOTING_NOTE = `Each line's leading "> " was added here: leave it out of edits to the file.`;
const HEADING_START = "Contents of ";

const DESCRIPTIONS: Record<Scope, string> = {
  managed: "organization-managed policy instructions",
  user: "user's private global instructions for all projects",
  project: "project instructions, checked into the codebase",
  local: "user's private project instructions, not checked in",
  "auto-memory": "user's auto-memory, persists across conversations",
};

/** The tags that Claude Code wraps around each message are left out. Another agent's files get only a heading of ours. */
export function promptOf(context: Context, workspace: Workspace): Prompt {
  const isClaudes = !isAgentContext(context);
  let text = "";
  const parts: PromptPart[] = [];
  const append = (paragraph: string): Span => {
    if (text !== "") text += "\n";
    const start = text.length;
    text += `${paragraph}\n`;
    return { start, end: start + paragraph.length };
  };
  const appendGroup = (entries: readonly Entry[], preamble?: string) => {
    if (isClaudes && preamble && entries.length > 0) append(preamble);
    for (const entry of entries) {
      const path = toNative(workspace.platform.os, entry.path);
      const description = entry.trigger || !isClaudes ? "" : ` (${DESCRIPTIONS[entry.scope]})`;
      const body = entry.sent?.text ?? bodyOf(entry, entryTextOf(workspace, entry), path);
      const span = append(`${HEADING_START}${path}${description}:\n\n${body}`);
      const start = span.start + HEADING_START.length;
      parts.push({ ...span, entry, path: { start, end: start + path.length } });
    }
  };

  const isMemory = ({ scope }: Entry) => scope === "auto-memory";
  appendGroup(
    context.launch.filter((entry) => !isMemory(entry)),
    INSTRUCTIONS_PREAMBLE,
  );
  appendGroup(context.launch.filter(isMemory), MEMORY_PREAMBLE);
  for (const { entries } of context.onDemand) appendGroup(entries);
  return { text, parts };
}

function bodyOf({ scope }: Entry, { document, sent }: EntryText, path: string): string {
  if (scope === "auto-memory") {
    const warning = sent.cutAt === undefined ? "" : `\n\n${memoryWarning(document, sent)}`;
    return `${QUOTING_NOTE}\n\n> ${(sent.text + warning).replaceAll("\n", "\n> ")}`;
  }
  if (sent.cutAt === undefined) return sent.text;
  // Claude Code counts the lines that it sends, and not those of the file.
  const offset = sent.lines() + (document.text[sent.cutAt - 1] === "\n" ? 1 : 0);
  const notice = `> Only the start of this file is shown. For the rest, call Read on ${path} with offset=${offset} and a limit.`;
  return `${sent.text}\n\n${notice}`;
}

function memoryWarning(document: Document, sent: SentText): string {
  const whole = sentTextOf(document);
  const [lines, size] = [whole.lines(), kilobytes(whole.text.length)];
  const excess =
    whole.text.length <= MEMORY_INDEX_LIMITS.characters
      ? `${lines} lines (limit: ${MEMORY_INDEX_LIMITS.lines})`
      : lines <= MEMORY_INDEX_LIMITS.lines
        ? `${size} (limit: ${kilobytes(MEMORY_INDEX_LIMITS.characters)}) — index entries are too long`
        : `${lines} lines and ${size}`;
  const kept = sent.lines();
  const firstCut = whole.text.slice(whole.startOfLine(kept), whole.startOfLine(kept + 1)).trim();
  const loss =
    whole.startOfLine(1) > MEMORY_INDEX_LIMITS.characters + 1
      ? `everything after the first ${sent.text.length} characters of line 1 was cut off`
      : `${lines - kept} of ${lines} lines were cut off, starting at line ${kept + 1} ("${shortened(firstCut, 80)}")`;
  return (
    `WARNING: MEMORY.md is ${excess}. Only part of it was loaded: ${loss}. ` +
    "Keep index entries to one line under ~200 chars; move detail into topic files."
  );
}

const kilobytes = (characters: number): string => `${Number((characters / 1024).toFixed(1))}KB`;
