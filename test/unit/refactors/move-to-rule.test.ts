import { describe, expect, test } from "vitest";
import { analyse } from "../../support/fixture";
import { movesBy } from "../../support/move-harness";

const { expectMove, expectRefusal, questions } = movesBy("move-to-rule");
const API = { paths: ["api/**"], name: "api" };
const RULE = '---\npaths:\n  - "api/**"\n---\n\n';

/** Moves from a root CLAUDE.md to a new rule. */
const expectTexts = (source, kept, moved) =>
  expectMove(`//- api/a.ts\n//- docs/a.md\nA\n//- CLAUDE.md\n${source}`, API, {
    "CLAUDE.md": kept,
    ".claude/rules/api.md": RULE + moved,
  });

test("a section moves with the proposed glob and name", () =>
  expectMove(
    `
    //- src/billing/invoice.ts
    //- CLAUDE.md
    # Shop

    ## $0Invoices

    Amounts in \`src/billing/\` are in cents.

    ### Rounding

    Round half up.

    ## Git

    Rebase.
    `,
    {},
    `
    //- CLAUDE.md
    # Shop

    ## Git

    Rebase.
    //- .claude/rules/invoices.md
    ---
    paths:
      - "src/billing/**"
    ---

    ## Invoices

    Amounts in \`src/billing/\` are in cents.

    ### Rounding

    Round half up.
    `,
  ));

describe("what moves", () => {
  test.each([
    ["all between two tags, from one of them", "a\n\n$0<b>\n\nx\n\n</b>\n", "a\n", "<b>\n\nx\n\n</b>\n"],
    [
      "a link to a heading that stays",
      "## A\n\na\n\n## $0B\n\n[a](#a), [b](#b)\n",
      "## A\n\na\n",
      "## B\n\n[a](../../CLAUDE.md#a), [b](#b)\n",
    ],
    [
      "an item, under its heading and lead-in",
      "## A\n\nDon't:\n- $0x\n- y\n",
      "## A\n\nDon't:\n- y\n",
      "## A\n\nDon't:\n- x\n",
    ],
    [
      "a nested item, under its parent",
      "- Never\n  - x\n  - $0y\n    - z\n",
      "- Never\n  - x\n",
      "- Never\n  - y\n    - z\n",
    ],
    [
      "an emptied lead-in and heading",
      "## A\n\nAvoid:\n\n- $0x\n\n## B\n\nb\n",
      "## B\n\nb\n",
      "## A\n\nAvoid:\n\n- x\n",
    ],
    [
      "a lead-in that is a sentence",
      "Do none of the following.\n\n- x\n- $0y\n",
      "Do none of the following.\n\n- x\n",
      "Do none of the following.\n\n- y\n",
    ],
    ["no unrelated paragraph", "Be brief.\n\n- x\n- $0y\n", "Be brief.\n\n- x\n", "- y\n"],
    [
      "a title that forbids",
      "# Never do\n\n## $0A\n\na\n\n## B\n\nb\n",
      "# Never do\n\n## B\n\nb\n",
      "# Never do\n\n## A\n\na\n",
    ],
    ["a lead-in with its code", "a\n\n$0Run:\n\n```\n# x\n```\n\nb\n", "a\n\nb\n", "Run:\n\n```\n# x\n```\n"],
    ["a whole fence for half of it", "a\n\nb$0.\n\n```\nx$0\n\ny\n```\n", "a\n", "b.\n\n```\nx\n\ny\n```\n"],
    [
      "parts of two sections",
      "## A\n\na\n\n$0b\n\n## B\n\nc$0\n\nd\n",
      "## A\n\na\n\n## B\n\nd\n",
      "## A\n\nb\n\n## B\n\nc\n",
    ],
    ["the section around a blank line", "## A\n\na\n$0\nb\n\n## B\n\nc\n", "## B\n\nc\n", "## A\n\na\n\nb\n"],
    [
      "a suppression above the heading",
      "## A\n\na\n\n<!-- rulelens-ignore -->\n## $0B\n\nb\n",
      "## A\n\na\n",
      "<!-- rulelens-ignore -->\n## B\n\nb\n",
    ],
    [
      "not the next heading's suppression",
      "## $0A\n\na\n\n<!-- rulelens-ignore -->\n## B\n\nb\n",
      "<!-- rulelens-ignore -->\n## B\n\nb\n",
      "## A\n\na\n",
    ],
    [
      "a copy of the list's suppression",
      "<!-- rulelens-ignore -->\n- $0x\n- y\n",
      "<!-- rulelens-ignore -->\n- y\n",
      "<!-- rulelens-ignore -->\n- x\n",
    ],
    [
      "the tags around it",
      "<avoid>\n\n- $0x\n- y\n\n</avoid>\n",
      "<avoid>\n\n- y\n\n</avoid>\n",
      "<avoid>\n\n- x\n\n</avoid>\n",
    ],
    [
      "not the end of a generated region",
      "<!-- BEGIN x -->\n## $0A\n\na\n<!-- END x -->\n",
      "<!-- BEGIN x -->\n<!-- END x -->\n",
      "## A\n\na\n",
    ],
    [
      "a definition that only it uses",
      "$0See [x].\n\nb\n\n[X]: https://x.test\n",
      "b\n",
      "See [x].\n\n[X]: https://x.test\n",
    ],
    [
      "a copy of a shared definition",
      "[x]\n\n## $0A\n\n[x] too\n\n[x]: docs/a.md\n",
      "[x]\n\n[x]: docs/a.md\n",
      "## A\n\n[x] too\n\n[x]: ../../docs/a.md\n",
    ],
    [
      "links re-based, and no other word",
      "a\n\n$0[d](docs/a.md#b), [w](https://x.test), @types/node\n",
      "a\n",
      "[d](../../docs/a.md#b), [w](https://x.test), @types/node\n",
    ],
  ])("%s", (_, source, kept, moved) => expectTexts(source, kept, moved));
});

describe("what stays reads as it did", () => {
  test.each([
    [
      "two lists do not merge under a lead-in",
      "Don't:\n\n- x\n\n$0Aside.\n\n- y\n",
      "Don't:\n\n- x\n\n---\n\n- y\n",
      "Aside.\n",
    ],
    ["a numbered item does not join the paragraph", "Steps:\n1. $0x\n2. y\n", "Steps:\n\n2. y\n", "Steps:\n1. x\n"],
    ["dashes do not become frontmatter", "$0a\n\n---\n\nb\n\n---\n\nc\n", "\n---\n\nb\n\n---\n\nc\n", "a\n"],
    ["indented code does not join a list", "- x\n\n$0Aside.\n\n    code\n", "- x\n\n---\n\n    code\n", "Aside.\n"],
  ])("%s", (_, source, kept, moved) => expectTexts(source, kept, moved));
});

describe("an existing rule", () => {
  const adding = (rule, source) => `//- api/a.ts\n//- .claude/rules/api.md\n${rule}//- CLAUDE.md\nKept.\n\n${source}`;

  test.each([
    ["a section as a peer of the others", "## Don't\n\n- x\n", "### $0B\n\nb\n", "## Don't\n\n- x\n\n## B\n\nb\n"],
    ["loose text before the first section", "# API\n\n## Don't\n\n- x\n", "$0b\n", "# API\n\nb\n\n## Don't\n\n- x\n"],
    [
      "an item under the heading that it has",
      "## A\n\n- x\n\n## B\n\nb\n",
      "## A\n\n- $0y\n",
      "## A\n\n- x\n- y\n\n## B\n\nb\n",
    ],
    ["an item apart from another lead-in", "Don't:\n- x\n", "- $0y\n", "Don't:\n- x\n\n---\n\n- y\n"],
  ])("takes %s", (_, rule, source, expected) =>
    expectMove(adding(RULE + rule, source), API, { "CLAUDE.md": "Kept.\n", ".claude/rules/api.md": RULE + expected }),
  );

  test("is offered if it has the same scope", async () => {
    const [, name] = await questions(adding(`${RULE}x\n`, "## $0API\n\ny\n"), { paths: ["api/**"] });
    expect(name.options.map(({ value }) => value)).toEqual(["api", "api-2"]);
  });

  test("is never used if it has another", () => expectRefusal(adding("x\n", "$0y\n"), API, "another scope"));

  test("cannot swallow the text in an open fence", () =>
    expectRefusal(adding(`${RULE}\`\`\`\nx\n`, "$0y\n"), API, "read differently"));
});

describe("reach", () => {
  test("the rule goes beside a nested source, with globs from there", () =>
    expectMove(
      "//- web/ui/a.ts\n//- web/CLAUDE.md\na\n\n$0No state in `web/ui/`.\n",
      { name: "ui" },
      {
        "web/CLAUDE.md": "a\n",
        "web/.claude/rules/ui.md": '---\npaths:\n  - "ui/**"\n---\n\nNo state in `web/ui/`.\n',
      },
    ));

  test("a scoped rule's text cannot get wider globs, even for files to come", () =>
    expectRefusal(
      `//- api/a.ts\n//- .claude/rules/a.md\n${RULE}a\n\n$0b\n`,
      { paths: ["**/*.ts"], name: "b" },
      "reach further",
    ));

  test("a glob of a scoped rule that the text loses whole is named, and one that is narrowed is not", async () => {
    const rule = '---\npaths: ["api/**", "e2e/**"]\n---\n';
    const { plan } = await expectMove(
      `//- api/a.sql\n//- api/b.ts\n//- e2e/c.ts\n//- .claude/rules/a.md\n${rule}a\n\n$0b\n`,
      { paths: ["api/*.sql"], name: "b" },
      { ".claude/rules/a.md": `${rule}a\n`, ".claude/rules/b.md": '---\npaths:\n  - "api/*.sql"\n---\n\nb\n' },
    );
    expect(plan).toMatchObject({
      needsPreview: true,
      notes: ["The moved text will no longer load for `e2e/**` (1 file)."],
    });
  });

  test("a scoped rule's title is no evidence for one of its sections", async () => {
    const [paths] = await questions(
      `//- api/a.ts\n//- web/b.ts\n//- .claude/rules/a.md\n${RULE}# API rules\n\na\n\n## $0Patience\n\nb\n`,
    );
    expect(paths.options.filter(({ picked }) => picked)).toEqual([]);
  });

  test("a scoped rule's proposal stays within it", async () => {
    const [paths] = await questions(`//- api/a.sql\n//- db/b.sql\n//- .claude/rules/a.md\n${RULE}## $0SQL\n\nb\n`);
    expect(paths.options).toMatchObject([{ value: "api/**/*.sql", description: "1 file", picked: true }]);
  });

  test("personal text gets a rule that git ignores", () =>
    expectMove("//- api/a.ts\n//- CLAUDE.local.md\na\n\n$0b\n", API, {
      "CLAUDE.local.md": "a\n",
      ".claude/rules/api.local.md": `${RULE}b\n`,
      ".gitignore": ".claude/rules/api.local.md\n",
    }));

  test("the user's text stays the user's, and is previewed", async () => {
    const { plan } = await expectMove("//- ~/.claude/CLAUDE.md\na\n\n$0b\n", API, {
      "~/.claude/CLAUDE.md": "a\n",
      "~/.claude/rules/api.md": `${RULE}b\n`,
    });
    expect(plan.needsPreview).toBe(true);
  });

  test("a linked file is edited at its target, with a word on other agents", async () => {
    const { plan } = await expectMove("//- api/a.ts\n//- CLAUDE.md -> AGENTS.md\n//- AGENTS.md\na\n\n$0b\n", API, {
      "AGENTS.md": "a\n",
      ".claude/rules/api.md": `${RULE}b\n`,
    });
    expect(plan.notes).toEqual([expect.stringContaining("Codex will no longer get")]);
  });

  test("an emptied CLAUDE.md keeps AGENTS.md off", () =>
    expectMove("//- api/a.ts\n//- AGENTS.md\nx\n//- CLAUDE.md\n# $0API\n\na\n", API, {
      "CLAUDE.md": "# API\n",
      ".claude/rules/api.md": `${RULE}# API\n\na\n`,
    }));

  test("an import may move if its file loads at launch anyway", () =>
    expectTexts("@docs/a.md\n\n$0See @docs/a.md.\n", "@docs/a.md\n", "See @../../docs/a.md.\n"));

  test.each([
    ["an import that would turn eager", "//- a.md\nx\n//- CLAUDE.md\na\n\n$0@a.md\n", "Inline the import"],
    ["an AGENTS.md that would wake", "//- AGENTS.md\nx\n//- CLAUDE.md\n$0a\n", "would start to load"],
    ["a source that does not load", "//- CLAUDE.md\nx\n//- AGENTS.md\n$0a\n", "does not load"],
    [
      "an excluded rule",
      '//- .claude/settings.json\n{"claudeMdExcludes":["**/rules/**"]}\n//- CLAUDE.md\na\n\n$0b\n',
      "claudeMdExcludes",
    ],
    [
      "a rule that would be cut short",
      `//- CLAUDE.md\n## $0A\n\n${"word ".repeat(2000).concat("\n\n").repeat(5)}`,
      "loads only its start",
    ],
    ["a file that is no memory", "//- README.md\n$0a\n", "not a memory file"],
  ])("refuses %s", (_, fixture, reason) => expectRefusal(fixture, API, reason));
});

describe("answers", () => {
  const SOURCE = "//- api/a.ts\n//- CLAUDE.md\na\n\n$0b\n";

  test.each(["../x", "/x", "a/../../x", "a\\b", "", "nul", "a\nb"])("%j is no name", (name) =>
    expectRefusal(SOURCE, { ...API, name }, "name"),
  );

  test.each([
    [[], "No glob"],
    [["**"], "load always"],
    [["../x/**"], "as meant"],
    [["!api/**"], "never load"],
  ])("%j is no scope", (paths, reason) => expectRefusal(SOURCE, { ...API, paths }, reason));

  test("a glob that would be misread is written as it was meant", () =>
    expectMove(
      "//- app/[id]/a.ts\n//- CLAUDE.md\na\n\n$0b\n",
      { paths: ["app/[id]/**"], name: "x" },
      {
        "CLAUDE.md": "a\n",
        ".claude/rules/x.md": '---\npaths:\n  - "app/\\\\[id\\\\]/**"\n---\n\nb\n',
      },
    ));

  test("a glob stays text in YAML", async () => {
    const { after } = await expectMove(
      SOURCE,
      { paths: ['a---"b"/**', "./api/**"], name: "x" },
      {
        "CLAUDE.md": "a\n",
        ".claude/rules/x.md": '---\npaths:\n  - "a-\\u002d-\\"b\\"/**"\n  - "api/**"\n---\n\nb\n',
      },
    );
    expect(after.snapshot.loader.onDemand('/repo/a---"b"/c.ts').entries).toHaveLength(1);
  });
});

test("the name leaves out a path that the heading gives in brackets", async () => {
  const analysis = await analyse({
    "CLAUDE.md": "## Billing (`src/billing/`)\n\n- Round once.\n",
    "src/billing/a.ts": "",
  });
  const plan = analysis.planRefactor("move-to-rule", { path: "/repo/CLAUDE.md", span: { start: 0, end: 0 } });
  expect(plan.changes[0].path).toBe("/repo/.claude/rules/billing.md");
});
