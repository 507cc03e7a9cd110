/** A `ContextDiff` in words: as plain text, as Markdown for a pull request, or with links for an editor. */
import { sum } from "../base/collections";
import { join } from "../base/paths";
import { counted, grouped, listed } from "../base/wording";
import type { Size } from "../protocol";
import type { ContextDiff, Loading, MemoryFileChange } from "../semantics/context-diff";
import type { SettingChange } from "../semantics/setup-diff";
import { fileIn, plainStyle, withRest, type Style } from "../semantics/text-diff/wording";
import type { Snapshot } from "../snapshot/snapshot";
import { sumByFolder } from "./folder-sums";
import { asProse, placeLink, quoted } from "./report-links";
import { textListsOf } from "./text-diff-report";

const MAX_FILES = 25;
const MAX_EXAMPLES = 3;
const OLD_LINES = "A line number without a link is where the text was before the change.\n\n";

interface ReportStyle extends Style {
  readonly root: string;
}

const plainStyleOf = (snapshot: Snapshot): ReportStyle => ({
  ...plainStyle((path) => snapshot.label(path)),
  root: snapshot.root,
});

export function diffAsText(diff: ContextDiff, ref: string, snapshot: Snapshot): string {
  const style = plainStyleOf(snapshot);
  const lines = [...fileLinesOf(diff, style, Infinity), ...setupLinesOf(diff, style)];
  const lists = textListsOf(diff.text, style);
  if (lines.length + lists.length === 0 && costsTheSame(diff)) return `${unchanged(ref)}\n`;
  const aboutText = lists.flatMap(({ title, items }) => [`${title}:`, ...items.map((item) => `  ${item}`), ""]);
  return [...aboutText, costOf(diff), ...lines].map((line) => `${line}\n`).join("");
}

export function diffAsMarkdown(diff: ContextDiff, ref: string, snapshot: Snapshot): string {
  const style = { ...plainStyleOf(snapshot), name: quoted, quote: quoted };
  const lines = [...fileLinesOf(diff, style, MAX_FILES), ...setupLinesOf(diff, style)];
  const lists = textListsOf(diff.text, style);
  if (lines.length + lists.length === 0 && costsTheSame(diff)) return `${unchanged(quoted(ref))}\n`;
  const aboutText = lists.map(({ title, items }) => `#### ${title}\n\n${bullets(items)}\n`).join("");
  const aboutLoading = withoutTildes(`${costOf(diff)}\n\n${bullets(lines)}`).trimEnd();
  return `### What changes for Claude Code\n\n${aboutText && `${aboutText}#### Loading\n\n`}${aboutLoading}\n`;
}

export function diffAsLinkedMarkdown(
  diff: ContextDiff,
  ref: string,
  snapshot: Snapshot,
  uriOf: (path: string) => string,
): string {
  const link = (path: string, line?: number) => {
    const label = snapshot.label(path);
    return snapshot.workspace.realPath(path) === undefined ? quoted(label) : placeLink(label, uriOf(path), line);
  };
  const style = { ...plainStyleOf(snapshot), name: quoted, quote: (text: string) => `“${asProse(text)}”`, link };
  const lists = textListsOf(diff.text, style);
  const sections = [
    { title: "Memory files", body: tableOf(diff.files, style) },
    ...lists.map(({ title, items }, at) => ({ title, body: (at === 0 ? OLD_LINES : "") + bullets(items) })),
    { title: "Skills, subagents and settings", body: bullets(setupLinesOf(diff, style)) },
  ].filter(({ body }) => body !== "");
  const isUnchanged = sections.length === 0 && costsTheSame(diff);
  return [
    `# What has changed for Claude since ${quoted(ref)}\n`,
    `${isUnchanged ? "Nothing has changed. " : ""}**${withoutTildes(costOf(diff))}**\n`,
    ...sections.map(({ title, body }) => `## ${title}\n\n${body}`),
  ].join("\n");
}

const bullets = (items: readonly string[]): string => items.map((item) => `- ${item}\n`).join("");

/** A pair of tildes would strike out the text between them. */
const withoutTildes = (markdown: string): string => markdown.replace(/(?<= )~(?=\d)/g, "about ");

const costsTheSame = ({ launchTokens: { before, after } }: ContextDiff): boolean => before === after;

const unchanged = (ref: string): string => `Nothing has changed for Claude Code since ${ref}.`;

function costOf({ launchTokens: { before, after } }: ContextDiff): string {
  const change = before === after ? "as before" : `${after > before ? "up" : "down"} from ${grouped(before)}`;
  return `Every conversation starts with ~${counted(after, "token")}, ${change}.`;
}

function tableOf(files: readonly MemoryFileChange[], style: ReportStyle): string {
  const rows = files.map((file) => {
    const { path, before, after, isReworded } = file;
    const figure = (key: keyof Size) =>
      [...new Set([before, after].flatMap((size) => (size ? grouped(size[key]) : [])))].join("\u00a0→\u00a0");
    const change = [...loadingChangesOf(file, style), ...(isReworded ? ["was edited"] : [])].join(", and ");
    const cells = [fileIn(style, path), change, figure("lines"), figure("tokens")];
    // A bar ends a cell even inside a code span.
    return `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |\n`;
  });
  return rows.length > 0 ? `| File | Change | Lines | Tokens |\n| - | - | -: | -: |\n${rows.join("")}` : "";
}

function fileLinesOf({ files }: ContextDiff, style: ReportStyle, limit: number): string[] {
  const lines = files.slice(0, limit).map((file) => `${fileIn(style, file.path)} ${changeOf(file, style)}.`);
  return files.length > limit ? [...lines, `And ${counted(files.length - limit, "more file")}.`] : lines;
}

function setupLinesOf({ listed: names, settings, otherFiles, unknown }: ContextDiff, style: ReportStyle): string[] {
  const others = (verb: string, kind: string) => {
    const files = otherFiles.flatMap(({ path, change, isMoved }) =>
      (isMoved ? "moved" : change) === kind ? style.nameOf(path) : [],
    );
    const words =
      files.length > MAX_EXAMPLES ? filesIn(files, style) : listed(files.map((file) => inRoot(file, style)));
    return files.length > 0 ? [`${verb} files of skills, subagents, hooks or settings: ${words}.`] : [];
  };
  const unknowns = (kind: string) => unknown.flatMap(({ path, reason }) => (reason === kind ? style.nameOf(path) : []));
  return [
    ...lineOf("New skills, commands or subagents", names.added, style),
    ...lineOf("No longer listed", names.removed, style),
    ...lineOf(
      "Listed with another description",
      names.reworded.filter((name) => !names.nameOnly.includes(name)),
      style,
    ),
    ...lineOf("Listed without a description, since the list of skills is full", names.nameOnly, style),
    ...settings.flatMap((setting) => settingLinesOf(setting, style)),
    ...others("New", "added"),
    ...others("Edited", "edited"),
    ...others("Moved", "moved"),
    ...others("Deleted", "removed"),
    ...lineOf(
      "Not compared, since these submodules have changed and are not checked out",
      unknowns("submodule"),
      style,
    ),
    ...lineOf(
      "Git lacks the old text of these files, so it is not known whether they moved",
      unknowns("old-text"),
      style,
    ),
  ];
}

function settingLinesOf({ key, added, removed }: SettingChange, style: Style): string[] {
  const name = style.name(key);
  const lines = [...lineOf(`Added to ${name}`, added, style), ...lineOf(`Removed from ${name}`, removed, style)];
  return lines.length > 0 ? lines : [`The setting ${name} has changed.`];
}

/** An editor's report lists all the names, since its user has no JSON to turn to. */
function lineOf(label: string, names: readonly string[], { name, link }: Style): string[] {
  const shown = link ? names : names.slice(0, MAX_EXAMPLES);
  return names.length > 0 ? [`${label}: ${withRest(shown.map(name), names.length)}.`] : [];
}

function changeOf(file: MemoryFileChange, style: ReportStyle): string {
  const { before, after, isReworded } = file;
  const changes = loadingChangesOf(file, style);
  const size = ({ lines, tokens }: Size) => `${counted(lines, "line")}, ~${counted(tokens, "token")}`;
  const only = before ?? after;
  if (!before || !after) return only ? `${changes.join()}: ${size(only)}` : "";
  const growth = before.lines === after.lines ? ":" : `, and went from ${grouped(before.lines)} to`;
  return [...changes, ...(isReworded ? [`was edited${growth} ${size(after)}`] : [])].join(", and ");
}

function loadingChangesOf({ before, after, gained, lost }: MemoryFileChange, style: ReportStyle): string[] {
  const when = ({ atLaunch }: Loading, files: readonly string[]) =>
    atLaunch ? "at launch" : `for ${filesIn(files, style)}`;
  if (!before) return after ? [`starts loading ${when(after, gained)}`] : [];
  if (!after) return [`stops loading ${when(before, lost)}`];
  if (before.atLaunch !== after.atLaunch)
    return [after.atLaunch ? "now loads at launch" : `no longer loads at launch, nor for ${filesIn(lost, style)}`];
  return [
    ...(lost.length > 0 ? [`no longer loads for ${filesIn(lost, style)}`] : []),
    ...(gained.length > 0 ? [`now loads for ${filesIn(gained, style)}`] : []),
  ];
}

/** A few files by name, and more by folder. They are named from the root. */
function filesIn(files: readonly string[], style: ReportStyle): string {
  if (files.length === 0) return "no file that git lists";
  const count = counted(files.length, "file");
  if (files.length <= MAX_EXAMPLES) return `${count} (${listed(files.map((file) => inRoot(file, style)))})`;
  const sums = sumByFolder(files, MAX_EXAMPLES).slice(0, MAX_EXAMPLES);
  const where = (folder: string) => (folder === "./" ? "the top folder" : style.name(folder));
  const [first] = sums;
  if (first?.files.length === files.length) return `${count} in ${where(first.label)}`;
  const parts = sums.map(({ label, files: inside }) =>
    inside.length === 1 ? inRoot(label, style) : `${grouped(inside.length)} in ${where(label)}`,
  );
  const rest = files.length - sum(sums, ({ files: inside }) => inside.length);
  return `${count} (${listed(rest > 0 ? [...parts, `${grouped(rest)} elsewhere`] : parts)})`;
}

/** A name that starts from the home or from the top of the disk is no link. */
const inRoot = (file: string, style: ReportStyle): string =>
  /^(?:~?\/|\w:)/.test(file) ? style.name(file) : fileIn(style, join(style.root, file));
