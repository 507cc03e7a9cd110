import { Uri, window, workspace } from "vscode";
import { TYPED, UNDECIDED, type EditPlan, type Option, type RefactorCall } from "../../../server/src/protocol";
import { showDone } from "../messages";
import { accepted, Refusal } from "../refusal";
import type { Server } from "../server";
import { withoutBackticks } from "../wording";
import { changesOf, requireSaved } from "./changes";
import type { Preview } from "./preview";
import { ask, type Answer } from "./questions";
import type { RefactorHistory } from "./undo/history";
import type { Changes } from "./undo/refactoring";

/** Every refactor and fix takes this way: the server's questions, its plan, the user's consent, and the edits. */
export class RefactorFlow {
  constructor(
    private readonly server: Server,
    private readonly preview: Preview,
    private readonly history: RefactorHistory,
  ) {}

  async run(unanswered: RefactorCall): Promise<void> {
    const origin = window.activeTextEditor;
    const call = unanswered.refactor === "fix" ? unanswered : await this.answered(unanswered);
    if (!call) return;
    // Halfway through an undo, the text is in two places or in none.
    await this.history.untilSettled();
    const { plan } = accepted(await this.server.request("rulelens/refactorPlan", call));
    if (plan.changes.length === 0) throw new Refusal(plan.notes.join(" ") || "There is nothing to change.");
    requireSaved(plan);
    const changes = await changesOf(plan);
    if (!(await this.hasConsent(plan, changes))) return;
    // The editor tells us only later which tab follows the preview, and undo must work from where the user was.
    if (plan.needsPreview && origin) await window.showTextDocument(origin.document, origin.viewColumn);
    await recode(plan);
    if (changes.files.length + changes.renames.length > 0)
      await this.history.apply(changes, origin?.document.uri.toString());
    await showOutcome(plan, origin?.document.uri);
  }

  /** Each answer can change the questions that follow it. Undefined if the user cancels. */
  private async answered(call: RefactorCall): Promise<RefactorCall | undefined> {
    const { questions } = accepted(await this.server.request("rulelens/refactorQuestions", call));
    const question = questions.find(({ key }) => call.answers?.[key] === undefined);
    if (!question) return call;
    const callWith = (answer: Answer) => ({ ...call, answers: { ...call.answers, [question.key]: answer } });
    const step = questions.indexOf(question) + 1;
    const counter = step > 1 && questions.length > 2 ? ` (${step} of ${questions.length})` : "";
    const answer = await ask(
      { ...question, prompt: question.prompt + counter },
      {
        objectionTo: async (answer) => (answer === UNDECIDED ? undefined : this.objectionTo(callWith(answer))),
        optionFor: (value) => this.optionFor(call, value),
      },
    );
    return answer === undefined || answer === UNDECIDED ? undefined : this.answered(callWith(answer));
  }

  /** Why the server would decline the answers so far. Once all are there, only the plan can tell. */
  private async objectionTo(call: RefactorCall): Promise<string | undefined> {
    const asked = await this.server.request("rulelens/refactorQuestions", call);
    if ("declined" in asked) return asked.declined;
    if (asked.questions.some(({ key }) => call.answers?.[key] === undefined)) return undefined;
    const planned = await this.server.request("rulelens/refactorPlan", call);
    return "declined" in planned ? planned.declined : undefined;
  }

  private async optionFor(call: RefactorCall, value: string): Promise<Option | undefined> {
    const answers = { ...call.answers, [TYPED]: value };
    const asked = await this.server.request("rulelens/refactorQuestions", { ...call, answers });
    const open = "declined" in asked ? undefined : asked.questions.find(({ key }) => call.answers?.[key] === undefined);
    return open?.kind === "many" ? open.options.find((option) => option.value === value) : undefined;
  }

  private async hasConsent(plan: EditPlan, changes: Changes): Promise<boolean> {
    const { title, notes, needsPreview } = plan;
    if (needsPreview) return this.preview.confirm(plan, changes);
    if (notes.length === 0) return true;
    const options = { modal: true, detail: withoutBackticks(notes.join("\n\n")) };
    return (await window.showInformationMessage(withoutBackticks(title), options, "Apply")) !== undefined;
  }
}

/** A conversion to UTF-8 is no step to undo, since the text stays the same. */
async function recode(plan: EditPlan): Promise<void> {
  requireSaved(plan);
  for (const change of plan.changes)
    if (change.kind === "recode") await workspace.fs.writeFile(Uri.parse(change.uri), Buffer.from(change.text));
}

/**
 * The cursor stays where it is, unless a file is only there to be written in, or the user's file is gone: undo needs a
 * file to be pressed in.
 */
async function showOutcome({ title, changes }: EditPlan, origin: Uri | undefined): Promise<void> {
  const [first] = changes;
  const written = changes.filter(({ kind, uri }) => kind !== "delete" && Uri.parse(uri).path !== origin?.path);
  const [only] = written.length === 1 ? written : [];
  if (changes.length > 1) showDone(only ? `${title}: see ${workspace.asRelativePath(Uri.parse(only.uri))}` : title);
  const isOriginGone = changes.some(({ kind, uri }) => kind === "delete" && Uri.parse(uri).path === origin?.path);
  const isNew = changes.length === 1 && first?.kind === "create" && first.uri.endsWith(".md");
  if (!first || first.kind === "delete" || !(isNew || isOriginGone)) return;
  const document = await workspace.openTextDocument(Uri.parse(first.uri));
  const { range } = document.lineAt(document.lineCount - 1);
  await window.showTextDocument(document, { preview: false, selection: range.with(range.end) });
}
