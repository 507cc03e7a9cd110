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
  expect(tickedIn(await open(sections))).toEqual(["To a skill", expect.stringContaining("apps/web/**")]);
  expect(tickedIn(await open(sections, 5))).toEqual([]);
});

test("a move that is refused does not hold up the others", async () => {
  const sections = ["Backend", "Frontend", "Billing"].map((title) => `## ${title}\n\n${items(3)}`).join("\n");
  const analysis = await open(sections, 5, { ".claude/settings.json": '{ "claudeMdExcludes": ["**/frontend.md"] }' });
  const plan = analysis.planRefactor("split-file", TARGET);
  expect(textIn(applied(analysis, plan), "CLAUDE.md")).toBe(`# Shop\n\n${items(5)}\n## Frontend\n\n${items(3)}`);
  expect(plan.notes[0]).toContain("`Frontend` stays");
});
