/** Whether a file loads in a context, why, and what would make it load. */
import { groupBy, unique } from "../../base/collections";
import { derived } from "../../base/memo";
import { isInside } from "../../base/paths";
import { code, grouped } from "../../base/wording";
import { RESTORED } from "../../loading/compaction";
import { entriesOf, type Compacted, type Context } from "../../loading/context";
import { topOf, type Entry, type Refusal } from "../../loading/entry";
import { roleOf } from "../../loading/locations";
import { intendedPathOf } from "../../loading/misnamed";
import { isAgentContext } from "../../loading/other-agents/context";
import { rulePathsOf } from "../../loading/rule-paths";
import type { Subagent } from "../../loading/subagents";
import { otherToolOf } from "../../project/other-tools";
import { slotsIn, type Slot } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import { realPathToBe } from "../../workspace/real-path";
import { givenIn } from "../given";
import { agentStatusesIn, filesKnownTo } from "../other-agents/agent-status";
import { findMisnamed } from "../unloadable";
import { importCause } from "./causes";
import { explainDefinition, explainDescribed } from "./described";
import { namesFile, unreachedImportsOf } from "./known-files";
import { explainOther } from "./near-misses";
import { explainDisabled, explainPassedOver } from "./passed-over";
import type { Cause, Explanation } from "./reasons";
import { explainRefusal } from "./refused";
import { explainLoading, isTriggered, untriggeredBy } from "./triggered";

export type { Cause, Reason } from "./reasons";

export interface LoadStatus extends Explanation {
  readonly loads: boolean;
}

export interface NotLoaded extends Explanation {
  /** Real, as far as it exists. */
  readonly path: string;
}

/** For any path, once Claude has read `files` in turn. */
export function loadStatusOf(
  view: Snapshot,
  memoryPath: string,
  files: readonly string[],
  options?: { afterCompact?: boolean },
): LoadStatus {
  return loadStatusesIn(view, view.contextFor(files, options))(memoryPath);
}

/** Every known file that is not in the context, sorted by path. */
export function notLoadedIn(view: Snapshot, context: Context): NotLoaded[] {
  const loaded = new Set(entriesOf(context).map(({ realPath }) => realPath));
  const known = isAgentContext(context) ? sharedFilesOf(view) : knownFilesOf(view);
  const met = isAgentContext(context) ? filesKnownTo(view, context) : refusedFiles(view, context.refusals);
  const others = met.filter((path) => !known.has(path));
  const statusAt = loadStatusesIn(view, context);
  const notLoaded: NotLoaded[] = [];
  for (const path of others.length > 0 ? unique([...known, ...others]).sort() : known) {
    if (loaded.has(path)) continue;
    const { loads, reason, detail, remedy, cause, matchesNoFile } = statusAt(path);
    if (!loads) notLoaded.push({ path, reason, detail, remedy, cause, matchesNoFile });
  }
  return notLoaded;
}

/** Sorted. */
const knownFilesOf = derived((view: Snapshot): ReadonlySet<string> => {
  const { workspace } = view.loader;
  const { entries, refusals } = view.inventory();
  const paths = [
    ...slotsOf(view).keys(),
    ...entries.map(({ realPath }) => realPath),
    ...refusedFiles(view, refusals),
    ...unreachedImportsOf(view).keys(),
    ...findMisnamed(view, view.inventory()).map(({ path }) => realPathToBe(workspace, path)),
  ];
  return new Set(paths.sort());
});

/** Those of Claude's files that another agent could be meant to get. */
const sharedFilesOf = (view: Snapshot): ReadonlySet<string> =>
  new Set([...view.inventory().files.keys()].filter((path) => view.inProject(path) !== undefined));

const refusedFiles = (view: Snapshot, refusals: readonly Refusal[]): string[] =>
  refusals.filter((refusal) => namesFile(view, refusal)).map(({ path }) => path);

/** For asking about many paths in one context. */
export function loadStatusesIn(view: Snapshot, context: Context): (memoryPath: string) => LoadStatus {
  if (isAgentContext(context)) return agentStatusesIn(view, context);
  const { loader } = view;
  const files = context.onDemand.map(({ file }) => loader.asOpened(file));
  const read = new Set(files.map((file) => realPathToBe(loader.workspace, file)));
  const stages = givenIn(view, context);
  const loaded = byRealPath(stages.flatMap(({ entries }) => entries));
  const refused = groupBy([...context.refusals, ...view.inventory().refusals], ({ path }) => path);
  const explainUntriggered = untriggeredBy(view, files);

  const explain = (path: string, named: string): Explanation => {
    const definition = refused.has(path) ? undefined : explainDefinition(view, context, path);
    if (definition && !view.inventory().files.has(path)) return definition;
    if (loader.isDisabled) return explainDisabled(view);
    const compacted = context.compacted.find(({ entry }) => entry.realPath === path);
    if (compacted) return explainCompacted(compacted);
    if (context.subagent && loader.atLaunch().entries.some(({ realPath }) => realPath === path))
      return explainWithheld(context.subagent);
    const unlisted = slotsOf(view).has(path) ? undefined : offeredBeside(view, named);
    const offered = view.inventory().entriesAt.get(path) ?? unlisted?.entries.get(path);
    if (offered && read.has(path)) return READ_DIRECTLY;
    const waiting = offered?.find((entry) => !entry.via) ?? offered?.[0];
    if (waiting?.via && !waiting.trigger?.paths && roleOf(topOf(waiting).path)?.kind !== "rule")
      return explainIdleImporter(view, importCause(view, waiting.via));
    if (waiting && isTriggered(waiting)) return explainUntriggered(waiting);
    const refusal = decisive(view, refused.get(path)) ?? unlisted?.refusals.find((other) => other.path === path);
    return refusal ? explainRefusal(view, refusal) : explainUnvisited(view, path, named);
  };

  return (memoryPath) => {
    const path = loaded.has(memoryPath) ? memoryPath : realPathToBe(loader.workspace, memoryPath);
    const entry = loaded.get(path)?.[0];
    const given = entry ? explainLoading(view, entry) : explainDescribed(view, context, path);
    const { reason, detail, remedy, cause, matchesNoFile } = given ?? explain(path, memoryPath);
    return { loads: given !== undefined, reason, detail, remedy, cause, matchesNoFile };
  };
}

const COMPACTION_DETAILS: Record<Compacted["cause"], string> = {
  agents: "`/compact` brings back no nested `AGENTS.md`, nor its imports.",
  size: `\`/compact\` brings back only the name of a file of over ${grouped(RESTORED.bytes)} bytes.`,
  number: `\`/compact\` may drop it: of the files that Claude has opened or been sent on demand, it keeps only the ${RESTORED.files} that were modified last.`,
};

const explainCompacted = ({ cause }: Compacted): Explanation => ({
  reason: "compacted",
  detail: `It had loaded on demand, and ${COMPACTION_DETAILS[cause]}`,
  remedy: "Have Claude open a file that triggers it again, or move its text to a file that loads at launch.",
});

const READ_DIRECTLY: Explanation = {
  reason: "read-directly",
  detail: "Claude has read this file itself, so it has the text, and Claude Code does not add it again.",
};

/** The first, but for a linked rule with `paths`: Claude Code asks for approval at launch, which would not make it load. */
function decisive(view: Snapshot, refusals: readonly Refusal[] = []): Refusal | undefined {
  const [first] = refusals;
  if (first?.reason !== "needs-approval" || first.via) return first;
  const rule = view.inventory().files.get(first.path);
  return rule && rulePathsOf(rule.document) ? { ...first, reason: "outside-launch-folder" } : first;
}

/** The inventory leaves out ignored folders and nested repositories, whose memory files load all the same. */
function offeredBeside({ loader }: Snapshot, path: string) {
  const folder = roleOf(path)?.folder;
  if (folder === undefined || !loader.isInLaunchFolder(folder)) return undefined;
  const { entries, agents, refusals } = loader.offeredIn(folder);
  return { entries: byRealPath([...entries, ...agents]), refusals };
}

/** For a file that no pass over the memory files comes to. */
function explainUnvisited(view: Snapshot, path: string, named: string): Explanation {
  const [{ workspace }, { launch }] = [view, view.loader];
  const role = roleOf(named);
  const slot = slotsOf(view).get(path)?.[0] ?? (role && { ...role, path, scope: "project" as const });
  const file = workspace.read(path);
  if ("problem" in file) return explainRefusal(view, { path, reason: file.problem });
  if (launch.confinedTo !== undefined && !slotsOf(view).has(path) && !isInside(launch.confinedTo, path)) {
    const detail = "It lies outside the project, and your own files are left out of this analysis.";
    return { reason: "user-files-off", detail, remedy: "Switch on `rulelens.userFiles`." };
  }
  const passedOver = slot && explainPassedOver(view, slot);
  if (passedOver) return passedOver;
  const importer = unreachedImportsOf(view).get(path);
  if (importer) return explainIdleImporter(view, importer);
  if (slot?.kind === "memory-index") return explainRefusal(view, { path, reason: "empty" });
  const intended = otherToolOf(named) ? undefined : intendedPathOf(named);
  return intended
    ? {
        reason: "wrong-name",
        detail: `Claude Code does not find it under this name. It looks for ${code(view.label(intended))}.`,
        remedy: `Rename it to ${code(view.label(intended))}.`,
      }
    : { reason: "not-memory", ...explainOther(view, path) };
}

function explainIdleImporter(view: Snapshot, cause: Cause): Explanation {
  const importer = code(view.label(cause.path));
  return {
    reason: "importer-not-loaded",
    detail: `${importer} imports it, but does not load itself.`,
    remedy: `Make ${importer} load, or import it from a file that does.`,
    cause,
  };
}

const byRealPath = (entries: readonly Entry[]) => groupBy(entries, ({ realPath }) => realPath);

/** By real path. Those of the added folders too, which are no part of the project. */
const slotsOf = derived(({ loader: { workspace, launch }, inventory }: Snapshot): ReadonlyMap<string, Slot[]> => {
  const added = (launch.addDirs ?? []).flatMap((folder) => slotsIn(workspace, folder));
  return groupBy([...inventory().slots, ...added], ({ path }) => realPathToBe(workspace, path));
});

function explainWithheld({ name, path }: Subagent): Explanation {
  const remedy = "Say it in the subagent's task, or give it `paths`: what loads on demand reaches every subagent.";
  if (path === undefined)
    return {
      reason: "subagent",
      detail: `The subagent ${code(name)} gets none of the memory files that load at launch.`,
      remedy,
    };
  const detail = `The subagent ${code(name)} has \`omitClaudeMd\`, so it starts with no memory files but your organization's managed ones.`;
  return { reason: "subagent", detail, remedy, cause: { path } };
}
