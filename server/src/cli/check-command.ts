import type { Analysis } from "../analysis";
import { groupBy } from "../base/collections";
import { LineIndex } from "../base/line-index";
import { isInside } from "../base/paths";
import { isAtLeast } from "../config/check-ids";
import { outcomeOf } from "../edits/plan";
import { EXIT, LAUNCH_FLAGS, UsageError, type Call, type Command } from "./command";
import { diffOf } from "./diff";
import { FORMATS, FORMAT_NAMES } from "./formats";
import { reportsOf, type Report } from "./report";
import { printable } from "./style";
import { writePlan } from "./write-plan";

const THRESHOLDS = ["error", "warning", "info", "never"] as const;

export const checkCommand: Command = {
  name: "check",
  operands: "[PATH...]",
  summary: "Report the faults in a project's memory files",
  flags: {
    format: { takes: FORMAT_NAMES, help: "How to print the findings (default text)" },
    fix: { help: "Apply the safe fixes, and report what is left" },
    diff: { help: "Print the safe fixes as a diff, and write nothing" },
    "fail-on": { takes: THRESHOLDS, help: "The least severity that gives exit code 1 (default error)" },
    user: { help: "Include your own files: user, managed, auto memory, and folders above the root" },
    ...LAUNCH_FLAGS,
  },

  async run(call) {
    const format = FORMATS[call.choice("format", FORMAT_NAMES) ?? "text"];
    const threshold = call.choice("fail-on", THRESHOLDS) ?? "error";
    const named = call.operands.length > 0 ? call.operands.map((path) => call.existingPath(path)) : [call.cwd];
    const reports: Report[][] = [];
    let files = 0;
    for (const [root, paths] of groupBy(named, (path) => call.rootFor(path))) {
      const opened = await call.analyse(root, call.has("user"));
      requireValidConfig(opened, call);
      const isWanted = selection(paths, root, call);
      const analysis = call.has("fix") || call.has("diff") ? fix(opened, isWanted, call) : opened;
      const checked = analysis.paths().filter(isWanted);
      files += checked.length;
      reports.push(
        reportsOf(
          analysis.workspace,
          checked.flatMap((path) => analysis.diagnosticsIn(path)),
          call,
        ),
      );
    }
    const all = reports.flat();
    if (!call.has("diff")) call.terminal.out(format(all, { files, colour: call.terminal.colour }));
    return threshold !== "never" && all.some(({ severity }) => isAtLeast(severity, threshold))
      ? EXIT.findings
      : EXIT.clean;
  },
};

/** The whole project is analysed, but only what was named is reported. With no operand, that is all of it. */
function selection(named: readonly string[], root: string, { workspace, operands }: Call): (path: string) => boolean {
  const wanted = named.flatMap((path) => [path, workspace.realPath(path) ?? path]);
  if (operands.length === 0 || wanted.includes(root)) return () => true;
  return (path) => wanted.some((folder) => isInside(folder, path));
}

function fix(analysis: Analysis, isWanted: (path: string) => boolean, call: Call): Analysis {
  const plan = analysis.planSafeFixes(isWanted);
  if (call.has("diff")) {
    call.terminal.out(diffOf(plan, call));
    return analysis;
  }
  writePlan(plan);
  for (const { path } of plan.changes) call.terminal.error(`Fixed ${printable(call.shown(path))}\n`);
  return analysis.with(outcomeOf(plan, analysis.workspace));
}

function requireValidConfig({ config: { path, text, problems } }: Analysis, call: Call): void {
  if (problems.length === 0) return;
  const lines = new LineIndex(text);
  throw new UsageError(
    problems.map(({ start, message }) => `${call.shown(path)}:${lines.lineAt(start) + 1}: ${message}`).join("\n"),
  );
}
