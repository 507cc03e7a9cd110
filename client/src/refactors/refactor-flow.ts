import { Uri, window, workspace } from "vscode";
import type { Declined, EditPlan, RefactorCall } from "../../../server/src/protocol";
import { Refusal } from "../messages";
import type { Server } from "../server";
import { withoutBackticks, withoutIcons } from "../wording";
import { OpenedPlan } from "./opened-plan";
import type { PlanWriter } from "./plan-writer";
import type { Preview } from "./preview";
import { ask } from "./questions";

const DONE_MESSAGE_MS = 5000;

/** Every refactor and fix takes this way: the server's questions, its plan, the user's consent, and one edit. */
export class RefactorFlow {
  constructor(
    private readonly server: Server,
    private readonly preview: Preview,
    private readonly writer: PlanWriter,
  ) {}

  async run(unanswered: RefactorCall): Promise<void> {
    const call = unanswered.refactor === "fix" ? unanswered : await this.answered(unanswered);
    if (!call) return;
    const { plan } = accepted(await this.server.request("rulelens/refactorPlan", call));
    if (plan.changes.length === 0) throw new Refusal(plan.notes.join(" ") || "There is nothing to change.");
    const opened = await OpenedPlan.open(plan);
    if (!(await this.hasConsent(opened))) return;
    await this.writer.write(opened);
    await showOutcome(plan);
  }

  /** Each answer can change the questions that follow it. Undefined if the user cancels. */
  private async answered(call: RefactorCall): Promise<RefactorCall | undefined> {
    const { questions } = accepted(await this.server.request("rulelens/refactorQuestions", call));
    const question = questions.find(({ key }) => call.answers?.[key] === undefined);
    if (!question) return call;
    const answer = await ask(question);
    if (answer === undefined) return undefined;
    return this.answered({ ...call, answers: { ...call.answers, [question.key]: answer } });
  }

  private async hasConsent(opened: OpenedPlan): Promise<boolean> {
    const { title, notes, needsPreview } = opened.plan;
    if (needsPreview) return this.preview.confirm(opened);
    if (notes.length === 0) return true;
    const options = { modal: true, detail: withoutBackticks(notes.join("\n\n")) };
    return (await window.showInformationMessage(withoutBackticks(title), options, "Apply")) !== undefined;
  }
}

function accepted<Result extends object>(result: Result | Declined): Result {
  if ("declined" in result) throw new Refusal(result.declined);
  return result;
}

/** A file that is created and nothing else is there to be written in. After a move, the cursor stays where undo is. */
async function showOutcome({ title, changes }: EditPlan): Promise<void> {
  const [first] = changes;
  if (changes.length > 1)
    window.setStatusBarMessage(`$(check) ${withoutIcons(withoutBackticks(title))}`, DONE_MESSAGE_MS);
  else if (first?.kind === "create") {
    const document = await workspace.openTextDocument(Uri.parse(first.uri));
    const { range } = document.lineAt(document.lineCount - 1);
    await window.showTextDocument(document, { preview: false, selection: range.with(range.end) });
  }
}
