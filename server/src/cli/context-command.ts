import type { Context } from "../loading/context";
import type { Entry } from "../loading/entry";
import { isAgentContext, type AgentContext } from "../loading/other-agents/context";
import type { SentText } from "../loading/sent-text";
import type { ListedKind } from "../protocol";
import { givenIn } from "../semantics/given";
import { notLoadedIn, type NotLoaded } from "../semantics/load-status/load-status";
import { maskOfContext } from "../semantics/other-agents/context-mask";
import { differencesIn, type Difference } from "../semantics/other-agents/differences";
import { promptOf } from "../semantics/prompt";
import { sessionHooksIn } from "../semantics/session-hooks";
import type { Snapshot } from "../snapshot/snapshot";
import { maskedCommand, type Mask } from "../syntax/hazards/mask";
import { EXIT, type Command } from "./command";
import { CONTEXT_FLAGS, contextFor } from "./context-call";
import { contextTree } from "./context-tree";
import { painter, printableJson, printableLines } from "./style";

const FORMATS = ["tree", "json", "text"] as const;

export const contextCommand: Command = {
  name: "context",
  operands: "[FILE...]",
  summary: "Show what Claude Code or another agent loads at launch, and what each file adds",
  flags: {
    format: { takes: FORMATS, help: "How to print it: text is what the agent receives (default tree)" },
    ...CONTEXT_FLAGS,
  },

  async run(call) {
    const { terminal } = call;
    const format = call.choice("format", FORMATS) ?? "tree";
    const { view, context } = await contextFor(call, call.operands);
    if (format === "text") {
      const text = maskOfContext(view, context).over(promptOf(givenIn(view, context), call.workspace).text);
      // A pipe gets the invisible characters too, as Claude does.
      terminal.out(terminal.isInteractive ? printableLines(text) : text);
      return EXIT.clean;
    }
    const notLoaded = notLoadedIn(view, context);
    terminal.out(
      format === "json"
        ? contextJson(view, context, notLoaded)
        : contextTree(view, context, notLoaded, painter(terminal.colour)),
    );
    return EXIT.clean;
  },
};

function contextJson(view: Snapshot, context: Context, notLoaded: readonly NotLoaded[]): string {
  const [launch, ...onDemand] = givenIn(view, context);
  const listed = (...kinds: ListedKind[]) =>
    [launch, ...onDemand]
      .flatMap(({ descriptions }) => descriptions)
      .flatMap(({ kind, name, path, text, tokens }) =>
        text !== undefined && kinds.includes(kind) ? { name, path, text, tokens } : [],
      );
  const mask = maskOfContext(view, context);
  const toJson = (entry: Entry) => entryJson(entry, view.sentOf(entry), mask);
  return printableJson({
    version: 1,
    launchDir: view.loader.folders.launchDir,
    launch: launch.entries.map(toJson),
    onDemand: onDemand.map(({ file, entries }) => ({ file, entries: entries.map(toJson) })),
    skills: listed("skill", "command"),
    agents: listed("agent"),
    agent: context.subagent && {
      name: context.subagent.name,
      prompt: listed("agent-prompt")[0],
      extras: listed("agent-memory", "skill-body"),
    },
    hooks: sessionHooksIn(view, context).map(({ command, scope, path }) => ({
      command: maskedCommand(command),
      scope,
      path,
    })),
    notLoaded: notLoaded.map(({ path, reason, detail, remedy }) => ({ path, reason, detail, remedy })),
    ...(isAgentContext(context) && otherAgentJson(view, context)),
  });
}

function otherAgentJson(view: Snapshot, context: AgentContext) {
  const { onlyClaude, onlyAgent } = differencesIn(view, context);
  const toJson = ({ entry, from, lines, tokens, reason, detail, remedy }: Difference) => {
    const line = from && view.documentOf(entry).lines().lineAt(from.start) + 1;
    return { path: entry.path, scope: entry.scope, whole: !from, line, lines, tokens, reason, detail, remedy };
  };
  return {
    for: context.agent.id,
    listed: context.listed.map(({ path }) => path),
    onlyClaude: onlyClaude.map(toJson),
    onlyAgent: onlyAgent.map(toJson),
  };
}

function entryJson({ path, scope, via, matchedGlob }: Entry, sent: SentText, mask: Mask) {
  return {
    path,
    scope,
    importedBy: via?.importer.path,
    matchedGlob,
    lines: sent.lines(),
    tokens: sent.tokens(),
    text: mask.over(sent.text),
    truncated: sent.cutAt !== undefined,
  };
}
