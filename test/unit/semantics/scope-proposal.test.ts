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
  ["a tour of the tree", "## Layout\n\n- `db/` is data.\n- `tools/` is not.\n", ["db/**", "tools/**"]],
  ["a library for all to use", "## Dates\n\n- Use `src/utils/`.\n- Parse with `dates.ts`.\n", ["src/utils/**"]],
  ["further reading", "## Tone\n\nSee [the guide](docs/style.md).\n", []],
])("is not sure of %s", async (_, text, globs) => {
  const proposal = await proposalFor(text);
  expect(proposal.globs).toEqual(globs);
  expect(proposal.confidence).toBeLessThan(CONFIDENT);
});
