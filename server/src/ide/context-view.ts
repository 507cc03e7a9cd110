/** The rows of the Effective Context view. */
import { countLeading } from "../base/collections";
import { countLines } from "../base/line-index";
import { derived, memoize } from "../base/memo";
import { basename } from "../base/paths";
import { textAt, type Span } from "../base/span";
import type { Context } from "../loading/context";
import type { Entry } from "../loading/entry";
import { configDirOf } from "../loading/launch";
import { MANAGED_SETTING_PATH } from "../loading/locations";
import { isAgentContext, type AgentContext } from "../loading/other-agents/context";
import { isCopilotRule } from "../loading/other-agents/copilot";
import { estimateTokens, sentTextOf, unsentSpansOf } from "../loading/sent-text";
import type {
  ContextView,
  DifferenceRow,
  ListedRow,
  LoadedRow,
  NotLoadedRow,
  Place,
  Range,
  SectionRow,
  Size,
} from "../protocol";
import { givenIn, sourceOf, type Description } from "../semantics/given";
import { notLoadedIn } from "../semantics/load-status/load-status";
import { differencesIn, type Difference } from "../semantics/other-agents/differences";
import { sessionHooksIn } from "../semantics/session-hooks";
import type { Snapshot } from "../snapshot/snapshot";
import { documentOf, type Document } from "../syntax/document";
import { maskedCommand } from "../syntax/hazards/mask";
import type { Section } from "../syntax/sections";
import { launchDifferences } from "./launch-dirs";
import { plain } from "./wording";

/** What only the edge knows. */
export interface Presenter {
  uriOf(path: string): string;
  placeOf(place: { readonly path: string; readonly span?: Span }): Place;
  problemsIn(path: string): LoadedRow["problems"];
}

export function contextViewOf(snapshot: Snapshot, context: Context, presenter: Presenter): ContextView {
  const rowsOf = (entries: readonly Entry[]) => nestImports(entries, (entry) => rowOf(entry, snapshot, presenter));
  const notLoaded = notLoadedIn(snapshot, context).map(({ path, cause, ...explanation }): NotLoadedRow => {
    const { label, lines, tokens } = factsOf(snapshot)(path);
    const [uri, problems] = [presenter.uriOf(path), presenter.problemsIn(path)];
    return { uri, label, lines, tokens, ...explanation, problems, cause: cause && presenter.placeOf(cause) };
  });
  const [launch, ...onDemand] = givenIn(snapshot, context);
  const listed = (items: readonly Description[], when: ListedRow["when"]) =>
    items.map(({ kind, name, path, tokens, obstacle, reason }) => ({
      kind,
      name,
      uri: presenter.uriOf(path),
      when,
      tokens,
      obstacle,
      reason,
    }));
  const otherAgent = isAgentContext(context) ? otherAgentOf(snapshot, context, presenter) : undefined;
  return {
    root: presenter.uriOf(snapshot.root),
    launchDir: presenter.uriOf(snapshot.loader.folders.launchDir),
    agent: context.subagent?.name,
    otherAgent,
    hasMemoryFiles: snapshot.memoryFiles().length > 0 || notLoaded.length > 0,
    launch: rowsOf(launch.entries),
    forFile: rowsOf(onDemand.flatMap(({ entries }) => entries)),
    notLoaded,
    listed: [
      ...listed(launch.descriptions, "launch"),
      ...onDemand.flatMap((stage) => listed(stage.descriptions, "file")),
    ],
    hooks: sessionHooksIn(snapshot, context).map(({ command, scope, ...place }) => ({
      command: maskedCommand(command),
      scope,
      place: presenter.placeOf(place),
    })),
    hasProjectFiles: snapshot.memoryFiles().some(({ path }) => snapshot.inProject(path) !== undefined),
    agentsFiles: agentsFilesAtStake(snapshot),
    launchDifferences: (otherAgent ? [] : launchDifferences(snapshot)).map(({ place, ...difference }) => ({
      ...difference,
      place: presenter.placeOf(place),
    })),
    unread: unreadIn(snapshot, context),
  };
}

function otherAgentOf(snapshot: Snapshot, context: AgentContext, presenter: Presenter): ContextView["otherAgent"] {
  const { onlyClaude, onlyAgent } = differencesIn(snapshot, context);
  const toRow = ({ entry, from, lines, tokens, detail, remedy }: Difference): DifferenceRow => {
    const place = presenter.placeOf({ path: sourceOf(entry, snapshot), span: from });
    return { label: snapshot.label(entry.path), isWholeFile: !from, lines, tokens, detail, remedy, place };
  };
  const { id, name } = context.agent;
  return { id, name, onlyClaude: onlyClaude.map(toRow), onlyAgent: onlyAgent.map(toRow) };
}

/** An import whose importer is not in the group stands on its own. */
function nestImports(entries: readonly Entry[], toRow: (entry: Entry) => LoadedRow): LoadedRow[] {
  const top: LoadedRow[] = [];
  const rows = new Map<string, LoadedRow>();
  for (const entry of entries) {
    const row = toRow(entry);
    ((entry.via && rows.get(entry.via.importer.path)?.imports) ?? top).push(row);
    rows.set(entry.path, row);
  }
  return top;
}

function rowOf(entry: Entry, snapshot: Snapshot, presenter: Presenter): LoadedRow {
  const [{ path, scope }, sent] = [entry, snapshot.sentOf(entry)];
  const isSetting = path === MANAGED_SETTING_PATH;
  const topics = scope === "auto-memory" ? snapshot.memoryFiles().filter(({ kind }) => kind === "memory-topic") : [];
  return {
    uri: presenter.uriOf(sourceOf(entry, snapshot)),
    label: isSetting ? "claudeMd (managed settings)" : snapshot.label(path),
    scope,
    lines: sent.lines(),
    tokens: sent.tokens(),
    why: whyOf(entry, snapshot),
    truncated: sent.cutAt !== undefined,
    problems: presenter.problemsIn(entry.realPath),
    // A `#` in a script is no heading.
    sections: isSetting || !/\.md$/i.test(path) ? [] : sectionsOf(entry, snapshot),
    imports: [],
    topics: topics.map((topic) => ({
      uri: presenter.uriOf(topic.path),
      label: basename(topic.path),
      ...sizeAt(topic.path, snapshot),
    })),
  };
}

function whyOf({ via, matchedGlob, trigger, scope, path, sent }: Entry, snapshot: Snapshot): string {
  if (matchedGlob !== undefined) return `matches ${matchedGlob}`;
  if (via) return `imported by ${snapshot.label(via.importer.path)}`;
  if (trigger) return `for files in ${snapshot.label(trigger.folder)}/`;
  const words = {
    managed: "managed policy",
    user: "yours, in every project",
    local: "yours, in this project",
    "auto-memory": "auto memory",
  };
  if (scope !== "project") return words[scope];
  const isRule = sent ? isCopilotRule(path) : !/^(?:CLAUDE|AGENTS)\.md$/.test(basename(path));
  return isRule ? "rule without paths" : "project instructions";
}

const claudesSectionRowsOf = derived((document: Document) => sectionRowsOf(document, unsentSpansOf(document)));

/** Another agent gets the comments too, and nothing past its cut. */
export function sectionsOf(entry: Entry, snapshot: Snapshot): SectionRow[] {
  const document = snapshot.documentOf(entry);
  return entry.sent ? sectionRowsOf(document, [], entry.sent.cutAt) : claudesSectionRowsOf(document);
}

function sectionRowsOf(document: Document, unsent: readonly Span[], cutAt = Infinity): SectionRow[] {
  const lines = document.lines();
  const rowOfSection = (section: Section): SectionRow => {
    const text = without(document.text, { start: section.start, end: Math.min(section.end, cutAt) }, unsent).trim();
    const range: Range = { start: lines.positionAt(section.heading.start), end: lines.positionAt(section.heading.end) };
    return {
      title: plain(section.title),
      range,
      lines: countLines(text),
      tokens: estimateTokens(text),
      sections: section.children.map(rowOfSection),
    };
  };
  const top = document.limit() ? [] : document.sections().filter(({ parent }) => !parent);
  // A lone title would only repeat its file's row.
  const [title] = top;
  return (top.length === 1 && title && title.children.length > 0 ? title.children : top).map(rowOfSection);
}

function without(text: string, span: Span, sortedGaps: readonly Span[]): string {
  const gaps = sortedGaps.slice(
    ...[span.start, span.end].map((offset) => countLeading(sortedGaps, ({ start }) => start < offset)),
  );
  return [span.start, ...gaps.map(({ end }) => end)]
    .map((start, index) => textAt(text, { start, end: gaps[index]?.start ?? span.end }))
    .join("");
}

const factsOf = derived((snapshot: Snapshot) =>
  memoize((path: string) => ({ label: snapshot.label(path), ...sizeAt(path, snapshot) })),
);

function sizeAt(path: string, { workspace }: Snapshot): Size {
  const file = workspace.read(path);
  const sent = "text" in file ? sentTextOf(documentOf(file)) : undefined;
  return { lines: sent?.lines() ?? 0, tokens: sent?.tokens() ?? 0 };
}

function agentsFilesAtStake(snapshot: Snapshot): string[] {
  if (snapshot.loader.agentsMode !== "claude-md-or-agents-md") return [];
  const loaded = snapshot.inventory().entries.filter(({ path, via }) => !via && basename(path) === "AGENTS.md");
  return loaded.map(({ path }) => snapshot.label(path));
}

function unreadIn({ workspace, loader }: Snapshot, context: Context): string[] {
  if (!loader.folders.personal || workspace.canSee(configDirOf(workspace))) return [];
  if (isAgentContext(context)) return [`Your own files in ~/.${context.agent.id}`, "Folders above this one"];
  return ["Your own files in ~/.claude, and auto memory", "Managed files", "Folders above this one"];
}
