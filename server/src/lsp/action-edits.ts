/** How the plan behind a code action reaches an editor without our client, and its notes the user. */
import type { CodeAction, Command } from "vscode-languageserver";
import type { Analysis } from "../analysis";
import { unique } from "../base/collections";
import { lazy } from "../base/memo";
import { code, listed } from "../base/wording";
import { Refused, type Plan } from "../edits/plan";
import type { RefactorCall } from "../protocol";
import { requireOperations, toWorkspaceEdit } from "./edit-plan";
import { planIn, planOf } from "./refactor-requests";
import type { Session } from "./session";

/** Run by the server. Takes a `RefactorCall`. */
export const APPLY_COMMAND = "rulelens.applyPlan";

/** Editors run it on save, where only an edit is sure to come before the file is written. */
export const FIX_ALL = "source.fixAll.rulelens";

const [APPLY, CANCEL] = [{ title: "Apply" }, { title: "Cancel" }];

const applying = (title: string, call: RefactorCall): Command => ({ title, command: APPLY_COMMAND, arguments: [call] });

/**
 * For an editor that cannot resolve an action's `data`. A command is best, since it is planned only once it is chosen.
 * Failing that, the edit goes with the list, which has no way to tell the user anything.
 */
export async function withoutData(session: Session, root: string, actions: CodeAction[]): Promise<CodeAction[]> {
  const { applyEdit, actionLiterals } = session.supports;
  const analysis = lazy(() => session.projects.freshAnalysisOf(root));
  const complete: CodeAction[] = [];
  for (const { data, ...action } of actions) {
    const call = data as RefactorCall | undefined;
    if (!call) complete.push(action);
    else if (applyEdit && !(actionLiterals && action.kind === FIX_ALL))
      complete.push({ ...action, command: applying(action.title, call) });
    else if (actionLiterals) complete.push({ ...action, ...editAtOnce(session, await analysis(), call) });
  }
  return complete;
}

function editAtOnce(session: Session, analysis: Analysis, call: RefactorCall): Pick<CodeAction, "edit" | "disabled"> {
  try {
    const plan = planIn(session, analysis, call);
    if (plan.notes.length === 0) return { edit: toWorkspaceEdit(plan, session) };
    return { disabled: { reason: "This editor cannot show the notes of this edit. The `rulelens` command can." } };
  } catch (error) {
    if (error instanceof Refused) return { disabled: { reason: error.message } };
    throw error;
  }
}

/** Throws `Refused`. */
export async function resolveAction(session: Session, action: CodeAction): Promise<CodeAction> {
  const { applyEdit, resolvingCommands } = session.supports;
  const call = action.data as RefactorCall;
  const plan = await planOf(session, call);
  // Neovim confirms an annotated edit file by file, so that the user could agree to a cut and not to its paste.
  if (plan.needsPreview && applyEdit && resolvingCommands && action.kind !== FIX_ALL)
    return { ...action, command: applying(action.title, call) };
  return { ...action, edit: toWorkspaceEdit(plan, session) };
}

/** Runs `APPLY_COMMAND`. Throws `Refused`. */
export async function applyPlan(session: Session, call: RefactorCall): Promise<void> {
  const plan = await agreedPlanOf(session, call);
  if (!plan) return;
  const edit = toWorkspaceEdit(plan, session);
  if (plan.changes.length === 0) return;
  const { applied, failureReason } = await session.connection.workspace.applyEdit({ label: plan.title, edit });
  if (!applied) throw new Refused(`The editor did not apply the edit${failureReason ? `: ${failureReason}` : "."}`);
}

/** Undefined if the user says no. The files can change while they think, so a yes is followed by a new plan. */
async function agreedPlanOf(session: Session, call: RefactorCall, agreed?: string): Promise<Plan | undefined> {
  const plan = await planOf(session, call);
  if (!plan.needsPreview) return plan;
  requireOperations(plan, session);
  const files = unique(plan.changes.map(({ path }) => code(path, Infinity)));
  const question = [`${plan.title}: this changes ${listed(files)}.`, ...plan.notes].join(" ");
  if (question === agreed) return { ...plan, notes: [], needsPreview: false };
  const answer = await session.connection.window.showWarningMessage(question, APPLY, CANCEL).catch(() => {
    throw new Refused("This edit needs your consent, which this editor cannot ask for. Use the `rulelens` command.");
  });
  return answer?.title === APPLY.title ? agreedPlanOf(session, call, question) : undefined;
}
