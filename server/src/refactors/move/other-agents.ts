/** Says which of the project's other agents a move takes text from. Their models are asked, before it and after it. */
import { addTo, groupBy, unique, uniqueBy } from "../../base/collections";
import { basename, dirname, resolve } from "../../base/paths";
import { code, listed } from "../../base/wording";
import { entriesOf } from "../../loading/context";
import { entryTextOf, type EntryText } from "../../loading/entry-text";
import type { Agent } from "../../loading/other-agents/agent";
import { agentContextOf, type AgentContext } from "../../loading/other-agents/context";
import { wholeTextAt } from "../../loading/other-agents/environment";
import { SKILL_FILE } from "../../loading/skills";
import { agentsUsedIn, foldersWith, offeredTo } from "../../semantics/other-agents/reach";
import { linesOf, ReceivedText } from "../../semantics/other-agents/received-text";
import type { Snapshot } from "../../snapshot/snapshot";
import { mentionsIn } from "../../syntax/mentions";

/** Each completes "Codex will …", for the files that hold the text afterwards. */
const OUTCOMES = {
  lost: (files: string) => `no longer get the text in ${files}`,
  // Which skills these agents find is not modelled.
  skill: (files: string) => `no longer get the text in ${files}, except by finding that skill`,
  cut: (files: string) => `no longer get all of ${files}, which will be over the size limit`,
  confined: (files: string) => `get the text in ${files} only when started in that folder`,
  linked: (files: string) => `get only a link to the text in ${files}`,
};

type Outcome = keyof typeof OUTCOMES;

export interface Loss {
  readonly outcome: Outcome;
  readonly sentence: string;
}

interface Reach {
  /** By real path. Codex can cut one file at several places. */
  readonly texts: ReadonlyMap<string, readonly EntryText[]>;
  readonly all: ReceivedText;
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
    const [old, fresh] = [wholeTextAt(before.workspace, path), wholeTextAt(after.workspace, path)];
    const stood = new ReceivedText(old ? [old] : []);
    const lines = fresh ? linesOf(fresh).filter(({ gist }) => gist) : [];
    const loses = (was: Reach, is: Reach) => {
      // A line that stood here unread, and only resembles a moved one, is no loss of this file's.
      const sent = new ReceivedText(was.texts.get(path) ?? []);
      return lines.some((line) => was.all.has(line) && !is.all.has(line) && (sent.has(line) || !stood.has(line)));
    };
    if (!loses(had, has)) return loses(hadHere, hasHere) ? "confined" : undefined;
    if (has.texts.has(path)) return "cut";
    if (basename(path) === SKILL_FILE) return "skill";
    return linksTo(has, path) ? "linked" : "lost";
  };
  return unique([...written, ...had.texts.keys()]).flatMap((path) => {
    const outcome = outcomeIn(path);
    return outcome ? { path, outcome } : [];
  });
}

const linksTo = ({ texts }: Reach, target: string): boolean =>
  [...texts].some(([path, [text]]) =>
    (text ? mentionsIn(text.document) : []).some((mention) => resolve(dirname(path), mention.path) === target),
  );

/** The user's own files are left out, since a teammate has none of them. */
const contextIn = (agent: Agent, { workspace, root }: Snapshot, launchDir: string): AgentContext =>
  agentContextOf(agent, workspace, { launchDir, confinedTo: root });

/** All that the agent can get, at launch or on demand, when it is started in any of these folders. */
function reachOf(agent: Agent, snapshot: Snapshot, launchDirs: readonly string[]): Reach {
  const entries = launchDirs.flatMap((launchDir) => {
    const context = contextIn(agent, snapshot, launchDir);
    return [...entriesOf(context), ...offeredTo(snapshot, context)];
  });
  const distinct = uniqueBy(entries, ({ sent }) => sent);
  const texts = new Map<string, EntryText[]>();
  for (const entry of distinct) addTo(texts, entry.realPath, entryTextOf(snapshot.workspace, entry));
  return { texts, all: new ReceivedText([...texts.values()].flat()) };
}
