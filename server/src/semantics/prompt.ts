/** The text that Claude receives for a context, in Claude Code's own wording. */
import type { Span } from "../base/span";
import { shortened } from "../base/wording";
import type { Entry } from "../loading/entry";
import { entryTextOf, MEMORY_INDEX_LIMITS, type EntryText } from "../loading/entry-text";
import type { Scope } from "../loading/locations";
import { sentTextOf, type SentText } from "../loading/sent-text";
import type { ListedKind } from "../protocol";
import type { Document } from "../syntax/document";
import { toNative } from "../workspace/platform";
import type { Workspace } from "../workspace/workspace";
import type { Description, Stage } from "./given";

export interface Prompt {
  readonly text: string;
  readonly parts: readonly PromptPart[];
}

export interface PromptPart {
  readonly source: Entry | Description;
  /** The path in its heading, or the name in its line of a list. */
  readonly name: Span;
}

const INSTRUCTIONS_PREAMBLE =
  "Codebase and user instructions are shown below. Be sure to adhere to these instructions. " +
  "IMPORTANT: These instructions OVERRIDE any default behavior and you MUST follow them exactly as written.";
const MEMORY_PREAMBLE = "Auto-memory is shown below.";
const SKILLS_PREAMBLE = "The following skills are available for use with the Skill tool:\n";
const AGENTS_PREAMBLE = "Available agent types for the Agent tool:";
const QUOTING_NOTE = `Each line's leading "> " was added here: leave it out of edits to the file.`;
const HEADING_START = "Contents of ";
const BULLET = "- ";

const ROLES: Record<Scope, string> = {
  managed: "organization-managed policy instructions",
  user: "user's private global instructions for all projects",
  project: "project instructions, checked into the codebase",
  local: "user's private project instructions, not checked in",
  "auto-memory": "user's auto-memory, persists across conversations",
};

/**
 * The tags that Claude Code wraps around each message are left out, and so are its bundled skills and subagents.
 * A subagent's own texts, and another agent's files, get only a heading of ours.
 */
export function promptOf(stages: readonly Stage[], workspace: Workspace): Prompt {
  let text = "";
  const parts: PromptPart[] = [];
  const startParagraph = (opening: string) => (text += `${text === "" ? "" : "\n"}${opening}`);
  const appendPart = (source: PromptPart["source"], name: string, rest: string) => {
    parts.push({ source, name: { start: text.length, end: text.length + name.length } });
    text += `${name}${rest}\n`;
  };
  const nativePathOf = ({ path }: PromptPart["source"]) => toNative(workspace.platform.os, path);
  const appendFile = (source: PromptPart["source"], role: string | undefined, body: string) => {
    startParagraph(HEADING_START);
    appendPart(source, nativePathOf(source), `${role === undefined ? "" : ` (${role})`}:\n\n${body}`);
  };
  const appendEntries = (entries: readonly Entry[], preamble: string) => {
    const isClaudesAtLaunch = ({ sent, trigger }: Entry) => !sent && !trigger;
    if (entries.some(isClaudesAtLaunch)) startParagraph(`${preamble}\n`);
    for (const entry of entries) {
      const body = entry.sent?.text ?? bodyOf(entry, entryTextOf(workspace, entry), nativePathOf(entry));
      appendFile(entry, isClaudesAtLaunch(entry) ? ROLES[entry.scope] : undefined, body);
    }
  };
  const appendList = (lines: readonly Description[], preamble: string) => {
    if (lines.length > 0) startParagraph(`${preamble}\n`);
    for (const line of lines) {
      text += BULLET;
      appendPart(line, line.name, line.text?.slice(BULLET.length + line.name.length) ?? "");
    }
  };

  const isMemory = ({ scope }: Entry) => scope === "auto-memory";
  for (const { entries, descriptions } of stages) {
    const ofKind = (...kinds: ListedKind[]) => descriptions.filter((one) => one.text && kinds.includes(one.kind));
    const appendOwn = (kind: ListedKind, role: string) => {
      for (const own of ofKind(kind)) appendFile(own, role, own.text?.trimEnd() ?? "");
    };
    appendOwn("agent-prompt", "the subagent's own prompt");
    appendOwn("agent-memory", "the subagent's own memory");
    appendEntries(
      entries.filter((entry) => !isMemory(entry)),
      INSTRUCTIONS_PREAMBLE,
    );
    appendEntries(entries.filter(isMemory), MEMORY_PREAMBLE);
    appendList(ofKind("skill", "command"), SKILLS_PREAMBLE);
    appendList(ofKind("agent"), AGENTS_PREAMBLE);
    appendOwn("skill-body", "a skill that the subagent preloads");
  }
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
