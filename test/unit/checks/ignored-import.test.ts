import { expect, test } from "vitest";
import { isSafe } from "../../../server/src/checks/check";
import { deadImport } from "../../../server/src/checks/dead-import";
import { ignoredImport } from "../../../server/src/checks/ignored-import";
import { harnessFor } from "../../support/check-harness";
import { loadedAtLaunch } from "../../support/loaded";

const { expectFindings, expectFix, findings } = harnessFor(ignoredImport, deadImport);
const TARGETS = [
  "docs/a.md",
  "docs/my notes.md",
  "docs/__init__.md",
  "规则.md",
  "app.json",
  "Makefile",
  "docs/page.mdx",
  "lib/money/index.ts",
];
const project = (text) => ({
  ...Object.fromEntries(TARGETS.map((path) => [path, "Text.\n"])),
  "CLAUDE.md": `${text}\n`,
});

test("the range is the import as it was meant", () =>
  expectFindings(`
    //- docs/a.md
    //- CLAUDE.md
    See (@docs/a.md) and
    //   ^^^^^^^^^^ ignored-import
    参见@docs/a.md。
    //^^^^^^^^^^ ignored-import
  `));

test.each([
  ["See (@docs/a.md).", "See ( @docs/a.md ).", true],
  ["Docs:@docs/a.md", "Docs: @docs/a.md", true],
  ["参见@docs/a.md中的说明", "参见 @docs/a.md 中的说明", true],
  ["见 @docs/a.md。", "见 @docs/a.md 。", true],
  ["See @docs/a.md—always", "See @docs/a.md —always", true],
  ["See @app.json, then go", "See @app.json , then go", true],
  ["- **See @app.json.**", "- **See @app.json .**", true],
  ["Targets: @Makefile.", "Targets: @Makefile .", true],
  ['See "@docs/a.md" now', "See @docs/a.md now", true],
  ['@"docs/my notes.md"', "@docs/my\\ notes.md", true],
  ["See @`docs/a.md` now", "See @docs/a.md now", true],
  ["Read @docs/my notes.md first", "Read @docs/my\\ notes.md first", true],
  ["|x|@docs/a.md|", "|x| @docs/a.md |", true],
  ["See @docs/a.md:10", "See @docs/a.md :10", false],
  ["@docs/my%20notes.md", "@docs/my\\ notes.md", false],
  ["@docs\\a.md", "@docs/a.md", false],
  ["@import docs/a.md", "@docs/a.md", false],
  ['@include "./docs/a.md"', "@./docs/a.md", false],
  ["@ docs/a.md", "@docs/a.md", false],
  ["＠docs/a.md", "@docs/a.md", false],
  ["@规则.md", "@./规则.md", false],
  ["@$CLAUDE_PROJECT_DIR/docs/a.md", "@docs/a.md", false],
  ["See [notes](@docs/a.md)", "See notes: @docs/a.md", false],
  ["<rules>\n    @docs/a.md\n</rules>", "<rules>\n\n@docs/a.md\n\n</rules>", false],
  [
    "<my_rules>\nSee (@docs/a.md)\nand go.\n</my_rules>",
    "<my_rules>\n\nSee ( @docs/a.md )\nand go.\n</my_rules>",
    false,
  ],
  ["<div>@docs/a.md</div>", "<div>\n\n@docs/a.md\n\n</div>", false],
])("rewrites %j so that it loads", async (before, after, safe) => {
  expect((await findings(project(before))).map(({ check, fixes }) => [check, fixes.map(isSafe)])).toEqual([
    ["ignored-import", [safe]],
  ]);
  const fixed = await expectFix(project(before), "Rewrite", { "CLAUDE.md": `${after}\n` });
  expect(loadedAtLaunch(fixed)).toHaveLength(2);
  expect(fixed.diagnostics()).toEqual([]);
});

test.each([
  ["See @docs/page.mdx now", "does not import `.mdx` files"],
  ["See @docs/ now", "not folders"],
  ["See @./lib/money now", "not folders"],
  ["@docs", "not folders"],
  ["See @docs/*.md now", "wildcards"],
  ["See @docs/__init__.md now", "emphasis"],
])("says why %j does not load", async (text, cause) =>
  expect((await findings(project(text))).map(({ message }) => message)).toEqual([expect.stringContaining(cause)]),
);

test("it is only a hint where the file loads all the same", async () =>
  expect(await findings(project("@docs/a.md\n\nAs it says (@docs/a.md)"))).toMatchObject([{ severity: "hint" }]));

test("a folder becomes an import of each of its files", async () => {
  const files = { "CLAUDE.md": "@adr/\n", "adr/one.md": "One.\n", "adr/two.md": "Two.\n" };
  const fixed = await expectFix(files, "Import each", { "CLAUDE.md": "@adr/one.md @adr/two.md\n" });
  expect(loadedAtLaunch(fixed)).toEqual(["CLAUDE.md", "adr/one.md", "adr/two.md"]);
});

test.each([
  "See @docs/a.md, @docs/a.md#top and (see @docs/a.md).",
  "`(@docs/a.md)` <!-- (@docs/a.md) -->\n\n<!--\n@docs/a.md\n-->\n\n<pre>\n@docs/a.md\n</pre>",
  "Escaped \\@docs/a.md, and struck ~~@docs/a.md~~",
  "Ask @docs about @lib/money, or meet @ noon in docs/a.md",
  "(@docs/gone.md)",
])("keeps quiet on %j", async (text) => expect(await findings(project(text))).toEqual([]));

test("a link after the sign becomes an import, and keeps its label", async () => {
  const fixed = await expectFix(project("@[Style](docs/a.md)"), "Rewrite", { "CLAUDE.md": "Style: @docs/a.md\n" });
  expect(loadedAtLaunch(fixed)).toContain("docs/a.md");
});

test("no safe fix makes an environment file load", async () => {
  const found = await findings({ "CLAUDE.md": "Variables (@.env)\n", ".env": "A=1\n" });
  expect(found).toMatchObject([{ message: expect.stringContaining("Remove the import") }]);
  expect(found[0].fixes.map(isSafe)).toEqual([false]);
});

test("a mail address is no import, even if a file has the name of its host", () =>
  expectFindings({ "docs.io": "", "CLAUDE.md": "Write to help@docs.io.\n" }));

test("a file that could be imported is no host", async () =>
  expect(await findings({ "setup.py": "pass\n", "CLAUDE.md": "Packaging is in@setup.py\n" })).toHaveLength(1));
