/** What the files alone show. test/cli/history.test.ts has what takes git. */
import { describe, expect, test } from "vitest";
import { CHECKS } from "../../../server/src/checks";
import { harnessFor } from "../../support/check-harness";

const harness = (id) => harnessFor(CHECKS.find((check) => check.id === id));
const fenced = (...lines) => `\`\`\`sh\n${lines.join("\n")}\n\`\`\`\n`;
const manifest = (fields) => ({ "package.json": JSON.stringify(fields, null, 2) });
const skill = (name, description = "Does it.") => ({
  [`.claude/skills/${name}/SKILL.md`]: `---\ndescription: ${description}\n---\nSteps.\n`,
});
const SOURCES = { "src/cart.ts": "export function totalOf() {}\n", "src/tax.ts": "", "src/main.ts": "" };
const TREE = "```\nsrc/\n├── cart.ts\n├── tax.ts\n├── main.ts\n└── coupons.ts\n```\n";
const JOBS = { "jobs/a.ts": "", "jobs/b.ts": "", "jobs/c.ts": "", "jobs/d.ts": "" };
const WORKSPACES = {
  ...manifest({ scripts: { a: "x", b: "x" } }),
  "web/package.json": '{ "scripts": { "dev": "x" } }',
};
const RULES = "- Keep prices in cents.\n- Round once.\n- Version every route.\n";

/** By check: the text of CLAUDE.md, the other files, and what the message says. Without that, the check is quiet. */
const CASES = {
  "stale-path": [
    [TREE, SOURCES, "`src/coupons.ts`"],
    [`## Template for a new package\n\n${TREE}`, SOURCES],
    [fenced("node scripts/seed-orders.js"), { "scripts/migrate.js": "" }, "scripts/seed-orders.js"],
    [fenced("touch scripts/seed-orders.js"), { "scripts/migrate.js": "" }],
    [fenced("./gradle build"), { gradlew: "" }, "./gradle"],
    [fenced("./server --port 80"), { "main.go": "" }],
    ["Totals are in `src/cart.js`.\n", SOURCES, "the file is `src/cart.ts`"],
    ["Totals are in src/basket.ts now.\n", SOURCES, "src/basket.ts"],
    ["Factories are in `src/factories/` (create if needed).\n", SOURCES],
    ["Import `shop.dev/till/tax`.\n", { "go.mod": "module shop.dev/till\n", "core/tax/a.go": "" }, "/tax"],
    ["Import `shop.dev/till/core/tax.Rate`.\n", { "go.mod": "module shop.dev/till\n", "core/tax/a.go": "" }],
    [
      "Use the helpers in `till/test`.\n",
      { "till/package.json": '{ "name": "till", "exports": {} }', "till/src/a.ts": "" },
    ],
    ['A bad prompt is "write it with axios and keep it in `src/http.ts` for now".\n', SOURCES],
  ],
  "stale-command": [
    ["Run `deno task seed`.\n", { "deno.json": '{ "tasks": { "dev": "x" } }' }, "seed"],
    ["Run `npm run build.web`.\n", manifest({ scripts: { "build.app": "x" } }), "`build.web`"],
    ["Run `timeout 60 npm run seed`.\n", manifest({ scripts: {} }), "`seed`"],
    ["Run `pnpm --reporter silent seed`.\n", manifest({ scripts: {} }), "`seed`"],
    ["Run `npm run a` or `npm run seed`.\n", WORKSPACES],
    ["Run `make seed`.\n", { Makefile: "all:\n%:\n\t@:\n", "CMakeLists.txt": "" }, "`seed`"],
    ["Run `make all fast`.\n", { Makefile: "all:\n%:\n\t@:\n" }],
    ["Run `cargo test -p kiln`.\n", { "Cargo.toml": '[package]\nname = "kiln-cli"\n' }, "Cargo package `kiln`"],
    ["Run `cargo update -p syn` or `cargo run -- -p x`.\n", { "Cargo.toml": '[package]\nname = "kiln"\n' }],
    ["Run `mvn verify -Pfast,e2e`.\n", { "pom.xml": "<profile>\n<id>fast</id></profile>" }, "`e2e`"],
    ["Run `bundle exec rake db:migrate` and `rake docs:build_all`.\n", { Rakefile: "task :a\n" }],
    [
      "Run `bundle exec rake update_log`.\n",
      { Rakefile: "namespace :a do\n  task :update_log\nend\n" },
      "`update_log`",
    ],
    [
      'Run `pip install -e ".[dev,Docs]"`.\n',
      { "pyproject.toml": "[project.optional-dependencies]\ndocs = []\n" },
      "extra `dev`",
    ],
    ["Run `uv sync --extra gpu`.\n", { "pyproject.toml": '[project]\ndynamic = ["optional-dependencies"]\n' }],
    ["Run `mise run seed`.\n", { "mise.toml": "", ".config/mise/config.toml": "" }],
    ["```\nflow\n|-- steps[] (task descriptions)\n```\n", { "Taskfile.yml": "tasks:\n  dev: x\n" }],
    ["Run `task seed`.\n", { "Taskfile.yml": "tasks:\n  dev: x\n" }, "seed"],
    ["Run `mise run seed`.\n", { "mise.toml": '[tasks.dev]\nrun = "x"\n' }, "seed"],
    ["Run `composer run seed`.\n", { "composer.json": '{ "scripts": { "dev": "x" } }' }, "seed"],
    [fenced("npm run a", "npm run b", "npm run dev"), WORKSPACES],
    [fenced("cd web", "npm run dev") + fenced("npm run a", "npm run b", "npm run dev"), WORKSPACES],
    ["@docs/dev.md\n", { ...WORKSPACES, "docs/dev.md": fenced("cd web") + fenced("npm run a", "npm run dev") }],
    ["Run `make --include-dir inc all`.\n", { Makefile: "all:\n" }],
    ["Run `npm run --script-shell bash build`.\n", manifest({ scripts: { build: "x" } })],
    ["Run `pytest t/test_a.py::test_rounding`.\n", { "t/test_a.py": "def test_total(): pass\n" }, "test_rounding"],
    ["Run `pytest t/test_a.py::test_total`.\n", { "t/test_a.py": "def test_total(): pass\n" }],
    ["Run `go test ./tax -run TestRounding`.\n", { "tax/a_test.go": "func TestTotal() {}\n" }, "TestRounding"],
  ],
  "stale-fact": [
    ["- Framework: React 18\n", manifest({ dependencies: { react: "^19.1.0" } }), "`package.json:3` has `^19.1.0`"],
    ["- Framework: React 18 or later\n", manifest({ dependencies: { react: "^19.1.0" } })],
    ["- Framework: Django 4\n", { "pyproject.toml": '[project]\ndependencies = ["django~=5.1"]\n' }, "django"],
    ["# Shop\n\n## Log\n\nA.\n\n### 2026-01-02 (v1.2.0)\n", manifest({ version: "1.4.0" })],
    [
      "| Command | Tool | Note |\n| - | - | - |\n| x | Vitest | 3 sample tests |\n",
      manifest({ devDependencies: { vitest: "4" } }),
    ],
    [
      "Built with Laravel 12 (Laravel 10 layout).\n",
      { "composer.json": '{ "require": { "laravel/framework": "^12" } }' },
    ],
    ["- `zod@3.17.3` is the baseline\n", manifest({ dependencies: { zod: "^3.18.0" } }), "version 3.17"],
    ["`npm run dev` serves localhost:3000.\n", manifest({ scripts: { dev: "vite --port 4300" } }), "sets 4300"],
    ["`npm run dev` serves localhost:3000.\n", manifest({ scripts: { dev: "api -p 4300 & vite" } })],
    ["Version: 1.2.0\n", manifest({ version: "1.4.0" }), "has 1.4.0"],
    ["## Next.js\n\nVersion: 16.2.4\n", manifest({ version: "1.4.0", dependencies: { next: "^16.2.4" } })],
    ["We have `strict: true`.\n", { "tsconfig.json": '{ "compilerOptions": { "strict": false } }' }, "`false`"],
    ["See `engines.node` (`>=20`).\n", manifest({ engines: { node: ">=22" } }), "`>=22`"],
    ["See `engines.node` (`>=22`).\n", manifest({ engines: { node: ">= 22.0.0" } })],
  ],
  "stale-count": [
    ["There are 3 jobs in `jobs/`.\n", JOBS, "which has 4"],
    ["- `jobs/` has 3 files.\n", JOBS, "which has 4"],
    ["- **3** files of jobs in `jobs/`\n", JOBS, "which has 4"],
    ["The `jobs/` folder contains 3 files.\n", JOBS, "which has 4"],
    ["- `jobs/` — **3** jobs that must not block\n", JOBS, "which has 4"],
    ["```\n.\n├── jobs/   # 3 jobs\n└── a.ts\n```\n", { ...JOBS, "a.ts": "" }, "which has 4"],
    ["```\n.\n├── jobs/   # at most 3 jobs\n└── a.ts\n```\n", { ...JOBS, "a.ts": "" }],
    ...[
      "Keep at most 3 files in `jobs/`.",
      "Keep at most\n3 files in `jobs/`.",
      "No more than 3 files in `jobs/`.",
      "`jobs/`: 3 files max.",
      "`jobs/` has 3 files, at most.",
      "`jobs/` should have 3 files.",
      "3 files in `jobs/` should do.",
      "Split `jobs/` when it reaches 3 files.",
      "Add 3 files to `jobs/` for a new queue.",
      "`jobs/`: 3 files per queue.",
      "`jobs/`: 3 files per job.",
      "3 files of tests in `jobs/`.",
      "3 files for each queue in `jobs/`.",
      "Each queue has 3 files in `jobs/`.",
      "## Limits\n\n- `jobs/`: 3 files",
      "| Folder | Maximum |\n| - | - |\n| `jobs/` | 3 files |",
      "Höchstens 3 jobs in `jobs/` sind erlaubt und nicht mehr.",
    ].map((text) => [`${text}\n`, JOBS]),
    ["- `jobs/` has 3 jobs + a base class\n", JOBS],
    ["- `a.ts` (300 lines)\n", { "a.ts": "x\n".repeat(100) }, "which has 100"],
    ["- `a.ts` (120 lines)\n", { "a.ts": "x\n".repeat(100) }],
    ["There are about 3 jobs in `jobs/`.\n", JOBS],
    ["There are 4 jobs in `jobs/`.\n", { ...JOBS, "jobs/README.md": "" }],
  ],
  "dead-anchor": [
    ["See [it](#tests).\n\n## Testing\n", {}, "this file does not have"],
    ["See [it](a.md#-café).\n", { "a.md": "## 🚀 Café\n" }],
    ["See [it](a.md#L1).\n", { "a.md": "Text\n" }],
    ["Run `rspec spec/a.rb:40`.\n", { "spec/a.rb": "one\n" }],
    ["See `sumLines()` (`src/a.ts:2`).\n", { "src/a.ts": `${"x\n".repeat(80)}function sumLines() {}\n` }, "at line 81"],
    ["See `sumLines()` (`src/a.ts:75`).\n", { "src/a.ts": `${"x\n".repeat(80)}function sumLines() {}\n` }],
  ],
  "personal-path": [
    ["Notes are in `C:\\Users\\rk\\notes`.\n", {}, "`rk`"],
    ["Notes are in `/Users/you/notes` and `/home/runner/work`.\n", {}],
  ],
  "drifted-copy": [
    [RULES, { "AGENTS.md": `${RULES}- Name queues after consumers.\n` }, "never sees 1 line"],
    [`# CLAUDE.md\n\n${RULES}`, { "AGENTS.md": `# AGENTS.md\n\n${RULES}` }],
    ["- Answer briefly.\n", { "AGENTS.md": RULES }],
  ],
  "unclosed-fence": [
    ["```sh\nmake\n\n@docs/a.md\n", {}, "line 4"],
    ["```sh\n# build\nmake\n", {}],
  ],
  "unlisted-skill": [
    ["", { ...skill("ship"), ".claude/commands/ship.md": "Ship.\n" }, "has the same name"],
    ["", { ...skill("a", "x".repeat(1000)), ...skill("b", "y".repeat(1000)) }, "no description for 1 skill"],
    ["", skill("ship")],
    ["", { ".claude/agents/old.md": "---\nname: old\n---\n" }, "never told of this subagent"],
    ["", { ".claude/agents/archived/old.md": "---\nname: old\n---\n" }],
  ],
  "unloaded-file": [
    ["", { ".claude/rules.md": RULES }, "never"],
    ["", { ".claude/skills/ship.md": "---\ndescription: Ships.\n---\nShip.\n" }, ".claude/skills/ship/SKILL.md"],
  ],
  conflict: [
    [fenced("gradle build"), { ".claude/rules/a.md": "- Do not call `gradle` directly.\n" }, "whether to run it"],
    [fenced("gradle build"), { ".claude/rules/a.md": "- Do not call `gradle` on the main branch.\n" }],
    [fenced("pip install ruff"), { ".claude/rules/a.md": "- Use `uv` instead of `pip`.\n" }, "whether to run it"],
    [fenced("pip install uv"), { ".claude/rules/a.md": "- Use `uv` instead of `pip`.\n" }],
    [fenced("gen/", "  api.ts"), { ".claude/rules/a.md": "- Never edit files under `gen/` directly.\n" }],
    ["| Verb | Route |\n| - | - |\n| GET | `/v1/a` |\n| GET | `/v1/me/a` |\n", {}],
    ["- Commits: at most 72 chars\n", { ".claude/rules/a.md": "# Commits\n\n- Subject at most 50 chars\n" }, "number"],
    ["- Commits: at most 50 chars\n", { ".claude/rules/a.md": "# Commits\n\n- In the body, at most 72 chars\n" }],
  ],
  "inline-procedure": [
    ["## Workflow\n\n1. Write a test.\n2. Run it.\n3. Write the code.\n4. Run it.\n5. Clean up.\n", {}],
  ],
};

describe.each(Object.keys(CASES))("%s", (id) => {
  test.each(CASES[id].map(([text, files, said]) => ({ text, files, said })))("$text: $said", async (row) => {
    for (const text of [row.text, `\ufeff${row.text.replaceAll("\n", "\r\n")}`]) {
      const found = await harness(id).findings({ ...row.files, "CLAUDE.md": text }, { window: "200k" });
      if (row.said) expect(found[0]?.message).toContain(row.said);
      else expect(found).toEqual([]);
    }
  });
});

test("paths with one cause share a finding and a fix", async () => {
  const fixture = { ...SOURCES, "CLAUDE.md": "- `src/cart.js`\n- `src/tax.js`\n" };
  expect(await harness("stale-path").findings(fixture)).toHaveLength(1);
  await harness("stale-path").expectFix(fixture, "Update 2 paths", {
    "CLAUDE.md": "- `src/cart.ts`\n- `src/tax.ts`\n",
  });
});

test("the fix for drifted twins keeps the lines of both", async () => {
  await harness("drifted-copy").expectFix(
    { "CLAUDE.md": `- Be brief.\n${RULES}`, "AGENTS.md": `${RULES}- Name queues.\n` },
    "Merge",
    { "CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": `- Be brief.\n${RULES}- Name queues.\n` },
  );
});

test("one fix brings back every nested AGENTS.md that an import at the root switches off", async () => {
  const fixture = { "CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": RULES, "web/AGENTS.md": "A.\n", "api/AGENTS.md": "B.\n" };
  const { expectFix } = harness("shadowed-agents-md");
  const after = await expectFix(fixture, "2 nested", {
    "web/CLAUDE.md": "@AGENTS.md\n",
    "api/CLAUDE.md": "@AGENTS.md\n",
  });
  expect(after.diagnostics()).toEqual([]);
});

test("auto memory under an old name is found only if its notes are about this project", async () => {
  const withNote = (note) =>
    harness("orphaned-memory").findings(
      { ...SOURCES, "CLAUDE.md": RULES, "~/.claude/projects/-old-repo/memory/MEMORY.md": note },
      { userFiles: true },
    );
  expect(await withNote("- `src/cart.ts` rounds twice.\n")).toHaveLength(1);
  expect(await withNote("- `lib/mailer.rb` retries twice.\n")).toEqual([]);
});
