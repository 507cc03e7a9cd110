/** Whole messages and plans, so that a change to either shows as a diff to review. `vitest run -u` writes them again. */
import { createPatch } from "diff";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { CHECKS } from "../../server/src/checks";
import { outcomeOf, Refused } from "../../server/src/edits/plan";
import { analyse, analyseExample, textIn } from "../support/fixture";

const EXAMPLE = path.join(import.meta.dirname, "../../example");

function exampleProject() {
  const names = fs
    .readdirSync(EXAMPLE, { recursive: true })
    .filter((name) => fs.statSync(path.join(EXAMPLE, name)).isFile());
  return Object.fromEntries(
    names.map((name) => [name.replaceAll("\\", "/"), fs.readFileSync(path.join(EXAMPLE, name), "utf8")]),
  );
}

function describePlan(analysis, makePlan) {
  try {
    const plan = makePlan();
    const patches = [...outcomeOf(plan)].map(([file, text]) => {
      // The scripts have tests of their own.
      if (file.endsWith(".mjs")) return `writes ${file}`;
      return createPatch(file, textIn(analysis, file) ?? "", text ?? "", "", "", { context: 0 }).replace(
        /^[^]*?\+\+\+ /,
        "",
      );
    });
    const renames = plan.changes.flatMap(({ newPath }) => (newPath ? `renames to ${newPath}` : []));
    return [...plan.notes.map((note) => `note: ${note}`), ...renames, ...patches.map((patch) => patch.trimEnd())];
  } catch (error) {
    if (error instanceof Refused) return [`refused: ${error.message}`];
    throw error;
  }
}

const indented = (lines) => lines.map((line) => line.replace(/^(?=.)/gm, "    "));

function describeFindings(analysis) {
  return analysis
    .diagnostics()
    .flatMap(({ path: file, span, severity, check, message, fixes }) => [
      `${file}:${span.start}-${span.end} ${severity} ${check}`,
      `  ${message}`,
      ...fixes.flatMap((fix) => [
        `  fix: ${fix.title}`,
        ...(fix.goTo ? [] : indented(describePlan(analysis, () => analysis.planFix(fix)))),
      ]),
    ]);
}

const expectSnapshot = (lines, name) => expect(`${lines.join("\n")}\n`).toMatchFileSnapshot(name);

test("the findings and fixes of each check's example", async () => {
  const analyses = await Promise.all(
    CHECKS.map((check) => analyseExample(check, "bad", { checks: [check], userFiles: true })),
  );
  await expectSnapshot(analyses.flatMap(describeFindings), "checks.txt");
});

test("the findings and fixes of the example project", async () => {
  await expectSnapshot(describeFindings(await analyse(exampleProject())), "example-findings.txt");
});

test("each refactor, with its default answers, on each section of the example project", async () => {
  const analysis = await analyse(exampleProject());
  const lines = analysis.snapshot.memoryFiles().flatMap(({ path: file, document }) =>
    document.sections().flatMap(({ title, heading }) => {
      const target = { path: file, span: { start: heading.start, end: heading.start } };
      return analysis
        .refactorsAt(target)
        .filter(({ availability }) => availability === "available")
        .flatMap(({ refactor: { id } }) => [
          `${id} at "${title}" in ${file}`,
          ...indented(describePlan(analysis, () => analysis.planRefactor(id, target))),
        ]);
    }),
  );
  await expectSnapshot(lines, "example-refactors.txt");
});
