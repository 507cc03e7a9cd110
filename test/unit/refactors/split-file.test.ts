import { expect, test } from "vitest";
import { analyse, applied, at, textIn } from "../../support/fixture";

const FILES = [
  ...["frontend/a.vue", "backend/a.py", "packages/billing/a.ts", "apps/web/a.tsx", "src/api/a.ts", "src/utils/a.ts"],
  ...["styles/a.css", "cmd/main.go", ".github/workflows/ci.yml"],
];
const TARGET = { path: at("CLAUDE.md"), span: { start: 0, end: 0 } };
const STEPS = "1. Bump the version\n2. Tag it\n3. Build it\n4. Publish it\n5. Announce it\n";

const items = (count) => Array.from({ length: count }, (_, index) => `- Keep thing ${index} tidy.\n`).join("");

/** The sections, below so many lines of general rules. */
const open = (sections, lines = 195, files = {}) =>
  analyse({
    ...Object.fromEntries(FILES.map((file) => [file, ""])),
    ...files,
    "CLAUDE.md": `# Shop\n\n${items(lines)}\n${sections}`,
  });

const tickedIn = (analysis) =>
  analysis
    .questionsFor("split-file", TARGET, {})
    .flatMap(({ options }) => options.filter(({ picked }) => picked).map(({ detail }) => detail));

test.each([
  ["Working in the billing package", "", "packages/billing/**"],
  ["Web app conventions", "", "apps/web/**"],
  ["Python code style and typing rules", "", "**/*.py"],
  ["Go services", "", "**/*.go"],
  ["Invoices", "In the billing package, use cents.", "packages/billing/**"],
  ["Typing", "In Python files, annotate everything.", "**/*.py"],
  ["Colours", "In .css files, use variables.", "**/*.css"],
  ["Helpers", "Code in `src/utils/` must be pure.", "src/utils/**"],
  ["CI workflows", "Files in `.github/workflows/` pin their actions.", ".github/workflows/**"],
  ["Backend coding guidelines", "- Keep `cmd/` in step.", "backend/** and cmd/**"],
  ["Convenções para o pacote billing", "", "packages/billing/**"],
  ["前端开发规范", "", "frontend/**"],
  ["billing模块规范", "", "packages/billing/**"],
  ["校验", "所有src/api/下的文件必须校验输入。", "src/api/**"],
])("a long file comes within its budget by %j %j", async (title, opening, glob) => {
  const analysis = await open(`## ${title}\n\n${opening}\n\n${items(8)}`);
  expect(tickedIn(analysis)).toEqual([expect.stringContaining(`for ${glob} (`)]);
  const after = applied(analysis, analysis.planRefactor("split-file", TARGET));
  expect(textIn(after, "CLAUDE.md")).toBe(`# Shop\n\n${items(195)}`);
});

test.each([
  `## General style\n\n${items(8)}`,
  `## Backend setup\n\n${items(8)}`,
  `## Dates\n\nParse them with \`src/utils/\`.\n\n${items(8)}`,
  `## Steps before any change\n\n${STEPS}`,
])("a long file keeps %j", async (section) => {
  expect(tickedIn(await open(section))).toEqual([]);
});

test("a procedure and a likely section are ticked only in a file that is too long", async () => {
  const sections = `## Release process\n\n${STEPS}\n## Web app conventions\n\n${items(3)}`;
  expect(tickedIn(await open(sections))).toEqual([
    expect.stringContaining("To a skill"),
    expect.stringContaining("apps/web/**"),
  ]);
  expect(tickedIn(await open(sections, 5))).toEqual([]);
});

test("a move that is refused does not hold up the others", async () => {
  const sections = ["Backend", "Frontend", "Billing"].map((title) => `## ${title}\n\n${items(3)}`).join("\n");
  const analysis = await open(sections, 5, { ".claude/settings.json": '{ "claudeMdExcludes": ["**/frontend.md"] }' });
  const plan = analysis.planRefactor("split-file", TARGET);
  expect(textIn(applied(analysis, plan), "CLAUDE.md")).toBe(`# Shop\n\n${items(5)}\n## Frontend\n\n${items(3)}`);
  expect(plan.notes[0]).toContain("`Frontend` stays");
});

const code = (lines) => `\`\`\`json\n${"{}\n".repeat(lines)}\`\`\`\n`;
const split = (analysis, answers, id = "split-file") => applied(analysis, analysis.planRefactor(id, TARGET, answers));

test("reference goes to a page with a pointer, and no more than it takes", async () => {
  const after = split(await open(`## 3. Architecture\n\n${code(30)}\n## Examples\n\n${code(20)}`, 160));
  expect(textIn(after, "docs/architecture.md")).toBe(`# 3. Architecture\n\n${code(30)}`);
  expect(textIn(after, "CLAUDE.md")).toBe(
    `# Shop\n\n${items(160)}\n## Examples\n\n${code(20)}\n## Further reading\n\n` +
      "- [Architecture](docs/architecture.md): Read it to find your way around, and before you change the structure.\n",
  );
});

test("a section's examples go, and its ban stays", async () => {
  const after = split(await open(`## Replies\n\nNEVER echo a token.\n\n${code(30)}`, 180));
  expect(textIn(after, "CLAUDE.md")).toContain("## Replies\n\nNEVER echo a token.\n\n## Further reading");
  expect(textIn(after, "docs/replies.md")).toBe(`# Replies\n\n${code(30)}`);
});

test("it stops, with the reason, where only standing rules and everyday commands are left", async () => {
  const analysis = await open(
    `## Rules\n\n${"- Never guess.\n".repeat(20)}\n## Commands\n\n\`\`\`sh\n${"npm test\n".repeat(9)}\`\`\`\n`,
  );
  expect(() => split(analysis)).toThrow(/over its budget.*`Rules`: standing rules.*`Commands`: everyday commands/);
});

test("no page is itself over the budget", async () => {
  const parts = ["One", "Two", "Three"].map((title) => `### ${title}\n\n${code(90)}`).join("\n");
  const analysis = await open(`## Architecture\n\n${parts}`, 190);
  const pages = analysis.planRefactor("split-file", TARGET).changes.filter(({ kind }) => kind === "create");
  expect(Math.max(...pages.map(({ text }) => text.split("\n").length))).toBeLessThan(200);
  expect(pages.length).toBeGreaterThan(1);
});

test.each([
  [
    "the list of skills is full",
    { ".claude/skills/a/SKILL.md": `---\ndescription: ${"a".repeat(1530)}\n---\n` },
    "CLAUDE.md",
  ],
  ["other tools read the file", {}, "AGENTS.md"],
])("a procedure goes to a page where %s", async (_, files, file) => {
  const analysis = await analyse({ ...files, [file]: `# Shop\n\n${items(195)}\n## Release process\n\n${STEPS}` });
  const { changes } = analysis.planRefactor("split-file", { ...TARGET, path: at(file) });
  expect(changes.map(({ path }) => path)).toEqual([at("docs/release-process.md"), at(file)]);
});

test("a rule out of an AGENTS.md has a title of its own, and leaves a link for other tools", async () => {
  const analysis = await analyse({
    "backend/a.py": "",
    "web/a.ts": "",
    "AGENTS.md": `# AGENTS.md\n\n## Backend\n\n${items(4)}\n# Other\n\nA.\n`,
  });
  const after = applied(analysis, analysis.planRefactor("split-file", { ...TARGET, path: at("AGENTS.md") }));
  expect(textIn(after, ".claude/rules/backend.md")).toContain("---\n\n# Backend\n");
  expect(textIn(after, "AGENTS.md")).toContain(
    "[Backend](.claude/rules/backend.md): Read it before you edit `backend/**`.",
  );
});

test("a section joins the rule that has its scope, and can be redirected", async () => {
  const rule = '---\npaths: ["backend/**"]\n---\n# Server\n\n- Log once.\n';
  const analysis = await open(`## Backend\n\n${items(4)}`, 5, { ".claude/rules/server.md": rule });
  expect(textIn(split(analysis), ".claude/rules/server.md")).toBe(`${rule}\n## Backend\n\n${items(4)}`);
  expect(textIn(split(analysis, { moves: ["9>doc"], "name:9": "api" }), "docs/api.md")).toBe(
    `# Backend\n\n${items(4)}`,
  );
});

test.each([
  ["Não use tabulações nos arquivos do projeto.", "## Leitura complementar", "Leia"],
  ["所有函数都必须写注释。", "## 延伸阅读", "阅读。"],
  ["コメントは日本語で書いてください。", "## `docs/`", "(docs/api.md)\n"],
])("a pointer is in the language of %j", async (rule, heading, words) => {
  const text = `# A\n\n${rule}\n\n## API\n\n${code(3)}`;
  const analysis = await analyse({ "CLAUDE.md": text });
  const span = { start: text.indexOf("## API"), end: text.indexOf("## API") };
  const left = textIn(applied(analysis, analysis.planRefactor("move-to-doc", { ...TARGET, span })), "CLAUDE.md");
  expect(left).toContain(`${heading}\n\n- [API](docs/api.md)`);
  expect(left).toContain(words);
});

test.each([
  ["Adding a New Platform", "Use when adding a new platform."],
  ["How to rotate the GitHub key", "Use when asked to rotate the GitHub key."],
])("the skill for %j says when to use it", async (title, description) => {
  const analysis = await analyse({ "CLAUDE.md": `## ${title}\n\n${STEPS}` });
  expect(analysis.questionsFor("move-to-skill", TARGET, {})[1].initial).toBe(description);
});

test("the fix for the launch scopes whole rules and turns imports into links", async () => {
  const analysis = await open("@docs/api.md\n\nSee @README.md too.\n", 100, {
    ".claude/rules/python.md": `# Python\n\n${items(150)}`,
    ".claude/rules/vue.md": `---\nglobs: "**/*.vue"\n---\n${items(150)}`,
    ".claude/rules/tone.md": `# Tone\n\n${items(190)}`,
    "docs/api.md": `# API reference\n\n${code(300)}`,
    "README.md": `# Shop\n\n${code(250)}`,
  });
  const { fixes } = analysis.diagnostics().find(({ check }) => check === "context-budget");
  const after = applied(analysis, analysis.planFix(fixes[0]));
  const atLaunch = after.snapshot.loader.atLaunch().entries.map(({ path }) => path);
  expect(atLaunch).toEqual([at("CLAUDE.md"), at(".claude/rules/tone.md")]);
  expect(textIn(after, "CLAUDE.md")).toContain("- [API reference](docs/api.md): Read it");
  expect(textIn(after, "CLAUDE.md")).toContain("See [README.md](README.md) too.");
});

test("a promoted memory lands below the title of a file with several", async () => {
  const memory = "~/.claude/projects/-repo/memory/MEMORY.md";
  const analysis = await analyse(
    { "CLAUDE.md": "# Shop\n\nA.\n\n# More\n\nB.\n", [memory]: "- Round once.\n" },
    { userFiles: true },
  );
  const after = applied(analysis, analysis.planRefactor("promote-memory", { ...TARGET, path: at(memory) }));
  expect(textIn(after, "CLAUDE.md")).toBe("# Shop\n\nA.\n\n- Round once.\n\n# More\n\nB.\n");
});
