/** The bans on commands and paths, as tests of a call. Each says just what its hook or deny rule would. */
import { breaks, callsIn } from "../../../hooks/commands.mjs";
import { pushesTo } from "../../../hooks/push.mjs";
import { groupBy } from "../base/collections";
import { isInside, relative } from "../base/paths";
import { textAt } from "../base/span";
import { escapeRegExp } from "../base/wording";
import { Refused } from "../edits/plan";
import { PatternList } from "../loading/pattern-list";
import { anchor } from "../loading/permissions";
import { guardItems } from "../refactors/enforcement/forbidden-commands";
import { protectionOf } from "../refactors/enforcement/measures";
import { rulesAt, type Rule } from "../refactors/enforcement/rules-at";
import type { Snapshot } from "../snapshot/snapshot";

export interface ToolCall {
  readonly tool: string;
  readonly command?: string;
  readonly file?: string;
  readonly branch?: string;
}

export interface Ban {
  readonly path: string;
  /** From 1. */
  readonly line: number;
  /** As it is written. */
  readonly sentence: string;
  /** Whether a text that loaded holds it. */
  isIn(path: string, text: string): boolean;
  forbids(call: ToolCall): boolean;
}

const SHELLS = ["Bash", "PowerShell"];
export const EDITING_TOOLS = ["Edit", "MultiEdit", "NotebookEdit", "Write"];

/** A ban with a condition is left out, since a transcript does not show whether that held. */
export function bansOf(snapshot: Snapshot): Ban[] {
  return snapshot
    .memoryFiles()
    .filter(({ kind }) => kind !== "memory-topic")
    .flatMap((file) => rulesAt(file, { start: 0, end: file.document.text.length }))
    .flatMap((rule): Ban[] => {
      const forbids = rule.isAbsolute ? testOf(rule, snapshot) : undefined;
      if (!forbids) return [];
      const { statement, file } = rule;
      const sentence = textAt(file.document.text, statement);
      const spelling = new RegExp(sentence.split(/\s+/).map(escapeRegExp).join("\\s+"));
      // It may have moved since. An item under "Never:" is no ban in another file.
      const isIn = (path: string, text: string) =>
        (path === file.path || statement.leadIns.length === 0) && spelling.test(text);
      return [{ path: file.path, line: file.document.lines().lineAt(statement.start) + 1, sentence, isIn, forbids }];
    });
}

function testOf(rule: Rule, snapshot: Snapshot): Ban["forbids"] | undefined {
  try {
    if (rule.kind === "forbidden-command") return commandTest(rule);
    return rule.kind === "protected-path" ? pathTest(rule, snapshot) : undefined;
  } catch (error) {
    if (error instanceof Refused) return undefined;
    throw error;
  }
}

function commandTest(rule: Rule<"forbidden-command">): Ban["forbids"] {
  const items = guardItems(rule).map((item) => ({ ...item, program: callsIn(item.command).at(-1)?.program ?? "" }));
  return ({ tool, command = "", branch }) => {
    // The repository has moved on, so the row's branch stands in for git, and any name may be a branch.
    const git = (_: string, verb?: string) =>
      verb === "rev-parse" ? undefined : verb === "symbolic-ref" ? branch : "a branch";
    const isBroken = (item: (typeof items)[number]) =>
      command.includes(item.program) &&
      breaks(command, item) &&
      (!item.branches || pushesTo(command, ".", item.branches, git));
    return SHELLS.includes(tool) && items.some(isBroken);
  };
}

function pathTest(rule: Rule<"protected-path">, snapshot: Snapshot): Ban["forbids"] {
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
