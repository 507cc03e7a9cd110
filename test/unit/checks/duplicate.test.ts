import { expect, test } from "vitest";
import { duplicate } from "../../../server/src/checks/duplicate";
import { harnessFor } from "../../support/check-harness";
import { MEMORY } from "../../support/fixture";

const { expectFindings, expectFix, findings } = harnessFor(duplicate);
const LOCK = "Take the stock lock before you reserve an item.";
const ROUND = "Round each price only once, at the very end.";
const rule = (glob, text) => `---\npaths: ["${glob}"]\n---\n${text}\n`;
const pathsOf = async (files, options) => (await findings(files, options)).map(({ path }) => path);

test("the narrower file gets the finding, whatever the markup and the wrapping", () =>
  expectFindings(`
    //- CLAUDE.md
    Take the stock lock before
    you reserve an item.
    //- api/CLAUDE.md
    - take the **stock lock** before you reserve an item
    //^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ duplicate
    //- api/stock.py
  `));

test("a repeated section is one finding, and goes with its heading", async () => {
  const section = `## Stock\n\n- ${LOCK}\n- Be brief.\n- ${ROUND}\n\n`;
  const files = {
    "CLAUDE.md": section,
    "api/CLAUDE.md": `# API\n\n${section}## Routes\n\nVersion them.\n`,
    "api/a.py": "",
  };
  const found = await findings(files);
  expect(found.map(({ message }) => message)).toEqual([
    "Claude receives these 3 statements twice when it opens `api/a.py`: here and from `CLAUDE.md:3`. Remove this copy.",
  ]);
  await expectFix(files, "Remove", { "api/CLAUDE.md": "# API\n\n## Routes\n\nVersion them.\n" });
});

test.each([
  [`# A\n\n${LOCK}\n\n\`\`\`\nlock()\n\`\`\`\n\n${ROUND}\n`, "# A\n\n```\nlock()\n```\n"],
  [`First this. ${LOCK} ${ROUND} Then that.\n`, "First this. Then that.\n"],
  [`- Own.\n- ${LOCK}\n- ${ROUND} Own too.\n`, "- Own.\n- Own too.\n"],
  [`# A\n\n${LOCK}\n\n## Own\n\nOwn.\n`, "# A\n\n## Own\n\nOwn.\n"],
])("removing the copies from %j loses nothing else", (before, after) =>
  expectFix({ "CLAUDE.md": `${LOCK}\n\n${ROUND}\n`, "api/CLAUDE.md": before }, "Remove", { "api/CLAUDE.md": after }),
);

test("auto memory gives way to the project", async () => {
  const files = { "CLAUDE.md": LOCK, [`${MEMORY}/MEMORY.md`]: LOCK };
  expect(await pathsOf(files, { userFiles: true })).toEqual([expect.stringContaining("MEMORY.md")]);
});

test("each copy points at the widest", async () => {
  const found = await findings({ "CLAUDE.md": LOCK, "a/CLAUDE.md": LOCK, "a/b/CLAUDE.md": LOCK });
  expect(found.map(({ related }) => related[0].path)).toEqual(["/repo/CLAUDE.md", "/repo/CLAUDE.md"]);
});

test("no copy is offered for removal where each loads for files of its own", async () => {
  const found = await findings({
    ".claude/rules/a.md": rule("src/**", LOCK),
    ".claude/rules/b.md": rule("*.py", LOCK),
    "src/a.ts": "",
    "src/b.py": "",
    "c.py": "",
  });
  expect(found.map(({ fixes }) => fixes.map(({ title }) => title))).toEqual([["Go to the other copy"]]);
});

test("the team's copy is not removed for the sake of a personal one", async () => {
  const found = await findings({ "CLAUDE.local.md": LOCK, "api/CLAUDE.md": LOCK });
  expect(found.map(({ fixes }) => fixes.map(({ title }) => title))).toEqual([["Go to the other copy"]]);
});

test.each([
  ["Chinese", "预占库存之前必须先获取库存锁。"],
  ["a language with no word list", "Nimm immer zuerst die Sperre für das Lager."],
])("finds a copy in %s", async (_, text) => {
  expect(await pathsOf({ "CLAUDE.md": text, ".claude/rules/a.md": text })).toEqual(["/repo/.claude/rules/a.md"]);
});

test.each([
  ["short lines", "Run the tests.", "Run the tests."],
  ["lead-ins", "Do all of the following before a release:", "Do all of the following before a release:"],
  [
    "a file's words about itself",
    "This file holds the rules for its folder.",
    "This file holds the rules for its folder.",
  ],
  ["other numbers", "Retry each failed upload up to 1.5 times.", "Retry each failed upload up to 15 times."],
  ["other languages", `# Python\n${ROUND}`, `# Go\n${ROUND}`],
  ["a bad example", "Use a float for the price of an item.", "# Don't\n- Use a float for the price of an item."],
])("keeps quiet on %s", (_, root, nested) => expectFindings({ "CLAUDE.md": root, "api/CLAUDE.md": nested }));

test("keeps quiet on symlinks, and on files that never meet", () =>
  expectFindings({
    "AGENTS.md": LOCK,
    "CLAUDE.md": { link: "AGENTS.md" },
    "a/CLAUDE.md": ROUND,
    "b/CLAUDE.md": ROUND,
  }));

test("thousands of equal lines give one finding", async () => {
  expect(await findings({ "CLAUDE.md": `- ${LOCK}\n`.repeat(1000) })).toHaveLength(1);
});

test("one sentence may also stand in an imported page, or point to a page twice", async () => {
  const withPage = (text) => ({ "CLAUDE.md": `@docs/stock.md\n\n${text}\n`, "docs/stock.md": `${text}\n` });
  expect(await pathsOf(withPage(LOCK))).toEqual([]);
  expect(await pathsOf(withPage(`${LOCK} ${ROUND}`))).toHaveLength(1);
  const pointer = "For the style of all our code, follow `docs/style.md` closely.\n";
  expect(await pathsOf({ "CLAUDE.md": pointer, "api/CLAUDE.md": pointer })).toEqual([]);
});
