import { expect, test } from "vitest";
import { brokenFrontmatter } from "../../../server/src/checks/broken-frontmatter";
import { isSafe } from "../../../server/src/checks/check";
import { deadGlob } from "../../../server/src/checks/dead-glob";
import { ignoredScope } from "../../../server/src/checks/ignored-scope";
import { misreadGlob } from "../../../server/src/checks/misread-glob";
import { harnessFor } from "../../support/check-harness";
import { analyse, applied } from "../../support/fixture";
import { loadedAtLaunch, loadedFor } from "../../support/loaded";

const checks = [brokenFrontmatter, ignoredScope, deadGlob, misreadGlob];
const { expectFindings, expectFix, findings } = harnessFor(...checks);
const RULE = ".claude/rules/r.md";
const project = (text) => ({ [RULE]: `${text}\nBody.\n`, "src/a.ts": "", "lib/a.tsx": "" });
const fenced = (yaml) => `---\n${yaml}\n---`;

/** With either line break: one finding, whose fix makes the rule load for src/a.ts alone, with its text. */
async function expectMended(text, check, safe) {
  for (const lineBreak of ["\n", "\r\n"]) {
    const files = project(text);
    const analysis = await analyse({ ...files, [RULE]: files[RULE].replaceAll("\n", lineBreak) }, { checks });
    expect(analysis.diagnostics().map(({ check, fixes }) => [check, isSafe(fixes[0])])).toEqual([[check, safe]]);
    const fixed = applied(analysis, analysis.planFix(analysis.diagnostics()[0].fixes[0]));
    expect([loadedAtLaunch(fixed), loadedFor(fixed, "src/a.ts"), loadedFor(fixed, "x.py")]).toEqual([[], [RULE], []]);
    const { document, entries } = fixed.snapshot.memoryFileAt(`/repo/${RULE}`);
    expect(fixed.snapshot.sentOf(entries[0]).text).toContain("Body.");
    expect(new Set(document.text.match(/\r?\n/g))).toEqual(new Set([lineBreak]));
    expect(fixed.diagnostics()).toEqual([]);
  }
}

test("the range is the offending item or key", () =>
  expectFindings(`
    //- src/a.ts
    //- .claude/rules/a.md
    ---
    paths:
      - src/**
      - **/*.ts
    //  ^^^^^^^ broken-frontmatter
    ---
    Text.
    //- .claude/rules/b.md
    ---
    applyTo: "src/**"
    //<^^^^ ignored-scope
    ---
    Text.
  `));

test.each([
  "paths:\n  - **/*.ts # source",
  "paths:\n  - *.ts\n  - *.tsx",
  "paths:\n  - {src,lib}/**",
  "paths:\n# ours\n- **/*.ts",
  "paths:\n  - src/*.ts\n  - !**/*.test.ts",
  "paths:\n  - `src/**`",
  "paths:\n  - “src/**”",
  'paths:\n  - "src/**',
  "paths: [**/*.ts, lib/**]",
  "paths: [src/**/*.{ts,tsx}]",
  'paths: "lib/**", "src/**"',
  "globs:\n  - **/*.ts\npaths: src/**",
])("quotes %j", (yaml) => expectMended(fenced(yaml), "broken-frontmatter", true));

test.each([
  fenced('paths:\n  - "lib/**"\n - "src/**"'),
  fenced('paths:\n  -"src/**"'),
  fenced("paths:src/**"),
  fenced("paths: lib/** src/**/*.ts"),
  fenced("paths:\n  lib/**\n  src/**"),
  fenced("paths: |\n  lib/**\n  src/**"),
  fenced("paths:\n  include: src/**"),
  fenced("description: a --- b\npaths: src/**"),
  `\n${fenced("paths: src/**")}`,
  `# Title\n\n${fenced("description: x\npaths:\n  - src/**")}`,
  `<!-- note -->\n${fenced("paths: src/**")}`,
  `${fenced("description: x")}\n${fenced("paths: src/**")}`,
  "----\npaths: src/**\n----",
  '+++\npaths = ["src/**"]\n+++',
  "---\npaths: src/**\n...",
  "---\npaths:\n  - src/**\n",
  "---\npaths:\n  - src/**\n\n# Title\nSome text.\n\n---",
  "paths:\n  - src/**\n",
])("repairs %j", (text) => expectMended(text, "broken-frontmatter", false));

test.each([
  'globs: "src/**"',
  "globs: **/*.ts, lib/**\nalwaysApply: false",
  'globs: ["**/*.{ts,tsx}"]',
  "applyTo: '**/*.ts,**/*.tsx'",
  "path: src/**",
  "Paths:\n  - src/**",
  "paths:\nglobs: src/**",
  "fileMatchPattern: src/**",
])("adds paths for %j", (yaml) => expectMended(fenced(yaml), "ignored-scope", false));

test("another tool's key is kept", () =>
  expectFix(project(fenced("globs: src/**")), "Add paths", {
    [RULE]: `${fenced('globs: src/**\npaths:\n  - "src/**"')}\nBody.\n`,
  }));

test.each([
  ...[
    "paths: **/*.ts",
    "paths: src/**/*.{ts,tsx}, lib/**",
    "paths: >\n  lib/**,\n  src/**",
    "paths: >-\n  src/**",
    'paths: [\n  "src/**", # ours\n  "lib/**"\n]',
    "# Scope\npaths:\n\t- src/**",
    "description: Carts: totals\npaths:\n- src/**",
    "description: Only a description",
    "# Only a comment",
    'paths: "**"',
    "paths: []",
    "globs: src/**\nalwaysApply: true",
    'applyTo: "**/*"\nalwaysApply: false',
    "globs:",
  ].map(fenced),
  "---\n---",
  "Write rules so:\n\n```yaml\n---\npaths: src/**\n---\n```",
  "# Title\n\n---\n\nText.\n\n---",
  "# Terms\n\npaths: where files lie",
])("keeps quiet on %j", async (text) => expect(await findings(project(text))).toEqual([]));

test.each(["# Shop\n\nUse cents.", "## Rules\n- One\n- Two", "# Shop\nNote: use cents.", "金额以分保存。"])(
  "an opening rule swallows %j, until it is removed",
  async (text) => {
    const fixed = await expectFix({ "CLAUDE.md": `---\n\n${text}\n\n---\nRest.\n` }, "Remove", {
      "CLAUDE.md": `${text}\n\n---\nRest.\n`,
    });
    expect(fixed.snapshot.sentOf(fixed.snapshot.loader.atLaunch().entries[0]).text).toContain(text);
  },
);

test("paths has no effect in a CLAUDE.md, and alwaysApply: false none in a rule", async () => {
  const files = { "CLAUDE.md": `${fenced("paths: src/**")}\nText.\n`, ...project(fenced("alwaysApply: false")) };
  expect((await findings(files)).map(({ check }) => check)).toEqual(["ignored-scope", "ignored-scope"]);
});

test.each([
  ["a full-width colon", fenced("paths：src/**"), "broken-frontmatter"],
  ["a code fence around it", `\`\`\`yaml\n${fenced("paths: src/**")}\n\`\`\``, "broken-frontmatter"],
  ["paths one level down", fenced("metadata:\n  paths:\n    - src/**\n  owner: web"), "ignored-scope"],
  ["another tool's ./", fenced('globs: ["./src/**"]'), "ignored-scope"],
])("frontmatter with %s is fixed", (_, text, check) => expectMended(text, check, false));

test("a whole example of a rule may open a rule", async () => {
  expect(await findings(project(`\`\`\`md\n${fenced("paths: src/**")}\nText.\n\`\`\``))).toEqual([]);
});
