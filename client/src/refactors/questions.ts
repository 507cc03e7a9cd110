import { window, type QuickPickItem } from "vscode";
import type { Option, Question } from "../../../server/src/protocol";
import { withoutBackticks, withoutIcons } from "../wording";

type Choice = Exclude<Question, { kind: "text" }>;
type OptionItem = QuickPickItem & { readonly value: string };

/** Undefined if the user cancels. */
export async function ask(question: Question): Promise<string | string[] | undefined> {
  if (question.kind === "text") {
    const answer = await window.showInputBox({
      title: withoutBackticks(question.prompt),
      value: question.initial,
      ignoreFocusOut: true,
      validateInput: (value) => (value.trim() === "" ? "Type an answer, or press Escape to cancel." : undefined),
    });
    return answer?.trim();
  }
  const values = await choose(question);
  return question.kind === "one" ? values?.[0] : values;
}

function choose({ kind, prompt, options, allowsOther }: Choice): Promise<string[] | undefined> {
  const picker = window.createQuickPick<OptionItem>();
  const offered = options.map(itemOf);
  const defaults = offered.filter((_, index) => options[index]?.picked);
  picker.title = withoutBackticks(prompt);
  picker.placeholder = allowsOther ? (options.length > 0 ? "Choose, or type your own" : "Type an answer") : undefined;
  picker.ignoreFocusOut = true;
  picker.canSelectMany = kind === "many";
  picker.items = offered;
  if (kind === "many") picker.selectedItems = defaults;

  // What is typed becomes a row in place of the defaults, so that Enter takes no answer that the filter hides.
  const typed = () => (allowsOther ? picker.value.trim() : "");
  picker.onDidChangeValue(() => {
    if (!allowsOther) return;
    const value = typed();
    const own = { value, label: withoutIcons(value), description: "as typed", alwaysShow: true };
    picker.items = value === "" ? offered : [own, ...offered.filter((item) => item.value !== value)];
    if (kind === "many") picker.selectedItems = value === "" ? defaults : [own];
  });

  return new Promise((resolve) => {
    picker.onDidAccept(() => {
      const chosen = picker.selectedItems.map(({ value }) => value);
      // Enter can come before the row for the last keystroke is drawn.
      const values = chosen.length === 0 && typed() !== "" ? [typed()] : chosen;
      if (values.length === 0) return;
      resolve(values);
      picker.hide();
    });
    picker.onDidHide(() => {
      resolve(undefined);
      picker.dispose();
    });
    picker.show();
  });
}

function itemOf({ value, label, description, detail }: Option): OptionItem {
  const shown = (words: string | undefined) => words && withoutIcons(withoutBackticks(words));
  return { value, label: withoutIcons(label), description: shown(description), detail: shown(detail) };
}
