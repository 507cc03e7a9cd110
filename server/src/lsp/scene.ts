import { derived, memoize } from "../base/memo";
import { isInside } from "../base/paths";
import { otherAgentOf } from "../loading/other-agents";
import { agentContextOf } from "../loading/other-agents/context";
import { subagentsOf } from "../loading/subagents";
import type { ContextParams } from "../protocol";
import type { Snapshot } from "../snapshot/snapshot";
import { Converter } from "./converter";
import type { Session } from "./session";

/** The view asks again for each file that becomes active, with the same launch folder. */
const launchesOf = derived((snapshot: Snapshot) => memoize((launchDir: string) => snapshot.launched({ launchDir })));

/** The conversation that a request imagines. */
export async function sceneOf(
  { editor, projects }: Session,
  { uri, launchDir, projectUri, afterCompact, agent, for: other }: ContextParams,
) {
  const [file, folder, project] = [uri, launchDir, projectUri].map((given) =>
    given === undefined ? undefined : editor.pathOf(given),
  );
  const analysis = await projects.analysisFor(file ?? project ?? folder);
  if (!analysis) return undefined;
  const isElsewhere =
    folder !== undefined && isInside(analysis.root, folder) && folder !== analysis.snapshot.loader.folders.launchDir;
  const snapshot = isElsewhere ? launchesOf(analysis.snapshot)(folder) : analysis.snapshot;
  const subagent =
    agent === undefined
      ? undefined
      : subagentsOf(snapshot.loader, snapshot.workspace).find(({ name }) => name === agent);
  const [files, otherAgent] = [file === undefined ? [] : [file], otherAgentOf(other)];
  const context = otherAgent
    ? agentContextOf(otherAgent, snapshot.workspace, snapshot.loader.launch, files)
    : snapshot.contextFor(files, { afterCompact, subagent });
  return { analysis, snapshot, context, file, convert: new Converter(analysis.workspace, editor) };
}
