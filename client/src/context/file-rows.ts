import type {
  DifferenceRow,
  HookRow,
  ListedKind,
  ListedRow,
  LoadedRow,
  NotLoadedRow,
  Scope,
  SectionRow,
  Size,
} from "../../../server/src/protocol";
import { approximately, counted, fullSize, joined, withoutBackticks } from "../wording";
import type { Row } from "./row";
import { fitted } from "./short-label";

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

export function loadedRow(file: LoadedRow, frequencyOf: Frequency): Row {
  const { uri, label, scope, why, truncated, problems, imports, topics } = file;
  const hasFiles = imports.length + topics.length > 0;
  const sections = isOneSection(file) ? [] : file.sections.map((section) => sectionRow(section, file));
  return {
    // A file that gains its first import is a new row, and so opens.
    key: imports.length > 0 ? `${uri} imports` : uri,
    ...fitted(
      label,
      [approximately(file.tokens), truncated && "cut", frequencyOf(uri)],
      [/^matches (.*)/s.exec(why)?.[1], counted(file.lines, "line")],
    ),
    details: [
      label,
      `${SCOPES[scope].name} scope: ${why}`,
      fullSize(file),
      ...pastInWords(frequencyOf(uri)),
      ...(imports.length > 0 ? [`With its imports: ${fullSize(sumOf(withImports([file])))}`] : []),
      ...(truncated ? ["Cut: the end of this file is not sent"] : []),
      ...problemsInWords(problems),
    ],
    icon: SCOPES[scope].icon,
    marks: { ...problems, truncated },
    place: { uri },
    // Imports are always in sight, so the sections beside them fold into one row.
    children: [
      ...(hasFiles ? folded(sections, file) : sections),
      ...imports.map((imported) => loadedRow(imported, frequencyOf)),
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
    ...fitted(label, [approximately(section.tokens), share]),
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
    ...fitted(topic.label, [], ["when Claude chooses"]),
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
    ...fitted(label, [frequencyOf(uri)]),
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
    ...fitted(label, [approximately(size.tokens), !isWholeFile && "in part"], [counted(size.lines, "line")]),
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
    description: "size unknown",
    details: [
      `SessionStart hook: ${command}`,
      `${SCOPES[scope].name} scope`,
      "What it prints is added to the context. Rulelens never runs it, so it is not in the total",
    ],
    icon: "terminal",
    place,
  };
}

const LISTS: Record<ListedKind, { title: string; icon: string }> = {
  skill: { title: "Skills", icon: "tools" },
  command: { title: "Commands", icon: "terminal" },
  agent: { title: "Subagents", icon: "hubot" },
  "agent-prompt": { title: "Its own prompt", icon: "hubot" },
  "agent-memory": { title: "Its own memory", icon: "sparkle" },
  "skill-body": { title: "Preloaded skills", icon: "tools" },
};

/** A row for each kind, which opens to its entries. */
export function listRows(listed: readonly ListedRow[]): Row[] {
  return Object.entries(LISTS).flatMap(([kind, { title, icon }]) => {
    const items = listed.filter((item) => item.kind === kind);
    const total = items.reduce((sum, { tokens }) => sum + tokens, 0);
    const hindered = items.filter(({ obstacle }) => obstacle).length;
    const children = items.map(({ name, uri, tokens, obstacle }) => ({
      key: uri,
      ...fitted(name, [obstacle ?? approximately(tokens)]),
      details: [name, `About ${counted(tokens, "token")}`, ...(obstacle ? [`Not listed in full: ${obstacle}`] : [])],
      icon: obstacle ? "circle-slash" : icon,
      place: { uri },
    }));
    const description = joined(
      [approximately(total), hindered > 0 ? `${hindered} of ${items.length} cut` : `${items.length} listed`],
      " · ",
    );
    const details = [
      title,
      `${items.length - hindered} of ${items.length} are sent in full, about ${counted(total, "token")}`,
    ];
    return items.length === 0 ? [] : { key: kind, label: title, description, details, icon, children };
  });
}
