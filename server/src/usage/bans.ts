/** The bans on commands and paths, as tests of a call. Each says just what its hook or deny rule would. */
import { breaks, callsIn } from "../../../hooks/commands";
import { pushesTo } from "../../../hooks/push";
import { groupBy } from "../base/collections";
import { memoize } from "../base/memo";
import { isInside, relative } from "../base/paths";
import { textAt } from "../base/span";
import { escapeRegExp } from "../base/wording";
import { Refused } from "../edits/plan";
import { PatternList } from "../loading/pattern-list";
import { anchor } from "../loading/permissions";
import { guardItems, withoutPlaceholders } from "../refactors/enforcement/forbidden-commands";
import { protectionOf } from "../refactors/enforcement/measures";
import { rulesAt, type Rule } from "../refactors/enforcement/rules-at";
import type { Snapshot } from "../snapshot/snapshot";
import { fromNative } from "../workspace/platform";

export interface ToolCall {
  readonly tool: string;
  readonly command?: string;
  readonly file?: string;
  readonly branch?: string;
  readonly cwd?: string;
}

export interface WatchedBan {
  readonly path: string;
  /** From 1. */
  readonly line: number;
  /** As it is written. */
  readonly sentence: string;
  /** The commands that it names. A ban on a path has none. */
  readonly commands: readonly string[];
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
    .flatMap((file) => rulesAt(file, { start: 0, end: file.document.text.length }))
    .flatMap((rule) => {
      const forbids = rule.isAbsolute ? testOf(rule, snapshot) : undefined;
      return forbids ? banOf(rule, forbids, snapshot) : [];
    });
}

function banOf(rule: Rule, forbids: WatchedBan["forbids"], snapshot: Snapshot): WatchedBan {
  const { kind, statement, file } = rule;
  const sentence = textAt(file.document.text, statement);
  // A longer sentence that starts alike may have had a condition.
  const end = /[.!。！]\W*$/.test(sentence) ? "" : "(?![ \\t]*[\\p{L}(,])";
  const spelling = new RegExp(sentence.split(/\s+/).map(escapeRegExp).join("\\s+") + end, "u");
  // An item under "Never:" is no ban in another file.
  const mayHaveMovedFrom = memoize(
    (path: string) =>
      statement.leadIns.length === 0 && !spelling.test(snapshot.memoryFileAt(path)?.document.text ?? ""),
  );
  const folder = kind === "forbidden-command" ? snapshot.inProject(file.folder) : undefined;
  return {
    path: file.path,
    line: file.document.lines().lineAt(statement.start) + 1,
    sentence,
    commands: kind === "forbidden-command" ? rule.commands.map(withoutPlaceholders) : [],
    isIn: (path, text) => (path === file.path || mayHaveMovedFrom(path)) && spelling.test(text),
    forbids,
    concerns: ({ cwd = snapshot.root, command = "" }) =>
      !folder || isInside(file.folder, cwd) || command.includes(folder),
  };
}

function testOf(rule: Rule, snapshot: Snapshot): WatchedBan["forbids"] | undefined {
  try {
    if (rule.kind === "forbidden-command") return commandTest(rule, snapshot);
    return rule.kind === "protected-path" ? pathTest(rule, snapshot) : undefined;
  } catch (error) {
    if (error instanceof Refused) return undefined;
    throw error;
  }
}

function commandTest(rule: Rule<"forbidden-command">, { root, workspace }: Snapshot): WatchedBan["forbids"] {
  const items = guardItems(rule).map((item) => ({ ...item, program: callsIn(item.command).at(-1)?.program ?? "" }));
  return ({ tool, command = "", branch, cwd = root }) => {
    // The repository has moved on, so the row's branch stands in for git, and any name may be a branch.
    const git = (folder: string, verb?: string) =>
      verb === "symbolic-ref" && isInside(root, fromNative(workspace.platform.os, folder)) ? branch : undefined;
    const isBroken = (item: (typeof items)[number]) =>
      command.includes(item.program) &&
      breaks(command, item) &&
      (!item.branches || pushesTo(command, item.branches, { cwd, env: {}, git }) === "yes");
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
