import type { Analysis } from "../analysis";
import { groupBy, unique } from "../base/collections";
import { foldersDownTo, isInside, relative } from "../base/paths";
import { counted } from "../base/wording";
import { isAtLeast } from "../config/check-ids";
import { repositoryOf } from "../workspace/repository";
import { EXIT, LAUNCH_FLAGS, type Call, type Command } from "./command";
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
    const isFixing = call.has("fix") || call.has("diff");
    const named = call.operands.length > 0 ? call.operands.map((path) => call.existingPath(path)) : [call.cwd];
    const projects = groupBy(named, (path) => call.rootFor(path));
    const top = topFolderOf([...projects.keys()], call);
    const nameOf = (path: string) =>
      format.pathsFrom === "cwd" ? call.shown(path) : isInside(top, path) ? relative(top, path) || "." : path;
    const reports: Report[][] = [];
    let files = 0;
    let gitFailed = false;
    for (const [root, paths] of projects) {
      const opened = await call.analyse(root, call.has("user") || paths.some((path) => call.isUsersOwn(path)));
      const isWanted = selection(paths, opened, call);
      await opened.gatherEvidence(opened.paths().filter(isWanted));
      noteMissingHistory(opened, call);
      const analysis = isFixing ? fix(opened, isWanted, call) : opened;
      const checked = analysis.paths().filter(isWanted);
      files += checked.length;
      gitFailed ||= opened.snapshot.index.listing.gitWarning !== undefined;
      const diagnostics = checked.flatMap((path) => analysis.diagnosticsIn(path));
      reports.push(reportsOf(analysis, diagnostics, nameOf));
    }
    const all = reports.flat();
    if (isFixing) explainRefusals(all, call);
    const failing = all.filter(({ severity }) => threshold !== "never" && isAtLeast(severity, threshold)).length;
    if (!call.has("diff")) call.terminal.out(format.print(all, { files, gitFailed, colour: call.terminal.colour }));
    else if (failing > 0)
      call.terminal.error(`The check fails on ${counted(failing, "finding")}. Leave out --diff to see which.\n`);
    return failing > 0 ? EXIT.findings : EXIT.clean;
  },
};

/**
 * The root of the one repository that a report is about. The current one comes first, since a submodule's files are
 * known by their paths in it. Without git, the current folder stands in.
 */
function topFolderOf(roots: readonly string[], { workspace, cwd }: Call): string {
  const repositories = [cwd, ...roots].flatMap((folder) => repositoryOf(workspace, folder)?.root ?? []);
  return repositories.find((repository) => roots.some((root) => isInside(repository, root))) ?? cwd;
}

/** The whole project is analysed, but only what was named is reported. With no operand, that is all of it. */
function selection(named: readonly string[], { root, snapshot }: Analysis, call: Call): (path: string) => boolean {
  const real = (path: string) => call.workspace.realPath(path) ?? path;
  const wanted = new Set(named.flatMap((path) => [path, real(path)]));
  if (call.operands.length === 0 || wanted.has(root)) return () => true;
  const isWanted = (path: string) => foldersDownTo(path).some((folder) => wanted.has(folder));
  // A symlink in a named folder is reported at its target.
  for (const { path } of snapshot.inventory().slots) if (isWanted(path)) wanted.add(real(path));
  return isWanted;
}

function fix(analysis: Analysis, isWanted: (path: string) => boolean, call: Call): Analysis {
  const plan = analysis.planSafeFixes(isWanted);
  if (call.has("diff")) {
    call.terminal.out(diffOf(plan, analysis, call));
    return analysis;
  }
  writePlan(plan);
  for (const { path } of plan.changes) call.terminal.error(`Fixed ${printable(call.shown(path))}\n`);
  return analysis.after(plan);
}

/** Git's failure has a warning of its own. */
function noteMissingHistory({ snapshot }: Analysis, { terminal }: Call): void {
  const effect = "so checks that go by history find less";
  if (!snapshot.loader.folders.repository) terminal.error(`This folder is in no git repository, ${effect}.\n`);
  else if (snapshot.evidence.history.extent() === "shallow")
    terminal.error(`This clone is shallow, ${effect}. \`git fetch --unshallow\` completes it.\n`);
}

function explainRefusals(reports: readonly Report[], { terminal }: Call): void {
  const lines = reports.flatMap(({ file, refusal }) => {
    const reason = refusal();
    return reason === undefined ? [] : `Cannot fix ${file}: ${reason}`;
  });
  for (const line of unique(lines)) terminal.error(`${printable(line)}\n`);
}
