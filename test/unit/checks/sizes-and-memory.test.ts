import { expect, test } from "vitest";
import { brokenMemoryIndex } from "../../../server/src/checks/broken-memory-index";
import { contextBudget } from "../../../server/src/checks/context-budget";
import { truncatedFile } from "../../../server/src/checks/truncated-file";
import { harnessFor } from "../../support/check-harness";
import { MEMORY } from "../../support/fixture";

const budget = harnessFor(contextBudget);
const cuts = harnessFor(truncatedFile);
const index = harnessFor(brokenMemoryIndex);
const lines = (count, length = 10) => `${"ab ".repeat(length).slice(0, length - 2)}.\n`.repeat(count);
const user = { userFiles: true };

test.each([
  [{ "CLAUDE.md": lines(200), ".claude/rules/a.md": lines(150), ".claude/rules/b.md": lines(150) }, []],
  [
    { "CLAUDE.md": lines(150), ".claude/rules/a.md": lines(200), ".claude/rules/b.md": lines(151) },
    [".claude/rules/a.md"],
  ],
  [{ "CLAUDE.md": lines(900), ".claude/rules/a.md": lines(100) }, []],
  [{ "CLAUDE.md": lines(900), ".claude/rules/a.md": lines(200), ".claude/rules/b.md": lines(200) }, ["CLAUDE.md"]],
  [{ "CLAUDE.md": lines(100, 600) }, ["CLAUDE.md"]],
  [{ "CLAUDE.md": "@data.json\n", "data.json": lines(600) }, ["data.json"]],
  [{ "CLAUDE.md": lines(200), "~/.claude/CLAUDE.md": lines(400) }, []],
])("the launch budget, case %#", async (files, expected) =>
  expect((await budget.findings(files, user)).map(({ path }) => path)).toEqual(expected.map((path) => `/repo/${path}`)),
);

test.each([
  ["api/CLAUDE.md", 400, []],
  ["api/CLAUDE.md", 401, ["warning"]],
  ["api/CLAUDE.md", 1501, ["error"]],
  ["api/AGENTS.md", 1000, ["info"]],
  ["api/AGENTS.md", 1001, ["error", "info"]],
  ["CLAUDE.md", 1501, []],
])("%s with %i lines of 100 characters gives %j", async (path, count, severities) =>
  expect((await cuts.findings({ [path]: lines(count, 100) })).map(({ severity }) => severity)).toEqual(severities),
);

test("the range starts at the cut, and only a small window cuts there", async () => {
  const files = { "api/CLAUDE.md": lines(450, 100) };
  expect(await cuts.findings(files)).toMatchObject([
    { span: { start: 40_000 }, message: expect.stringContaining("200k") },
  ]);
  expect(await cuts.findings(files, { window: "1m" })).toEqual([]);
});

test("MEMORY.md is cut after its 200th line", () =>
  cuts.expectFindings(`//- ${MEMORY}/MEMORY.md\n${lines(200)}- Lost\n//<^^^ truncated-file\n`, user));

test("links to gone topics and topics without a link", () =>
  index.expectFindings(
    `
    //- ${MEMORY}/MEMORY.md
    - [Tax](tax%20notes.md#rates), [site](https://shop.test/a.md) and [style](docs/style.md)
    - [Old](old.md): gone
    //^^^^^^^^^^^^^ broken-memory-index
    - Also \`mail.md\`.
    //- ${MEMORY}/tax notes.md
    //- ${MEMORY}/mail.md
    //- ${MEMORY}/search.md
    //! broken-memory-index
    //- docs/style.md
  `,
    user,
  ));

test("the added line is made from the topic's frontmatter", () =>
  index.expectFix(
    {
      [`${MEMORY}/MEMORY.md`]: "# Memory\n",
      [`${MEMORY}/my topic.md`]: "---\nname: Search\ndescription: rebuilt nightly\n---\n",
    },
    "Add",
    { [`${MEMORY}/MEMORY.md`]: "# Memory\n- [Search](my%20topic.md): rebuilt nightly\n" },
    user,
  ));
