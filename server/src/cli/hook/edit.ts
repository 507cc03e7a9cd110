/** Tells of the errors and warnings that one Edit or Write has brought. */
import { Analysis, type Diagnostic } from "../../analysis";
import { lineBreakOf, withLineBreaks } from "../../base/line-index";
import { resolve } from "../../base/paths";
import { shortened } from "../../base/wording";
import { narrowedTo, partsOf } from "../../checks/identity";
import { broughtSince, changeSince } from "../../comparison";
import { describeProblems, type ConfigReading } from "../../config/read-config";
import { intendedPathOf } from "../../loading/misnamed";
import { fromNative } from "../../workspace/platform";
import { realPathToBe } from "../../workspace/real-path";
import { NoRevision } from "../../workspace/revision";
import { textOf } from "../../workspace/workspace";
import type { Call } from "../command";
import { reportsOf } from "../report";
import { printable } from "../style";
import { isConfiguration, type EditCall } from "./hook-call";
import {
  entryFor,
  errorsFirst,
  isPage,
  isProven,
  marksOf,
  MAX_ENTRY_LENGTH,
  MAX_LENGTH,
  messageFor,
  namerFrom,
} from "./news";
import { Session } from "./session";

/** Empty if there is nothing to tell. */
export async function newsOfEdit(call: Call, hookCall: EditCall): Promise<string> {
  const { workspace } = call;
  const cwd = call.path(hookCall.cwd ?? ".");
  const path = realPathToBe(workspace, resolve(cwd, fromNative(workspace.platform.os, hookCall.tool_input.file_path)));
  const nameOf = namerFrom(cwd);
  // Other commands stop at a faulty configuration, but Claude would never hear why this one had.
  const analysis = await Analysis.open(workspace, call.rootFor(path), {
    ...call.launch(),
    userFiles: call.isUsersOwn(path),
  });
  call.warnAbout(analysis.index.listing);
  const before = analysis.with(new Map([[path, await oldTextOf(analysis, path, hookCall)]]));
  const isChecked = ({ snapshot }: Analysis) => snapshot.checkedFileAt(path) !== undefined;
  if (!isChecked(analysis) && !isChecked(before) && intendedPathOf(path) === undefined && !isConfiguration(path))
    return "";
  const notice = noticeOfFaults(analysis.config, nameOf);
  // All that the configuration had switched off would seem to be new.
  if (notice !== "" && path === realPathToBe(workspace, analysis.config.path)) return notice;
  const found = await findingsOfEdit(analysis, before, path);
  const marks = found.flatMap(partsOf).flatMap((fault) => marksOf(analysis, fault));
  new Session(workspace.platform, hookCall.session_id).noteTold(marks);
  const entries = reportsOf(analysis, found, nameOf).map(entryFor);
  return [notice, messageFor("edit", entries, MAX_LENGTH - notice.length)].filter(Boolean).join("\n");
}

/** The errors come first. */
async function findingsOfEdit(after: Analysis, before: Analysis, path: string): Promise<Diagnostic[]> {
  const analysis = await after.resolved((other) => other === path);
  // The faults of a page are not new for being linked to.
  const isCompared = (other: string) => other === path || !isPage(analysis, other) || isPage(before, other);
  const found = analysis
    .paths()
    .filter(isCompared)
    .flatMap((other) => analysis.diagnosticsIn(other))
    .filter(isProven);
  const faults = new Set(await broughtSince(before, analysis, found));
  return errorsFirst(narrowedTo(found, (part) => faults.has(part) && isProven(part)));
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
  { tool_input: input, tool_response: response }: EditCall,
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
