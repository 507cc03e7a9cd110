/** Whether another agent loads a file, why, and what would make it. */
import { groupBy, unique } from "../../base/collections";
import { derived, lazy } from "../../base/memo";
import { basename, dirname, isInside } from "../../base/paths";
import { spanOf } from "../../base/span";
import { code, counted, listed } from "../../base/wording";
import { entriesOf } from "../../loading/context";
import { entryTextOf } from "../../loading/entry-text";
import { importTarget } from "../../loading/import-target";
import type { AgentContext } from "../../loading/other-agents/context";
import { wholeTextAt, type AgentEntry } from "../../loading/other-agents/environment";
import type { Snapshot } from "../../snapshot/snapshot";
import { realPathToBe } from "../../workspace/real-path";
import type { Explanation } from "../load-status/reasons";
import { explainRefusal } from "../load-status/refused";
import { foldersWith, offeredTo } from "./reach";
import { linesOf, ReceivedText } from "./received-text";

const offeredIn = derived((view: Snapshot) => derived((context: AgentContext) => offeredTo(view, context)));

/** The real paths of the files that the agent knows, in this launch folder or in another. */
export function filesKnownTo(view: Snapshot, context: AgentContext): string[] {
  const { agent, environment } = context;
  const names = agent.namesIn(environment);
  const named = foldersWith(view, names).flatMap((folder) => environment.filesIn(folder, names));
  return unique([
    ...named.map((path) => realPathToBe(view.workspace, path)),
    ...offeredIn(view)(context).map(({ realPath }) => realPath),
    ...environment.skips.map(({ path }) => path),
  ]);
}

export function agentStatusesIn(
  view: Snapshot,
  context: AgentContext,
): (path: string) => Explanation & { loads: boolean } {
  const { workspace } = view;
  const { agent, environment } = context;
  const name = (path: string) => code(view.label(path));
  const entries = entriesOf(context);
  const [loaded, offered] = [entries, offeredIn(view)(context)].map((some) =>
    groupBy(some, ({ realPath }) => realPath),
  );
  const skips = groupBy(environment.skips, ({ path }) => path);
  const names = agent.namesIn(environment);

  const explainUnloaded = (path: string, named: string): Explanation => {
    const file = workspace.read(path);
    if ("problem" in file) return explainRefusal(view, { path, reason: file.problem });
    const [skip, waiting] = [skips.get(path)?.[0], offered?.get(path)?.[0]];
    if (skip) return skip;
    if (waiting) return explainWaiting(view, context, waiting);
    const copy = copyOf(path);
    if (copy) {
      const detail = `${agent.name} does not read it, but gets the same text from ${name(copy.path)}.`;
      return { reason: "identical", detail, cause: { path: copy.realPath } };
    }
    const cause = unfollowed().get(path);
    if (cause) {
      const detail = `${name(cause.path)} imports it for Claude. ${agent.imports?.rule ?? `${agent.name} follows no imports.`}`;
      const remedy = agent.imports ? "Write the import in that way." : `Put its text in ${name(cause.path)}.`;
      return { reason: "not-followed", detail, remedy, cause };
    }
    const folder = dirname(named);
    if (!names.includes(basename(named)) || !view.inProject(folder) || environment.folders.includes(folder))
      return { reason: "not-read", detail: `${agent.name} does not look for it.`, remedy: agent.remedy };
    const detail = `${agent.name} loads it only when it is started in ${name(folder)}.`;
    return {
      reason: "other-folder",
      detail,
      remedy: "Start it there, or move the text up to the folder where you start it.",
    };
  };

  const received = derived((entry: AgentEntry) => new ReceivedText([entryTextOf(workspace, entry)]));
  const copyOf = (path: string): AgentEntry | undefined => {
    const claudes = view.inventory().entriesAt.get(path)?.[0];
    const text = claudes ? entryTextOf(workspace, claudes) : wholeTextAt(workspace, path);
    const lines = text ? linesOf(text).filter(({ gist }) => gist) : [];
    return lines.length === 0 ? undefined : entries.find((entry) => lines.every((line) => received(entry).has(line)));
  };

  /** By its target, each import that Claude Code would follow in what this agent has loaded. */
  const unfollowed = lazy(() => {
    const imports = entries.flatMap((entry) =>
      view
        .documentOf(entry)
        .imports()
        .map((found) => {
          const target = realPathToBe(workspace, importTarget(workspace.platform, entry.realPath, found.path));
          return [target, { path: entry.realPath, span: spanOf(found) }] as const;
        }),
    );
    return new Map(imports);
  });

  return (named) => {
    const path = realPathToBe(workspace, named);
    const [entry, ...again] = loaded?.get(path) ?? [];
    const { reason, detail, remedy, cause } = entry
      ? explainLoaded(view, context, entry, again)
      : explainUnloaded(path, named);
    return { loads: entry !== undefined, reason, detail, remedy, cause };
  };
}

function explainLoaded(
  view: Snapshot,
  { agent }: AgentContext,
  { via, trigger, matchedGlob, importedAt, realPath, sent }: AgentEntry,
  again: readonly AgentEntry[],
): Explanation {
  const cut = sent.cutAt === undefined ? "" : ` It gets only the first ${counted(sent.lines(), "line")}.`;
  const more = `${cut}${again.length > 0 ? ` Its text is loaded ${counted(again.length + 1, "time")}.` : ""}`;
  const glob = trigger?.paths?.globs.find(({ text }) => text === matchedGlob);
  if (glob) {
    const detail = `${agent.name} loads it on demand, since ${code(glob.text)} matches.${more}`;
    return { reason: "glob-match", detail, cause: { path: realPath, span: spanOf(glob) } };
  }
  const loads = `${agent.name} loads it ${trigger ? `when it opens a file in ${code(view.label(trigger.folder))}` : "at launch"}`;
  if (!via) return { reason: trigger ? "in-folder" : "at-launch", detail: `${loads}.${more}` };
  const detail = `${loads}, imported by ${code(view.label(via.importer.path))}.${more}`;
  return { reason: "imported", detail, cause: importedAt };
}

function explainWaiting(view: Snapshot, context: AgentContext, { trigger, realPath }: AgentEntry): Explanation {
  const { agent, onDemand, environment } = context;
  const { folder = environment.root, paths } = trigger ?? {};
  const globs = paths?.globs ?? [];
  const place = folder === environment.root && paths ? "" : ` in ${code(view.label(folder))}`;
  const texts = globs.map(({ text }) => code(text));
  const wanted = `a file${place}${paths ? ` that matches ${listed(texts, "or")}` : ""}`;
  const isListed = context.listed.some((entry) => entry.realPath === realPath);
  const isInFolder = onDemand.some(({ file }) => isInside(folder, file));
  return {
    reason: onDemand.length === 0 ? "on-demand" : isInFolder ? "glob-mismatch" : "other-folder",
    detail: `It loads when ${agent.name} opens ${wanted}.${isListed ? ` Until then ${agent.name} gets only its name.` : ""}`,
    remedy: `Have ${agent.name} open such a file.`,
    cause: globs[0] && { path: realPath, span: spanOf(globs[0]) },
  };
}
