import { expect, test } from "vitest";
import { CONFIDENT, proposeScope } from "../../../server/src/semantics/scope/scope-proposal";
import { analyse, at } from "../../support/fixture";

const FILES = [
  ...["src/main.ts", "src/main.test.ts", "src/billing/tax.ts", "src/billing/invoice.ts", "src/utils/dates.ts"],
  ...["web/src/app.tsx", "web/app/[id]/page.tsx", "tools/seed.py", "db/schema.sql", "docs/style.md", "package.json"],
  "web/package.json",
];

async function proposalFor(text) {
  const { snapshot } = await analyse({ ...Object.fromEntries(FILES.map((file) => [file, ""])), "CLAUDE.md": text });
  return proposeScope(snapshot, snapshot.memoryFileAt(at("CLAUDE.md")), { start: 0, end: text.length });
}

test.each([
  ["a path in the heading", "## Money (`src/billing/`)\n\nUse cents.\n", ["src/billing/**"]],
  ["a heading that is a folder's name", "## Billing\n\nUse cents.\n", ["src/billing/**"]],
  [
    "a folder that it opens with",
    "## Storage\n\nAll of `db/` is reviewed.\n\n- Name keys.\n- Add indexes.\n- No nulls.\n",
    ["db/**"],
  ],
  ["a language", "## Python style\n\nUse type hints.\n", ["**/*.py"]],
  ["tests", "## 测试\n\n每个用例只断言一件事。\n", ["**/*.test.*"]],
  [
    "the folder around its paths",
    "## Money\n\n- `tax.ts` rounds.\n- src/billing/invoice.ts sums.\n",
    ["src/billing/**"],
  ],
  ["a folder with a deeper namesake, anchored", "## Code in `src/`\n\nNo globals.\n", ["src/**/*"]],
  ["a file with a deeper namesake, anchored", "## `package.json`\n\nPin versions.\n", ["/package.json"]],
  ["brackets, escaped", "## `web/app/[id]/`\n\nNo state.\n", ["web/app/\\[id\\]/**"]],
])("is sure of %s", async (_, text, globs) => {
  const proposal = await proposalFor(text);
  expect(proposal.globs).toEqual(globs);
  expect(proposal.confidence).toBeGreaterThanOrEqual(CONFIDENT);
});

test.each([
  ["one glob in passing", "## Style\n\nBe brief.\n\nLower case in `*.sql`.\n\nNo jokes.\n", ["**/*.sql"]],
  ["how to run tests", "## Tests\n\n```sh\nnpm test\n```\n", ["**/*.test.*"]],
  ["a tour of the tree", "## Layout\n\n- `db/` is data.\n- `tools/` is not.\n", []],
  ["a library for all to use", "## Dates\n\n- Use `src/utils/`.\n- Parse with `dates.ts`.\n", ["src/utils/**"]],
  ["further reading", "## Tone\n\nSee [the guide](docs/style.md).\n", []],
])("is not sure of %s", async (_, text, globs) => {
  const proposal = await proposalFor(text);
  expect(proposal.globs).toEqual(globs);
  expect(proposal.confidence).toBeLessThan(CONFIDENT);
});

const many = (count, name, text) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [name.replace("#", at), text]));

async function proposalAmong(files, text) {
  const { snapshot } = await analyse({ ...files, "CLAUDE.md": text });
  const span = { start: text.indexOf("## "), end: text.length };
  return proposeScope(snapshot, snapshot.memoryFileAt(at("CLAUDE.md")), span);
}

test("a styling rule is for the files that use what it names, and says so", async () => {
  const files = { "theme/a.css": "", "theme/b.css": "", ...many(6, "web/parts/p#.ts", "const s = tv({});\n") };
  const { globs, evidence } = await proposalAmong(files, "## CSS\n\nBuild variants with `tv`.\n");
  expect(globs).toEqual(["**/*.css", "web/parts/**"]);
  expect(evidence).toContain("6 of the 6 files that use `tv`");
});

test("a rule on how to import a library is for its importers too", async () => {
  const files = { "src/lib/db/index.ts": "", ...many(4, "src/routes/r#.ts", 'import { db } from "@/lib/db";\n') };
  const { globs } = await proposalAmong(files, "## Queries\n\nImport the client from `src/lib/db/`.\n");
  expect(globs).toEqual(["src/lib/db/**", "src/routes/**"]);
});

test.each([
  ["the language of its code", "## Errors\n\n```rust\nfn a() {}\n```\n", ["**/*.rs"]],
  ["a word in the files' names", "## Forms\n\nValidate on blur.\n", ["**/*form*"]],
  ["nothing for the file's title", "# CLAUDE.md\n\n## Git\n\nRebase.\n", []],
  ["nothing without evidence", "## Tone\n\nBe brief.\n", []],
])("proposes %s", async (_, text, globs) => {
  const files = { "src/lib/claude/a.ts": "", "src/LoginForm.tsx": "", "core/a.rs": "", "core/b.rs": "" };
  expect((await proposalAmong(files, text)).globs).toEqual(globs);
});
