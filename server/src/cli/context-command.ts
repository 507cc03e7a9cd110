import type { Context } from "../loading/context";
import type { Entry } from "../loading/entry";
import { promptOf } from "../loading/prompt";
import type { SentText } from "../loading/sent-text";
import type { ListedKind } from "../protocol";
import { descriptionsIn } from "../semantics/descriptions";
import { notLoadedIn, type NotLoaded } from "../semantics/load-status/load-status";
import { sessionHooksIn } from "../semantics/session-hooks";
import type { Snapshot } from "../snapshot/snapshot";
import { maskedCommand } from "../syntax/hazards/mask";
import { EXIT, type Command } from "./command";
import { CONTEXT_FLAGS, contextFor } from "./context-call";
import { contextTree } from "./context-tree";
import { painter, printableJson, printableLines } from "./style";

const FORMATS = ["tree", "json", "text"] as const;

export const contextCommand: Command = {
  name: "context",
  operands: "[FILE...]",
  summary: "Show what Claude Code loads at launch, and what each file adds",
  flags: {
    format: { takes: FORMATS, help: "How to print it: text is what Claude receives (default tree)" },
    ...CONTEXT_FLAGS,
  },

  async run(call) {
    const { terminal } = call;
    const format = call.choice("format", FORMATS) ?? "tree";
    const { view, context } = await contextFor(call, call.operands);
    if (format === "text") {
      const { text } = promptOf(context, call.workspace);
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
  const { launch, added } = descriptionsIn(view, context);
  const listed = (...kinds: ListedKind[]) =>
    [launch, ...added]
      .flat()
      .flatMap(({ kind, name, path, text, tokens }) =>
        text !== undefined && kinds.includes(kind) ? { name, path, text, tokens } : [],
      );
  return printableJson({
    version: 1,
    launchDir: view.loader.folders.launchDir,
    launch: context.launch.map((entry) => entryJson(entry, view.sentOf(entry))),
    onDemand: context.onDemand.map(({ file, entries }) => ({
      file,
      entries: entries.map((entry) => entryJson(entry, view.sentOf(entry))),
    })),
    skills: listed("skill", "command"),
    agents: listed("agent"),
    agent: context.subagent && { name: context.subagent.name, extras: listed("agent-memory", "skill-body") },
    hooks: sessionHooksIn(view, context).map(({ command, scope, path }) => ({
      command: maskedCommand(command),
      scope,
      path,
    })),
    notLoaded: notLoaded.map(({ path, reason, detail, remedy }) => ({ path, reason, detail, remedy })),
  });
}

function entryJson({ path, scope, via, matchedGlob }: Entry, sent: SentText) {
  return {
    path,
    scope,
    importedBy: via?.importer.path,
    matchedGlob,
    lines: sent.lines(),
    tokens: sent.tokens(),
    text: sent.text,
    truncated: sent.cutAt !== undefined,
  };
}
