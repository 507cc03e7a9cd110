/** The bans on commands, paths and code, as tests of a call. Each says just what its hook or deny rule would. */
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
import { confirmedFor, type ConfirmedCodeRule } from "../refactors/enforcement/code/confirmed";
import { guardItems, withoutPlaceholders } from "../refactors/enforcement/forbidden-commands";
import { protectionOf } from "../refactors/enforcement/measures";
import { rulesAt, type Rule } from "../refactors/enforcement/rules-at";
import type { MemoryFile } from "../snapshot/memory-files";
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

export interface WatchedBan {
  readonly path: string;
  /** From 1. */
  readonly line: number;
  /** As it is written. */
  readonly sentence: string;
  /** The commands that it names. A ban on a path or on code has none. */
  readonly commands: readonly string[];
  /** Whether it is a ban on code, which is watched only once it has a hook. */
  readonly isOnCode: boolean;
  /** Whether a text that loaded holds it. */
  isIn(path: string, text: string): boolean;
  forbids(call: ToolCall): boolean;
  /** False if it is one folder's ban on a command, and nothing ties the call to that folder. */
  concerns(call: ToolCall): boolean;
}

const SHELLS = ["Bash", "PowerShell"];
export const EDITING_TOOLS = ["Edit", "MultiEdit", "NotebookEdit", "Write"];

/** A ban with a condition is left out, since a transcript does not show whether that held. */
export function bansOf(snapshot: Snapshot): WatchedBan[] {
  const excluded = snapshot.inventory().refusals.filter(({ reason }) => reason === "excluded");
  return snapshot
    .memoryFiles()
    .filter(({ kind, path }) => kind !== "memory-topic" && !excluded.some((refusal) => refusal.path === path))
    .flatMap((file) => [...spelledBansIn(file, snapshot), ...codeBansIn(file, snapshot)]);
}

const spelledBansIn = (file: MemoryFile, snapshot: Snapshot): WatchedBan[] =>
  rulesAt(file, { start: 0, end: file.document.text.length }).flatMap((rule) => {
    const forbids = rule.isAbsolute ? testOf(rule, snapshot) : undefined;
    const commands = forbids && rule.kind === "forbidden-command" ? rule.commands.map(withoutPlaceholders) : [];
    return forbids ? banOf(rule, { forbids, commands, isOnCode: false }, snapshot) : [];
  });

/** A pattern that is read from a sentence is only a proposal, so these are the ones that somebody has confirmed. */
const codeBansIn = (file: MemoryFile, snapshot: Snapshot): WatchedBan[] =>
  file.document.statements().flatMap((statement) => {
    const rules = confirmedFor({ statement, file }, snapshot);
    const forbids = (call: ToolCall) => rules.some((rule) => addsBreach(call, rule, snapshot));
    return rules.length > 0 ? banOf({ statement, file }, { forbids, commands: [], isOnCode: true }, snapshot) : [];
  });

function banOf(
  { statement, file }: Pick<Rule, "statement" | "file">,
  test: Pick<WatchedBan, "forbids" | "commands" | "isOnCode">,
  snapshot: Snapshot,
): WatchedBan {
  const sentence = textAt(file.document.text, statement);
  // A longer sentence that starts alike may have had a condition.
  const end = /[.!。！]\W*$/.test(sentence) ? "" : "(?![ \\t]*[\\p{L}(,])";
  const spelling = new RegExp(sentence.split(/\s+/).map(escapeRegExp).join("\\s+") + end, "u");
  // An item under "Never:" is no ban in another file.
  const mayHaveMovedFrom = memoize(
    (path: string) =>
      statement.leadIns.length === 0 && !spelling.test(snapshot.memoryFileAt(path)?.document.text ?? ""),
  );
  const folder = test.commands.length > 0 ? snapshot.inProject(file.folder) : undefined;
  return {
    path: file.path,
    line: file.document.lines().lineAt(statement.start) + 1,
    sentence,
    ...test,
    isIn: (path, text) => (path === file.path || mayHaveMovedFrom(path)) && spelling.test(text),
    concerns: ({ cwd = snapshot.root, command = "" }) =>
      !folder || isInside(file.folder, cwd) || command.includes(folder),
  };
}

function testOf(rule: Rule, snapshot: Snapshot): WatchedBan["forbids"] | undefined {
  if (rule.kind === "forbidden-command") return unlessRefused(() => commandTest(rule, snapshot));
  return rule.kind === "protected-path" ? unlessRefused(() => pathTest(rule, snapshot)) : undefined;
}

function commandTest(rule: Rule<"forbidden-command">, { root, workspace }: Snapshot): WatchedBan["forbids"] {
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

function pathTest(rule: Rule<"protected-path">, snapshot: Snapshot): WatchedBan["forbids"] {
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
