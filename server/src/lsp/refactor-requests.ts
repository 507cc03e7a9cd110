/** Refactors and fixes travel as `RefactorCall`s: in our own requests, in commands, and as the data of code actions. */
import { LSPErrorCodes, ResponseError } from "vscode-languageserver";
import type { Analysis } from "../analysis";
import { FILE_START } from "../base/span";
import { atEachPlace } from "../checks/identity";
import { Refused, type Plan } from "../edits/plan";
import type { Declined, RefactorCall } from "../protocol";
import { textAnswer, type Target } from "../refactors/refactor";
import { realPathToBe } from "../workspace/real-path";
import { Converter } from "./converter";
import { toEditPlan } from "./edit-plan";
import { onRequest } from "./on-request";
import type { Session } from "./session";

const NOT_ON_DISK = "Save the file to disk first.";

export function serveRefactorRequests(session: Session): void {
  onRequest(session, "rulelens/refactorQuestions", (call) =>
    orDeclined(async () => {
      const analysis = await session.projects.analysisOf(projectOf(session, call));
      const target = targetOf(session, analysis, call);
      return {
        questions: call.refactor === "fix" ? [] : analysis.questionsFor(call.refactor, target, call.answers ?? {}),
      };
    }),
  );
  onRequest(session, "rulelens/refactorPlan", (call) =>
    orDeclined(async () => ({ plan: toEditPlan(await planOf(session, call), session) })),
  );
}

export async function planOf(session: Session, call: RefactorCall): Promise<Plan> {
  return planIn(session, await session.projects.freshAnalysisOf(projectOf(session, call)), call);
}

/** A fix is named by its check and title, at the range of its finding. With neither, the call means all safe fixes. */
export function planIn(session: Session, analysis: Analysis, call: RefactorCall): Plan {
  const target = targetOf(session, analysis, call);
  if (call.refactor !== "fix") return analysis.planRefactor(call.refactor, target, call.answers);
  if (!call.answers) return analysis.planSafeFixes((path) => path === target.path);
  const [check, title] = [textAnswer(call.answers, "check"), textAnswer(call.answers, "title")];
  const fix = atEachPlace(analysis.diagnosticsIn(target.path))
    .filter((diagnostic) => diagnostic.check === check && diagnostic.span.start === target.span.start)
    .flatMap((diagnostic) => analysis.fixesOf(diagnostic))
    .find((candidate) => candidate.title === title);
  if (!fix) throw new Refused("That finding is gone.");
  return analysis.planFix(fix);
}

/** The project that offered the action must be the one that plans it. */
function projectOf({ editor, projects }: Session, { uri }: RefactorCall): string {
  const named = editor.pathOf(uri);
  const root = named && (projects.checkerOf(named) ?? projects.rootOf(named));
  if (!root) throw new Refused(NOT_ON_DISK);
  return root;
}

function targetOf({ editor }: Session, analysis: Analysis, { refactor, uri, range, version }: RefactorCall): Target {
  const named = editor.pathOf(uri);
  if (named === undefined) throw new Refused(NOT_ON_DISK);
  if (version !== undefined && version !== (editor.versionOf(uri) ?? version))
    throw new Refused("The text has changed meanwhile. Try again.");
  // A rename moves a symlink itself. All else edits its target.
  const path = refactor === "rename" ? named : realPathToBe(analysis.workspace, named);
  return { path, span: range ? new Converter(analysis.workspace, editor).span(path, range) : FILE_START };
}

export async function orDeclined<Result>(work: () => Promise<Result>): Promise<Result | Declined> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Refused) return { declined: error.message };
    throw error;
  }
}

/** For the protocol's own requests, where a refusal is an error that the editor shows. */
export async function orFailed<Result>(work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof Refused ? new ResponseError(LSPErrorCodes.RequestFailed, error.message) : error;
  }
}
