import { describe, expect, test } from "vitest";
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
  expect(evidence).toContain("this covers 6 of the 6 files that call or import `tv`");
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

const globsAmong = async (files, text) => (await proposalAmong(files, text)).globs;

describe("a word that names two folders", () => {
  const RAILS = {
    ...many(3, "app/controllers/c#_controller.rb", "class C < Base\nend\n"),
    ...many(3, "app/javascript/controllers/c#.js", 'import { Controller } from "@hotwired/stimulus";\n'),
    ...many(4, "app/views/v#.html.erb", '<div data-controller="menu"></div>\n'),
    "test/controllers/c_test.rb": "",
  };
  const [SERVER, BROWSER] = ["app/controllers/**", "app/javascript/controllers/**"];

  test.each([
    ["a path in the text", "## Controller rules\n\nShared ones go in `app/javascript/controllers/`.\n", [BROWSER]],
    ["the library that its files import", "## Stimulus controllers\n\nKeep them small.\n", [BROWSER]],
    ["the language of an example", "## Controllers\n\n```js\nconnect() {}\n```\n", [BROWSER]],
    ["the language of another example", "## Controllers\n\n```ruby\ndef show; end\n```\n", [SERVER]],
  ])("is told apart by %s", async (_, text, globs) => expect(await globsAmong(RAILS, text)).toEqual(globs));

  test("gives both where nothing tells them apart, and says so", async () => {
    const { globs, subject, evidence } = await proposalAmong(RAILS, "## Controllers\n\nKeep them small.\n");
    expect([globs, subject]).toEqual([[SERVER, BROWSER], [SERVER]]);
    expect(evidence).toContain("more than one folder is called `controllers`");
  });

  test("reaches the templates that have the attributes of its example", async () => {
    const text = '## Stimulus controllers\n\n```erb\n<nav data-controller="tabs"></nav>\n```\n';
    const { globs, evidence } = await proposalAmong(RAILS, text);
    expect(globs).toEqual([BROWSER, "app/views/**"]);
    expect(evidence).toContain("this covers 4 of the 4 files that use `data-controller`");
  });

  test("is not only the folder of the tests that the text cites", async () => {
    const text = "## Controllers\n\nCover each in `test/controllers/`.\n";
    expect(await globsAmong(RAILS, text)).toEqual(["test/controllers/**", SERVER, BROWSER]);
  });

  test("is no folder among the tests by chance", async () => {
    const files = { "test/system/a_test.rb": "", "design/tokens.css": "" };
    expect(await globsAmong(files, "## Design system\n\nBe plain.\n")).toEqual(["design/**"]);
  });
});

describe("a banned name", () => {
  const SOURCES = {
    ...many(4, "old/o#.ts", 'import { oldClock } from "old-clock";\noldClock();\n'),
    ...many(3, "shop/s#.ts", 'import { newClock } from "new-clock";\nnewClock();\n'),
    "billing/a.ts": "",
  };

  test.each([
    "Use `newClock`. Do NOT use `oldClock`.",
    "Use `newClock` instead of `oldClock`.",
    "Use `newClock`, never `oldClock` directly.",
    "Call `newClock` (not `oldClock`).",
    "`oldClock` is deprecated: use `newClock`.",
    "Use `newClock`.\n\nDon't:\n\n- `oldClock`",
    "- ✅ `newClock`\n- ❌ `oldClock`",
    "Use `newClock` and never `oldClock`. `oldClock` drifts.",
    "使用 `newClock`，禁止使用 `oldClock`。",
    '```ts\n// Bad\nimport { oldClock } from "old-clock";\n// Good\nimport { newClock } from "new-clock";\n```',
  ])("is no evidence in: %s", async (body) => {
    const { globs, evidence } = await proposalAmong(SOURCES, `## Billing\n\n${body}\n`);
    expect(globs).toEqual(["billing/**", "shop/**"]);
    expect(evidence.join()).not.toMatch(/old/);
  });

  test.each([
    "Never mock `oldClock`.",
    "Do no I/O in `oldClock`.",
    '```ts\n// Example\nimport { oldClock } from "old-clock";\n```',
  ])("is not what a rule for its users names: %s", async (body) =>
    expect(await globsAmong(SOURCES, `## Billing\n\n${body}\n`)).toEqual(["billing/**", "old/**"]),
  );

  test("gives no scope by itself", async () =>
    expect(await globsAmong(SOURCES, "## Time\n\nNever use `oldClock` or `old-clock`.\n")).toEqual([]));

  test("leaves the scope to the users of a member that is asked for", async () => {
    const files = { ...many(2, "old/o#.rb", "current_user\n"), ...many(3, "views/v#.erb", "<%= Current.user %>\n") };
    const text = "## Billing\n\nUse `Current.user`. Do not use `current_user`.\n";
    expect(await globsAmong({ ...files, "billing/a.rb": "" }, text)).toEqual(["billing/**", "views/**"]);
  });
});

describe("a style guide", () => {
  const SOURCES = {
    ...many(3, "core/errors/e#.py", ""),
    ...many(3, "shop/s#.py", ""),
    ...many(3, "web/w#.ts", ""),
    "core/pay/card.py": "",
    "core/app/main.py": "",
  };
  const BODY = "- Keep functions short.\n- Return early.\n- Follow `core/pay/card.py`.\n";

  test.each(["Code style", "Key conventions", "Error handling", "Naming (enforced in CI)", "代码风格", "Retry rules"])(
    "called %s is for the language of the file that it cites",
    async (title) => {
      const { globs, evidence } = await proposalAmong(SOURCES, `## ${title}\n\n${BODY}`);
      expect(globs).toEqual(["**/*.py"]);
      expect(evidence).toContain("it is a guide to all code in the language of its samples");
    },
  );

  test("passes that on to its subsections", async () => {
    const text = `## Code style\n\nBe plain.\n\n### Loops\n\n${BODY}`;
    const { snapshot } = await analyse({ ...SOURCES, "CLAUDE.md": text });
    const span = { start: text.indexOf("### "), end: text.length };
    expect(proposeScope(snapshot, snapshot.memoryFileAt(at("CLAUDE.md")), span).globs).toEqual(["**/*.py"]);
  });

  test.each([
    ["its heading names a folder", `## Core conventions\n\n${BODY}`, ["core/**"]],
    ["its heading names a folder of a package", `## App rules\n\n${BODY}`, ["core/app/**", "core/pay/**"]],
    ["its first line does", `## Code style\n\nThis applies to \`core/\`.\n\n${BODY}`, ["core/**"]],
    ["it is no guide", `## Refunds\n\n${BODY}`, ["core/pay/**"]],
  ])("keeps to its place if %s", async (_, text, globs) => expect(await globsAmong(SOURCES, text)).toEqual(globs));
});

describe("a scope that the author gives", () => {
  const API = many(3, "api/a#.py", "");

  test("is not stretched by a name of the language", async () => {
    const files = { ...API, ...many(30, "core/c#.py", "raise ValueError()\n") };
    expect(await globsAmong(files, "## API rules\n\nRaise `ValueError`.\n")).toEqual(["api/**"]);
  });

  test("is stretched by a name that the other files import", async () => {
    const files = { ...API, ...many(30, "core/c#.py", "from api import ApiError\n") };
    expect(await globsAmong(files, "## API rules\n\nRaise `ApiError`.\n")).toEqual(["api/**", "core/**"]);
  });

  test("leaves a large neighbour as an alternative", async () => {
    const text = "## Handlers\n\nApplies to `api/`.\n\nLogic goes in `core/`.\n";
    const { globs, alternatives } = await proposalAmong({ ...API, ...many(30, "core/c#.py", "") }, text);
    expect([globs, alternatives]).toEqual([["api/**"], ["core/**"]]);
  });
});

test("rules on the frontend are for the folder of its components", async () => {
  const files = { "site/a/A.vue": "", "site/b/B.vue": "", "site/store.ts": "", "core/a.go": "" };
  expect(await globsAmong(files, "## Frontend conventions\n\nBe calm.\n")).toEqual(["site/**"]);
});

test("a heading can name a package without the workspace's prefix", async () => {
  const files = { "crates/shop-queue/src/lib.rs": "", "crates/shop-web/src/lib.rs": "" };
  const text = "## Job queue (Redis / SQS / NATS)\n\nRetry twice.\n";
  expect(await globsAmong(files, text)).toEqual(["crates/shop-queue/**"]);
});
