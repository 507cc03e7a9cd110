/** Says which of the project's other agents a move takes text from. Their models are asked, before it and after it. */
import { groupBy, unique, uniqueBy } from "../../base/collections";
import { basename } from "../../base/paths";
import { code, listed } from "../../base/wording";
import { entriesOf } from "../../loading/context";
import { entryTextOf } from "../../loading/entry-text";
import type { Agent } from "../../loading/other-agents/agent";
import { agentContextOf, type AgentContext } from "../../loading/other-agents/context";
import { wholeTextAt } from "../../loading/other-agents/environment";
import { agentsUsedIn, foldersWith, offeredTo } from "../../semantics/other-agents/reach";
import { linesOf, ReceivedText } from "../../semantics/other-agents/received-text";
import type { Snapshot } from "../../snapshot/snapshot";

/** Each completes "Codex will …", for the files that hold the text afterwards. */
const OUTCOMES = {
  lost: (files: string) => `no longer get the text in ${files}`,
  cut: (files: string) => `no longer get all of ${files}, which is then past its limit`,
  confined: (files: string) => `get the text in ${files} only when started in that folder`,
  linked: (files: string) => `get only a link to the text in ${files}`,
};

type Outcome = keyof typeof OUTCOMES;

export interface Loss {
  readonly outcome: Outcome;
  readonly sentence: string;
}

/** Takes the real paths of the files that are written. Agents that fare alike share a sentence. */
export function lossesBetween(before: Snapshot, after: Snapshot, written: readonly string[]): Loss[] {
  const losses = agentsUsedIn(before.index).flatMap((agent) =>
    [...groupBy(outcomesFor(agent, before, after, written), ({ outcome }) => outcome)].map(([outcome, files]) => {
      const words = OUTCOMES[outcome](listed(files.map(({ path }) => code(before.label(path)))));
      return { name: agent.name, outcome, words };
    }),
  );
  return uniqueBy(losses, ({ words }) => words).map(({ outcome, words }) => {
    const names = losses.filter((other) => other.words === words).map(({ name }) => name);
    return { outcome, sentence: `${listed(names)} will ${words}.` };
  });
}

/** The files with text that the agent had, and no longer has. A line that the move has only reworded is in none. */
function outcomesFor(agent: Agent, before: Snapshot, after: Snapshot, written: readonly string[]) {
  const { launchDir } = before.loader.folders;
  // An agent that loads nothing on demand gets a folder's file only when it is started there.
  const holders = agent.offeredIn
    ? []
    : foldersWith(after, agent.namesIn(contextIn(agent, after, launchDir).environment));
  const anywhere = unique([launchDir, ...holders]);
  const [had, has] = [reachOf(agent, before, anywhere), reachOf(agent, after, anywhere)];
  const [hadHere, hasHere] = [reachOf(agent, before, [launchDir]), reachOf(agent, after, [launchDir])];

  const outcomeIn = (path: string): Outcome | undefined => {
    const text = wholeTextAt(after.workspace, path);
    const lines = text ? linesOf(text).filter(({ gist }) => gist) : [];
    if (!lines.some((line) => had.text.has(line) && !has.text.has(line)))
      return lines.some((line) => hadHere.text.has(line) && !hasHere.text.has(line)) ? "confined" : undefined;
    if (has.paths.has(path)) return "cut";
    return has.texts.some(({ sent }) => sent.text.includes(`${basename(path)})`)) ? "linked" : "lost";
  };
  return unique([...written, ...had.paths]).flatMap((path) => {
    const outcome = outcomeIn(path);
    return outcome ? { path, outcome } : [];
  });
}

/** The user's own files are left out, since a teammate has none of them. */
const contextIn = (agent: Agent, { workspace, root }: Snapshot, launchDir: string): AgentContext =>
  agentContextOf(agent, workspace, { launchDir, confinedTo: root });

/** All that the agent can get, at launch or on demand, when it is started in any of these folders. */
function reachOf(agent: Agent, snapshot: Snapshot, launchDirs: readonly string[]) {
  const { workspace } = snapshot;
  const entries = launchDirs.flatMap((launchDir) => {
    const context = contextIn(agent, snapshot, launchDir);
    return [...entriesOf(context), ...offeredTo(snapshot, context)];
  });
  const texts = uniqueBy(entries, ({ sent }) => sent).map((entry) => entryTextOf(workspace, entry));
  return { paths: new Set(entries.map(({ realPath }) => realPath)), texts, text: new ReceivedText(texts) };
}
