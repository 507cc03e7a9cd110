/** All that an agent is given in a context. The view, the context's text, Find and Why all answer from this. */
import { derived } from "../base/memo";
import type { AbsolutePath } from "../base/paths";
import type { Context, Step } from "../loading/context";
import type { Entry } from "../loading/entry";
import { skillsAddedBy, type ListEntry } from "../loading/listing";
import { MANAGED_SETTING_PATH } from "../loading/locations";
import { isAgentContext } from "../loading/other-agents/context";
import { estimateTokens } from "../loading/sent-text";
import type { Extra } from "../loading/subagents";
import type { ListedKind } from "../protocol";
import { listedAgentsOf, listedSkillsOf } from "../snapshot/skills";
import type { Snapshot } from "../snapshot/snapshot";
import type { Document } from "../syntax/document";

/** What arrives together: at launch, or when the agent opens one file. */
export interface Stage {
  /** The memory files. */
  readonly entries: readonly Entry[];
  readonly descriptions: readonly Description[];
}

/** The line that lists a skill, a command or a subagent, or a text that only one subagent gets. */
export interface Description {
  readonly kind: ListedKind;
  readonly name: string;
  readonly path: AbsolutePath;
  readonly document: Document;
  /** Undefined if Claude is not told of it. */
  readonly text?: string;
  readonly tokens: number;
  /** In a few words, why it is not listed in full. */
  readonly obstacle?: string;
  readonly reason?: ListEntry["obstacle"];
}

const OBSTACLES: Record<NonNullable<ListEntry["obstacle"]>, string> = {
  namesake: "another has the same name",
  "switched-off": "not offered to Claude",
  paths: "listed when its paths match",
  budget: "listed without its description",
  "missing-field": "lacks name or description",
};

/** The skills of other agents are not modelled. */
export const givenIn = (snapshot: Snapshot, context: Context) => stagesOf(snapshot)(context);

const stagesOf = derived((snapshot: Snapshot) =>
  derived((context: Context): readonly [launch: Stage, ...onDemand: (Stage & Step)[]] => {
    const { launch, onDemand, subagent } = context;
    const isClaudes = !isAgentContext(context);
    const files = onDemand.map(({ file }) => file);
    const added = isClaudes ? skillsAddedBy(snapshot.loader, snapshot.workspace, files) : [];
    const isAdded = ({ path }: ListEntry) => added.flat().some((skill) => skill.path === path);
    const atLaunch = isClaudes
      ? [
          ...listedSkillsOf(snapshot).filter((skill) => !isAdded(skill)),
          ...(subagent?.extras ?? listedAgentsOf(snapshot)),
        ]
      : [];
    return [
      { entries: launch, descriptions: atLaunch.map(described) },
      ...onDemand.map((step, at) => ({ ...step, descriptions: added[at]?.map(described) ?? [] })),
    ];
  }),
);

function described(entry: ListEntry | Extra): Description {
  const { kind, name, path, document, text } = entry;
  const reason = "obstacle" in entry ? entry.obstacle : undefined;
  return {
    kind,
    name,
    path,
    document,
    text,
    tokens: estimateTokens(text ?? ""),
    obstacle: reason && OBSTACLES[reason],
    reason,
  };
}

/** Whether it is a line of a list. The other kinds are a subagent's own texts. */
export const isListLine = ({ kind }: Description): boolean =>
  kind === "skill" || kind === "command" || kind === "agent";

/** The file that holds an entry's text. */
export function sourceOf(entry: Entry, { loader }: Snapshot): string {
  if (entry.path !== MANAGED_SETTING_PATH) return entry.realPath;
  return loader.settings.all("claudeMd").at(-1)?.file.path ?? entry.path;
}
