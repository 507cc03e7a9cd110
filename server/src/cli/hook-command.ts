import { Analysis, type Diagnostic } from "../analysis";
import { errorMessage } from "../base/errors";
import { lineBreakOf, withLineBreaks } from "../base/line-index";
import { isInside, relative, resolve } from "../base/paths";
import { counted, shortened } from "../base/wording";
import { narrowedTo } from "../checks/identity";
import { broughtSince, changeSince } from "../comparison";
import { isAtLeast } from "../config/check-ids";
import { describeProblems, type ConfigReading } from "../config/read-config";
import { intendedPathOf } from "../loading/misnamed";
import { fromNative } from "../workspace/platform";
import { realPathToBe } from "../workspace/real-path";
import { NoRevision } from "../workspace/revision";
import { textOf } from "../workspace/workspace";
import { Call, EXIT, LAUNCH_FLAGS, UsageError, type Command } from "./command";
import { hookCallIn, isConfiguration, type HookCall } from "./hook-call";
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
      const additionalContext = await newsOfEdit(call, hookCall);
      const hookSpecificOutput = { hookEventName: "PostToolUse", additionalContext };
      if (additionalContext !== "") call.terminal.out(`${JSON.stringify({ hookSpecificOutput })}\n`);
    } catch (error) {
      // Any other exit code would put our trouble in Claude's way.
      call.terminal.error(`rulelens: ${printable(errorMessage(error))}\n`);
    }
    return EXIT.clean;
  },
};

/** Empty if there is nothing to tell. */
async function newsOfEdit(call: Call, hookCall: HookCall): Promise<string> {
  const { workspace } = call;
  const cwd = call.path(hookCall.cwd ?? ".");
  const path = realPathToBe(workspace, resolve(cwd, fromNative(workspace.platform.os, hookCall.tool_input.file_path)));
  const nameOf = (file: string) => (isInside(cwd, file) ? relative(cwd, file) : file);
  // Other commands stop at a faulty configuration, but Claude would never hear why this one had.
  const analysis = await Analysis.open(workspace, call.rootFor(path), {
    ...call.launch(),
    userFiles: call.isUsersOwn(path),
  });
  call.warnAbout(analysis.index.listing);
  const before = analysis.with(new Map([[path, await oldTextOf(analysis, path, hookCall)]]));
  const isMemory = ({ snapshot }: Analysis) => snapshot.memoryFileAt(path) !== undefined;
  if (!isMemory(analysis) && !isMemory(before) && intendedPathOf(path) === undefined && !isConfiguration(path))
    return "";
  const notice = noticeOfFaults(analysis.config, nameOf);
  // All that the configuration had switched off would seem to be new.
  if (notice !== "" && path === realPathToBe(workspace, analysis.config.path)) return notice;
  const reports = reportsOf(analysis, await findingsOfEdit(analysis, before, path), nameOf);
  return [notice, messageFor(reports, MAX_LENGTH - notice.length)].filter(Boolean).join("\n");
}

/** The errors come first. */
async function findingsOfEdit(after: Analysis, before: Analysis, path: string): Promise<Diagnostic[]> {
  const analysis = await after.resolved((other) => other === path);
  const found = analysis.diagnostics().filter(({ severity }) => isAtLeast(severity, "warning"));
  const faults = new Set(await broughtSince(before, analysis, found));
  const brought = narrowedTo(found, (part) => faults.has(part) && isAtLeast(part.severity, "warning"));
  return brought.toSorted((a, b) => Number(b.severity === "error") - Number(a.severity === "error"));
}

function noticeOfFaults(config: ConfigReading, nameOf: (file: string) => string): string {
  if (config.problems.length === 0) return "";
  const list = printable(shortened(describeProblems(config, nameOf).join(" "), MAX_ENTRY_LENGTH));
  return `Rulelens: its configuration is broken, and \`rulelens check\` fails until that is fixed.\n- ${list}`;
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
    const [head] = (await changeSince(analysis, "HEAD")).bases;
    return textOf(head, path) ?? null;
  } catch (error) {
    if (error instanceof NoRevision) return null;
    throw error;
  }
}

function messageFor(reports: readonly Report[], maxLength: number): string {
  if (reports.length === 0) return "";
  let message = `Rulelens: this edit has brought ${counted(reports.length, "problem")} in Claude Code's memory files.`;
  for (const [at, { file, line, severity, check, message: text, fixes }] of reports.entries()) {
    const fix = fixes[0] ? ` Fix: ${shortened(fixes[0].title, MAX_ENTRY_LENGTH / 3)}` : "";
    const entry = `\n- ${printable(shortened(`${file}:${line} ${severity} ${check}: ${text}`, MAX_ENTRY_LENGTH) + fix)}`;
    if (message.length + entry.length > maxLength)
      return `${message}\nAnd ${reports.length - at} more, which \`rulelens check\` lists.`;
    message += entry;
  }
  return message;
}
