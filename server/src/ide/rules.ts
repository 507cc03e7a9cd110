/** The words with which the Rules view, the inlay hints and the reports show a rule. */
import type { CodeRule } from "../../../hooks/code/code-rule";
import { unique } from "../base/collections";
import { counted, grouped } from "../base/wording";
import type { CodeSearch } from "../project/code-search";
import { cellsOf } from "../prose/code/bans";
import type { Moment } from "../prose/moments";
import type { BreachCount, RuleLoading } from "../protocol";
import type { ListedRule } from "../refactors/enforcement/rule-list";
import { loadStatusOf } from "../semantics/load-status/load-status";
import type { Snapshot } from "../snapshot/snapshot";
import { matchesNoFile } from "../snapshot/triggering-files";
import { whenInWords } from "./wording";

const MOMENTS: Record<Moment, string> = { commit: "commit", push: "push", pr: "a PR", finish: "stopping" };

/** The first words of its title, which say what kind of rule it is. */
export function openingOf({ kind, reading, moment = "finish" }: ListedRule): string {
  return {
    code: "No",
    command: "Never run",
    path: reading && "access" in reading && reading.access === "read" ? "Never read" : "Never edit",
    ask: "Ask before",
    before: `Before ${MOMENTS[moment]}:`,
    "after-edit": "After edits:",
  }[kind];
}

/** The rule in a few words: "Never run git stash". */
export const titleOf = (rule: ListedRule): string =>
  `${openingOf(rule)} ${(rule.kind === "code" ? rule.subjects.map(quoted) : rule.subjects).join(", ")}`;

/** Its sentence without the bars of a table or the marks of bold text. Code keeps its backticks. */
export function plainSentenceOf({ text, statement }: ListedRule): string {
  const cells = statement.tableHeader ? cellsOf(text).map((cell) => cell.trim().replaceAll("\\|", "|")) : [text];
  return cells
    .filter((cell) => !/^[-–—]?$/.test(cell))
    .join(" — ")
    .replace(/(`+).*?\1|(?<![\w/])\*\*(?=[^\s/])|(?<=[^\s/])\*\*(?![\w/])/g, (mark) => (mark === "**" ? "" : mark));
}

/** When Claude is given the rule, or why it never is. */
export function loadingOf({ file, span }: ListedRule, snapshot: Snapshot): RuleLoading {
  const never = (detail: string) => ({ canLoad: false, summary: "Cannot load", detail });
  const [first] = file.entries;
  if (!first) return never(`Its file does not load. ${loadStatusOf(snapshot, file.path, []).detail}`);
  const whole = file.entries.filter((entry) => span.start < (snapshot.sentOf(entry).cutAt ?? Infinity));
  if (whole.length === 0) {
    const detail = `Only the first ${counted(snapshot.sentOf(first).lines(), "line")} of its file load, and it comes later.`;
    return never(detail);
  }
  const entry = whole.find(({ trigger }) => !trigger || !matchesNoFile(snapshot.project, trigger));
  if (!entry) {
    const detail = `Its file loads ${whenInWords(first, snapshot)}, and the project has no such file.`;
    return never(detail);
  }
  const summary = `Loads ${whenInWords(entry, snapshot)}`;
  const detail = entry.trigger ? `${summary}, once Claude reads or edits one.` : `${summary}.`;
  return { canLoad: true, summary, detail };
}

/** A pattern such as `, any` cannot do without quotes, and no Markdown is shown where these words go. */
const quoted = (text: string): string => `“${text}”`;

/** What is searched for and where, a line for each. */
export function searchInWords({ code: patterns = [], imports = [], paths = [], except = [] }: CodeRule): string[] {
  const line = (name: string, items: readonly string[]) =>
    items.length > 0 ? `${name}: ${items.map(quoted).join(", ")}` : [];
  return [
    line("Pattern", patterns),
    line("Imports", imports),
    paths.length > 0 ? line("Scope", paths) : "Scope: all source files",
    line("Except", except),
  ].flat();
}

export function countOf({ confirmed }: ListedRule, { breaches, files, limit }: CodeSearch): BreachCount {
  const total = breaches.length;
  const broken = unique(breaches.map(({ file }) => file)).length;
  const noun = confirmed || total === 0 ? "breach" : "possible breach";
  const amount = limit ? `${grouped(total)}+ ${noun}es` : counted(total, noun, `${noun}es`);
  const finding =
    total > 0
      ? `${confirmed ? "The code breaks it" : "The proposed pattern matches"} ${total === 1 ? "once" : counted(total, "time")}, in ${broken} of ${counted(files, "file")}.`
      : `There is no breach in ${counted(files, "file")}.`;
  return {
    total,
    summary: files === 0 && !limit ? "no files" : amount,
    notes: [
      files === 0 ? "No file in its scope was searched." : finding,
      ...(limit ? [`There may be more, since ${limit}.`] : []),
      ...(confirmed
        ? []
        : [
            "The count rests on a proposed pattern, which Rulelens has read from the sentence. You can change it when you enforce the rule.",
          ]),
    ],
  };
}
