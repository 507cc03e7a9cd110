import { ThemeIcon, window, type QuickPick, type QuickPickItem } from "vscode";
import type { Budget, Option, Question } from "../../../server/src/protocol";
import { asText, warn } from "../messages";
import { withoutBackticks, withoutIcons } from "../wording";

type Choice = Exclude<Question, { kind: "text" }>;
type OptionItem = QuickPickItem & { readonly value: string; readonly option: Option };

export type Answer = string | string[];

/** What can be said of an answer before it is given. */
interface Judge<Given> {
  /** The reason why it will not do. */
  readonly objectionTo?: (answer: Given) => Promise<string | undefined>;
  /** The row for a value that the user has typed, with its description. */
  readonly optionFor?: (value: string) => Promise<Option | undefined>;
}

/** Judging a value can take a search of the sources, so it waits for a pause in the typing. */
const TYPING_PAUSE_MS = 250;
const KEEP_BUTTON = { iconPath: new ThemeIcon("add"), tooltip: "Keep it, and type another" };

/** Stays open until the answer is a good one. Undefined if the user cancels. */
export async function ask(
  question: Question,
  { objectionTo, optionFor }: Judge<Answer> = {},
): Promise<Answer | undefined> {
  if (question.kind === "text") {
    const answer = await window.showInputBox({
      title: withoutBackticks(question.prompt),
      value: question.initial,
      ignoreFocusOut: true,
      async validateInput(value) {
        if (value.trim() === "") return "Type an answer, or press Escape to cancel.";
        const objection = await objectionTo?.(value.trim());
        return objection && asText(objection);
      },
    });
    return answer?.trim();
  }
  const answerOf = (values: string[]) => (question.kind === "one" ? (values[0] ?? "") : values);
  const values = await choose(question, { objectionTo: async (values) => objectionTo?.(answerOf(values)), optionFor });
  return values && answerOf(values);
}

function choose(question: Choice, judge: Judge<string[]>): Promise<string[] | undefined> {
  const { kind, prompt, options, allowsOther } = question;
  const picker = window.createQuickPick<OptionItem>();
  picker.title = withoutBackticks(prompt);
  picker.placeholder = placeholderOf(question);
  picker.ignoreFocusOut = true;
  picker.canSelectMany = kind === "many";
  // No filter may hide a row that is part of the answer.
  picker.items = options.map((option) => ({ ...itemOf(option), alwaysShow: kind === "many" && allowsOther }));
  if (kind === "many") picker.selectedItems = picker.items.filter(({ option }) => option.picked);
  if (question.kind === "many" && question.budget) offerRedirects(picker, question.prompt, question.budget);

  return new Promise((resolve, reject) => {
    const answer = allowsOther ? offerTypedRow(picker, judge, reject) : () => valuesOf(picker.selectedItems);
    picker.onDidAccept(() => {
      const values = answer();
      if (kind === "one" && values.length === 0) return;
      picker.busy = true;
      Promise.resolve(judge.objectionTo?.(values)).then((objection) => {
        picker.busy = false;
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

function placeholderOf({ kind, options, allowsOther }: Choice): string | undefined {
  if (!allowsOther) return undefined;
  if (kind === "many") return "Enter takes what is ticked. Type to add your own";
  return options.length > 0 ? "Choose, or type your own" : "Type an answer";
}

/** Makes a row of what is typed, and gives the way to read the answer. In a list with ticks, the row joins the ticked ones. */
function offerTypedRow(picker: QuickPick<OptionItem>, judge: Judge<string[]>, fail: (error: unknown) => void) {
  let offered = picker.items;
  let own: OptionItem | undefined;
  const typed = () => picker.value.trim();
  const ticked = () => offered.filter((item) => picker.selectedItems.includes(item));

  function draw(words?: Pick<Option, "description" | "detail">, selected = ticked()) {
    const value = typed();
    const option = { value, label: value, description: words?.description ?? "as typed", detail: words?.detail };
    const buttons = picker.canSelectMany ? [KEEP_BUTTON] : [];
    own = value === "" ? undefined : { ...itemOf(option), alwaysShow: true, buttons };
    const added = own ? [own] : [];
    // The editor reports ticks by position, and late, so in a list with ticks the offered rows must keep theirs.
    picker.items = picker.canSelectMany
      ? [...offered, ...added]
      : [...added, ...offered.filter((item) => item.value !== value)];
    if (picker.canSelectMany) picker.selectedItems = [...selected, ...added];
  }

  async function describe(value: string) {
    const objection = await judge.objectionTo?.([value]);
    const words = objection === undefined ? await judge.optionFor?.(value) : { detail: objection };
    if (words && typed() === value) draw(words);
  }

  let timer: NodeJS.Timeout | undefined;
  picker.onDidHide(() => clearTimeout(timer));
  picker.onDidChangeValue(() => {
    draw();
    clearTimeout(timer);
    if (typed() !== "") timer = setTimeout(() => void describe(typed()).catch(fail), TYPING_PAUSE_MS);
  });
  picker.onDidTriggerItemButton(() => {
    if (!own) return;
    const kept = { ...own, buttons: [] };
    const selected = [...ticked(), kept];
    offered = [...offered, kept];
    picker.value = "";
    draw(undefined, selected);
  });

  return (): string[] => {
    // Enter can come before the row for the last keystroke is drawn, so the text counts and not its row.
    const added = typed() === "" ? [] : [typed()];
    if (picker.canSelectMany) return [...new Set([...valuesOf(ticked()), ...added])];
    return picker.selectedItems.length === 0 ? added : valuesOf(picker.selectedItems);
  };
}

const valuesOf = (items: readonly OptionItem[]): string[] => items.map(({ value }) => value);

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
