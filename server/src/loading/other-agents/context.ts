/** What another agent has received, once it has read some files in turn. */
import { keyOfTexts } from "../../base/memo";
import { basename, dirname, foldersBetween, join, relative } from "../../base/paths";
import { code } from "../../base/wording";
import { realPathToBe } from "../../workspace/real-path";
import type { Workspace } from "../../workspace/workspace";
import type { Context } from "../context";
import type { Launch } from "../launch";
import type { Agent } from "./agent";
import { AgentEnvironment, type AgentEntry } from "./environment";
import { withImports } from "./imports";

export interface AgentContext extends Context {
  readonly agent: Agent;
  readonly environment: AgentEnvironment;
  readonly launch: readonly AgentEntry[];
  readonly onDemand: readonly { readonly file: string; readonly entries: readonly AgentEntry[] }[];
  /** The rules that are named to the model at launch, without their text. */
  readonly listed: readonly AgentEntry[];
}

export const isAgentContext = (context: Context): context is AgentContext => "agent" in context;

/** Who receives a context, as a message names it. */
export const readerOf = (context: Context): string => (isAgentContext(context) ? context.agent.name : "Claude");

export function agentContextOf(
  agent: Agent,
  workspace: Workspace,
  launch: Launch,
  files: readonly string[] = [],
): AgentContext {
  const environment = new AgentEnvironment(workspace, launch);
  const sent = new Map<string, AgentEntry>();
  const takeNew = (tops: readonly AgentEntry[]) =>
    tops.flatMap((top) => {
      const entries = withImports(environment, top, agent.imports);
      const key = agent.skipsEqualTexts ? keyOfTexts(entries.map(({ sent }) => sent.text)) : top.path;
      const original = sent.get(key);
      if (!original) {
        sent.set(key, top);
        return entries;
      }
      const detail = `It has the same text as ${code(relative(environment.root, original.path))}, which ${agent.name} sends once.`;
      environment.skip({ path: top.path, reason: "identical", detail, cause: { path: original.realPath } });
      return [];
    });

  const found = agent.atLaunch(environment);
  return {
    agent,
    environment,
    launch: takeNew(found.filter(({ trigger }) => !trigger)),
    listed: found.filter(({ trigger }) => trigger),
    onDemand: files.map((file) => ({ file, entries: takeNew(triggeredBy(agent, environment, file)) })),
    compacted: [],
    refusals: [],
  };
}

function triggeredBy(agent: Agent, environment: AgentEnvironment, named: string): AgentEntry[] {
  const folder = realPathToBe(environment.workspace, dirname(named));
  const offered = agent.offeredIn?.(environment, foldersBetween(environment.root, folder)) ?? [];
  return offered.flatMap((entry) => {
    if (!entry.trigger?.paths) return entry;
    const glob = entry.trigger.paths.globFor(relative(entry.trigger.folder, join(folder, basename(named))));
    return glob ? { ...entry, matchedGlob: glob.text } : [];
  });
}
