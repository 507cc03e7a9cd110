import { expect, test } from "vitest";
import { deadImport } from "../../server/src/checks/dead-import";
import { lineBudget } from "../../server/src/checks/line-budget";
import { PlanBuilder } from "../../server/src/edits/plan-builder";
import { analyse, applied, at, textIn } from "../support/fixture";

test("a check that throws is one finding, and does not silence the others", async () => {
  const broken = { ...lineBudget, inFile: () => JSON.parse("{") };
  const analysis = await analyse({ "CLAUDE.md": "@gone.md\n" }, { checks: [broken, deadImport] });
  expect(analysis.diagnostics()).toMatchObject([
    { check: "dead-import" },
    { check: "skipped-file", message: expect.stringContaining("`line-budget`") },
  ]);
});

test("a fix that would bring a new error is refused, and one that only moves an old error is not", async () => {
  const analysis = await analyse({ "CLAUDE.md": "@gone.md\n" });
  const fix = (edit) => () => analysis.planFix({ title: "", edit });
  expect(fix((plan) => plan.append(at("CLAUDE.md"), "@lost.md\n"))).toThrow(
    /would cause an error in `CLAUDE.md`.*lost\.md/,
  );
  expect(
    fix((plan) => plan.remove(at("CLAUDE.md"), { start: 0, end: 8 }).create(at("web/CLAUDE.md"), "@../gone.md\n")),
  ).not.toThrow();
});

test("with several launch folders, a finding that holds from any of them is reported once", async () => {
  const analysis = await analyse(
    { ".rulelens.json": '{ "launchDirs": [".", "web"] }', "CLAUDE.md": "@gone.md\n", "web/a.ts": "" },
    { checks: [deadImport] },
  );
  expect(analysis.diagnostics()).toHaveLength(1);
});

test("a plan edits a symlink's target, with that file's line breaks", async () => {
  const analysis = await analyse({ "AGENTS.md": "One\r\nTwo", "CLAUDE.md": { link: "AGENTS.md" } });
  const plan = new PlanBuilder(analysis.snapshot).append(at("CLAUDE.md"), "Three\n", { apart: true }).build("");
  expect(plan.changes).toMatchObject([{ path: at("AGENTS.md") }]);
  expect(textIn(applied(analysis, plan), "CLAUDE.md")).toBe("One\r\nTwo\r\n\r\nThree\r\n");
});

test.each([
  ["a file that is not UTF-8", (plan) => plan.append(at("CLAUDE.md"), "More\n"), "not UTF-8"],
  ["a file that exists", (plan) => plan.create(at("a.md"), ""), "already exists"],
  ["a dangling link", (plan) => plan.create(at("link.md"), ""), "already exists"],
  ["a file in the place of a folder", (plan) => plan.create(at("a.md/b.md"), ""), "not a folder"],
  [
    "edits that overlap",
    (plan) => plan.remove(at("a.md"), { start: 0, end: 2 }).remove(at("a.md"), { start: 1, end: 3 }).build(""),
    "overlap",
  ],
])("a plan refuses %s", async (_, edit, reason) => {
  const { snapshot } = await analyse({
    "CLAUDE.md": Buffer.from("Fun\xe7\xe3o\n", "latin1"),
    "a.md": "Text\n",
    "link.md": { link: "nowhere" },
  });
  expect(() => edit(new PlanBuilder(snapshot))).toThrow(reason);
});
