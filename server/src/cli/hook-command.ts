import { Analysis } from "../analysis";
import { errorMessage } from "../base/errors";
import { lineBreakOf, withLineBreaks } from "../base/line-index";
import { isInside, relative, resolve } from "../base/paths";
import { counted, shortened } from "../base/wording";
import { isAtLeast } from "../config/check-ids";
import { intendedPathOf } from "../loading/misnamed";
import { fromNative } from "../workspace/platform";
import { realPathToBe } from "../workspace/real-path";
import { NoRevision } from "../workspace/revision";
import { textOf } from "../workspace/workspace";
import { Call, EXIT, LAUNCH_FLAGS, UsageError, type Command } from "./command";
import { hookCallIn, type HookCall } from "./hook-call";
import { reportsOf, type Report } from "./report";
import { printable } from "./style";

const MAX_LENGTH = 1900;
const MAX_ENTRY_LENGTH = 600;

export const hookCommand: Command = {
  name: "hook",
  operands: "",
  summary: "As a PostToolUse hook, tell Claude of the errors and warnings that its edit has brought",
  flags: LAUNCH_FLAGS,

  async run(call) {
    const hookCall = hookCallIn(call.terminal.input ?? "");
    if (!hookCall) throw new UsageError("This is for Claude Code to run, with a PostToolUse call on standard input.");
    try {
      const reports = await findingsOfEdit(call, hookCall);
      const hookSpecificOutput = { hookEventName: "PostToolUse", additionalContext: messageFor(reports) };
      if (reports.length > 0) call.terminal.out(`${JSON.stringify({ hookSpecificOutput })}\n`);
    } catch (error) {
      // Any other exit code would put our trouble in Claude's way.
      call.terminal.error(`rulelens: ${printable(errorMessage(error))}\n`);
    }
    return EXIT.clean;
  },
};

async function findingsOfEdit(call: Call, hookCall: HookCall): Promise<Report[]> {
  const { workspace } = call;
  const cwd = call.path(hookCall.cwd ?? ".");
  const path = realPathToBe(workspace, resolve(cwd, fromNative(workspace.platform.os, hookCall.tool_input.file_path)));
  const analysis = await call.analyse(call.rootFor(path), call.isUsersOwn(path));
  const old = await oldTextOf(analysis, path, hookCall);
  const before = analysis.with(new Map([[path, old]]));
  const matters = ({ snapshot }: Analysis) =>
    snapshot.memoryFileAt(path) !== undefined || intendedPathOf(path) !== undefined;
  if (!matters(analysis) && !matters(before) && !/\/\.claude\/|\.json$/.test(path)) return [];
  await analysis.gatherEvidence(analysis.paths().filter((other) => other === path));
  const found = analysis.diagnostics().filter(({ severity }) => isAtLeast(severity, "warning"));
  const brought = await analysis.broughtSince(before, found);
  const inOrder = brought.toSorted((a, b) => Number(b.severity === "error") - Number(a.severity === "error"));
  return reportsOf(analysis, inOrder, (file) => (isInside(cwd, file) ? relative(cwd, file) : file));
}

/** From the call if it has it, and else from HEAD. `null` for a new file. */
async function oldTextOf(
  analysis: Analysis,
  path: string,
  { tool_input: input, tool_response: response }: HookCall,
): Promise<string | null> {
  if (response?.type === "create") return null;
  if (typeof response?.originalFile === "string") return response.originalFile.replace(/^\ufeff/, "");
  const text = textOf(analysis.workspace, path) ?? "";
  const inStyle = (part: string) => withLineBreaks(part, lineBreakOf(text));
  const around = input.new_string ? text.split(inStyle(input.new_string)) : [];
  if (input.old_string !== undefined && (around.length === 2 || (input.replace_all && around.length > 2)))
    return around.join(inStyle(input.old_string));
  try {
    return textOf((await analysis.atMergeBase("HEAD")).before.workspace, path) ?? null;
  } catch (error) {
    if (error instanceof NoRevision) return null;
    throw error;
  }
}

function messageFor(reports: readonly Report[]): string {
  let message = `Rulelens: this edit has brought ${counted(reports.length, "problem")} in Claude Code's memory files.`;
  for (const [at, { file, line, severity, check, message: text, fixes }] of reports.entries()) {
    const fix = fixes[0] ? ` Fix: ${shortened(fixes[0].title, MAX_ENTRY_LENGTH / 3)}` : "";
    const entry = `\n- ${printable(shortened(`${file}:${line} ${severity} ${check}: ${text}`, MAX_ENTRY_LENGTH) + fix)}`;
    if (message.length + entry.length > MAX_LENGTH)
      return `${message}\nAnd ${reports.length - at} more, which \`rulelens check\` lists.`;
    message += entry;
  }
  return message;
}
