import { expect, test } from "vitest";
import { eagerImport } from "../../../server/src/checks/eager-import";
import { externalImport } from "../../../server/src/checks/external-import";
import { importCycle } from "../../../server/src/checks/import-cycle";
import { importTooDeep } from "../../../server/src/checks/import-too-deep";
import { harnessFor } from "../../support/check-harness";
import { analyse, applied, textIn } from "../../support/fixture";
import { loadedAtLaunch, loadedFor, ruleWith } from "../../support/loaded";

const { expectFindings, expectFix, findings } = harnessFor(importTooDeep, importCycle, externalImport, eagerImport);
const chain = {
  "a.md": "@b.md\n",
  "b.md": "@c.md\n",
  "c.md": "@d.md\n",
  "d.md": "@deep/e.md\n",
  "deep/e.md": "Last.\n",
};
const scoped = (body) => `${ruleWith("src/**")}\n${body}\n`;

test("the fifth hop is reported, and its fix loads the file", async () => {
  const files = { "CLAUDE.md": "@a.md", ...chain };
  expect(await findings(files)).toMatchObject([{ check: "import-too-deep", path: "/repo/d.md" }]);
  const fixed = await expectFix(files, "from CLAUDE.md", { "CLAUDE.md": "@a.md\n\n@deep/e.md\n" });
  expect(loadedAtLaunch(fixed)).toContain("deep/e.md");
  expect(fixed.diagnostics()).toEqual([]);
});

test("four hops are fine", async () => expect(await findings({ "CLAUDE.md": "@b.md\n", ...chain })).toEqual([]));

test("a loop is reported on the import that closes it, and a diamond is not", () =>
  expectFindings(`
    //- CLAUDE.md
    @a.md @b.md and @CLAUDE.md
    //              ^^^^^^^^^^ import-cycle
    //- a.md
    @b.md
    //- b.md
    Text.

    - @a.md
    //^^^^^ import-cycle
  `));

test("a loop between nested files that can each load first is reported once", async () => {
  const files = { "x/CLAUDE.md": "@../y/CLAUDE.md\n", "y/CLAUDE.md": "@../x/CLAUDE.md\n" };
  expect(await findings(files)).toHaveLength(1);
});

test("only shared files are told about imports from outside", () =>
  expectFindings(
    `
    //- CLAUDE.md
    See @../handbook/api.md and
    //  ^^^^^^^^^^^^^^^^^^^ external-import
    see @~/team.md but not @/components/Button or @docs/../README.md
    //  ^^^^^^^^^^ external-import
    //- CLAUDE.local.md
    @~/team.md
    //- ~/.claude/CLAUDE.md
    @~/team.md
    //- /handbook/api.md
    //- ~/team.md
    Text.
  `,
    { userFiles: true },
  ));

test("without the user's files, it makes no difference whether an outside target exists", async () => {
  for (const outside of [{}, { "/handbook/api.md": "Text.\n" }])
    expect(await findings({ "CLAUDE.md": "@../handbook/api.md\n", ...outside })).toMatchObject([{ severity: "info" }]);
});

test("each scoped rule is told that its import loads at launch", async () => {
  const rule = scoped("@../../guide.md");
  const files = { ".claude/rules/a.md": rule, ".claude/rules/b.md": rule, "guide.md": "Text.\n" };
  expect(await findings(files)).toMatchObject(
    Array(2).fill({ fixes: [{ refactor: "inline-import" }, { edit: expect.any(Function) }] }),
  );
});

test("dropping the @ keeps the target out of the launch", async () => {
  const files = { ".claude/rules/a.md": scoped("@../../guide.md"), "guide.md": "Text.\n" };
  expect(
    loadedAtLaunch(await expectFix(files, "Remove the @", { ".claude/rules/a.md": scoped("../../guide.md") })),
  ).toEqual([]);
});

test("inlining keeps the text, and loads it with the rule", async () => {
  const files = { ".claude/rules/a.md": scoped("@../../guide.md"), "guide.md": "Use cents.\n", "src/a.ts": "" };
  const analysis = await analyse(files, { checks: [eagerImport] });
  const fixed = applied(analysis, analysis.planFix(analysis.diagnostics()[0].fixes[0]));
  expect([loadedAtLaunch(fixed), loadedFor(fixed, "src/a.ts")]).toEqual([[], [".claude/rules/a.md"]]);
  expect(textIn(fixed, ".claude/rules/a.md")).toContain("Use cents.");
});

test("an import of a scoped rule loads it always, until the @ goes", async () => {
  const files = { "CLAUDE.md": "See @.claude/rules/a.md\n", ".claude/rules/a.md": scoped("") };
  const fixed = await expectFix(files, "Remove the @", { "CLAUDE.md": "See .claude/rules/a.md\n" });
  expect([loadedAtLaunch(fixed), loadedFor(fixed, "src/a.ts")]).toEqual([["CLAUDE.md"], [".claude/rules/a.md"]]);
});

test.each([
  ["a later plain rule imports", "../../guide.md", { ".claude/rules/z.md": "@../../guide.md\n" }],
  ["CLAUDE.local.md imports", "../../guide.md", { "CLAUDE.local.md": "@guide.md\n" }],
  ["is a plain rule", "z.md", { ".claude/rules/z.md": "Text.\n" }],
  ["is a scoped rule", "z.md", { ".claude/rules/z.md": ruleWith("lib/**") }],
  ["is the AGENTS.md in use", "../../AGENTS.md", { "AGENTS.md": "Team.\n" }],
])("keeps quiet on a target that %s", async (_, target, files) =>
  expect(await findings({ ".claude/rules/a.md": scoped(`@${target}`), "guide.md": "Text.\n", ...files })).toEqual([]),
);
