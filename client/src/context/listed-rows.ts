/** The rows of skills, commands and subagents, of which Claude gets only the names and descriptions until it uses one. */
import type { ListedKind, ListedRow } from "../../../server/src/protocol";
import { approximately, counted } from "../wording";
import { largestFirst, type Cost } from "./folding";
import type { Row } from "./row";
import { fittedTitle } from "./short-label";

const DESCRIBED = "Claude gets their names and descriptions, and the rest only when one is used";

const LISTS: Record<ListedKind, { title: string; icon: string; meaning: string }> = {
  skill: { title: "Skill descriptions", icon: "tools", meaning: DESCRIBED },
  command: { title: "Command descriptions", icon: "terminal", meaning: DESCRIBED },
  agent: { title: "Subagent descriptions", icon: "hubot", meaning: DESCRIBED },
  "agent-prompt": { title: "Its own prompt", icon: "hubot", meaning: "The subagent gets it whole" },
  "agent-memory": { title: "Its own memory", icon: "sparkle", meaning: "Only this subagent gets it" },
  "skill-body": { title: "Preloaded skills", icon: "tools", meaning: "The subagent gets them whole" },
};

/** A row for each kind, which opens to the entries that Claude is told of. */
export function listRows(listed: readonly ListedRow[]): Cost[] {
  return Object.entries(LISTS).flatMap(([kind, { title, icon, meaning }]) => {
    const items = listed.filter((item) => item.kind === kind && item.tokens > 0);
    const tokens = items.reduce((sum, item) => sum + item.tokens, 0);
    const children = largestFirst(items.map((item) => ({ row: entryRow(item), tokens: item.tokens })));
    const row: Row = {
      key: kind,
      label: title,
      description: approximately(tokens),
      details: [title, `${items.length} listed, about ${counted(tokens, "token")}`, meaning],
      icon,
      children: children.map((child) => child.row),
    };
    return items.length === 0 ? [] : { row, tokens };
  });
}

const entryRow = ({ kind, name, uri, tokens, reason }: ListedRow): Row => ({
  key: uri,
  ...fittedTitle(name, [reason ? "name only" : approximately(tokens)]),
  details: [name, reason ? UNLISTED[reason].meaning : `About ${counted(tokens, "token")}`],
  icon: LISTS[kind].icon,
  place: { uri },
});

/** Why an entry is not listed in full. It is meant so if `isLoss` is false. */
export const UNLISTED: Record<NonNullable<ListedRow["reason"]>, { label: string; meaning: string; isLoss: boolean }> = {
  budget: {
    label: "Skill description is dropped",
    meaning: "The list of skills is over its size limit, so Claude gets only the name",
    isLoss: true,
  },
  namesake: { label: "Another has the same name", meaning: "Claude gets only one of each name", isLoss: true },
  "missing-field": {
    label: "Lacks a name or description",
    meaning: "A subagent needs both in its frontmatter",
    isLoss: true,
  },
  paths: {
    label: "Skills for other paths",
    meaning: "Claude is told of the skill once it works on a file that its paths match",
    isLoss: false,
  },
  "switched-off": {
    label: "Not for Claude to invoke",
    meaning: "Its frontmatter or a setting keeps Claude from invoking it",
    isLoss: false,
  },
};

export const unlistedRow = ({ kind, name, uri }: ListedRow, meaning: string): Row => ({
  key: uri,
  ...fittedTitle(name, [], [kind === "agent" ? "subagent" : kind]),
  details: [name, meaning],
  icon: LISTS[kind].icon,
  color: "disabledForeground",
  place: { uri },
});
