import { LineIndex } from "../base/line-index";
import { findPhrase } from "../ide/find-phrase";
import { loadStatusesIn, type Cause, type LoadStatus } from "../semantics/load-status/load-status";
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
    phrase: { takes: "TEXT", help: "In place of MEMORY_FILE: whether this sentence reaches Claude, and from where" },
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
    if (format === "json") {
      call.terminal.out(printableJson({ version: 1, path, ...status, cause }));
    } else {
      const place = cause && [view.label(cause.path), cause.line].filter(Boolean).join(":");
      const file = context.onDemand.map((step) => view.label(step.file))[0];
      call.terminal.out(inWords(status, { subject: view.label(path), file, place }, painter(call.terminal.colour)));
    }
    return EXIT.clean;
  },
};

async function explainPhrase(call: Call, phrase: string): Promise<number> {
  if (!/[\p{L}\p{N}]/u.test(phrase)) throw new UsageError("--phrase needs some words.");
  if (call.operands.length > 1) throw new UsageError("With --phrase, name at most one file that Claude opens.");
  const format = call.choice("format", FORMATS);
  const { view, context } = await contextFor(call, call.operands);
  const matches = findPhrase(view, context, phrase).map(({ span, ...match }) => ({
    ...match,
    line: lineOf(call.workspace, { path: match.path, span }),
  }));
  const reaches = matches.some((match) => match.reaches);
  const paint = painter(call.terminal.colour);
  const occasion = context.onDemand.map(({ file }) => `for ${printable(view.label(file))}`)[0] ?? "at launch";
  const verdict = `The phrase ${reaches ? paint("green", "reaches") : paint("yellow", "does not reach")} Claude ${occasion}.`;
  const lines = matches.flatMap(({ path, line, excerpt, detail, remedy }) => [
    `${[view.label(path), line].filter(Boolean).join(":")}  ${excerpt}`,
    `  ${detail}`,
    ...(remedy === undefined ? [] : [`  To make it load: ${remedy}`]),
  ]);
  const words = [verdict, ...(matches.length > 0 ? lines.map(printable) : ["No memory file has it."])].join("\n");
  call.terminal.out(format === "json" ? printableJson({ version: 1, phrase, reaches, matches }) : `${words}\n`);
  return EXIT.clean;
}

function inWords(
  { loads, reason, detail, remedy }: LoadStatus,
  { subject, file, place }: { subject: string; file?: string; place?: string },
  paint: Paint,
): string {
  const outcome = loads ? paint("green", "loads") : paint("yellow", "does not load");
  const occasion = file === undefined ? "at launch" : `for ${printable(file)}`;
  const lines = [detail, place && `See ${place}`, remedy && `To make it load: ${remedy}`];
  return (
    `${paint("bold", printable(subject))} ${outcome} ${occasion}  ${paint("dim", reason)}\n` +
    lines.map((line) => (line ? `  ${printable(line)}\n` : "")).join("")
  );
}

function lineOf(workspace: Workspace, { path, span }: Cause): number | undefined {
  return span && new LineIndex(textOf(workspace, path) ?? "").lineAt(span.start) + 1;
}
