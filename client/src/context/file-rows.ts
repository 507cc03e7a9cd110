import type {
  DifferenceRow,
  HookRow,
  LoadedRow,
  NotLoadedRow,
  Scope,
  SectionRow,
  Size,
} from "../../../server/src/protocol";
import { approximately, counted, fullSize, joined, withoutBackticks } from "../wording";
import { withSmallerFolded } from "./folding";
import type { Row } from "./row";
import { fitted, fittedTitle } from "./short-label";

const SCOPES: Record<Scope, { icon: string; name: string }> = {
  managed: { icon: "organization", name: "Managed" },
  user: { icon: "account", name: "User" },
  project: { icon: "repo", name: "Project" },
  local: { icon: "lock", name: "Local" },
  "auto-memory": { icon: "sparkle", name: "Auto memory" },
};

export const withImports = (files: readonly LoadedRow[]): LoadedRow[] =>
  files.flatMap((file) => [file, ...withImports(file.imports)]);

export const sumOf = (sizes: readonly Size[]): Size => ({
  lines: sizes.reduce((sum, { lines }) => sum + lines, 0),
  tokens: sizes.reduce((sum, { tokens }) => sum + tokens, 0),
});

/** In how many past conversations a file loaded: "in 3 of 40". */
export type Frequency = (uri: string) => string | undefined;

const pastInWords = (frequency: string | undefined): string[] =>
  frequency ? [`Loaded ${frequency} conversations`] : [];

/** The costliest come first. The text that the agent receives has the order of loading. */
export function loadedRows(files: readonly LoadedRow[], frequencyOf: Frequency): Row[] {
  const costs = files.map((file) => ({ row: loadedRow(file, frequencyOf), tokens: sumOf(withImports([file])).tokens }));
  return withSmallerFolded(costs, "file");
}

function loadedRow(file: LoadedRow, frequencyOf: Frequency): Row {
  const { uri, label, scope, why, truncated, problems, imports, topics } = file;
  const hasFiles = imports.length + topics.length > 0;
  const sections = isOneSection(file) ? [] : file.sections.map((section) => sectionRow(section, file));
  return {
    // A file that gains its first import is a new row, and so opens.
    key: imports.length > 0 ? `${uri} imports` : uri,
    ...fitted(
      label,
      [approximately(file.tokens)],
      [truncated && "end not loaded", frequencyOf(uri), /^matches (.*)/s.exec(why)?.[1], counted(file.lines, "line")],
    ),
    details: [
      label,
      `${SCOPES[scope].name} scope: ${why}`,
      fullSize(file),
      ...pastInWords(frequencyOf(uri)),
      ...(imports.length > 0 ? [`With its imports: ${fullSize(sumOf(withImports([file])))}`] : []),
      ...(truncated ? ["It is too long, so its end is not loaded"] : []),
      ...problemsInWords(problems),
    ],
    icon: SCOPES[scope].icon,
    marks: { ...problems, truncated },
    place: { uri },
    // Imports are always in sight, so the sections beside them fold into one row.
    children: [
      ...(hasFiles ? folded(sections, file) : sections),
      ...loadedRows(imports, frequencyOf),
      ...topics.map(topicRow),
    ],
    startsOpen: imports.length > 0,
  };
}

function problemsInWords({ errors, warnings }: LoadedRow["problems"]): string[] {
  return [...(errors > 0 ? [counted(errors, "error")] : []), ...(warnings > 0 ? [counted(warnings, "warning")] : [])];
}

/** Its row would only repeat the file's. */
const isOneSection = ({ sections: [first, ...others] }: LoadedRow): boolean =>
  others.length === 0 && first?.sections.length === 0;

function folded(sections: readonly Row[], file: LoadedRow): readonly Row[] {
  if (sections.length < 2) return sections;
  const label = counted(sections.length, "section");
  return [{ key: "sections", label, details: [`${label} of ${file.label}`], icon: "list-tree", children: sections }];
}

function sectionRow(section: SectionRow, file: LoadedRow): Row {
  const label = section.title || "Untitled section";
  const share = `${Math.round((100 * section.tokens) / Math.max(file.tokens, section.tokens, 1))}%`;
  return {
    key: label,
    ...fittedTitle(label, [approximately(section.tokens)], [share]),
    details: [label, fullSize(section), `${share} of ${file.label}`],
    icon: "symbol-number",
    color: "descriptionForeground",
    place: { uri: file.uri, range: section.range },
    children: section.sections.map((child) => sectionRow(child, file)),
  };
}

function topicRow(topic: LoadedRow["topics"][number]): Row {
  return {
    key: topic.uri,
    ...fitted(topic.label, [], ["on demand"]),
    details: [topic.label, "A topic file, which Claude reads when it chooses. It is not in the total", fullSize(topic)],
    icon: "note",
    place: { uri: topic.uri },
  };
}

/** It has no size, which would be taken for a cost. */
export function notLoadedRow(file: NotLoadedRow, frequencyOf: Frequency): Row {
  const { uri, label, detail, remedy, cause, problems } = file;
  const hasText = file.lines > 0;
  return {
    key: uri,
    ...fitted(label, [], [frequencyOf(uri)]),
    details: [
      label,
      withoutBackticks(joined(["Not loaded.", detail, remedy], " ")),
      ...(hasText ? [fullSize(file)] : []),
      ...pastInWords(frequencyOf(uri)),
      ...problemsInWords(problems),
    ],
    icon: "circle-slash",
    color: "disabledForeground",
    marks: { ...problems, truncated: false },
    place: cause ?? { uri },
    notLoaded: uri,
  };
}

export function onlyRow({ label, isWholeFile, detail, remedy, place, ...size }: DifferenceRow, isGain: boolean): Row {
  const part = isWholeFile ? "The whole file" : `From line ${(place.range?.start.line ?? 0) + 1}`;
  return {
    key: place.uri,
    ...fitted(label, [approximately(size.tokens)], [!isWholeFile && "in part", counted(size.lines, "line")]),
    details: [label, `${part}: ${fullSize(size)}`, withoutBackticks(joined([detail, remedy], " "))],
    ...gainOrLoss(isGain),
    place,
  };
}

export const gainOrLoss = (isGain: boolean): Pick<Row, "icon" | "color"> =>
  isGain ? { icon: "diff-added", color: "charts.green" } : { icon: "diff-removed", color: "charts.red" };

export function hookRow({ command, scope, place }: HookRow): Row {
  return {
    key: `hook ${command}`,
    label: "SessionStart hook",
    description: "adds text",
    details: [
      `SessionStart hook: ${command}`,
      `${SCOPES[scope].name} scope`,
      "What it prints is added to the context. Rulelens never runs it, so it is not in the total",
    ],
    icon: "terminal",
    place,
  };
}
