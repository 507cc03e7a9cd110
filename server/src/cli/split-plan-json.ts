/** A split's plan as `--plan` prints it. */
import type { Analysis } from "../analysis";
import { sum } from "../base/collections";
import { join } from "../base/paths";
import type { Size } from "../protocol";
import { defaultPageOf, generatedPartOf, ignoredPlacesFor } from "../refactors/split/places";
import { endLineOf, savingOf } from "../refactors/split/row";
import {
  isInRow,
  linesWithOrders,
  linksIntoRow,
  markersAround,
  matchesOfGlobs,
  textOfRow,
  usesOfNames,
} from "../refactors/split/row-facts";
import { checksumOf } from "../refactors/split/saved-rows";
import type { PlannedRow, SplitPlan } from "../refactors/split/split-plan";
import type { Call } from "./command";

export const PLAN_VERSION = 1;
export const STAY = "stay";

/** Each field of a row is on one line, which keeps the plan short enough to read and to edit. */
export async function planAsJson(call: Call, analysis: Analysis, plan: SplitPlan): Promise<string> {
  const { rows, budget } = plan;
  const paths = new Set(rows.map(({ source }) => source.file.path));
  const checked = await analysis.resolved((path) => paths.has(path));
  const before = plan.sizeIn(analysis.snapshot);
  const savings = rows.flatMap((row) => (row.isTicked && row.to ? savingOf(row, row.to) : []));
  const left = (key: keyof Size) => before[key] - sum(savings, (saving) => saving[key]);
  const head = {
    version: PLAN_VERSION,
    budget: { lines: budget.lines, ...(Number.isFinite(budget.tokens) && { tokens: budget.tokens }) },
    before,
    after: { lines: left("lines"), tokens: left("tokens") },
  };
  const sections = rows.map((row) => `\n    {\n${fieldsOf(rowAsJson(call, checked, row), "      ")}\n    }`);
  return `{\n${fieldsOf(head, "  ")},\n  "sections": [${sections.join(",")}\n  ]\n}\n`;
}

const fieldsOf = (object: object, indent: string): string =>
  Object.entries(object)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${indent}"${key}": ${JSON.stringify(value)}`)
    .join(",\n");

function rowAsJson(call: Call, analysis: Analysis, row: PlannedRow): object {
  const { snapshot } = analysis;
  const { path, document } = row.source.file;
  const generated = generatedPartOf(row);
  const findings = analysis.diagnosticsIn(path).filter(({ span }) => isInRow(row, span.start));
  return {
    id: row.id,
    file: call.shown(path),
    line: row.line,
    endLine: endLineOf(row),
    title: row.title,
    to: row.isTicked ? row.to : STAY,
    ...(!row.isTicked && { couldGoTo: row.to }),
    paths: row.globs,
    dir: row.dir && call.shown(join(snapshot.root, row.dir)),
    evidence: row.evidence,
    tokens: row.size.tokens,
    saving: savingOf(row, row.to ?? "doc"),
    places: row.places,
    ignored: ignoredPlacesFor(snapshot, row),
    page: row.unit !== "import" && row.places.includes("doc") ? call.shown(defaultPageOf(snapshot, row)) : undefined,
    generated: generated ? { source: generated.source, tool: generated.tool } : false,
    within: markersAround(row),
    matches: matchesOfGlobs(snapshot, row),
    uses: usesOfNames(snapshot, row),
    orders: linesWithOrders(row),
    findings: findings.map(({ check, severity, span, message }) => ({
      check,
      severity,
      line: document.lines().lineAt(span.start) + 1,
      message,
    })),
    linksIn: linksIntoRow(snapshot, row).map(({ path: from, ...link }) => ({ file: call.shown(from), ...link })),
    text: textOfRow(row),
    checksum: checksumOf(row),
  };
}
