import { describe, expect, test, vi } from "vitest";
import { moveToDoc } from "../../../server/src/refactors/move-to-doc";
import { analyse, applied, at, textIn } from "../../support/fixture";
import { refusal } from "../../support/refusal";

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

const optionsIn = (analysis, id = "split-file") => analysis.questionsFor(id, TARGET, {})[0].options;
const proposedIn = (analysis, id) => optionsIn(analysis, id).filter(({ detail }) => /^(?:To |Replace )/.test(detail));
const detailsIn = (analysis) => proposedIn(analysis).map(({ detail }) => detail);
/** The answers of a user who ticks every proposal. */
const agreeing = (analysis, id) => ({ moves: proposedIn(analysis, id).map(({ value }) => value) });
const agreeingToAll = (analysis) => ({ moves: optionsIn(analysis).map(({ value }) => value) });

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
])("%j %j is proposed for a rule, and moves only once it is ticked", async (title, opening, glob) => {
  const analysis = await open(`## ${title}\n\n${opening}\n\n${items(8)}`);
  expect(optionsIn(analysis)).toMatchObject([{ picked: false, detail: expect.stringContaining(`for ${glob} (`) }]);
  const after = applied(analysis, analysis.planRefactor("split-file", TARGET, agreeing(analysis)));
  expect(textIn(after, "CLAUDE.md")).toBe(`# Shop\n\n${items(195)}`);
});

test.each([
  `## General style\n\n${items(8)}`,
  `## Backend\n\n- Never force-push to main.\n${items(8)}`,
  `## Steps before any change\n\n${STEPS}`,
])("nothing is proposed for %j", async (section) => {
  expect(detailsIn(await open(section))).toEqual([]);
});

test.each([
  ["a word in the names of files", "## Support Policy\n\n- Fix two versions.\n", "src/api/support.ts"],
  ["a folder with nothing in it", "## Reports\n\n- Write them to `reports/`.\n", "reports/.gitkeep"],
])("no scope is proposed on the evidence of %s", async (_, section, file) => {
  expect(detailsIn(await open(section, 3, { [file]: "" }))).toEqual([]);
});

test("a page is proposed with the orders that it would hide", async () => {
  const [detail] = detailsIn(await open("## Architecture\n\nNever call the database from a view.\n", 3));
  expect(detail).toContain("but 1 statement reads as an instruction");
});

test("a procedure is proposed for a skill and reference for a page, and neither is ticked", async () => {
  const analysis = await open(`## Release process\n\n${STEPS}\n## Glossary\n\n- A cart holds items.\n`);
  expect(optionsIn(analysis)).toMatchObject([
    { picked: false, detail: expect.stringContaining("To a skill") },
    { picked: false, detail: expect.stringContaining("To a linked page") },
  ]);
});

test("a move that is refused does not hold up the others", async () => {
  const sections = ["Backend", "Frontend", "Billing"].map((title) => `## ${title}\n\n${items(3)}`).join("\n");
  const analysis = await open(sections, 5, { ".claude/settings.json": '{ "claudeMdExcludes": ["**/frontend.md"] }' });
  const plan = analysis.planRefactor("split-file", TARGET, agreeing(analysis));
  expect(textIn(applied(analysis, plan), "CLAUDE.md")).toBe(`# Shop\n\n${items(5)}\n## Frontend\n\n${items(3)}`);
  expect(plan.notes[0]).toContain("`Frontend` stays");
});

test("a section with imports is offered only the places that can take it", async () => {
  const files = { "a.md": "A.\n", "b.md": "See @c.md\n", "c.md": "C.\n" };
  const analysis = await open("## Flat\n\nSee @a.md\n\n## Deep\n\nSee @b.md\n", 3, files);
  const [, ...asked] = analysis.questionsFor("split-file", TARGET, agreeingToAll(analysis));
  expect(asked.map(({ options }) => options.map(({ value }) => value))).toEqual([
    ["nested", "skill", "delete"],
    ["nested", "delete"],
  ]);
  const after = applied(analysis, analysis.planRefactor("split-file", TARGET, { moves: ["7>?"], "to:7": "skill" }));
  expect(textIn(after, ".claude/skills/flat/SKILL.md")).toContain("@a.md");
});

const code = (lines) => `\`\`\`json\n${"{}\n".repeat(lines)}\`\`\`\n`;
const split = (analysis, answers, id = "split-file") => applied(analysis, analysis.planRefactor(id, TARGET, answers));

const tree = (lines) => `\`\`\`\nsrc/\n${"├── cart.ts\n".repeat(lines - 1)}\`\`\`\n`;

test("a tree goes to a page with a pointer, and a code sample stays", async () => {
  const after = split(await open(`## 3. Architecture\n\n${tree(30)}\n## Examples\n\n${code(20)}`, 160));
  expect(textIn(after, "docs/architecture.md")).toBe(`# 3. Architecture\n\n${tree(30)}`);
  expect(textIn(after, "CLAUDE.md")).toBe(
    `# Shop\n\n${items(160)}\n## Examples\n\n${code(20)}\n## Further reading\n\n` +
      "- [Architecture](docs/architecture.md): Has the directory tree. Read it to find your way around, and before you change the structure.\n",
  );
});

test("a tree takes its lead-in along, and the rules beside it are a row of their own", async () => {
  const analysis = await open(`## Layout\n\nNEVER echo a token.\n\nThe sources:\n\n${tree(30)}\n- Log once.\n`, 3);
  expect(optionsIn(analysis).map(({ label, picked }) => [label, picked])).toEqual([
    ["Layout, line 13", true],
    ["Layout", false],
  ]);
  const after = split(analysis);
  expect(textIn(after, "CLAUDE.md")).toContain("## Layout\n\nNEVER echo a token.\n\n- Log once.\n\n## Further reading");
  expect(textIn(after, "docs/layout.md")).toBe(`# Layout\n\nThe sources:\n\n${tree(30)}`);
});

test.each(["# Shop\n\nBe brief.\n\n", "Be brief.\n\n"])("a tree in no section moves from %j", async (opening) => {
  const after = split(await analyse({ "CLAUDE.md": opening + tree(15) }));
  expect(textIn(after, "docs/project-notes.md")).toContain(tree(15));
  expect(textIn(after, "CLAUDE.md")).toContain(`${opening}## Further reading`);
});

test("a file that stays over its budget is told what to do next", async () => {
  const rules = `## Rules\n\n${"- Never guess.\n".repeat(20)}`;
  const [advice, command] = [
    /is still \d+ lines over its budget.*`Rules` \(\d+ lines\)\.$/,
    /`rulelens split CLAUDE.md --plan`/,
  ];
  const [stuck, eased, bare] = await Promise.all([open(rules), open(`${rules}\n## Map\n\n${tree(40)}`), open("", 210)]);
  expect(() => split(stuck)).toThrow(refusal(advice, command));
  const { notes, commandLineHint } = eased.planRefactor("split-file", TARGET);
  expect(notes.at(-1)).toMatch(advice);
  expect(commandLineHint).toMatch(command);
  expect(() => split(bare)).toThrow(refusal(/12 lines over its budget/, /rulelens move FILE:LINE-LINE/));
});

test("no page is itself over the budget", async () => {
  const parts = ["One", "Two", "Three"].map((title) => `### Module ${title}\n\n${code(90)}`).join("\n");
  const analysis = await open(`## Architecture\n\n${parts}`, 190);
  const pages = analysis
    .planRefactor("split-file", TARGET, agreeing(analysis))
    .changes.filter(({ kind }) => kind === "create");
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
  const { changes } = analysis.planRefactor("split-file", { ...TARGET, path: at(file) }, { moves: ["199"] });
  expect(changes.map(({ path }) => path)).toEqual([at("docs/release-process.md"), at(file)]);
});

test("a rule out of an AGENTS.md has a title of its own, and leaves a link for other tools", async () => {
  const analysis = await analyse({
    "backend/a.py": "",
    "web/a.ts": "",
    "AGENTS.md": `# AGENTS.md\n\n## Backend\n\n${items(4)}\n# Other\n\nA.\n`,
  });
  const after = applied(
    analysis,
    analysis.planRefactor("split-file", { ...TARGET, path: at("AGENTS.md") }, { moves: ["3"] }),
  );
  expect(textIn(after, ".claude/rules/backend.md")).toContain("---\n\n# Backend\n");
  expect(textIn(after, "AGENTS.md")).toContain(
    "[Backend](.claude/rules/backend.md): Read it before you edit `backend/**`.",
  );
});

test("a section joins the rule that has its scope, and can be redirected", async () => {
  const rule = '---\npaths: ["backend/**"]\n---\n# Server\n\n- Log once.\n';
  const analysis = await open(`## Backend\n\n${items(4)}`, 5, { ".claude/rules/server.md": rule });
  expect(textIn(split(analysis, { moves: ["9"] }), ".claude/rules/server.md")).toBe(
    `${rule}\n## Backend\n\n${items(4)}`,
  );
  expect(textIn(split(analysis, { moves: ["9>doc"], "name:9": "api" }), "docs/api.md")).toBe(
    `# Backend\n\n${items(4)}`,
  );
});

test.each([
  ["Não use tabulações nos arquivos do projeto.", "## Leitura complementar", "Leia"],
  ["所有函数都必须写注释。", "## 延伸阅读", "阅读。"],
  ["コメントは日本語で書いてください。", "## `docs/`", "(docs/troubleshooting.md)\n"],
])("a pointer is in the language of %j", async (rule, heading, words) => {
  const text = `# A\n\n${rule}\n\n## Troubleshooting\n\n${code(3)}`;
  const analysis = await analyse({ "CLAUDE.md": text });
  const span = { start: text.indexOf("## Troubleshooting"), end: text.indexOf("## Troubleshooting") };
  const left = textIn(applied(analysis, analysis.planRefactor("move-to-doc", { ...TARGET, span })), "CLAUDE.md");
  expect(left).toContain(`${heading}\n\n- [Troubleshooting](docs/troubleshooting.md)`);
  expect(left).toContain(words);
});

test("where docs/ is a website, the question and a heading without words name the page's real folder", async () => {
  const text = `# A\n\nコメントは日本語で書いてください。\n\n## Troubleshooting\n\n${code(3)}`;
  const analysis = await analyse({ "CLAUDE.md": text, "docs/index.html": "" });
  const start = text.indexOf("## Troubleshooting");
  const target = { ...TARGET, span: { start, end: start } };
  expect(moveToDoc.questions(target, analysis.snapshot, {})[0].prompt).toBe("Name the page, in agent-docs/");
  expect(textIn(applied(analysis, analysis.planRefactor("move-to-doc", target)), "CLAUDE.md")).toContain(
    "## `agent-docs/`\n\n- [Troubleshooting](agent-docs/troubleshooting.md)",
  );
});

test("a heading without words names the folder as the link below it does", async () => {
  const text = `# A\n\nコメントは日本語で書いてください。\n\n## Troubleshooting\n\n${code(3)}`;
  const analysis = await analyse({ "web/CLAUDE.md": text });
  const start = text.indexOf("## Troubleshooting");
  const plan = analysis.planRefactor("move-to-doc", { path: at("web/CLAUDE.md"), span: { start, end: start } });
  expect(textIn(applied(analysis, plan), "web/CLAUDE.md")).toContain("## `docs/`\n\n- [Troubleshooting](docs/");
});

test.each([
  ["Adding a New Platform", "Use when adding a new platform."],
  ["How to rotate the GitHub key", "Use when asked to rotate the GitHub key."],
])("the skill for %j says when to use it", async (title, description) => {
  const analysis = await analyse({ "CLAUDE.md": `## ${title}\n\n${STEPS}` });
  expect(analysis.questionsFor("move-to-skill", TARGET, {})[1].initial).toBe(description);
});

test("the fix for the launch proposes scopes for whole rules and links for imports, and makes none unasked", async () => {
  const analysis = await open("@docs/api.md\n\nSee @README.md too.\n", 100, {
    ".claude/rules/python.md": `# Python\n\n${items(150)}`,
    ".claude/rules/vue.md": `---\nglobs: "**/*.vue"\n---\n${items(150)}`,
    ".claude/rules/tone.md": `# Tone\n\n${items(190)}`,
    "docs/api.md": `# API reference\n\n${code(300)}`,
    "README.md": `# Shop\n\n${code(250)}`,
  });
  const { fixes } = analysis.diagnostics().find(({ check }) => check === "context-budget");
  expect(() => analysis.planFix(fixes[0])).toThrow(
    refusal(/What loads at launch is still/, /`rulelens split --launch --plan`/),
  );
  const after = split(analysis, agreeing(analysis, "split-launch"), "split-launch");
  const atLaunch = after.snapshot.loader.atLaunch().entries.map(({ path }) => path);
  expect(atLaunch).toEqual([at("CLAUDE.md"), at(".claude/rules/tone.md")]);
  expect(textIn(after, "CLAUDE.md")).toContain("- [API reference](docs/api.md)\n");
  expect(textIn(after, "CLAUDE.md")).toContain("See [README.md](README.md) too.");
});

test("the launch loses the trees of its rules and imports, and a README is left whole", async () => {
  const text = (title) => `# ${title}\n\nNever guess.\n\n## ${title} map\n\n${tree(20)}`;
  const files = {
    ".claude/rules/python.md": text("Python"),
    ".claude/notes.md": text("Notes"),
    "README.md": text("Shop"),
  };
  const analysis = await open("@.claude/notes.md @README.md\n", 3, files);
  const after = split(analysis, {}, "split-launch");
  expect(Object.keys(files).filter((file) => textIn(after, file).includes("cart.ts"))).toEqual(["README.md"]);
  expect(after.snapshot.loader.atLaunch().entries).toHaveLength(4);

  const scoped = split(analysis, agreeing(analysis, "split-launch"), "split-launch");
  expect(textIn(scoped, ".claude/rules/python.md")).toMatch(/^---\npaths:[^]*Never guess[^]*python-map\.md/);
});

test("the launch reads each source once, however many rules it has", async () => {
  const rules = ["a", "b", "c"].map((name) => [`.claude/rules/${name}.md`, `# Backend\n\nCall \`${name}Total\`.\n`]);
  const analysis = await open("", 3, Object.fromEntries(rules));
  const search = vi.spyOn(analysis.workspace.sources, "read");
  expect(proposedIn(analysis, "split-launch")).toHaveLength(3);
  const read = search.mock.calls.map(([path]) => path);
  expect(read).not.toEqual([]);
  expect(read).toEqual([...new Set(read)]);
});

describe("rows with one name", () => {
  const TEXT = "## Alpha\n\nLog JSON.\n\n## Beta\n\nUse hooks.\n\n## Gamma\n\nKept.\n";
  const FOLDERS = { "api/a.ts": "", "web/a.ts": "" };
  /** Each row gives its place, and its further answers. */
  async function moved(...rows) {
    const answers = rows.flatMap(([, more], index) =>
      Object.entries(more).map(([key, value]) => [`${key}:${index * 4 + 1}`, value]),
    );
    const moves = rows.map(([to], index) => `${index * 4 + 1}>${to}`);
    return split(await analyse({ ...FOLDERS, "CLAUDE.md": TEXT }), { moves, ...Object.fromEntries(answers) });
  }
  const rule = (name, ...paths) => ["rule", { name, paths }];

  test.each(["code", "Code", "code.md"])("code and %s make one rule for the paths of both", async (name) => {
    const after = await moved(rule("code", "api/**"), rule(name, "web/**"));
    expect(textIn(after, ".claude/rules/code.md")).toMatch(/"api\/\*\*"\s+- "web\/\*\*"[^]*Log JSON[^]*Use hooks/);
  });

  test("one row's exclusion is not put on another", () =>
    expect(moved(rule("code", "api/**"), rule("code", "**/*.ts", "!api/a.ts"))).rejects.toThrow("its own name"));

  test("a default name gives way to one that is given", async () => {
    const after = await moved(["rule", { paths: ["api/**"] }], rule("Alpha", "web/**"));
    expect(textIn(after, ".claude/rules/Alpha.md")).toMatch(/"web\/\*\*"\n---\s+# Beta\s+Use hooks.\n$/);
    expect(textIn(after, ".claude/rules/alpha-2.md")).toMatch(/"api\/\*\*"[^]*Log JSON/);
  });

  test.each([
    ["doc", "both", "CLAUDE.md"],
    ["doc", "", "CLAUDE.md"],
    ["skill", "both", ".claude/skills/both/SKILL.md"],
  ])("each description is kept for a %s named %j", async (to, name, holder) => {
    const after = await moved([to, { name, description: "For logs." }], [to, { name, description: "For views." }]);
    expect(textIn(after, holder)).toMatch(/For logs\.[^]*For views\./);
  });

  test("a shared skill's default description names each row", async () => {
    const after = await moved(["skill", { name: "both" }], ["skill", { name: "both" }]);
    expect(textIn(after, ".claude/skills/both/SKILL.md")).toMatch(/description: .*alpha.*beta/);
  });

  test.each([
    ["rule", ".claude/rules/code.md"],
    ["doc", "docs/code.md"],
  ])("a %s cannot differ from %s in letter case alone", async (to, file) => {
    const analysis = await analyse({ ...FOLDERS, "CLAUDE.md": TEXT, [file]: "Old.\n" });
    expect(() => split(analysis, { moves: [`1>${to}`], "name:1": "Code", "paths:1": "api/**" })).toThrow("letter case");
  });

  test("different places stay different files", async () => {
    const after = await moved(rule("code", "api/**"), ["doc", { name: "code" }]);
    expect(textIn(after, ".claude/rules/code.md")).not.toContain("Use hooks");
    expect(textIn(after, "docs/code.md")).toContain("Use hooks");
  });

  test("rows of two files share a rule too", async () => {
    const analysis = await analyse({
      ...FOLDERS,
      "CLAUDE.md": TEXT,
      ".claude/CLAUDE.md": "Kept.\n\n## Delta\n\nPage.\n",
    });
    const [first, second] = ["CLAUDE.md:1", ".claude/CLAUDE.md:3"];
    const answers = {
      [`name:${first}`]: "code",
      [`paths:${first}`]: "api/**",
      [`name:${second}`]: "CODE",
      [`paths:${second}`]: "web/**",
    };
    const after = split(analysis, { moves: [`${first}>rule`, `${second}>rule`], ...answers }, "split-launch");
    expect(textIn(after, ".claude/rules/code.md")).toMatch(/"api\/\*\*"\s+- "web\/\*\*"[^]*Log JSON[^]*Page/);
  });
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

describe("the questions after the list", () => {
  const SECTIONS = `## Glossary\n\n- A cart holds items.\n\n## Backend\n\n- Use types.\n\n## Release process\n\n${STEPS}`;
  const asked = async (answers) => (await open(SECTIONS, 1)).questionsFor("split-file", TARGET, answers).slice(1);

  test("words that we cannot find are asked for, with nothing filled in", async () => {
    expect(await asked({ moves: ["5", "13"] })).toEqual([
      { key: "description:5", kind: "text", prompt: "When should Claude read `Glossary`?", initial: "" },
      { key: "description:13", kind: "text", prompt: expect.stringContaining("use the skill"), initial: "" },
    ]);
    const answers = { moves: ["5", "13"], "description:5": "Before you name things.", "description:13": "To ship." };
    const after = split(await open(SECTIONS, 1), answers);
    expect(textIn(after, "CLAUDE.md")).toContain("- [Glossary](docs/glossary.md): Before you name things.\n");
    expect(textIn(after, ".claude/skills/release-process/SKILL.md")).toContain('description: "To ship."');
  });

  test("where nobody can be asked, the link stays bare, and a note says so", async () => {
    const analysis = await open(SECTIONS, 1);
    const plan = analysis.planRefactor("split-file", TARGET, { moves: ["5"] });
    expect(textIn(applied(analysis, plan), "CLAUDE.md")).toMatch(/\n- \[Glossary\]\(docs\/glossary\.md\)\n$/);
    expect(plan.notes).toContain(
      "The link to `docs/glossary.md` does not say when to read it. Add that beside the link.",
    );
  });

  test("a proposed rule shows its globs ticked, and takes more", async () => {
    expect(await asked({ moves: ["9"] })).toMatchObject([
      {
        key: "paths:9",
        allowsOther: true,
        options: expect.arrayContaining([expect.objectContaining({ value: "backend/**", picked: true })]),
      },
    ]);
    const after = split(await open(SECTIONS, 1), { moves: ["9"], "paths:9": ["backend/**", "cmd/**"] });
    expect(textIn(after, ".claude/rules/backend.md")).toContain('  - "backend/**"\n  - "cmd/**"\n');
  });

  test("a typed glob is shown with its files, and one that matches none is warned of", async () => {
    const [{ options }] = await asked({ moves: ["9"], typed: "cmd/**" });
    expect(options.find(({ value }) => value === "cmd/**").description).toContain("1 file");
    const answers = { moves: ["9"], "paths:9": ["backend/**", "cdm/**"] };
    const { notes } = (await open(SECTIONS, 1)).planRefactor("split-file", TARGET, answers);
    expect(notes).toContainEqual(expect.stringMatching(/^No file matches `cdm\/\*\*` yet\./));
  });

  test("a folder is asked for, and a bad one is refused at once", async () => {
    const answers = { moves: ["9>?"], "to:9": "nested" };
    expect((await asked(answers)).map(({ key }) => key)).toEqual(["to:9", "dir:9"]);
    await expect(asked({ ...answers, "dir:9": "nowhere" })).rejects.toThrow("`nowhere` is not a folder");
    const after = split(await open(SECTIONS, 1), { ...answers, "dir:9": "backend" });
    expect(textIn(after, "backend/CLAUDE.md")).toBe("# Backend\n\n- Use types.\n");
  });
});
