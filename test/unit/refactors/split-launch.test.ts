import { describe, expect, test } from "vitest";
import { outcomeOf } from "../../../server/src/edits/plan";
import { analyse, applied, at, textIn } from "../../support/fixture";

const items = (count) => Array.from({ length: count }, (_, index) => `- Keep thing ${index} tidy.\n`).join("");
const TREE = `\`\`\`\nsrc/\n${Array.from({ length: 20 }, (_, index) => `├── part${index}.ts\n`).join("")}\`\`\`\n`;
const MAIL_RULE = `# Mail templates\n\nAll templates are in \`src/mail/templates/\`. Call \`renderMail\`.\n\n${items(150)}`;
const FILES = {
  "CLAUDE.md":
    "# Shop\n\nDocs: @src/cart/FEATURE.md and @VOICE.md\n\n## Rules\n\n@.claude/rules/mail.md\n@.claude/rules/tone.md\n",
  "VOICE.md": `# Voice\n\nNever shout.\n\n## Python\n\n${items(20)}\n## Layout\n\n${TREE}`,
  "src/cart/FEATURE.md": `# Cart\n\n## Testing\n\n${items(180)}\n## Layout\n\n${TREE}`,
  ".claude/rules/mail.md": MAIL_RULE,
  ".claude/rules/tone.md": `# Tone\n\n${items(150)}`,
  "src/cart/total.ts": "renderMail();\n",
  "src/mail/templates/welcome.html": "",
  "src/mail/send.ts": "export function renderMail() {}\n",
  "web/app.py": "",
};

const open = (files = {}) => analyse({ ...FILES, ...files });
const rowsOf = (analysis) => analysis.splitPlanOf().rows;
const splitting = (analysis, rows) =>
  analysis.planSplit(
    analysis.splitPlanOf(),
    rows.map((row) => ({ row, to: row.to })),
  );
const writtenBy = ({ snapshot }, plan) =>
  Object.fromEntries([...outcomeOf(plan)].map(([path, text]) => [snapshot.label(path), text]));

test("the cheapest moves come first, and none is made unasked", async () => {
  const rows = rowsOf(await open()).slice(0, 5);
  expect(rows.map(({ id, to, dir, globs, isTicked }) => [id, to, dir ?? globs?.join(), !!isTicked])).toEqual([
    ["@src/cart/FEATURE.md", "nested", "src/cart", false],
    [".claude/rules/mail.md:1", "rule", "src/mail/templates/**", false],
    ["@.claude/rules/mail.md", "delete", undefined, false],
    ["@.claude/rules/tone.md", "delete", undefined, false],
    ["@VOICE.md", undefined, undefined, false],
  ]);
});

test.each([
  ["as listed", (rows) => rows],
  ["in reverse", (rows) => rows.toReversed()],
])("all proposals together, %s, leave the documents whole", async (_, order) => {
  const analysis = await open();
  const plan = splitting(analysis, order(rowsOf(analysis).filter(({ to }) => to)));
  expect(writtenBy(analysis, plan)).toEqual({
    "CLAUDE.md": "# Shop\n\nDocs: `src/cart/FEATURE.md` and @VOICE.md\n",
    "src/cart/CLAUDE.md": "@FEATURE.md\n",
    ".claude/rules/mail.md": `---\npaths:\n  - "src/mail/templates/**"\n---\n\n${MAIL_RULE}`,
  });
});

test("a row's saving is what the launch loses", async () => {
  const analysis = await open();
  const plan = analysis.splitPlanOf();
  const [row] = plan.rows;
  const after = applied(analysis, splitting(analysis, [row]));
  expect(row.size.lines).toBe(210);
  expect(plan.sizeIn(analysis.snapshot).tokens - plan.sizeIn(after.snapshot).tokens).toBe(row.size.tokens);
});

test("an import that another file repeats is proposed to be dropped", async () => {
  const analysis = await analyse({ "CLAUDE.md": "@a.md\n@b.md\n", "a.md": "Hello.\n\n@b.md\n", "b.md": "Be kind.\n" });
  expect(rowsOf(analysis).filter(({ to }) => to === "delete")).toMatchObject([
    { id: "@b.md", evidence: "the import adds nothing for Claude, because `a.md` imports it too" },
  ]);
});

test("a rule that only imported other rules goes with its last import", async () => {
  const analysis = await analyse({ ".claude/rules/index.md": "@tone.md\n", ".claude/rules/tone.md": "Be kind.\n" });
  const drops = rowsOf(analysis).filter(({ to }) => to === "delete");
  expect(writtenBy(analysis, splitting(analysis, drops))).toEqual({ ".claude/rules/index.md": null });
});

test("a heading that goes with the last of its imports is quoted", async () => {
  const analysis = await open();
  const drops = rowsOf(analysis).filter(({ to }) => to === "delete");
  expect(splitting(analysis, drops).notes).toContain("The line `## Rules` is removed with the import.");
});

test("a rule whose `paths` an import defeats only loses the import", async () => {
  const rule = '---\npaths: ["web/**"]\n---\nBe kind.\n';
  const analysis = await analyse({
    "CLAUDE.md": "Hi.\n\n@.claude/rules/a.md\n",
    ".claude/rules/a.md": rule,
    "web/a.ts": "",
  });
  const [row] = rowsOf(analysis);
  expect(row).toMatchObject({ id: ".claude/rules/a.md:1", to: "rule", globs: ["web/**"] });
  expect(writtenBy(analysis, splitting(analysis, [row]))).toEqual({ "CLAUDE.md": "Hi.\n" });
});

test("the link that replaces an import says when to read it, if its title tells", async () => {
  const analysis = await analyse({
    "CLAUDE.md": "Hi.\n\n@docs/a.md\n",
    "docs/a.md": "# Troubleshooting\n\nIt hangs.\n",
  });
  const after = applied(analysis, splitting(analysis, rowsOf(analysis)));
  expect(textIn(after, "CLAUDE.md")).toBe("Hi.\n\n- [Troubleshooting](docs/a.md): Read it when something fails.\n");
});

test("a section of a folder's document is proposed for that folder, whatever its heading names", async () => {
  const analysis = await open({ "src/cart/FEATURE.md": `# Cart\n\n## Python\n\n${items(10)}`, "src/cart/tax.py": "" });
  const { rows } = analysis.splitPlanOf(at("src/cart/FEATURE.md"));
  expect(rows.flatMap(({ globs }) => globs ?? [])).toEqual(["src/cart/**"]);
});

test.each([
  ["lies among pages", "guides/a.md", { "guides/b.md": "", "guides/c.md": "", "guides/build.ts": "" }, "It is so."],
  ["names only other folders", "tools/a.md", { "tools/a.ts": "" }, "See `src/cart/`, `src/mail/` and `web/app.py`."],
])("a document that %s is not about its folder", async (_, path, files, text) => {
  const analysis = await open({ ...files, [path]: `${text}\n`, "CLAUDE.md": `@${path}\n` });
  expect(rowsOf(analysis).find(({ id }) => id === `@${path}`).places).toEqual(["doc"]);
});

describe("as quick fixes", () => {
  const findingOf = (analysis, id) => analysis.diagnostics().find(({ check }) => check === id);

  test("of context-budget, before the split", async () => {
    const analysis = await open();
    const { fixes } = findingOf(analysis, "context-budget");
    expect(fixes.map(({ title }) => title)).toEqual([
      "Import `src/cart/FEATURE.md` from its own folder",
      "Load `.claude/rules/mail.md` only for some files",
      "Remove 2 redundant imports from `CLAUDE.md`",
      "Split what loads at launch",
    ]);
    expect(fixes.slice(0, 3).map((fix) => writtenBy(analysis, analysis.planFix(fix))["CLAUDE.md"])).toEqual([
      FILES["CLAUDE.md"].replace("@src/cart/FEATURE.md", "`src/cart/FEATURE.md`"),
      FILES["CLAUDE.md"].replace("@.claude/rules/mail.md\n", ""),
      "# Shop\n\nDocs: @src/cart/FEATURE.md and @VOICE.md\n",
    ]);
  });

  test("of line-budget, which does not offer to cut a document up", async () => {
    const analysis = await open();
    const { path, fixes } = findingOf(analysis, "line-budget");
    expect([path, ...fixes.map(({ refactor }) => refactor)]).toEqual([
      at("src/cart/FEATURE.md"),
      "move-import-to-folder",
    ]);
    expect(Object.keys(writtenBy(analysis, analysis.planFix(fixes[0]))).sort()).toEqual([
      "CLAUDE.md",
      "src/cart/CLAUDE.md",
    ]);
  });

  test("of eager-import", async () => {
    const analysis = await open({ "CLAUDE.md": "Loaded on demand: @src/cart/FEATURE.md\n" });
    const { fixes } = findingOf(analysis, "eager-import");
    expect(writtenBy(analysis, analysis.planFix(fixes[1]))).toEqual({
      "CLAUDE.md": "Loaded on demand: `src/cart/FEATURE.md`\n",
      "src/cart/CLAUDE.md": "@FEATURE.md\n",
    });
  });

  test("of unscoped-rule, on a rule that is imported", async () => {
    const rule = `# Cart (\`src/cart/\`)\n\n${items(900)}`;
    const analysis = await open({ "CLAUDE.md": "Hi.\n\n@.claude/rules/mail.md\n", ".claude/rules/mail.md": rule });
    expect(writtenBy(analysis, analysis.planFix(findingOf(analysis, "unscoped-rule").fixes[0]))).toEqual({
      "CLAUDE.md": "Hi.\n",
      ".claude/rules/mail.md": `---\npaths:\n  - "src/cart/**"\n---\n\n${rule}`,
    });
  });
});
