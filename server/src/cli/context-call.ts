/** What `context` and `why` share: their flags, and the launch that those describe. */
import { projectRootOf } from "../analysis";
import { isInside } from "../base/paths";
import { listed } from "../base/wording";
import { DEFAULT_CONFIG } from "../config/config";
import type { Context } from "../loading/context";
import { OTHER_AGENTS, otherAgentOf } from "../loading/other-agents";
import type { Agent } from "../loading/other-agents/agent";
import { agentContextOf } from "../loading/other-agents/context";
import { subagentsOf, type Subagent } from "../loading/subagents";
import { FileIndex } from "../project/file-index";
import { Snapshot } from "../snapshot/snapshot";
import { LAUNCH_FLAGS, UsageError, type Call, type Command } from "./command";

const WINDOWS = ["200k", "1m"] as const;

const AGENTS = ["claude", ...OTHER_AGENTS.map(({ id }) => id)];
const CLAUDES_FLAGS = ["add-dir", "window", "after-compact", "agent", "managed-dir"];

export const CONTEXT_FLAGS = {
  for: { takes: AGENTS, help: "The agent to answer for (default claude)" },
  "add-dir": { takes: "DIR", repeats: true, help: "As Claude Code's own --add-dir" },
  window: { takes: WINDOWS, help: "The model's context window, which decides where files are cut (default 200k)" },
  "after-compact": { help: "Only what is sure to return after /compact" },
  agent: { takes: "NAME", help: "For a subagent, such as Explore, and not for the main conversation" },
  ...LAUNCH_FLAGS,
} satisfies Command["flags"];

/** The project as the flags launch it, and what the agent has once it has read the files. */
export async function contextFor(
  call: Call,
  typedFiles: readonly string[],
): Promise<{ view: Snapshot; context: Context }> {
  const { workspace } = call;
  const agent = otherAgentFor(call);
  const { launchDir = call.cwd, managedDir } = call.launch();
  for (const folder of call.all("add-dir")) call.existingFolder(folder);
  // Not their real paths: Claude Code follows a link into the project only if that link was added.
  const addDirs = call.all("add-dir").map((folder) => call.path(folder));
  const launch = { launchDir, managedDir, addDirs, window: call.choice("window", WINDOWS) };
  const folder = typedFiles.find((typed) => workspace.kindOf(call.path(typed)) === "folder");
  if (folder !== undefined) throw new UsageError(`${folder} is a folder. Name a file in it, which need not exist.`);

  const root = projectRootOf(workspace, launchDir);
  const index = new FileIndex(await workspace.listProject(root));
  call.warnAbout(index.listing);
  class SeenFromCwd extends Snapshot {
    override label = (path: string) => (isInside(root, path) ? call.shown(path) : super.label(path));
  }
  const view = new SeenFromCwd(workspace, root, index, DEFAULT_CONFIG, launch);
  call.terminal.learnSecretsOf(view);
  const files = typedFiles.map((typed) => call.path(typed));
  const context = agent
    ? agentContextOf(agent, workspace, launch, files)
    : view.contextFor(files, { afterCompact: call.has("after-compact"), subagent: subagentFor(call, view) });
  return { view, context };
}

function otherAgentFor(call: Call): Agent | undefined {
  if (call.value("for")?.toLowerCase() === "cursor") {
    const known = `--for takes ${listed(AGENTS, "or")}.`;
    throw new UsageError(`What Cursor loads has not been measured, so Rulelens claims nothing of it. ${known}`);
  }
  const agent = otherAgentOf(call.choice("for", AGENTS));
  const misplaced = agent && CLAUDES_FLAGS.find((flag) => call.has(flag));
  if (misplaced) throw new UsageError(`--${misplaced} is about Claude Code, and does not go with --for ${agent.id}.`);
  return agent;
}

function subagentFor(call: Call, { loader, workspace }: Snapshot): Subagent | undefined {
  const wanted = call.value("agent");
  if (wanted === undefined) return undefined;
  const subagents = subagentsOf(loader, workspace);
  const subagent = subagents.find(({ name }) => name === wanted);
  if (subagent) return subagent;
  throw new UsageError(
    `There is no subagent named "${wanted}". There are ${listed(subagents.map(({ name }) => name))}.`,
  );
}
