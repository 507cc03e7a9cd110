/** Notes the errors and warnings at the start of a turn, and at its end tells of those that the turn has brought. */
import { Analysis, type Diagnostic } from "../../analysis";
import { join } from "../../base/paths";
import { code } from "../../base/wording";
import { partsOf, unexcused } from "../../checks/identity";
import { broughtBy, changeSince } from "../../comparison";
import { evidenceFor } from "../../evidence/evidence";
import { UNCOMMITTED } from "../../evidence/history";
import { reflogOf, stepsSince, type Steps } from "../../workspace/reflog";
import { commonGitFolderOf } from "../../workspace/repository";
import { mergeHeadsOf } from "../../workspace/revision";
import { textOf } from "../../workspace/workspace";
import type { Call } from "../command";
import { withChecksFor } from "../kind-filter";
import { reportsOf, type Report } from "../report";
import { changedCheckoutOf } from "./checkout";
import type { TurnCall } from "./hook-call";
import {
  entryFor,
  errorsFirst,
  hashedIdentityOf,
  isPage,
  isProven,
  marksOf,
  MAX_LENGTH,
  messageFor,
  namerFrom,
} from "./news";
import { hashOf, Session } from "./session";

const ADVICE = "Update those lines. If the change is not yours, or a line should stay, only tell the user.";
/** Each costs a check of its own. */
const MAX_BROUGHT_COMMITS = 5;

/** Empty if there is nothing to tell. */
export async function newsOfTurn(call: Call, turnCall: TurnCall): Promise<string> {
  const { workspace } = call;
  const checkout = await changedCheckoutOf(turnCall, workspace);
  if (!checkout) return "";
  const { root, stamp, baseline: start } = checkout;
  const [session, state] = [new Session(workspace.platform, turnCall.session_id), { root: hashOf(root), stamp }];
  // The old baseline goes first. If it outlived a check that fails, the user's changes would pass for Claude's.
  if (!session.save(state)) return "";

  const [analysis, reflog] = await Promise.all([checked(call, root), reflogOf(workspace, root)]);
  if (!analysis) return "";
  const found = analysis.diagnostics().flatMap(partsOf).filter(isProven);
  const faults = new Map(found.map((fault) => [fault, hashedIdentityOf(analysis, fault)]));
  const baseline = {
    setup: setupOf(analysis),
    step: hashOf(reflog[0]?.key ?? ""),
    pages: analysis.paths().flatMap((path) => (isPage(analysis, path) ? hashOf(path) : [])),
    faults: [...faults.values()],
  };
  if (!session.save({ ...state, baseline }) || start?.setup !== baseline.setup) return "";

  const [told, steps] = [session.told(), stepsSince(reflog, ({ key }) => hashOf(key) === start.step)];
  const fresh = unexcused(start.faults, faults)
    // The faults of a page are not new for being linked to.
    .filter(({ path }) => !isPage(analysis, path) || start.pages.includes(hashOf(path)))
    .filter((fault) => !marksOf(analysis, fault).some((mark) => told.has(mark)));
  const news = errorsFirst(await withoutThoseOfOthers(fresh, analysis, steps));
  session.noteTold(news.flatMap((fault) => marksOf(analysis, fault)));
  const reports = reportsOf(analysis, news, namerFrom(call.path(turnCall.cwd ?? ".")));
  const entries = reports.map((report, at) => ownRemovalIn(report, news[at]?.removal, steps) ?? entryFor(report));
  return entries.length === 0 ? "" : `${messageFor("turn", entries, MAX_LENGTH - ADVICE.length)}\n${ADVICE}`;
}

/** Undefined while the configuration is broken, of which the hook tells after an edit. */
async function checked(call: Call, root: string): Promise<Analysis | undefined> {
  const { workspace, terminal } = call;
  const evidence = evidenceFor(workspace, root, workspace.sources.cache);
  const analysis = await Analysis.open(workspace, root, { ...call.launch(), userFiles: false, evidence });
  if (analysis.config.problems.length > 0) return undefined;
  terminal.learnSecretsOf(analysis.snapshot);
  return withChecksFor(analysis, isProven).resolved();
}

/** If any of this changes in a turn, old faults come to light and would seem to be new. */
function setupOf({ workspace, root, config, index }: Analysis): string {
  const shallowCommits = textOf(workspace, join(commonGitFolderOf(workspace, root), "shallow"));
  return hashOf(JSON.stringify([textOf(workspace, config.path), !!index.listing.isTracked, shallowCommits]));
}

/** Leaves out the faults that came with a checkout, a pull, a rebase or a merge that is still under way. */
async function withoutThoseOfOthers(
  faults: readonly Diagnostic[],
  analysis: Analysis,
  { brought }: Steps,
): Promise<readonly Diagnostic[]> {
  let own = faults;
  for (const commit of [...mergeHeadsOf(analysis.workspace, analysis.root), ...brought.slice(0, MAX_BROUGHT_COMMITS)])
    if (own.length > 0) own = await broughtBy(await changeSince(analysis, commit), analysis, own);
  return own;
}

/** Undefined unless the finding is about a path that went in this turn. */
function ownRemovalIn({ file, line }: Report, removal: Diagnostic["removal"], { own }: Steps): string | undefined {
  if (!removal || (removal.commit !== UNCOMMITTED && !own.has(removal.commit.id))) return undefined;
  const { path, successor, isDeleted } = removal;
  const verb = successor !== undefined ? "moved" : isDeleted ? "removed" : "moved or removed";
  const place = successor === undefined ? "" : ` It is now ${code(successor)}.`;
  return `You ${verb} ${code(path)}, which ${file}:${line} names.${place}`;
}
