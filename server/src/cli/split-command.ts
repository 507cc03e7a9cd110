import { isRecord, sum } from "../base/collections";
import { parseJson, valueOf } from "../base/json-tree";
import { counted, listed } from "../base/wording";
import { stringsOf } from "../ecosystems/data";
import type { Size } from "../protocol";
import { PLACES, savingOf, type Choice } from "../refactors/split/row";
import { checksumOf, findSavedRow } from "../refactors/split/saved-rows";
import type { SplitPlan } from "../refactors/split/split-plan";
import { HIDDEN } from "../syntax/hazards/mask";
import { Call, ConfigError, EXIT, UsageError, type Command } from "./command";
import { analysisFor, carryOut, EDIT_FLAGS, existingFile } from "./refactor-commands";

const PLAN_VERSION = 1;
const STAY = "stay";

export const splitCommand: Command = {
  name: "split",
  operands: "[FILE]",
  summary: "Move long trees, diagrams and lists of paths to pages, and propose places for the rest",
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
    const size = plan.sizeIn(analysis.snapshot);
    if (call.has("plan")) {
      call.terminal.out(`${JSON.stringify(planAsJson(call, plan, size), null, 2)}\n`);
      return EXIT.clean;
    }
    const edited = call.value("apply");
    const choices = edited === undefined ? tickedIn(plan) : choicesFrom(call, edited, plan, size);
    return carryOut(call, analysis, analysis.planSplit(plan, choices));
  },
};

const tickedIn = ({ rows }: SplitPlan): Choice[] =>
  rows.flatMap((row) => (row.isTicked && row.to ? { row, to: row.to } : []));

function planAsJson(call: Call, { rows, budget }: SplitPlan, before: Size): object {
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

function choicesFrom(call: Call, file: string, current: SplitPlan, size: Size): Choice[] {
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
  const isSameLength = sizeFrom(plan.before)?.lines === size.lines;
  const seen = new Set<string>();
  return plan.sections
    .filter(({ to }) => to !== STAY)
    .map((saved) => {
      const shown = JSON.stringify(saved.title ?? saved.id);
      const [id, checksum] = [String(saved.id), String(saved.checksum)];
      const row = findSavedRow(current, {
        id,
        checksum,
        saving: sizeFrom(saved.saving),
        evidence: saved.evidence,
        isSameLength,
      });
      if (!row) throw wrong(`${shown} has changed since the plan was made. Make a new one.`);
      if (seen.has(id)) throw wrong(`${shown} is moved twice. Keep one of its rows.`);
      seen.add(id);
      const to = PLACES.find((place) => place === saved.to);
      if (!to) throw wrong(`"to" of ${shown} must be ${listed([...PLACES, STAY], "or")}.`);
      const textsAt = (key: string) => {
        const value = saved[key];
        if (value === undefined) return undefined;
        if (stringsOf(value).length !== [value].flat().length) throw wrong(`"${key}" of ${shown} must be text.`);
        const isWritten = key !== "paths" || to === "rule";
        if (isWritten && stringsOf(value).some((text) => text.includes(HIDDEN)))
          throw wrong(`"${key}" of ${shown} holds ${HIDDEN} in place of a secret. Write it out, or delete "${key}".`);
        return stringsOf(value);
      };
      const [name, description] = ["name", "description"].map((key) => textsAt(key)?.find(Boolean));
      return { row, to, globs: textsAt("paths"), name, description };
    });
}

function sizeFrom(value: unknown): Size | undefined {
  const { lines, tokens } = isRecord(value) ? value : {};
  return typeof lines === "number" && typeof tokens === "number" ? { lines, tokens } : undefined;
}
