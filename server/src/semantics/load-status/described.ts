/** What Claude is given of a skill, a command or a subagent, and why it is not given more. */
import { groupBy } from "../../base/collections";
import { derived } from "../../base/memo";
import { code, listed } from "../../base/wording";
import type { Context } from "../../loading/context";
import { MEMORY_INDEX_LIMITS } from "../../loading/entry-text";
import { fieldOf, type ListEntry } from "../../loading/listing";
import { rulePathsOf } from "../../loading/rule-paths";
import { subagentsOf } from "../../loading/subagents";
import { listedAgentsOf, listedSkillsOf } from "../../snapshot/skills";
import type { Snapshot } from "../../snapshot/snapshot";
import { realPathToBe } from "../../workspace/real-path";
import { givenIn, isListLine, type Description } from "../given";
import { startOf } from "./causes";
import type { Explanation } from "./reasons";

const NOUNS = { skill: "skill", command: "command", agent: "subagent" };
const SKILL_ELSEWHERE = /^(.*)\/\.claude\/skills\/[^/]+\/SKILL\.md$/;

const byRealPath = <Item extends { readonly path: string }>({ workspace }: Snapshot, items: readonly Item[]) =>
  groupBy(items, ({ path }) => realPathToBe(workspace, path));

/** By real path, what the context has of each file, with the file that Claude opened to get it. */
export const describedIn = derived((view: Snapshot) =>
  derived((context: Context) => {
    const [launch, ...onDemand] = givenIn(view, context);
    const all: (Description & { readonly opened?: string })[] = [
      ...launch.descriptions,
      ...onDemand.flatMap(({ file, descriptions }) => descriptions.map((one) => ({ ...one, opened: file }))),
    ];
    return byRealPath(
      view,
      all.filter(({ text }) => text),
    );
  }),
);

/** By real path, the skills, commands and subagents that Claude Code finds at launch. */
export const definitionsOf = derived((view: Snapshot) =>
  byRealPath(view, [...listedSkillsOf(view), ...listedAgentsOf(view)]),
);

/** By real path, the subagents' own memory files. */
export const subagentMemoriesOf = derived((view: Snapshot) =>
  byRealPath(
    view,
    subagentsOf(view.loader, view.workspace).flatMap(({ name, extras }) =>
      extras.flatMap(({ kind, path }) => (kind === "agent-memory" ? { path, owner: name } : [])),
    ),
  ),
);

/** Undefined unless the context has some of the file's text. */
export function explainDescribed(view: Snapshot, context: Context, path: string): Explanation | undefined {
  const all = describedIn(view)(context).get(path) ?? [];
  const given = all.find((one) => !isListLine(one)) ?? all[0];
  if (!given) return undefined;
  const subagent = `the subagent ${code(context.subagent?.name ?? "")}`;
  const own = (detail: string): Explanation => ({ reason: "subagent-start", detail });
  switch (given.kind) {
    case "agent-prompt":
      return own(`Its text is the prompt that ${subagent} starts with.`);
    case "agent-memory":
      return own(`It is the memory of ${subagent}, which starts with its first ${MEMORY_INDEX_LIMITS.lines} lines.`);
    case "skill-body":
      return own(`Its whole text loads, because ${subagent} names it in \`skills\`.`);
  }
  const noun = NOUNS[given.kind];
  const when = given.opened === undefined ? "at launch" : `once it opens ${code(view.label(given.opened))}`;
  const rest = `The rest of the file loads only when the ${noun} is used.`;
  if (given.text?.includes(": "))
    return { reason: "listed", detail: `Claude is given this ${noun}'s name and description ${when}. ${rest}` };
  const isOverBudget = definitionsOf(view).get(path)?.[0]?.obstacle === "budget";
  const cause = isOverBudget ? "the list of skills is too long" : "`skillOverrides` says `name-only`";
  return { reason: "listed", detail: `Claude is given only this ${noun}'s name ${when}, because ${cause}. ${rest}` };
}

/** For a file of which the context has nothing. Undefined unless it defines a skill, a command or a subagent, or is a subagent's memory. */
export function explainDefinition(view: Snapshot, context: Context, path: string): Explanation | undefined {
  const owner = subagentMemoriesOf(view).get(path)?.[0]?.owner;
  if (owner !== undefined)
    return {
      reason: "subagent-only",
      detail: `It is the memory of the subagent ${code(owner)}, and only that gets it.`,
    };
  const definition = definitionsOf(view).get(path)?.[0];
  if (definition) return explainUnlisted(view, context, definition);
  const [, folder] = SKILL_ELSEWHERE.exec(path) ?? [];
  if (folder === undefined) return undefined;
  const name = code(view.label(folder));
  if (!view.loader.isInLaunchFolder(path)) {
    const detail = `It is a skill for ${name}, which Claude Code does not search from ${startOf(view)}.`;
    return { reason: "other-folder", detail, remedy: `Start Claude Code in ${name}.` };
  }
  const detail = `It is a skill that Claude is told of only once it opens a file in ${name} that the skill is for.`;
  return { reason: context.onDemand.length === 0 ? "on-demand" : "not-listed", detail };
}

function explainUnlisted(view: Snapshot, { onDemand }: Context, definition: ListEntry): Explanation {
  const { kind, name, path, document, obstacle } = definition;
  const unlisted = (detail: string, remedy?: string): Explanation => ({ reason: "not-listed", detail, remedy });
  switch (obstacle) {
    case "paths": {
      const globs = listed(rulePathsOf(document)?.globs.map(({ text }) => code(text)) ?? [], "or");
      return {
        reason: onDemand.length === 0 ? "on-demand" : "glob-mismatch",
        detail: `It is a skill that Claude is told of only once it opens a file that matches ${globs}.`,
        remedy: "Have Claude open such a file, or change the skill's `paths`.",
        cause: { path, span: document.frontmatter?.fields.get("paths")?.value },
      };
    }
    case "namesake": {
      const rivals = kind === "agent" ? listedAgentsOf(view) : listedSkillsOf(view);
      const rival = rivals.find((other) => other.name === name && other.obstacle !== "missing-field")?.path ?? path;
      const detail = `${code(view.label(rival))} has the same name, and Claude Code uses that in its place.`;
      return { ...unlisted(detail, `Give this ${NOUNS[kind]} another name.`), cause: { path: rival } };
    }
    case "switched-off": {
      const key =
        fieldOf(document, "disable-model-invocation") === "true" ? "disable-model-invocation" : "skillOverrides";
      return unlisted(
        `Claude is not told of this ${NOUNS[kind]}, because of ${code(key)}. Its text loads only when it is used.`,
        `Remove that setting.`,
      );
    }
    case "missing-field":
      return unlisted(
        "Claude Code ignores a subagent that lacks a `name` or a `description`.",
        "Add both to its frontmatter.",
      );
    default:
      return unlisted(
        `Only the main conversation is told of subagents, and only ${code(name)} itself gets this prompt.`,
      );
  }
}
