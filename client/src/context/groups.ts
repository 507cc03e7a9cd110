import { posix } from "node:path";
import type { ContextView, LaunchDifference, LoadedRow, NotLoadedRow, Size } from "../../../server/src/protocol";
import { approximately, counted, fullSize, withoutBackticks } from "../wording";
import { hookRow, loadedRow, notLoadedRow, sumOf, withImports } from "./file-rows";
import type { Row } from "./row";
import { shortLabel } from "./short-label";

/** What the view was asked for. */
export interface Asked {
  readonly fileName: string | undefined;
  readonly afterCompact: boolean;
}

export const totalOf = (files: readonly LoadedRow[]): Size => sumOf(withImports(files));

/** From the root. Empty for the root itself. */
export const launchFolderOf = ({ root, launchDir }: ContextView): string =>
  posix.relative(decodeURIComponent(root), decodeURIComponent(launchDir));

/** The top rows of the view. */
export function groupsOf(view: ContextView, asked: Asked): Row[] {
  // Topic files are shown under their index.
  const topics = new Set(view.launch.flatMap((file) => file.topics).map(({ uri }) => uri));
  const notLoaded = view.notLoaded.filter(({ uri }) => !topics.has(uri));
  return [
    launchFolderOf(view) !== "" && differencesGroup(view),
    launchGroup(view),
    asked.fileName !== undefined && fileGroup(view, asked.fileName, asked.afterCompact),
    notLoaded.length > 0 && notLoadedGroup(notLoaded),
    view.unread.length > 0 && unreadGroup(view),
  ].filter((group) => group !== false);
}

function launchGroup({ launch, hooks }: ContextView): Row {
  const rows = [...launch.map(loadedRow), ...hooks.map(hookRow)];
  return group("At launch", "What every session starts with", withImports(launch), rows, "Nothing loads at launch");
}

function fileGroup({ forFile }: ContextView, fileName: string, afterCompact: boolean): Row {
  const meaning = `What is added when Claude works on ${fileName}`;
  const nothing = afterCompact ? "Nothing, until Claude reads it again" : "Nothing more loads";
  return group("For this file", meaning, withImports(forFile), forFile.map(loadedRow), nothing);
}

function notLoadedGroup(notLoaded: readonly NotLoadedRow[]): Row {
  return group("Not loaded", "Memory files that Claude does not get here", notLoaded, notLoaded.map(notLoadedRow), "");
}

function group(label: string, meaning: string, files: readonly Size[], rows: readonly Row[], nothing: string): Row {
  const total = sumOf(files);
  return {
    key: label,
    label,
    description:
      files.length > 0 ? `${approximately(total.tokens)} tokens · ${counted(total.lines, "line")}` : undefined,
    details: [label, meaning, files.length > 0 ? `${counted(files.length, "file")}, ${fullSize(total)}` : nothing],
    children: rows.length > 0 ? rows : [remark(nothing)],
    startsOpen: true,
  };
}

function differencesGroup(view: ContextView): Row {
  const { launchDifferences: differences } = view;
  const count = (wanted: LaunchDifference["kind"]) => differences.filter(({ kind }) => kind === wanted).length;
  const label = `Launched in ${launchFolderOf(view)}`;
  const description = `${count("gain")} gained · ${count("loss")} lost`;
  return {
    key: "differences",
    label,
    description,
    details: [label, `Against a launch at the root: ${count("gain")} gained, ${count("loss")} lost`],
    children: differences.length > 0 ? differences.map(differenceRow) : [remark("The same as at the root")],
    startsOpen: true,
  };
}

function differenceRow({ kind, label, detail, place }: LaunchDifference): Row {
  const isGain = kind === "gain";
  return {
    key: `${kind} ${label}`,
    label: shortLabel(label),
    description: withoutBackticks(detail),
    details: [`${isGain ? "Gained" : "Lost"}: ${label}`, withoutBackticks(detail)],
    icon: isGain ? "diff-added" : "diff-removed",
    color: isGain ? "charts.green" : "charts.red",
    place,
  };
}

function unreadGroup({ unread }: ContextView): Row {
  const label = "Not read in Restricted Mode";
  return {
    key: "unread",
    label,
    details: [label, "Claude Code may load these too. Trust the folder to see them"],
    children: unread.map((what) => ({ key: what, label: what, details: [`Not read: ${what}`], icon: "shield" })),
    startsOpen: true,
  };
}

/** Has no label, so that it is drawn faintly. */
const remark = (words: string): Row => ({ key: words, label: "", description: words, details: [words] });
