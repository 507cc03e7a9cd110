import { LineIndex } from "../base/line-index";
import { findNearest, findPhrase, type Occurrence } from "../ide/find-phrase";
import type { Context } from "../loading/context";
import { isAgentContext, readerOf } from "../loading/other-agents/context";
import { loadStatusesIn, type Cause, type LoadStatus } from "../semantics/load-status/load-status";
import type { Snapshot } from "../snapshot/snapshot";
import { textOf, type Workspace } from "../workspace/workspace";
import { Call, EXIT, UsageError, type Command } from "./command";
import { CONTEXT_FLAGS, contextFor } from "./context-call";
import { painter, printable, printableJson, type Paint } from "./style";

const FORMATS = ["text", "json"] as const;

export const whyCommand: Command = {
  name: "why",
  operands: "MEMORY_FILE [FILE]",
  summary: "Say whether a memory file loads for a file, why, and what would make it load",
  flags: {
    phrase: { takes: "TEXT", help: "In place of MEMORY_FILE: whether this sentence reaches the agent, and from where" },
    format: { takes: FORMATS, help: "How to print it (default text)" },
    ...CONTEXT_FLAGS,
  },

  async run(call) {
    const phrase = call.value("phrase");
    if (phrase !== undefined) return explainPhrase(call, phrase);
    const [typed, ...typedFiles] = call.operands;
    if (typed === undefined) throw new UsageError("Name the memory file to ask about.");
    if (typedFiles.length > 1) throw new UsageError("Name one memory file, and at most one file that Claude opens.");
    const format = call.choice("format", FORMATS);
    const { view, context } = await contextFor(call, typedFiles);
    const path = call.path(typed);
    const status = loadStatusesIn(view, context)(path);
    // A missing file has an answer only where something leads to it.
    if (status.reason === "missing" && !status.cause) call.existingPath(typed);

    const cause = status.cause && { path: status.cause.path, line: lineOf(call.workspace, status.cause) };
    const claudes = claudesBeside(view, context);
    const claude = claudes && loadStatusesIn(view, claudes)(path);
    if (format === "json") {
      const beside = claude && { for: call.value("for"), claude: { ...claude, cause: undefined } };
      call.terminal.out(printableJson({ version: 1, path, ...status, cause, ...beside }));
    } else {
      const place = cause && [view.label(cause.path), cause.line].filter(Boolean).join(":");
      const file = context.onDemand.map((step) => view.label(step.file))[0];
      const where = claude ? ` in ${readerOf(context)}` : "";
      const paint = painter(call.terminal.colour);
      call.terminal.out(inWords(status, { subject: view.label(path), where, file, place }, paint));
      if (claude) call.terminal.out(`  Claude Code ${claude.loads ? "loads" : "does not load"} it.\n`);
    }
    return EXIT.clean;
  },
};

async function explainPhrase(call: Call, phrase: string): Promise<number> {
  if (!/[\p{L}\p{N}]/u.test(phrase)) throw new UsageError("--phrase needs some words.");
  if (call.operands.length > 1) throw new UsageError("With --phrase, name at most one file that Claude opens.");
  const format = call.choice("format", FORMATS);
  const { view, context } = await contextFor(call, call.operands);
  const withLine = ({ span, ...match }: Occurrence) => ({
    ...match,
    line: lineOf(call.workspace, { path: match.path, span }),
  });
  const exact = findPhrase(view, context, phrase);
  const matches = exact.map(withLine);
  const nearest = findNearest(view, context, phrase, exact).map(withLine);
  const reaches = matches.some((match) => match.reaches);
  const paint = painter(call.terminal.colour);
  const occasion = context.onDemand.map(({ file }) => `for ${printable(view.label(file))}`)[0] ?? "at launch";
  const reader = readerOf(context);
  const verdict = `The phrase ${reaches ? paint("green", "reaches") : paint("yellow", "does not reach")} ${reader} ${occasion}.`;
  const claudes = claudesBeside(view, context);
  const claude = claudes && { reaches: findPhrase(view, claudes, phrase).some((match) => match.reaches) };
  const contrast = claude ? ` It ${claude.reaches ? "reaches" : "does not reach"} Claude.` : "";
  const linesOf = ({ path, line, excerpt, detail, remedy }: (typeof matches)[number], opening = "") =>
    [
      `${[view.label(path), line].filter(Boolean).join(":")}  ${excerpt}`,
      `  ${opening}${detail}`,
      ...(remedy === undefined ? [] : [`  To make it load: ${remedy}`]),
    ].map(printable);
  const nearLines = nearest.flatMap((near) =>
    linesOf(near, near.reaches ? `This reaches ${reader}. ` : `This does not reach ${reader} ${occasion}. `),
  );
  const lines =
    matches.length > 0
      ? [
          verdict + contrast,
          ...matches.flatMap((match) => linesOf(match)),
          ...(nearest.length > 0 ? ["", "Similar statements do:", ...nearLines] : []),
        ]
      : nearest.length > 0
        ? ["No memory file, skill or subagent has these exact words. The nearest statements are:", ...nearLines]
        : [verdict + contrast, "No memory file, skill or subagent has it."];
  const beside = claude && { for: call.value("for"), claude };
  call.terminal.out(
    format === "json"
      ? printableJson({ version: 1, phrase, reaches, matches, nearest, ...beside })
      : `${lines.join("\n")}\n`,
  );
  return EXIT.clean;
}

/** Undefined if the context is Claude's own. */
const claudesBeside = (view: Snapshot, context: Context): Context | undefined =>
  isAgentContext(context) ? view.contextFor(context.onDemand.map(({ file }) => file)) : undefined;

function inWords(
  { loads, reason, detail, remedy }: LoadStatus,
  { subject, where, file, place }: { subject: string; where: string; file?: string; place?: string },
  paint: Paint,
): string {
  const outcome = loads
    ? paint("green", reason === "listed" ? "loads in part" : "loads")
    : paint("yellow", "does not load");
  const occasion = file === undefined ? "at launch" : `for ${printable(file)}`;
  const lines = [detail, place && `See ${place}`, remedy && `To make it load: ${remedy}`];
  return (
    `${paint("bold", printable(subject))} ${outcome}${where} ${occasion}  ${paint("dim", reason)}\n` +
    lines.map((line) => (line ? `  ${printable(line)}\n` : "")).join("")
  );
}

function lineOf(workspace: Workspace, { path, span }: Cause): number | undefined {
  return span && new LineIndex(textOf(workspace, path) ?? "").lineAt(span.start) + 1;
}
