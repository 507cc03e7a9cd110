import { posix } from "node:path";
import type {
  ContextView,
  DifferenceRow,
  LaunchDifference,
  ListedRow,
  LoadedRow,
  NotLoadedRow,
  Size,
} from "../../../server/src/protocol";
import { approximately, counted, fullSize, withoutBackticks } from "../wording";
import {
  gainOrLoss,
  hookRow,
  listRows,
  loadedRow,
  notLoadedRow,
  onlyRow,
  sumOf,
  withImports,
  type Frequency,
} from "./file-rows";
import { BRIEF_REASONS } from "./reasons";
import type { Row } from "./row";
import { fitted } from "./short-label";
import { frequencyIn, usageGroup } from "./usage-rows";

/** A longer run of rows with one reason is folded. */
const MAX_RUN = 6;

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

/** The top rows of the view. */
export function groupsOf(view: ContextView, asked: Asked): Row[] {
  // Topic files are shown under their index.
  const topics = new Set(view.launch.flatMap((file) => file.topics).map(({ uri }) => uri));
  const { otherAgent } = view;
  const onlyClaudes = new Set(otherAgent?.onlyClaude.map(({ place }) => place.uri));
  const notLoaded = view.notLoaded.filter(({ uri }) => !topics.has(uri) && !onlyClaudes.has(uri));
  const frequencyOf = frequencyIn(view.usage);
  return [
    totalRow(totalsOf(view).all),
    !otherAgent && !view.hasProjectFiles && START_ROW,
    !otherAgent && launchFolderOf(view) !== "" && differencesGroup(view),
    launchGroup(view, frequencyOf),
    asked.fileName !== undefined && fileGroup(view, asked.fileName, asked.afterCompact, frequencyOf),
    ...(otherAgent ? onlyGroups(otherAgent) : []),
    notLoaded.length > 0 && notLoadedGroup(notLoaded, readerOf(view), frequencyOf),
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

function launchGroup(view: ContextView, frequencyOf: Frequency): Row {
  const listed = listRows(view.listed.filter(({ when }) => when === "launch"));
  const rows = [...fileRows(view.launch, frequencyOf), ...listed, ...view.hooks.map(hookRow)];
  return group("At launch", "What every session starts with", totalsOf(view).launch, rows, "Nothing loads at launch");
}

function fileGroup(view: ContextView, fileName: string, afterCompact: boolean, frequencyOf: Frequency): Row {
  const meaning = `What is added when ${readerOf(view)} works on ${fileName}`;
  const nothing = afterCompact ? "Nothing, until Claude reads it again" : "Nothing more loads";
  const rows = [...fileRows(view.forFile, frequencyOf), ...listRows(view.listed.filter(({ when }) => when === "file"))];
  return group("For this file", meaning, totalsOf(view).forFile, rows, nothing);
}

function onlyGroups({ name, onlyClaude, onlyAgent }: NonNullable<ContextView["otherAgent"]>): Row[] {
  const only = (reader: string, other: string, files: readonly DifferenceRow[]): Row => {
    const rows = files.map((file) => onlyRow(file, reader === name));
    const meaning = `Text that ${reader} gets here, and ${other} does not`;
    const whole = group(`Only ${reader} gets`, meaning, sumOf(files), rows, "Nothing");
    return { ...whole, startsOpen: rows.length <= 2 * MAX_RUN };
  };
  return [only("Claude", name, onlyClaude), only(name, "Claude", onlyAgent)];
}

/** In the order in which they are sent. */
function fileRows(files: readonly LoadedRow[], frequencyOf: Frequency): Row[] {
  const runs: { reason: string; files: LoadedRow[] }[] = [];
  for (const file of files) {
    const reason = file.why.replace(/^matches .*/s, "paths match");
    if (runs.at(-1)?.reason !== reason) runs.push({ reason, files: [] });
    runs.at(-1)?.files.push(file);
  }
  return runs.flatMap(({ reason, files: run }) => {
    const children = run.map((file) => loadedRow(file, frequencyOf));
    if (run.length <= MAX_RUN) return children;
    const [label, total] = [counted(run.length, "file"), sumOf(withImports(run))];
    const words = fitted(label, [approximately(total.tokens)], [reason.replace(/^rule /, "")]);
    return {
      key: reason,
      ...words,
      details: [`${label}: ${reason}`, fullSize(total)],
      icon: "files",
      marks: marksOf(children),
      children,
    };
  });
}

/** A folded row has the marks of those in it. */
function marksOf(rows: readonly Row[]): Row["marks"] {
  const count = (kind: "errors" | "warnings") => rows.reduce((sum, { marks }) => sum + (marks?.[kind] ?? 0), 0);
  return {
    errors: count("errors"),
    warnings: count("warnings"),
    truncated: rows.some(({ marks }) => marks?.truncated),
  };
}

/** Each reason has a row, since a file's row has no room for it. */
function notLoadedGroup(notLoaded: readonly NotLoadedRow[], reader: string, frequencyOf: Frequency): Row {
  const briefOf = ({ reason }: NotLoadedRow) => BRIEF_REASONS[reason] ?? reason;
  const children = [...new Set(notLoaded.map(briefOf))].map((brief): Row => {
    const rows = notLoaded.filter((file) => briefOf(file) === brief).map((file) => notLoadedRow(file, frequencyOf));
    const label = brief.replace(/^./, (first) => first.toUpperCase());
    const startsOpen = rows.length <= MAX_RUN;
    const details = [label, counted(rows.length, "file")];
    return {
      key: brief,
      label,
      description: String(rows.length),
      details,
      marks: startsOpen ? undefined : marksOf(rows),
      children: rows,
      startsOpen,
    };
  });
  const [label, description] = ["Not loaded", counted(notLoaded.length, "file")];
  return {
    key: label,
    label,
    description,
    details: [label, `${description} that ${reader} does not get here`],
    children,
    startsOpen: true,
  };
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

function differencesGroup(view: ContextView): Row {
  const { launchDifferences: differences } = view;
  const count = (wanted: LaunchDifference["kind"]) => differences.filter(({ kind }) => kind === wanted).length;
  const label = `Launched in ${launchFolderOf(view)}`;
  const description = `${count("gain")} gained · ${count("loss")} lost`;
  return {
    key: "differences",
    ...fitted(`In ${posix.basename(launchFolderOf(view))}`, [description]),
    details: [label, `Against a launch at the root: ${count("gain")} gained, ${count("loss")} lost`],
    children: differences.length > 0 ? differences.map(differenceRow) : [remark("The same as at the root")],
    startsOpen: differences.length <= 2 * MAX_RUN,
  };
}

function differenceRow({ kind, label, detail, place }: LaunchDifference): Row {
  const isGain = kind === "gain";
  return {
    key: `${kind} ${label}`,
    ...fitted(label, [isGain ? "gained" : "lost"]),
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
