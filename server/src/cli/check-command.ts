import type { Analysis, Diagnostic } from "../analysis";
import { groupBy, unique } from "../base/collections";
import { lazy } from "../base/memo";
import { isInside, join, relative } from "../base/paths";
import { code, counted } from "../base/wording";
import { isSafe, isWarranted } from "../checks/check";
import { partsOf, wordingOf } from "../checks/identity";
import { broughtBy, changeSince, foundInChange } from "../comparison";
import { CHECK_IDS, SEVERITIES, isAtLeast } from "../config/check-ids";
import type { Plan } from "../edits/plan";
import { Change } from "../workspace/change";
import { commonGitFolderOf, repositoryOf } from "../workspace/repository";
import { EXIT, LAUNCH_FLAGS, UsageError, suggestion, type Call, type Command } from "./command";
import { diffOf } from "./diff";
import { FORMATS, FORMAT_NAMES } from "./formats";
import { withChecksFor, type KindFilter } from "./kind-filter";
import { reportsOf, type Report } from "./report";
import { selectionOf } from "./selection";
import { printable } from "./style";
import { writePlan } from "./write-plan";

const THRESHOLDS = ["error", "warning", "info", "never"] as const;

export const checkCommand: Command = {
  name: "check",
  operands: "[PATH...]",
  summary: "Report the problems in a project's memory files",
  flags: {
    format: { takes: FORMAT_NAMES, help: "How to print the findings (default text)" },
    fix: { help: "Apply the safe fixes, and report what is left" },
    "unsafe-fixes": {
      help: "With --fix or --diff: also follow renames that git records, and set the `paths` that a rule declares",
    },
    since: { takes: "REF", help: "Only the findings that are new since the merge base with REF" },
    staged: { help: "Only the findings that the staged changes add" },
    only: { takes: "CHECK", repeats: true, help: "Only this check's findings and fixes" },
    "min-severity": { takes: SEVERITIES, help: "Only the findings of this severity or above" },
    diff: { help: "Print the safe fixes as a diff, and write nothing" },
    "fail-on": { takes: THRESHOLDS, help: "The lowest severity that gives exit code 1 (default error)" },
    user: { help: "Include your own files: user, managed, auto memory, and folders above the root" },
    "no-cache": { help: "Neither read nor write the cache of results from git's history" },
    ...LAUNCH_FLAGS,
  },

  async run(call) {
    const format = FORMATS[call.choice("format", FORMAT_NAMES) ?? "text"];
    const threshold = call.choice("fail-on", THRESHOLDS) ?? "error";
    const isFixing = call.has("fix") || call.has("diff");
    if (call.has("unsafe-fixes") && !isFixing) throw new UsageError("--unsafe-fixes goes with --fix or --diff.");
    const isAsked = filterOf(call);
    let since = call.value("since");
    const named = call.operands.length > 0 ? call.operands.map((path) => call.existingPath(path)) : [call.cwd];
    const projects = groupBy(named, (path) => call.rootFor(path));
    const top = topFolderOf([...projects.keys()], call);
    const nameOf = (path: string) =>
      format.pathsFrom === "cwd" ? call.shown(path) : isInside(top, path) ? relative(top, path) || "." : path;
    const reports: Report[][] = [];
    let files = 0;
    let gitFailed = false;
    for (const [root, paths] of projects) {
      const userFiles = call.has("user") || paths.some((path) => call.isUsersOwn(path));
      const workTree = lazy(() => call.analyse(root, userFiles));
      const { whole, change } = await subjectOf(call, root, userFiles, workTree);
      const isWanted = selectionOf(paths, whole, call);
      const prepared = (analysis: Analysis) => withChecksFor(analysis, isAsked).resolved(isWanted);
      const checked = await prepared(whole);
      noteMissingFacts(checked, call);
      const findingsOf = async (analysis: Analysis) => {
        const found = analysis
          .paths()
          .filter(isWanted)
          .flatMap((path) => analysis.diagnosticsIn(path))
          .filter(isAsked);
        return change ? (await broughtBy(change, analysis, found)).filter(isAsked) : found;
      };
      const plan = isFixing
        ? fix(
            change ? await prepared(await workTree()) : checked,
            isWanted,
            change ? likeAny(await findingsOf(checked)) : isAsked,
            call,
          )
        : undefined;
      const analysis = plan && !call.has("staged") ? await checked.after(plan).resolved(isWanted) : checked;
      const inSources = change ? await findingsInSources(change, checked, isWanted, call) : [];
      files += unique([...analysis.paths().filter(isWanted), ...inSources.map(({ path }) => path)]).length;
      gitFailed ||= checked.snapshot.index.listing.gitWarning !== undefined;
      since ??= change && parentsNameOf(change);
      reports.push(reportsOf(analysis, [...(await findingsOf(analysis)), ...inSources.filter(isAsked)], nameOf));
    }
    const all = reports.flat();
    if (isFixing) explainRefusals(all, call);
    const failing = all.filter(({ severity }) => threshold !== "never" && isAtLeast(severity, threshold)).length;
    if (!call.has("diff"))
      call.terminal.out(
        format.print(all, {
          files,
          gitFailed,
          colour: call.terminal.colour,
          showsHints: call.has("only") || call.has("min-severity"),
          folds: !call.has("only"),
          since,
        }),
      );
    else if (failing > 0)
      call.terminal.error(`The check fails on ${counted(failing, "finding")}. Leave out --diff to see which.\n`);
    return failing > 0 ? EXIT.findings : EXIT.clean;
  },
};

/** The state of the project that is checked, and the change that leads to it if only new findings are wanted. */
async function subjectOf(
  call: Call,
  root: string,
  userFiles: boolean,
  workTree: () => Promise<Analysis>,
): Promise<{ whole: Analysis; change?: Change }> {
  const { workspace, cwd } = call;
  const since = call.value("since");
  if (call.has("staged")) {
    // The variable is about the repository whose hook is running, and not about others that are named.
    const indexFile = root === call.rootFor(cwd) ? workspace.platform.env.GIT_INDEX_FILE : undefined;
    const change = await Change.staged(workspace, root, { since, indexFile });
    return { whole: await call.analyse(root, userFiles, change), change };
  }
  const opened = await workTree();
  const change = since === undefined ? undefined : await changeSince(opened, since);
  return { whole: change ? await opened.in(change.after, change.leftOut()) : opened, change };
}

async function findingsInSources(
  change: Change,
  analysis: Analysis,
  isWanted: (path: string) => boolean,
  call: Call,
): Promise<Diagnostic[]> {
  const { diagnostics, unread } = await foundInChange(change, analysis, isWanted);
  for (const file of unread) noteLimit(`${code(file)} is too large to compare, or cannot be read`, call);
  return diagnostics;
}

const parentsNameOf = ({ bases }: Change): string | undefined =>
  bases.length === 0 ? undefined : bases.length === 1 ? "HEAD" : "the parents of this merge";

/**
 * The root of the one repository that a report is about. The current one comes first, since a submodule's files are
 * known by their paths in it. Without git, the current folder stands in.
 */
function topFolderOf(roots: readonly string[], { workspace, cwd }: Call): string {
  const repositories = [cwd, ...roots].flatMap((folder) => repositoryOf(workspace, folder)?.root ?? []);
  return repositories.find((repository) => roots.some((root) => isInside(repository, root))) ?? cwd;
}

type Filter = (diagnostic: Diagnostic) => boolean;

function filterOf(call: Call): KindFilter {
  const least = call.choice("min-severity", SEVERITIES) ?? "hint";
  const ids = call.all("only").flatMap((list) => list.split(","));
  const unknown = ids.find((id) => !CHECK_IDS.some((known) => known === id));
  if (unknown !== undefined) throw new UsageError(`There is no check "${unknown}".${suggestion(unknown, CHECK_IDS)}`);
  return ({ check, severity }) => isAtLeast(severity, least) && (ids.length === 0 || ids.includes(check));
}

/** Each round of fixes makes its findings anew. */
function likeAny(found: readonly Diagnostic[]): Filter {
  const wordings = new Set(found.flatMap(partsOf).map(wordingOf));
  return (diagnostic) => partsOf(diagnostic).some((part) => wordings.has(wordingOf(part)));
}

/** Gives the plan, if it has been written. Only the work tree is ever written, so a staged fault is still there. */
function fix(analysis: Analysis, isWanted: (path: string) => boolean, isAsked: Filter, call: Call): Plan | undefined {
  const isAllowed = call.has("unsafe-fixes") ? isWarranted : isSafe;
  const plan = analysis.planSafeFixes(isWanted, (candidate, diagnostic) => isAllowed(candidate) && isAsked(diagnostic));
  if (call.has("diff")) {
    call.terminal.out(diffOf(plan, analysis, call));
    return undefined;
  }
  writePlan(plan);
  const where = call.has("staged") ? " in the work tree. Stage the fix to have it in the commit." : "";
  for (const { path } of plan.changes) call.terminal.error(`Fixed ${printable(call.shown(path))}${where}\n`);
  return plan;
}

/** Git's failure has a warning of its own. */
function noteMissingFacts({ snapshot, workspace, root, facts }: Analysis, call: Call): void {
  const { terminal } = call;
  const effect = "so checks that use git's history find less";
  if (!snapshot.loader.folders.repository) terminal.error(`This folder is not in a git repository, ${effect}.\n`);
  else if (workspace.kindOf(join(commonGitFolderOf(workspace, root), "shallow")))
    terminal.error(`This clone is shallow, ${effect}. \`git fetch --unshallow\` completes it.\n`);
  else if (
    workspace.list(join(commonGitFolderOf(workspace, root), "objects/pack")).some((name) => name.endsWith(".promisor"))
  )
    terminal.error(`This clone is partial, ${effect}. Clone without \`--filter\` to have it all.\n`);
  for (const limit of facts.limits()) noteLimit(limit, call);
}

function noteLimit(limit: string, { terminal }: Call): void {
  terminal.error(`Rulelens has reached a limit, and may find less: ${printable(limit)}.\n`);
}

function explainRefusals(reports: readonly Report[], { terminal }: Call): void {
  const lines = reports.flatMap(({ file, refusal }) => {
    const reason = refusal();
    return reason === undefined ? [] : `Cannot fix ${file}: ${reason}`;
  });
  for (const line of unique(lines)) terminal.error(`${printable(line)}\n`);
}
