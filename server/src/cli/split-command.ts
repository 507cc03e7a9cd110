import { createHash } from "node:crypto";
import { isRecord, sum } from "../base/collections";
import { parseJson, valueOf } from "../base/json-tree";
import { withLineBreaks } from "../base/line-index";
import { FILE_START } from "../base/span";
import { counted, listed } from "../base/wording";
import { stringsOf } from "../ecosystems/data";
import type { Answers, Size } from "../protocol";
import { PLACES } from "../refactors/split/row";
import { savingOf, type PlannedRow, type SplitPlan } from "../refactors/split/split-plan";
import { Call, ConfigError, EXIT, UsageError, type Command } from "./command";
import { analysisFor, carryOut, EDIT_FLAGS, existingFile } from "./refactor-commands";

const PLAN_VERSION = 1;
const STAY = "stay";

export const splitCommand: Command = {
  name: "split",
  operands: "[FILE]",
  summary: "Bring a file, or all that loads at launch, within its budget",
  flags: {
    launch: { help: "In place of FILE: all the rules, imports and files that load at launch" },
    plan: { help: "Print every section with its destination as JSON, and write nothing" },
    apply: { takes: "PLAN.json", help: "Make the moves of a plan that you have edited" },
    ...EDIT_FLAGS,
  },

  async run(call) {
    const [file, ...others] = call.operands;
    if (others.length > 0)
      throw new UsageError(`Expected one FILE at most, but got ${counted(call.operands.length, "argument")}.`);
    if (call.has("plan") && (call.has("apply") || call.has("diff")))
      throw new UsageError("--plan goes with neither --apply nor --diff.");
    if ((file === undefined) === !call.has("launch"))
      throw new UsageError("Expected a FILE, or else --launch for all that loads at launch.");
    const path = file === undefined ? undefined : existingFile(call, file);
    const analysis = await analysisFor(call, path ?? call.cwd);
    const plan = analysis.splitPlanOf(path);
    if (call.has("plan")) {
      call.terminal.out(`${JSON.stringify(planAsJson(call, plan), null, 2)}\n`);
      return EXIT.clean;
    }
    const edited = call.value("apply");
    const answers = edited === undefined ? {} : answersFrom(call, edited, plan);
    const target = { path: path ?? analysis.root, span: FILE_START };
    return carryOut(call, analysis, analysis.planRefactor(path ? "split-file" : "split-launch", target, answers));
  },
};

/** So that a plan is not applied to other text than it was made for. */
const checksumOf = ({ title, source }: PlannedRow): string =>
  createHash("sha256")
    .update(withLineBreaks([title, ...source.pieces.map(({ text }) => text)].join("\n"), "\n"))
    .digest("hex")
    .slice(0, 8);

function planAsJson(call: Call, { rows, before, budget }: SplitPlan): object {
  const savings = rows.flatMap((row) => (row.isTicked && row.to ? savingOf(row, row.to) : []));
  const left = (key: keyof Size) => before[key] - sum(savings, (saving) => saving[key]);
  return {
    version: PLAN_VERSION,
    budget: { lines: budget.lines, ...(Number.isFinite(budget.tokens) && { tokens: budget.tokens }) },
    before,
    after: { lines: left("lines"), tokens: left("tokens") },
    sections: rows.map((row) => ({
      id: row.id,
      file: call.shown(row.source.file.path),
      line: row.line,
      title: row.title,
      to: row.isTicked ? row.to : STAY,
      ...(!row.isTicked && { couldGoTo: row.to }),
      paths: row.globs,
      evidence: row.evidence,
      saving: savingOf(row, row.to ?? "doc"),
      checksum: checksumOf(row),
    })),
  };
}

function answersFrom(call: Call, file: string, { rows }: SplitPlan): Answers {
  const wrong = (problem: string) => new ConfigError(`${file}: ${problem}`);
  const read = call.workspace.read(call.existingPath(file));
  if ("problem" in read) throw wrong("it cannot be read.");
  const { tree, error } = parseJson(read.intended ?? read.text, { allowTrailingComma: true });
  const plan = error ? undefined : valueOf(tree);
  if (
    !isRecord(plan) ||
    plan.version !== PLAN_VERSION ||
    !Array.isArray(plan.sections) ||
    !plan.sections.every(isRecord)
  )
    throw wrong(`it is not a plan of version ${PLAN_VERSION}, as --plan prints it.`);
  const moves = plan.sections.filter(({ to }) => to !== STAY);
  const answers = moves.flatMap(({ id, to, title, checksum, paths, name, description }) => {
    const row = rows.find((candidate) => candidate.id === id);
    const shown = JSON.stringify(title ?? id);
    if (!row || checksumOf(row) !== checksum)
      throw wrong(`${shown} has changed since the plan was made. Make a new one.`);
    if (!PLACES.some((place) => place === to))
      throw wrong(`"to" of ${shown} must be ${listed([...PLACES, STAY], "or")}.`);
    return Object.entries({ paths, name, description }).flatMap(([key, value]) => {
      if (value === undefined) return [];
      if (stringsOf(value).length !== [value].flat().length) throw wrong(`"${key}" of ${shown} must be text.`);
      return [[`${key}:${row.id}`, stringsOf(value)] as const];
    });
  });
  return { ...Object.fromEntries(answers), moves: moves.map(({ id, to }) => `${String(id)}>${String(to)}`) };
}
