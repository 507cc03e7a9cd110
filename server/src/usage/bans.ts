/** The rules of the list, as tests of a text that loaded and of a call. A ban says just what its hook or deny rule would. */
import { verdictOn } from "../../../hooks/ban";
import { addedBreaches, covers } from "../../../hooks/code/code-rule";
import { callsIn } from "../../../hooks/commands";
import { changeOf } from "../../../hooks/edit";
import type { ToolInput } from "../../../hooks/hook";
import { commandLineOf } from "../../../hooks/shell";
import { groupBy } from "../base/collections";
import { memoize } from "../base/memo";
import { isInside, relative } from "../base/paths";
import { textAt } from "../base/span";
import { escapeRegExp } from "../base/wording";
import { unlessRefused } from "../edits/plan";
import { PatternList } from "../loading/pattern-list";
import { anchor } from "../loading/permissions";
import type { ConfirmedCodeRule } from "../refactors/enforcement/code/confirmed";
import { guardItems, withoutPlaceholders } from "../refactors/enforcement/forbidden-commands";
import { protectionOf } from "../refactors/enforcement/measures";
import { allRulesIn, keyOf, lineOf, type ListedRule } from "../refactors/enforcement/rule-list";
import type { Rule } from "../refactors/enforcement/rules-at";
import type { Snapshot } from "../snapshot/snapshot";
import { fromNative } from "../workspace/platform";

export interface ToolCall {
  readonly tool: string;
  readonly command?: string;
  readonly file?: string;
  readonly branch?: string;
  readonly cwd?: string;
  readonly input: ToolInput;
  /** What Claude was told, if the call was blocked. */
  readonly refusal?: string;
  /** The whole text that an edit found in its file, if the transcript has it. */
  readonly formerText?: string;
}

export interface WatchedRule {
  /** Finds it in a later list of rules. */
  readonly key: string;
  readonly path: string;
  /** From 1. */
  readonly line: number;
  /** As it is written. */
  readonly sentence: string;
  /** The commands that it names. A ban on a path or on code has none. */
  readonly commands: readonly string[];
  /** Why no call is held against it, as a sentence. */
  readonly whyUnwatched?: string;
  /** Whether a text that loaded holds it. */
  isIn(path: string, text: string): boolean;
  forbids(call: ToolCall): boolean;
  /** False if it is one folder's ban on a command, and nothing ties the call to that folder. */
  concerns(call: ToolCall): boolean;
}

const SHELLS = ["Bash", "PowerShell"];
export const EDITING_TOOLS = ["Edit", "MultiEdit", "NotebookEdit", "Write"];

const UNWATCHED = {
  duty: "A rule that asks for a step is not watched, since Rulelens looks only for calls that break a ban.",
  ask: "A rule to ask first is not watched, since Rulelens does not read what was said in a conversation.",
  condition: "A ban with a condition is not watched, since a transcript does not show whether the condition was met.",
  proposal: "A ban on code is watched only once you have enforced it, which confirms its pattern.",
  unread: "A ban is watched only if its sentence spells a command or a path that Rulelens can look for.",
};

export const watchedRulesOf = (snapshot: Snapshot): WatchedRule[] =>
  snapshot
    .memoryFiles()
    .filter(({ kind }) => kind !== "memory-topic")
    .flatMap((file) => allRulesIn(file, snapshot))
    .map((rule) => watched(rule, snapshot));

function watched(rule: ListedRule, snapshot: Snapshot): WatchedRule {
  const { statement, file, reading } = rule;
  const test = testOf(rule, snapshot);
  const commands = reading?.kind === "forbidden-command" ? reading.commands.map(withoutPlaceholders) : [];
  const sentence = textAt(file.document.text, statement);
  // A longer sentence that starts alike may have had a condition.
  const end = /[.!。！]\W*$/.test(sentence) ? "" : "(?![ \\t]*[\\p{L}(,])";
  const spelling = new RegExp(sentence.split(/\s+/).map(escapeRegExp).join("\\s+") + end, "u");
  // An item under "Never:" is no ban in another file.
  const mayHaveMovedFrom = memoize(
    (path: string) =>
      statement.leadIns.length === 0 && !spelling.test(snapshot.memoryFileAt(path)?.document.text ?? ""),
  );
  const folder = commands.length > 0 ? snapshot.inProject(file.folder) : undefined;
  return {
    key: keyOf(rule),
    path: file.path,
    line: lineOf(rule),
    sentence,
    commands,
    ...(typeof test === "string" ? { whyUnwatched: test, forbids: () => false } : { forbids: test }),
    isIn: (path, text) => (path === file.path || mayHaveMovedFrom(path)) && spelling.test(text),
    concerns: ({ cwd = snapshot.root, command = "" }) =>
      !folder || isInside(file.folder, cwd) || command.includes(folder),
  };
}

/** Or why there is none. */
function testOf({ kind, reading, confirmed }: ListedRule, snapshot: Snapshot): WatchedRule["forbids"] | string {
  if (kind === "code") return confirmed ? (call) => addsBreach(call, confirmed, snapshot) : UNWATCHED.proposal;
  if (!reading) return UNWATCHED.unread;
  if (reading.kind === "ask") return UNWATCHED.ask;
  if (reading.kind === "check" || reading.kind === "after-edit") return UNWATCHED.duty;
  if (!reading.isAbsolute) return reading.limit === "placeholder" ? UNWATCHED.unread : UNWATCHED.condition;
  const test = () =>
    reading.kind === "forbidden-command" ? commandTest(reading, snapshot) : pathTest(reading, snapshot);
  return unlessRefused(test) ?? UNWATCHED.unread;
}

function commandTest(rule: Rule<"forbidden-command">, { root, workspace }: Snapshot): WatchedRule["forbids"] {
  const items = guardItems(rule).map((item) => ({ ...item, program: callsIn(item.command).at(-1)?.program ?? "" }));
  return ({ tool, command, branch, cwd = root }) => {
    const line = commandLineOf({ tool_name: tool, tool_input: { command } });
    // The repository has moved on, so the row's branch stands in for git, and any name may be a branch.
    const git = (folder: string, verb?: string) =>
      verb === "symbolic-ref" && isInside(root, fromNative(workspace.platform.os, folder)) ? branch : undefined;
    const isBroken = (item: (typeof items)[number]) =>
      line.includes(item.program) && verdictOn(line, item, { cwd, env: {}, git }) === "yes";
    return SHELLS.includes(tool) && items.some(isBroken);
  };
}

function pathTest(rule: Rule<"protected-path">, snapshot: Snapshot): WatchedRule["forbids"] {
  const { patterns, allowsNew } = protectionOf(rule, snapshot);
  const { launchDir } = snapshot.loader.folders;
  const anchored = patterns.map((pattern) =>
    anchor(pattern, { launchDir, project: launchDir, home: snapshot.workspace.platform.home }),
  );
  const lists = [...groupBy(anchored, ({ base }) => base)].map(([base, group]) => ({
    base,
    list: new PatternList(group.map(({ pattern }) => pattern)),
  }));
  const tools = rule.access === "read" ? ["Read"] : EDITING_TOOLS.filter((tool) => !allowsNew || tool !== "Write");
  return ({ tool, file }) =>
    file !== undefined &&
    tools.includes(tool) &&
    lists.some(({ base, list }) => isInside(base, file) && list.indexFor(relative(base, file)) >= 0);
}

/** It takes the file's whole former text to tell code from a comment, and a new breach from an old one. */
function addsBreach(call: ToolCall, rule: ConfirmedCodeRule, snapshot: Snapshot): boolean {
  const { tool, input, refusal, formerText } = call;
  const file = call.file === undefined ? undefined : snapshot.inProject(call.file);
  if (file === undefined || !EDITING_TOOLS.includes(tool) || !covers(rule, file)) return false;
  // No former text is recorded for an edit that was blocked, but the hook has quoted the rule that it found broken.
  if (refusal !== undefined) return rule.reason !== "" && refusal.includes(rule.reason);
  if (formerText === undefined) return false;
  const { before, after } = changeOf(input, formerText);
  return addedBreaches(rule, file, before, after).length > 0;
}
