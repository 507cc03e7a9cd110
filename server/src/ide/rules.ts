/** The words with which the Rules view and the inlay hints show a rule. */
import type { CodeRule } from "../../../hooks/code/code-rule";
import { unique } from "../base/collections";
import { counted, grouped } from "../base/wording";
import type { CodeSearch } from "../project/code-search";
import type { Moment } from "../prose/moments";
import type { BreachCount } from "../protocol";
import type { ListedRule } from "../refactors/enforcement/rule-list";

const MOMENTS: Record<Moment, string> = { commit: "commit", push: "push", pr: "a PR", finish: "stopping" };

/** The rule in a few words, of which the first say what kind it is: "Never run git stash". */
export function titleOf({ kind, subjects, moment = "finish" }: ListedRule): string {
  const opening = {
    code: "No",
    command: "Never run",
    path: "Keep off",
    ask: "Ask before",
    before: `Before ${MOMENTS[moment]}:`,
    "after-edit": "After edits:",
  }[kind];
  return `${opening} ${(kind === "code" ? subjects.map(quoted) : subjects).join(", ")}`;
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

export function countOf({ isConfirmed }: ListedRule, { breaches, files, limit }: CodeSearch): BreachCount {
  const total = breaches.length;
  const broken = unique(breaches.map(({ file }) => file)).length;
  const amount = limit ? `${grouped(total)}+ breaches` : counted(total, "breach", "breaches");
  const finding =
    total > 0
      ? `The code breaks it ${total === 1 ? "once" : counted(total, "time")}, in ${broken} of ${counted(files, "file")}.`
      : `There is no breach in ${counted(files, "file")}.`;
  return {
    total,
    summary: files === 0 && !limit ? "no files" : `${isConfirmed ? "" : "~"}${amount}`,
    notes: [
      files === 0 ? "No file in its scope was searched." : finding,
      ...(limit ? [`There may be more, since ${limit}.`] : []),
      ...(isConfirmed ? [] : ["The count rests on a proposed pattern, which Enforce lets you change."]),
    ],
  };
}
