/** The hook `check-code` blocks an edit that adds banned code. What the shell wrote, it finds at the end of the turn. */
import { statSync } from "node:fs";
import path from "node:path";
import { baselineOf, breachesSince, idOf, type Baseline } from "./baseline";
import { addedBreachesOfEach, covers, isCodeRule, type CodeRule } from "./code/code-rule";
import { changeOf } from "./edit";
import { withSubmodules } from "./git";
import { addContext, editedFileOf, readList, tellClaude, type HookCall } from "./hook";
import { checkoutOf, namesOf, projectAround, textOf } from "./project";
import { hashOf, Turn } from "./turn";

interface CodeBan extends CodeRule {
  readonly reason?: string;
  /** Claude is told, and nothing is blocked. */
  readonly warn?: boolean;
}

interface Finding {
  readonly rule: CodeBan;
  readonly file: string;
  readonly line?: number;
  readonly text: string;
}

interface TurnStart {
  readonly rules: readonly string[];
  readonly baselines: readonly Baseline[];
  /** The hashes of the findings that Claude has been told of. */
  readonly reported?: readonly string[];
}

const MAX_LISTED = 10;

export function checkCode(call: HookCall): void {
  const rules = readList<CodeBan>("check-code", "rules", isCodeRule);
  if (call.tool_input) checkEdit(call, rules);
  else
    checkTurn(
      call,
      rules.filter(({ warn }) => !warn),
    );
}

function checkEdit(call: HookCall, rules: readonly CodeBan[]): void {
  const edited = editedFileOf(call);
  const names = edited ? namesOf(projectAround(edited), edited) : [];
  const file = names.find((name) => rules.some((rule) => covers(rule, name)));
  if (!edited || !file) return;
  const { before, after, hasLines } = changeOf(call.tool_input ?? {}, textOf(edited) ?? "");
  const added = addedBreachesOfEach(rules, file, before, after);
  const found = rules.flatMap(
    (rule, at) => added[at]?.map(({ line, text }) => ({ rule, file, text, ...(hasLines && { line }) })) ?? [],
  );
  const blocking = found.filter(({ rule }) => !rule.warn);
  if (blocking.length > 0)
    tellClaude(`This edit adds code that a rule forbids, so nothing was written.\n${reportOf(blocking)}`);
  else if (found.length > 0)
    addContext("PreToolUse", `This edit adds code that a rule forbids. The hook only warns.\n${reportOf(found)}`);
}

function checkTurn(call: HookCall, rules: readonly CodeBan[]): void {
  const project = projectAround(call.cwd ?? ".");
  const turn = new Turn<TurnStart>("check-code", call);
  const found = turn.state && !turn.isStarting && !turn.hasLetGo ? foundSince(turn.state, project, rules) : [];
  // Claude may leave a finding that is not its own. To insist would push it to delete the user's code.
  const keys = found.map(({ rule, file, text }) => hashOf(idOf(rule) + file + text));
  const countIn = (all: readonly string[], key: string) => all.filter((other) => other === key).length;
  if (turn.state && keys.some((key) => countIn(keys, key) > countIn(turn.state?.reported ?? [], key))) {
    const advice = "If you added it, take it out before you finish. If you did not, leave it and tell the user.";
    return turn.block(`Code that a rule forbids has appeared during this turn. ${advice}\n${reportOf(found)}`, {
      ...turn.state,
      reported: keys,
    });
  }
  const folders = rules.length > 0 ? withSubmodules(project) : [];
  const baselines = folders.flatMap((folder) => baselineOf(project, folder, rules) ?? []);
  turn.remember({ rules: rules.map(idOf), baselines });
}

function foundSince({ rules: known, baselines }: TurnStart, project: string, all: readonly CodeBan[]): Finding[] {
  // Nothing is known of how a rule stood before it was added.
  const rules = all.filter((rule) => known.includes(idOf(rule)));
  // A worktree that was made in this turn had no changes before it. Of an older one, nothing is known.
  const [first] = baselines;
  const top = first?.project === project ? undefined : checkoutOf(project);
  const isNew = first && top && statSync(path.join(top, ".git")).mtimeMs > first.time;
  const worktree = isNew ? [{ ...first, project, folder: project, moves: 0, changed: {} }] : [];
  return [...baselines, ...worktree].flatMap((baseline) => breachesSince(baseline, rules));
}

/** Each reason, and below it the lines that break its rules. */
function reportOf(found: readonly Finding[]): string {
  const reasonOf = ({ rule: { reason, code = [], imports = [] } }: Finding) =>
    reason ?? `Do not use ${[...code, ...imports].join(" or ")}.`;
  const placeOf = ({ file, line, text }: Finding) => `  ${file}${line ? `:${line}` : ""}: ${text}`;
  const parts = [...new Set(found.map(reasonOf))].map((reason) => {
    const lines = [...new Set(found.filter((each) => reasonOf(each) === reason).map(placeOf))];
    if (lines.length > MAX_LISTED) lines.splice(MAX_LISTED, Infinity, `  and ${lines.length - MAX_LISTED} more`);
    return [`The rule: ${reason}`, ...lines];
  });
  return parts.flat().join("\n");
}
