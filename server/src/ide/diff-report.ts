/** A `ContextDiff` in words, as plain text or as Markdown for a pull request. */
import { counted, grouped, listed } from "../base/wording";
import type { Size } from "../protocol";
import type { ContextDiff, FileChange, Loading } from "../semantics/context-diff";

const MAX_FILES = 25;
const MAX_EXAMPLES = 3;

type Quote = (name: string) => string;

/** Inside a code span nothing is markup, a mention or a link. */
function asCodeSpan(text: string): string {
  const fence = "`".repeat(Math.max(0, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  const padding = fence.length > 1 ? " " : "";
  return fence + padding + text.replace(/\p{Cc}/gu, " ") + padding + fence;
}

export function diffAsText(diff: ContextDiff, ref: string, nameOf: (path: string) => string): string {
  if (isEmpty(diff)) return `${unchanged(ref)}\n`;
  return [costOf(diff), ...linesOf(diff, nameOf, (name) => name, Infinity)].map((line) => `${line}\n`).join("");
}

export function diffAsMarkdown(diff: ContextDiff, ref: string, nameOf: (path: string) => string): string {
  if (isEmpty(diff)) return `${unchanged(asCodeSpan(ref))}\n`;
  const items = linesOf(diff, nameOf, asCodeSpan, MAX_FILES).map((line) => `- ${line}\n`);
  // A pair of tildes would strike out the text between them.
  return (
    `### What changes for Claude Code\n\n${costOf(diff)}\n\n${items.join("")}`
      .replace(/(?<= )~(?=\d)/g, "about ")
      .trimEnd() + "\n"
  );
}

const isEmpty = ({ files, listed: names, launchTokens }: ContextDiff): boolean =>
  files.length + names.added.length + names.removed.length === 0 && launchTokens.before === launchTokens.after;

const unchanged = (ref: string): string => `Nothing has changed for Claude Code since ${ref}.`;

function costOf({ launchTokens: { before, after } }: ContextDiff): string {
  if (before === after) return `The launch still costs ~${counted(after, "token")}.`;
  return `The launch costs ~${counted(after, "token")}, ${after > before ? "up" : "down"} from ${grouped(before)}.`;
}

function linesOf(
  { files, listed: names }: ContextDiff,
  nameOf: (path: string) => string,
  quote: Quote,
  limit: number,
): string[] {
  const rest = files.length - limit;
  return [
    ...files.slice(0, limit).map((file) => `${quote(nameOf(file.path))} ${changeOf(file, quote)}.`),
    ...(rest > 0 ? [`And ${counted(rest, "more file")}.`] : []),
    ...(names.added.length > 0 ? [`New skills, commands or subagents: ${some(names.added, quote)}.`] : []),
    ...(names.removed.length > 0 ? [`No longer listed: ${some(names.removed, quote)}.`] : []),
  ];
}

function changeOf({ before, after, isReworded, gained, lost }: FileChange, quote: Quote): string {
  const filesIn = (files: readonly string[]) =>
    files.length === 0 ? "no file" : `${counted(files.length, "file")} (${some(files, quote)})`;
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
  const text = isReworded && `has other text: ${size(after)}, from ${counted(before.lines, "line")}`;
  return [...scope, text].filter(Boolean).join(", and ");
}

function some(names: readonly string[], quote: Quote): string {
  const shown = names.slice(0, MAX_EXAMPLES).map(quote);
  return listed(names.length > MAX_EXAMPLES ? [...shown, `${grouped(names.length - MAX_EXAMPLES)} more`] : shown);
}
