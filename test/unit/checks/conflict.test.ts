import { expect, test } from "vitest";
import { conflict } from "../../../server/src/checks/conflict";
import { harnessFor } from "../../support/check-harness";

const { expectFindings, expectFix, findings } = harnessFor(conflict);
const rule = (glob, text) => `---\npaths: ["${glob}"]\n---\n${text}\n`;

const TESTS = `
  //- CLAUDE.md
  - Always write tests.
  //^^^^^^^^^^^^^^^^^^^ conflict
  - Store cents.
  //- labs/CLAUDE.md
  Move fast. Skip tests for prototypes.
  //         ^^^^^^^^^^^^^^^^^^^^^^^^^^ conflict
  //- labs/quiz.ts
`;

test("both ends get the finding", () => expectFindings(TESTS));

test("each end names the other, a file for which both load, and the later one", async () => {
  const [root, nested] = await findings(TESTS);
  expect(root.message).toContain("`labs/CLAUDE.md:1`");
  expect(root.message).toContain("Both load for `labs/quiz.ts`, and that one loads later.");
  expect(nested.message).toContain("Both load for `labs/quiz.ts`, and this one loads later.");
  expect(root.related).toMatchObject([{ path: nested.path, span: nested.span }]);
  expect(nested.fixes[0].goTo).toEqual({ path: root.path, span: root.span });
});

test("either statement can be removed", async () => {
  await expectFix(TESTS, "Remove this", { "CLAUDE.md": "- Store cents.\n" });
  await expectFix(TESTS, "Remove the other", { "labs/CLAUDE.md": "Move fast.\n" });
});

test("the user's file loads before the project's", async () => {
  const files = { "~/.claude/CLAUDE.md": "Use yarn.", "CLAUDE.md": "Use pnpm." };
  const { message } = (await findings(files, { userFiles: true })).find(({ path }) => path === "/repo/CLAUDE.md");
  expect(message).toContain("Both load at launch, for every file, and this one loads later.");
});

test("two rules conflict for a file that both match", async () => {
  const found = await findings({
    ".claude/rules/a.md": rule("SRC/**", "Use tabs."),
    ".claude/rules/b.md": rule("**/*.tsx", "Use spaces."),
    "lib/a.tsx": "",
    "src/a.ts": "",
    "src/b.tsx": "",
  });
  expect(found.map(({ message }) => message.includes("`src/b.tsx`"))).toEqual([true, true]);
});

test.each([
  ["sibling folders", { "a/CLAUDE.md": "Use tabs.", "ab/CLAUDE.md": "Use spaces." }],
  [
    "disjoint globs",
    { ".claude/rules/a.md": rule("*.go", "Use tabs."), ".claude/rules/b.md": rule("*.ts", "Use spaces.") },
  ],
  [
    "a glob that misses the folder",
    { ".claude/rules/a.md": rule("*.go", "Use tabs."), "web/CLAUDE.md": "Use spaces." },
  ],
  ["an AGENTS.md that does not load", { "CLAUDE.md": "Use tabs.", "AGENTS.md": "Use spaces." }],
  ["a language that the folder lacks", { "CLAUDE.md": "# Go\nUse tabs.", "web/CLAUDE.md": "Use spaces." }],
  ["a section on another folder", { "CLAUDE.md": "# Shop\n## Billing\nUse Jest.", "web/CLAUDE.md": "Use Vitest." }],
  ["sections on two things", { "CLAUDE.md": "## Billing\nUse Jest.\n## Shipping\nUse Vitest." }],
  ["a language's own style", { "CLAUDE.md": "- Indent with 2 spaces.\n- Indent Python with 4 spaces." }],
  ["tiers in one list", { "CLAUDE.md": "- Files under 500 lines (ideal)\n- Files under 800 lines (at worst)" }],
  ["an exception beside its rule", { "CLAUDE.md": "- Never use enums.\n- Use enums for bit flags." }],
  [
    "items with their own lead",
    { "CLAUDE.md": "- For bullets. Indent by 2 spaces.\n- For steps. Indent by 4 spaces." },
  ],
  [
    "a subject deep in a text",
    { "CLAUDE.md": "### Auditors\nNever call `ask`.", "web/CLAUDE.md": "Always call `ask`." },
  ],
  [
    "a text in another language",
    { "CLAUDE.md": "- Use yarn.\n- Use npm.\n- Sei nicht laut.\n- Lies und prüfe.\n- Bitte warten." },
  ],
])("keeps quiet on %s", (_, files) =>
  expectFindings({ "main.go": "", "web/app.ts": "", "billing/tax.ts": "", ...files }),
);

test("a file that does not load is still compared with itself", async () => {
  const found = await findings({ "CLAUDE.md": "Store cents.", "AGENTS.md": "- Use tabs.\n- Use spaces.\n" });
  expect(found.map(({ message }) => /(this|that) one comes later/.exec(message)[1])).toEqual(["that", "this"]);
});

test("thousands of repeated or rival lines give few findings", async () => {
  expect(await findings({ "CLAUDE.md": "- Use tabs.\n- Use spaces.\n".repeat(500) })).toHaveLength(2);
  const rivals = Array.from({ length: 1000 }, (_, index) => `Keep lines under ${index + 1} characters.\n\n`);
  expect(await findings({ "CLAUDE.md": rivals.join("") })).toHaveLength(16);
});

test("a repeated line gets one finding, however many settings come between", async () => {
  const under = (titles) => titles.map((title) => `## ${title}\n\n- Use tabs.\n\n`).join("");
  const others = ["Apples", "Pears", "Plums", "Figs", "Limes", "Melons", "Grapes", "Lemons"];
  const files = { "CLAUDE.md": under(["Cherries", ...others, "Cherries"]), ".claude/rules/a.md": "- Use spaces.\n" };
  expect(await findings(files)).toHaveLength(10);
});

test("a conflict is found among many files that all load together", async () => {
  const rules = Array.from({ length: 40 }, (_, index) => [
    `.claude/rules/${index}.md`,
    `- Drain queue q${index} nightly.\n`,
  ]);
  const found = await findings({
    ...Object.fromEntries(rules),
    ".claude/rules/7.md": "- Use pnpm.\n",
    "web/CLAUDE.md": "- Use yarn.\n",
    "web/a.ts": "",
  });
  expect(found.map(({ path }) => path)).toEqual(["/repo/.claude/rules/7.md", "/repo/web/CLAUDE.md"]);
});
