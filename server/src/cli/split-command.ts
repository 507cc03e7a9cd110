import { counted } from "../base/wording";
import type { Choice } from "../refactors/split/row";
import type { SplitPlan } from "../refactors/split/split-plan";
import { EXIT, UsageError, type Command } from "./command";
import { analysisFor, carryOut, EDIT_FLAGS, existingFile } from "./refactor-commands";
import { planAsJson } from "./split-plan-json";
import { readPlan } from "./split-plan-reader";

export const splitCommand: Command = {
  name: "split",
  operands: "[FILE]",
  summary: "Shorten a file: move long trees, diagrams and lists of paths to pages, and propose places for the rest",
  flags: {
    launch: { help: "In place of FILE: all the rules, imports and files that load at launch" },
    plan: { help: "Print every section with its facts and its proposal as JSON, and write nothing" },
    apply: { takes: "PLAN.json", help: "Make the moves of a plan that you have edited or written" },
    ...EDIT_FLAGS,
  },

  async run(call) {
    const [file, ...others] = call.operands;
    if (others.length > 0)
      throw new UsageError(`Expected one FILE at most, but got ${counted(call.operands.length, "argument")}.`);
    if (call.has("plan") && (call.has("apply") || call.has("diff")))
      throw new UsageError("--plan cannot be combined with --apply or --diff.");
    if ((file === undefined) === !call.has("launch"))
      throw new UsageError("Expected a FILE, or else --launch for all that loads at launch.");
    const path = file === undefined ? undefined : existingFile(call, file);
    const analysis = await analysisFor(call, path ?? call.cwd);
    const plan = analysis.splitPlanOf(path);
    if (call.has("plan")) {
      call.terminal.out(await planAsJson(call, analysis, plan));
      return EXIT.clean;
    }
    const edited = call.value("apply");
    const choices =
      edited === undefined ? tickedIn(plan) : readPlan(call, edited, { snapshot: analysis.snapshot, plan, path });
    return carryOut(call, analysis, analysis.planSplit(plan, choices), { reportsFirst: true });
  },
};

const tickedIn = ({ rows }: SplitPlan): Choice[] =>
  rows.flatMap((row) => (row.isTicked && row.to ? { row, to: row.to } : []));
