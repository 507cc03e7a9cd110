/** A `ContextDiff` in words, as plain text or as Markdown for a pull request. */
import { counted, grouped, listed } from "../base/wording";
import type { Size } from "../protocol";
import { codeSpan } from "../refactors/move/as-code";
import type { ContextDiff, Loading, MemoryFileChange } from "../semantics/context-diff";
import type { SettingChange } from "../semantics/setup-diff";
import { plainStyle } from "../semantics/text-diff/wording";
import { textListsOf } from "./text-diff-report";

const MAX_FILES = 25;
const MAX_EXAMPLES = 3;

type Quote = (name: string) => string;

/** Inside a code span nothing is markup, a mention or a link. */
const asCodeSpan: Quote = (text) => codeSpan(text.replace(/\p{Cc}/gu, " "));

export function diffAsText(diff: ContextDiff, ref: string, nameOf: (path: string) => string): string {
  const lines = linesOf(diff, nameOf, (name) => name, Infinity);
  const lists = textListsOf(diff.text, plainStyle(nameOf));
  if (lines.length + lists.length === 0 && costsTheSame(diff)) return `${unchanged(ref)}\n`;
  const aboutText = lists.flatMap(({ title, items }) => [`${title}:`, ...items.map((item) => `  ${item}`), ""]);
  return [...aboutText, costOf(diff), ...lines].map((line) => `${line}\n`).join("");
}

export function diffAsMarkdown(diff: ContextDiff, ref: string, nameOf: (path: string) => string): string {
  const lines = linesOf(diff, nameOf, asCodeSpan, MAX_FILES);
  const lists = textListsOf(diff.text, { nameOf, name: asCodeSpan, quote: asCodeSpan });
  if (lines.length + lists.length === 0 && costsTheSame(diff)) return `${unchanged(asCodeSpan(ref))}\n`;
  const bullets = (items: readonly string[]) => items.map((item) => `- ${item}\n`).join("");
  const aboutText = lists.map(({ title, items }) => `#### ${title}\n\n${bullets(items)}\n`).join("");
  // A pair of tildes would strike out the text between them.
  const aboutLoading = `${costOf(diff)}\n\n${bullets(lines)}`.replace(/(?<= )~(?=\d)/g, "about ").trimEnd();
  return `### What changes for Claude Code\n\n${aboutText && `${aboutText}#### Loading\n\n`}${aboutLoading}\n`;
}

const costsTheSame = ({ launchTokens: { before, after } }: ContextDiff): boolean => before === after;

const unchanged = (ref: string): string => `Nothing has changed for Claude Code since ${ref}.`;

function costOf({ launchTokens: { before, after } }: ContextDiff): string {
  if (before === after) return `The launch still costs ~${counted(after, "token")}.`;
  return `The launch costs ~${counted(after, "token")}, ${after > before ? "up" : "down"} from ${grouped(before)}.`;
}

function linesOf(diff: ContextDiff, nameOf: (path: string) => string, quote: Quote, limit: number): string[] {
  const { files, listed: names, settings, otherFiles, unknown } = diff;
  const rest = files.length - limit;
  const lineOf = (label: string, items: readonly string[]) =>
    items.length > 0 ? [`${label}: ${some(items, quote)}.`] : [];
  const others = (kind: string) => otherFiles.flatMap(({ path, change }) => (change === kind ? nameOf(path) : []));
  const unknowns = (kind: string) => unknown.flatMap(({ path, reason }) => (reason === kind ? nameOf(path) : []));
  return [
    ...files.slice(0, limit).map((file) => `${quote(nameOf(file.path))} ${changeOf(file, quote)}.`),
    ...(rest > 0 ? [`And ${counted(rest, "more file")}.`] : []),
    ...lineOf("New skills, commands or subagents", names.added),
    ...lineOf("No longer listed", names.removed),
    ...lineOf("Listed with another description", names.reworded),
    ...settings.flatMap((setting) => settingLinesOf(setting, quote)),
    ...lineOf("New files of skills, subagents, hooks or settings", others("added")),
    ...lineOf("Edited files of skills, subagents, hooks or settings", others("edited")),
    ...lineOf("Deleted files of skills, subagents, hooks or settings", others("removed")),
    ...lineOf("Not compared, since these submodules have changed and are not checked out", unknowns("submodule")),
    ...lineOf("Git lacks the old text of these files, so it is not known whether they moved", unknowns("old-text")),
  ];
}

function settingLinesOf({ key, added, removed }: SettingChange, quote: Quote): string[] {
  const lineOf = (verb: string, items: readonly string[]) =>
    items.length > 0 ? [`${verb} ${quote(key)}: ${some(items, quote)}.`] : [];
  const lines = [...lineOf("Added to", added), ...lineOf("Removed from", removed)];
  return lines.length > 0 ? lines : [`The setting ${quote(key)} has changed.`];
}

function changeOf({ before, after, isReworded, gained, lost }: MemoryFileChange, quote: Quote): string {
  const filesIn = (files: readonly string[]) =>
    files.length === 0 ? "no file that git lists" : `${counted(files.length, "file")} (${some(files, quote)})`;
  const when = ({ atLaunch }: Loading, files: readonly string[]) => (atLaunch ? "at launch" : `for ${filesIn(files)}`);
  const size = ({ lines, tokens }: Size) => `${counted(lines, "line")}, ~${counted(tokens, "token")}`;
  if (!before) return after ? `starts loading ${when(after, gained)}: ${size(after)}` : "";
  if (!after) return `stops loading ${when(before, lost)}: ${size(before)}`;
  const scope =
    before.atLaunch === after.atLaunch
      ? [
          lost.length > 0 && `no longer loads for ${filesIn(lost)}`,
          gained.length > 0 && `now loads for ${filesIn(gained)}`,
        ]
      : [after.atLaunch ? "now loads at launch" : `no longer loads at launch, nor for ${filesIn(lost)}`];
  const growth = before.lines === after.lines ? ":" : `, and went from ${grouped(before.lines)} to`;
  const text = isReworded && `was edited${growth} ${size(after)}`;
  return [...scope, text].filter(Boolean).join(", and ");
}

function some(names: readonly string[], quote: Quote): string {
  const shown = names.slice(0, MAX_EXAMPLES).map(quote);
  return listed(names.length > MAX_EXAMPLES ? [...shown, `${grouped(names.length - MAX_EXAMPLES)} more`] : shown);
}
