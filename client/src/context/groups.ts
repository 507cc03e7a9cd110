import { posix } from "node:path";
import {
  SETTINGS_FILE,
  type ContextView,
  type DifferenceRow,
  type LaunchDifference,
  type ListedRow,
  type LoadedRow,
  type Size,
} from "../../../server/src/protocol";
import { approximately, counted, fullSize, withoutBackticks } from "../wording";
import { gainOrLoss, hookRow, loadedRows, onlyRow, sumOf, withImports, type Frequency } from "./file-rows";
import { largestFirst, withRestFolded, withSmallerFolded } from "./folding";
import { listRows } from "./listed-rows";
import { absencesOf, lossesGroup, othersGroup } from "./not-loaded-groups";
import type { Row } from "./row";
import { fitted, fittedTitle, ROW_ROOM, widthOf } from "./short-label";
import { frequencyIn, usageGroup } from "./usage-rows";

/** So many of the files that another launch folder loses, or gains, stay in sight. */
const SHOWN_DIFFERENCES = 4;

/** What the view was asked for. */
export interface Asked {
  readonly fileName: string | undefined;
  readonly afterCompact: boolean;
}

export function totalsOf({ launch, forFile, listed }: ContextView): { launch: Size; forFile: Size; all: number } {
  const total = (files: readonly LoadedRow[], wanted: ListedRow["when"]) =>
    sumOf([
      ...withImports(files),
      ...listed.filter(({ when }) => when === wanted).map(({ tokens }) => ({ tokens, lines: 0 })),
    ]);
  const parts = { launch: total(launch, "launch"), forFile: total(forFile, "file") };
  return { ...parts, all: parts.launch.tokens + parts.forFile.tokens };
}

/** From the root. Empty for the root itself. */
export const launchFolderOf = ({ root, launchDir }: ContextView): string =>
  posix.relative(decodeURIComponent(root), decodeURIComponent(launchDir));

/** How the imagined conversation differs from an ordinary one with Claude Code, each in a few words. */
export function choicesIn(view: ContextView, afterCompact: boolean): string[] {
  const folder = launchFolderOf(view);
  return [
    view.otherAgent?.name,
    view.agent && `subagent ${view.agent}`,
    folder && `started in ${folder}/`,
    afterCompact && "after /compact",
  ].filter((choice): choice is string => Boolean(choice));
}

/** The top rows of the view. What changes with the file comes first, and then what is lost. */
export function groupsOf(view: ContextView, asked: Asked): Row[] {
  // Topic files are shown under their index.
  const topics = new Set(view.launch.flatMap((file) => file.topics).map(({ uri }) => uri));
  const { otherAgent } = view;
  const onlyClaudes = new Set(otherAgent?.onlyClaude.map(({ place }) => place.uri));
  const notLoaded = view.notLoaded.filter(({ uri }) => !topics.has(uri) && !onlyClaudes.has(uri));
  const frequencyOf = frequencyIn(view.usage);
  const absences = absencesOf(notLoaded, view.listed, frequencyOf);
  return [
    totalRow(totalsOf(view).all),
    !otherAgent && !view.hasProjectFiles ? START_ROW : findRow(readerOf(view)),
    asked.fileName !== undefined && fileGroup(view, asked.fileName, asked.afterCompact, frequencyOf),
    ...(!otherAgent && launchFolderOf(view) !== "" ? differenceGroups(view) : []),
    ...(otherAgent ? onlyGroups(otherAgent) : []),
    lossesGroup(absences, readerOf(view)),
    launchGroup(view, frequencyOf),
    othersGroup(absences, asked.fileName),
    view.usage !== undefined && usageGroup(view.usage),
    view.unread.length > 0 && unreadGroup(view),
  ].filter((group) => group !== false);
}

const readerOf = ({ otherAgent }: ContextView): string => otherAgent?.name ?? "Claude";

const totalRow = (tokens: number): Row => ({
  key: "total",
  label: "Total",
  description: `${approximately(tokens)} tokens`,
  details: ["Total", `About ${counted(tokens, "token")} of memory files and descriptions`],
  icon: "book",
});

const START_ROW: Row = {
  key: "start",
  label: "Create CLAUDE.md",
  details: ["Create CLAUDE.md", "This project has no memory files of its own"],
  icon: "add",
  command: "rulelens.createMemoryFile",
};

const findRow = (reader: string): Row => ({
  key: "find",
  label: "Find…",
  description: `does a rule reach ${reader}?`,
  details: ["Find a rule", `Type some of its words, and see whether it reaches ${reader}`],
  icon: "search",
  command: "rulelens.findInContext",
});

function contentRows(view: ContextView, when: ListedRow["when"], frequencyOf: Frequency): Row[] {
  const lists = largestFirst(listRows(view.listed.filter((entry) => entry.when === when)));
  return [...loadedRows(when === "launch" ? view.launch : view.forFile, frequencyOf), ...lists.map(({ row }) => row)];
}

function launchGroup(view: ContextView, frequencyOf: Frequency): Row {
  const rows = [...contentRows(view, "launch", frequencyOf), ...view.hooks.map(hookRow)];
  const meaning = "What every conversation starts with";
  return group("At launch", meaning, totalsOf(view).launch, rows, "Nothing loads at launch");
}

function fileGroup(view: ContextView, fileName: string, afterCompact: boolean, frequencyOf: Frequency): Row {
  const meaning = `What is added when ${readerOf(view)} works on ${fileName}`;
  const nothing = afterCompact ? "Nothing, until it is read again" : "Nothing more loads";
  return group("For this file", meaning, totalsOf(view).forFile, contentRows(view, "file", frequencyOf), nothing);
}

function onlyGroups({ name, onlyClaude, onlyAgent }: NonNullable<ContextView["otherAgent"]>): Row[] {
  const only = (reader: string, other: string, files: readonly DifferenceRow[]): Row => {
    const costs = files.map((file) => ({ row: onlyRow(file, reader === name), tokens: file.tokens }));
    const meaning = `Text that ${reader} gets here, and ${other} does not`;
    return group(`Only ${reader} gets`, meaning, sumOf(files), withSmallerFolded(costs, "file"), "Nothing");
  };
  return [only("Claude", name, onlyClaude), only(name, "Claude", onlyAgent)];
}

function group(label: string, meaning: string, total: Size, rows: readonly Row[], nothing: string): Row {
  return {
    key: label,
    label,
    description: total.tokens > 0 ? `${approximately(total.tokens)} tokens` : undefined,
    details: [label, meaning, total.tokens > 0 ? fullSize(total) : nothing],
    children: rows.length > 0 ? rows : [remark(nothing)],
    startsOpen: true,
  };
}

/** The losses are always shown, since it is news that there are none. */
function differenceGroups(view: ContextView): Row[] {
  const folder = launchFolderOf(view);
  const groupOf = (kind: LaunchDifference["kind"], verb: string, meaning: string): Row[] => {
    const rows = view.launchDifferences
      .filter((difference) => difference.kind === kind)
      // Hooks and deny rules that no longer apply matter more than any text.
      .toSorted((a, b) => Number(SETTINGS_FILE.test(b.label)) - Number(SETTINGS_FILE.test(a.label)))
      .map(differenceRow);
    if (rows.length === 0 && kind === "gain") return [];
    const title = `${verb} by starting in ${posix.basename(folder)}/`;
    const row: Row = {
      key: kind,
      ...fittedTitle(
        widthOf(title) <= ROW_ROOM ? title : `${verb} by starting there`,
        [],
        [counted(rows.length, "file")],
      ),
      details: [`${verb} by starting in ${folder}/`, `${counted(rows.length, "file")} ${meaning}`],
      children: rows.length > 0 ? withRestFolded(rows, SHOWN_DIFFERENCES) : [remark("Nothing")],
      startsOpen: true,
    };
    return [row];
  };
  return [
    ...groupOf("loss", "Lost", "that Claude Code would use if you started it in the project's root"),
    ...groupOf("gain", "Gained", "that Claude Code would not use at launch if you started it in the project's root"),
  ];
}

function differenceRow({ kind, label, detail, place }: LaunchDifference): Row {
  const isGain = kind === "gain";
  return {
    key: label,
    ...fitted(label, []),
    details: [`${isGain ? "Gained" : "Lost"}: ${label}`, withoutBackticks(detail)],
    ...gainOrLoss(isGain),
    place,
  };
}

function unreadGroup({ unread, otherAgent }: ContextView): Row {
  const label = "Not read in Restricted Mode";
  return {
    key: "unread",
    label,
    details: [label, `${otherAgent?.name ?? "Claude Code"} may load these too. Trust the folder to see them`],
    children: unread.map((what) => ({ key: what, label: what, details: [`Not read: ${what}`], icon: "shield" })),
    startsOpen: true,
  };
}

/** Has no label, so that it is drawn faintly. */
const remark = (words: string): Row => ({ key: words, label: "", description: words, details: [words] });
