import { ThemeIcon, window, type QuickPick, type QuickPickItem } from "vscode";
import type { Budget, Option, Question } from "../../../server/src/protocol";
import { asText, warn } from "../messages";
import { withoutBackticks, withoutIcons } from "../wording";

type Choice = Exclude<Question, { kind: "text" }>;
type OptionItem = QuickPickItem & { readonly value: string; readonly option: Option };

export type Answer = string | string[];
/** Gives the reason why an answer will not do. */
type Judge<Given> = (answer: Given) => Promise<string | undefined>;

/** Stays open until the answer is a good one. Undefined if the user cancels. */
export async function ask(question: Question, objectionTo: Judge<Answer>): Promise<Answer | undefined> {
  if (question.kind === "text") {
    const answer = await window.showInputBox({
      title: withoutBackticks(question.prompt),
      value: question.initial,
      ignoreFocusOut: true,
      async validateInput(value) {
        if (value.trim() === "") return "Type an answer, or press Escape to cancel.";
        const objection = await objectionTo(value.trim());
        return objection && asText(objection);
      },
    });
    return answer?.trim();
  }
  const answerOf = (values: string[]) => (question.kind === "one" ? (values[0] ?? "") : values);
  const values = await choose(question, (values) => objectionTo(answerOf(values)));
  return values && answerOf(values);
}

function choose(question: Choice, objectionTo: Judge<string[]>): Promise<string[] | undefined> {
  const { kind, prompt, options, allowsOther } = question;
  const picker = window.createQuickPick<OptionItem>();
  const offered = options.map(itemOf);
  const defaults = offered.filter((_, index) => options[index]?.picked);
  picker.title = withoutBackticks(prompt);
  picker.placeholder = allowsOther ? (options.length > 0 ? "Choose, or type your own" : "Type an answer") : undefined;
  picker.ignoreFocusOut = true;
  picker.canSelectMany = kind === "many";
  picker.items = offered;
  if (kind === "many") picker.selectedItems = defaults;
  if (question.kind === "many" && question.budget) offerRedirects(picker, question.prompt, question.budget);

  // What is typed becomes a row in place of the defaults, so that Enter takes no answer that the filter hides.
  const typed = () => (allowsOther ? picker.value.trim() : "");
  function showTyped(objection?: string) {
    const value = typed();
    const own = { ...itemOf({ value, label: value, description: "as typed", detail: objection }), alwaysShow: true };
    picker.items = value === "" ? offered : [own, ...offered.filter((item) => item.value !== value)];
    if (kind === "many") picker.selectedItems = value === "" ? defaults : [own];
  }

  return new Promise((resolve, reject) => {
    picker.onDidChangeValue(() => {
      if (!allowsOther) return;
      showTyped();
      const value = typed();
      if (value === "") return;
      objectionTo([value]).then(
        (objection) => objection !== undefined && typed() === value && showTyped(objection),
        reject,
      );
    });
    picker.onDidAccept(() => {
      const chosen = picker.selectedItems.map(({ value }) => value);
      // Enter can come before the row for the last keystroke is drawn.
      const values = chosen.length === 0 && typed() !== "" ? [typed()] : chosen;
      if (values.length === 0) return;
      objectionTo(values).then((objection) => {
        // A list has no place of its own for a message.
        if (objection !== undefined) return void warn(objection, "OK");
        resolve(values);
        picker.hide();
      }, reject);
    });
    picker.onDidHide(() => {
      resolve(undefined);
      picker.dispose();
    });
    picker.show();
  });
}

/** Keeps a running total in the title. A row's button sends it to its next destination, and ticks it. */
function offerRedirects(picker: QuickPick<OptionItem>, prompt: string, { now, limit, unit }: Budget): void {
  const grouped = (amount: number) => amount.toLocaleString("en");
  const showTotal = (ticked: readonly OptionItem[]) => {
    const left = ticked.reduce((total, { option }) => total - (option.saving ?? 0), now);
    const verdict = left > limit ? `${grouped(left - limit)} over` : "within";
    picker.title = `${prompt} About ${grouped(left)} of ${grouped(now)} ${unit} stay: ${verdict} the budget of ${grouped(limit)}.`;
  };
  showTotal(picker.selectedItems);
  picker.keepScrollPosition = true;
  picker.onDidChangeSelection(showTotal);
  picker.onDidTriggerItemButton(({ item }) => {
    const [next, ...others] = item.option.redirects ?? [];
    if (!next) return;
    const redirected = itemOf({ ...next, redirects: [...others, item.option] });
    const ticked = [...picker.selectedItems.filter((other) => other !== item), redirected];
    picker.items = picker.items.map((other) => (other === item ? redirected : other));
    picker.selectedItems = ticked;
  });
}

function itemOf(option: Option): OptionItem {
  const { value, label, description, detail, redirects = [] } = option;
  const shown = (words: string | undefined) => words && withoutIcons(withoutBackticks(words));
  const buttons = redirects.length > 0 ? [{ iconPath: new ThemeIcon("arrow-swap"), tooltip: "Send it elsewhere" }] : [];
  return { option, value, label: withoutIcons(label), description: shown(description), detail: shown(detail), buttons };
}
