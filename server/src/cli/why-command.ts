import { LineIndex } from "../base/line-index";
import { loadStatusesIn, type Cause, type LoadStatus } from "../semantics/load-status/load-status";
import { textOf, type Workspace } from "../workspace/workspace";
import { EXIT, UsageError, type Command } from "./command";
import { CONTEXT_FLAGS, contextFor } from "./context-call";
import { painter, printable, type Paint, printableJson } from "./style";

const FORMATS = ["text", "json"] as const;

export const whyCommand: Command = {
  name: "why",
  operands: "MEMORY_FILE [FILE]",
  summary: "Say whether a memory file loads for a file, why, and what would make it load",
  flags: { format: { takes: FORMATS, help: "How to print it (default text)" }, ...CONTEXT_FLAGS },

  async run(call) {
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
