/** Turns the chosen rows of a split into an edit, and says what is left to do. */
import { unique } from "../../base/collections";
import { code, counted, grouped, listed } from "../../base/wording";
import { Refused, type Plan } from "../../edits/plan";
import { launchTokensOf } from "../../semantics/launch-cost";
import type { Snapshot } from "../../snapshot/snapshot";
import { Draft } from "../move/draft";
import { reportOn } from "../move/report";
import { makeMoves } from "./make-moves";
import { shownRow, type Choice } from "./row";
import type { SplitPlan } from "./split-plan";

const MAX_NAMED_ROWS = 3;
const ONLY_FIGURES = "By default, only long directory trees, diagrams and lists of paths that hold no rule move.";

/** Throws `Refused`. */
export function split(snapshot: Snapshot, plan: SplitPlan, choices: readonly Choice[]): Plan {
  const draft = new Draft(snapshot);
  const refusals = makeMoves(draft, choices);
  const staying = [
    ...[...refusals].map(([row, { message }]) => `${shownRow(row)} stays. ${message}`),
    ...choices.flatMap(({ row }) => row.remarks ?? []),
  ];
  if (refusals.size > 0 && refusals.size === choices.length) throw new Refused(staying.join(" "));

  const after = draft.after();
  const excess = excessOf(plan, after);
  // Whoever has chosen the moves has seen the other rows, and left them for a reason.
  const next = excess && choices.every(({ row }) => row.isTicked) ? nextStepOf(plan, choices) : undefined;
  const verdict = excess && `${plan.subject} is still ${excess} over its budget.${next ? ` ${next.advice}` : ""}`;
  const commandLineHint = [choices.length === 0 && ONLY_FIGURES, next?.command].filter(Boolean).join(" ") || undefined;
  if (choices.length === 0) {
    if (verdict) throw new Refused(`Nothing was moved. ${verdict}`, commandLineHint);
    draft.note(`Nothing was moved. ${plan.subject} is within its budget.`);
  } else {
    reportOn(draft);
    const [old, fresh] = [plan.sizeIn(snapshot).lines, plan.sizeIn(after).lines];
    const length = old === fresh ? "" : `${plan.subject} goes from ${counted(old, "line")} to ${grouped(fresh)}. `;
    draft.warn(
      `${length}Tokens at launch: ~${grouped(launchTokensOf(snapshot))} before, ~${grouped(launchTokensOf(after))} after.`,
    );
    if (verdict) draft.note(verdict);
  }
  const edit = draft.plan(plan.title);
  return { ...edit, notes: unique([...staying, ...edit.notes]), commandLineHint };
}

function excessOf(plan: SplitPlan, snapshot: Snapshot): string | undefined {
  const size = plan.sizeIn(snapshot);
  const [lines, tokens] = [size.lines - plan.budget.lines, size.tokens - plan.budget.tokens];
  if (lines > 0) return counted(lines, "line");
  return tokens > 0 ? `~${counted(tokens, "token")}` : undefined;
}

function nextStepOf({ rows, operand }: SplitPlan, choices: readonly Choice[]): { advice: string; command: string } {
  const moved = new Set(choices.flatMap(({ row }) => [row.target, ...row.source.pieces]).filter(Boolean));
  const largest = rows
    .filter(({ places }) => places.length > 0)
    .filter(({ target, source }) => ![target, ...source.pieces].some((part) => moved.has(part)))
    .sort((a, b) => b.size.lines - a.size.lines)
    .slice(0, MAX_NAMED_ROWS)
    .map((row) => `${shownRow(row)} (${counted(row.size.lines, "line")})`);
  if (largest.length === 0)
    return {
      advice: "Shorten the text, or move some of its lines.",
      command: "To move lines, run `rulelens move FILE:LINE-LINE`.",
    };
  return {
    advice: `Split again, and choose more to move, such as ${listed(largest, "or")}.`,
    command: `To choose, edit the plan that ${code(`rulelens split ${operand} --plan`, Infinity)} prints, and pass it to \`--apply\`.`,
  };
}
