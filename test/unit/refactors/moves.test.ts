import { describe, expect, test } from "vitest";
import { MEMORY } from "../../support/fixture";
import { movesBy } from "../../support/move-harness";

const RULE = '---\npaths:\n  - "api/**"\n---\n\n';

describe("scope-rule", () => {
  const { expectMove, expectRefusal } = movesBy("scope-rule");

  test("proposes the globs", () =>
    expectMove(
      "//- api/a.ts\n//- .claude/rules/a.md\n$0Version all of `api/`.\n",
      {},
      { ".claude/rules/a.md": `${RULE}Version all of \`api/\`.\n` },
    ));

  test("keeps other keys", () =>
    expectMove(
      "//- .claude/rules/a.md\n---\nglobs: x\n---\n$0a\n",
      { paths: ["api/**"] },
      { ".claude/rules/a.md": '---\npaths:\n  - "api/**"\nglobs: x\n---\na\n' },
    ));

  test.each([
    [
      "an import that would load without it",
      "//- a.md\nx\n//- .claude/rules/a.md\n$0@../../a.md\n",
      "Inline the import",
    ],
    ["text between dashes", "//- .claude/rules/a.md\n---\nSome prose\n---\n$0a\n", "frontmatter"],
    ["a CLAUDE.md", "//- CLAUDE.md\n$0a\n", "not a rule"],
  ])("refuses %s", (_, fixture, reason) => expectRefusal(fixture, { paths: ["api/**"] }, reason));
});

describe("unscope-rule", () => {
  test.each([
    [`${RULE}$0a\n`, "a\n"],
    ["---\npaths:\n  - a\n  - b\nowner: me\n---\n$0a\n", "---\nowner: me\n---\na\n"],
    [`${RULE}---\n$0a\n\n---\n`, "\n---\na\n\n---\n"],
  ])("%j", (rule, expected) =>
    movesBy("unscope-rule").expectMove(`//- .claude/rules/a.md\n${rule}`, {}, { ".claude/rules/a.md": expected }),
  );
});

describe("move-to-folder", () => {
  const { expectMove, expectRefusal } = movesBy("move-to-folder");

  test("takes imports along, to the folder that the text names", () =>
    expectMove(
      "//- web/a.ts\n//- docs/a.md\nx\n//- CLAUDE.md\nKept.\n\n$0In `web/` follow @docs/a.md.\n",
      {},
      {
        "CLAUDE.md": "Kept.\n",
        "web/CLAUDE.md": "In `web/` follow @../docs/a.md.\n",
      },
    ));

  test("keeps the folder's AGENTS.md loaded", () =>
    expectMove(
      "//- web/AGENTS.md\nx\n//- AGENTS.md\na\n\n$0b\n",
      { dir: "web" },
      { "AGENTS.md": "a\n", "web/CLAUDE.md": "@AGENTS.md\n\nb\n" },
    ));

  test("keeps personal text personal", () =>
    expectMove(
      "//- web/a.ts\n//- .gitignore\nCLAUDE.local.md\n//- CLAUDE.local.md\na\n\n$0b\n",
      { dir: "web" },
      { "CLAUDE.local.md": "a\n", "web/CLAUDE.local.md": "b\n" },
    ));

  test.each([
    ["a sibling folder", "//- api/a.ts\n//- web/CLAUDE.md\n$0a\n", "api", "files that it does not load for now"],
    [
      "a folder wider than the rule",
      '//- api/a.ts\n//- .claude/rules/a.md\n---\npaths: "*.ts"\n---\n$0a\n',
      "api",
      "files that it does not load for now",
    ],
    [
      "a file that the root imports",
      "//- api/CLAUDE.md\nx\n//- CLAUDE.md\n@api/CLAUDE.md\n\n$0a\n",
      "api",
      "imports it",
    ],
    ["text from above the project", "//- api/a.ts\n//- /CLAUDE.md\n$0a\n", "api", "other projects"],
    ["a folder outside", "//- CLAUDE.md\n$0a\n", "..", "outside the project"],
    ["no folder", "//- CLAUDE.md\n$0a\n", "nowhere", "not a folder"],
  ])("refuses %s", (_, fixture, dir, reason) => expectRefusal(fixture, { dir }, reason));
});

describe("move-to-root", () => {
  const { expectMove, expectRefusal } = movesBy("move-to-root");

  test("keeps a rule's scope in a heading, and deletes the emptied rule", async () => {
    const { plan } = await expectMove(
      `//- CLAUDE.md\n# Shop\n\n## Don't\n\n- x\n//- .claude/rules/a.md\n${RULE}# Git\n\n- $0Never push.\n`,
      {},
      {
        "CLAUDE.md": "# Shop\n\n## Don't\n\n- x\n\n## For files matching `api/**`\n\n### Git\n\n- Never push.\n",
      },
    );
    expect(plan.changes.map(({ kind }) => kind)).toEqual(["edit", "delete"]);
  });

  test("joins earlier text from the same folder", () =>
    expectMove(
      "//- CLAUDE.md\n## In `web/`\n\n- x\n\n## B\n\nb\n//- web/CLAUDE.md\n- $0y\n- z\n",
      {},
      {
        "CLAUDE.md": "## In `web/`\n\n- x\n- y\n\n## B\n\nb\n",
        "web/CLAUDE.md": "- z\n",
      },
    ));

  test("uses AGENTS.md where a CLAUDE.md would switch others off", () =>
    expectMove(
      "//- AGENTS.md\na\n//- web/AGENTS.md\nb\n\n$0c\n",
      {},
      { "AGENTS.md": "a\n\n## In `web/`\n\nc\n", "web/AGENTS.md": "b\n" },
    ));

  test("refuses text that is there", () => expectRefusal("//- CLAUDE.md\n$0a\n", {}, "already in"));
});

describe("move-to-skill", () => {
  const { expectMove, expectRefusal } = movesBy("move-to-skill");
  const ANSWERS = { name: "ship", description: 'Ship: "now"' };
  const HEAD = '---\nname: ship\ndescription: "Ship: \\"now\\""\n---\n\n';

  test("a cursor in one step moves all, with a name and a description", () =>
    expectMove(
      "//- CLAUDE.md\nKept.\n\n## Release\n\n1. Run `npm test`.\n2. $0Tag it.\n3. Push the tag.\n",
      {},
      {
        "CLAUDE.md": "Kept.\n",
        ".claude/skills/release/SKILL.md":
          '---\nname: release\ndescription: "Steps for release. Use when the task is about that."\n---\n\n' +
          "## Release\n\n1. Run `npm test`.\n2. Tag it.\n3. Push the tag.\n",
      },
    ));

  test("arguments and commands are escaped; links start from the skill and imports from the launch folder", () =>
    expectMove(
      "//- a.md\nx\n//- CLAUDE.md\nKept.\n\n$0Use `awk $1`, $ARGUMENTS, $HOME, !`ls`, [a](a.md), @a.md\n",
      ANSWERS,
      {
        "CLAUDE.md": "Kept.\n",
        ".claude/skills/ship/SKILL.md": `${HEAD}Use \`awk \\$1\`, \\$ARGUMENTS, $HOME, \\!\`ls\`, [a](../../../a.md), @a.md\n`,
      },
    ));

  test.each(["See ${CLAUDE_PROJECT_DIR}.", 'Run `awk "\\$1"`.', "```!\nls\n```", "```\nif !`ls`\n```"])(
    "%j goes beside SKILL.md",
    (text) =>
      expectMove(`//- CLAUDE.md\nKept.\n\n$0${text}\n`, ANSWERS, {
        "CLAUDE.md": "Kept.\n",
        ".claude/skills/ship/SKILL.md": `${HEAD}Read [steps.md](steps.md) in this skill's folder, and follow it.\n`,
        ".claude/skills/ship/steps.md": `${text}\n`,
      }),
  );

  test.each(["../x", "Ship", "a".repeat(65)])("%j is no name", (name) =>
    expectRefusal("//- CLAUDE.md\n$0a\n", { name }, "cannot name"),
  );

  test("never overwrites a skill", () =>
    expectRefusal("//- .claude/skills/ship/SKILL.md\nx\n//- CLAUDE.md\n$0a\n", ANSWERS, "already exists"));
});

describe("make-personal and make-shared", () => {
  const [personal, shared] = [movesBy("make-personal"), movesBy("make-shared")];

  test("the local file is ignored, and keeps AGENTS.md loaded", () =>
    personal.expectMove(
      "//- AGENTS.md\na\n\n$0b\n",
      {},
      { "AGENTS.md": "a\n", "CLAUDE.local.md": "@AGENTS.md\n\nb\n", ".gitignore": "CLAUDE.local.md\n" },
    ));

  test("a scoped rule's text keeps its scope", () =>
    personal.expectMove(
      `//- .claude/rules/a.md\n${RULE}a\n\n$0b\n`,
      {},
      {
        ".claude/rules/a.md": `${RULE}a\n`,
        ".claude/rules/a.local.md": `${RULE}b\n`,
        ".gitignore": ".claude/rules/a.local.md\n",
      },
    ));

  test("a nested AGENTS.md is not switched off", () =>
    personal.expectRefusal(
      "//- web/AGENTS.md\nx\n//- AGENTS.md\na\n\n$0b\n",
      {},
      "`web/AGENTS.md` would stop loading",
    ));

  test("AGENTS.md is not switched on for teammates", () =>
    personal.expectRefusal("//- AGENTS.md\nx\n//- CLAUDE.md\n$0a\n", {}, "would start to load"));

  test("a tracked local file takes no personal text", () =>
    personal.expectRefusal("//- CLAUDE.local.md\nx\n//- CLAUDE.md\na\n\n$0b\n", {}, "Git tracks", {
      tracked: ["CLAUDE.local.md"],
    }));

  test("sharing is previewed, and leaves teammates their AGENTS.md", async () => {
    const { plan } = await shared.expectMove(
      "//- AGENTS.md\nx\n//- CLAUDE.local.md\n@AGENTS.md\n\n$0b\n",
      {},
      {
        "CLAUDE.local.md": "@AGENTS.md\n",
        "CLAUDE.md": "@AGENTS.md\n\nb\n",
      },
    );
    expect(plan.needsPreview).toBe(true);
  });
});

describe("promote-memory", () => {
  const { expectMove } = movesBy("promote-memory");
  const INDEX = `${MEMORY}/MEMORY.md`;
  const memory = (entry, body) =>
    `//- api/a.ts\n//- CLAUDE.md\n# Shop\n//- ${INDEX}\n# Memory\n\n- ${entry}[Real database](db.md) — no mocks\n- Likes tea\n` +
    `//- ${MEMORY}/db.md\n---\nname: db\ndescription: Why tests hit Postgres\n---\n\n${body}Mocks in \`api/\` hid a bug.\n`;
  const SECTION = "## Real database\n\nno mocks\n\n<!-- Why tests hit Postgres -->\n\nMocks in `api/` hid a bug.\n";
  const REST = "# Memory\n\n- Likes tea\n";

  test.each([
    ["the index", memory("$0", "")],
    ["the topic", memory("", "$0")],
  ])("from %s, an entry goes with its topic", async (_, fixture) => {
    const { plan } = await expectMove(fixture, {}, { "CLAUDE.md": `# Shop\n\n${SECTION}`, [INDEX]: REST });
    expect(plan).toMatchObject({ needsPreview: true, changes: [{ path: "/repo/CLAUDE.md" }, {}, { kind: "delete" }] });
  });

  test("into a rule", () =>
    expectMove(memory("$0", ""), { to: "rule" }, { ".claude/rules/db.md": RULE + SECTION, [INDEX]: REST }));

  test("a line without a topic, by make-shared", () =>
    movesBy("make-shared").expectMove(
      `//- ${INDEX}\n# Memory\n\n- $0Use tabs\n`,
      {},
      { "CLAUDE.md": "- Use tabs\n", [INDEX]: "# Memory\n" },
    ));

  test("no other move takes it", () => movesBy("move-to-rule").expectRefusal(memory("$0", ""), {}, "promote it"));
});

describe("inline-import", () => {
  const { expectMove, expectRefusal } = movesBy("inline-import");
  const FILES = "//- docs/b.md\nb\n//- docs/a.md\n---\nx: y\n---\nSee @b.md\n//- docs/h.md\n# H\n\nh\n//- p.json\n{}\n";

  test.each([
    ["alone", "x\n\n$0@docs/a.md\n\ny\n", "x\n\nSee @docs/b.md\n\ny\n"],
    ["on a line of its own", "$0@docs/b.md\n@docs/h.md\n", "@docs/h.md\n\nb\n"],
    ["in a sentence in a list", "- $0Obey @docs/b.md.\n- y\n", "- Obey `docs/b.md`.\n- y\n\nb\n"],
    ["with headings", "## A\n\n$0@docs/h.md\n\ny\n\n## B\n", "## A\n\ny\n\n### H\n\nh\n\n## B\n"],
    ["of code", "$0@p.json\n", "```json\n{}\n```\n"],
  ])("%s", (_, source, expected) => expectMove(`${FILES}//- CLAUDE.md\n${source}`, {}, { "CLAUDE.md": expected }));

  test("a scoped rule's text stops loading at launch", async () => {
    const { after } = await expectMove(
      `//- b.md\nb\n//- .claude/rules/a.md\n${RULE}$0@../../b.md\n`,
      {},
      { ".claude/rules/a.md": `${RULE}b\n` },
    );
    expect(after.snapshot.loader.atLaunch().entries).toEqual([]);
  });

  test("a chain that was too deep loads to its end", async () => {
    const chain = [1, 2, 3, 4].map((hop) => `//- ${hop}.md\n@${hop + 1}.md\n`).join("");
    const { after } = await expectMove(
      `${chain}//- 5.md\nend\n//- CLAUDE.md\n$0@1.md\n`,
      {},
      { "CLAUDE.md": "@2.md\n" },
    );
    expect(after.snapshot.loader.atLaunch().entries.at(-1).path).toBe("/repo/5.md");
  });

  test("personal text stays out of a shared file", () =>
    expectRefusal("//- ~/mine.md\nx\n//- CLAUDE.md\n$0@~/mine.md\n", {}, "not shared"));
});

describe("split-file", () => {
  const { expectMove, expectRefusal, questions } = movesBy("split-file");
  const [GIT, API, MORE] = [
    "## Git\n\nRebase.\nSign.\n",
    "## API\n\nVersion all of `api/`.\nPage.\n",
    "### Errors in `api/`\n\nUse codes.\nLog.\n",
  ];
  const FILE = `//- api/a.ts\n//- web/a.ts\n//- CLAUDE.md\n$0# Shop\n\n${GIT}\n${API}\n## Notes\n\n${MORE}`;

  test("sections with one scope share a rule", async () => {
    const { plan } = await expectMove(
      FILE,
      { moves: ["8", "13"] },
      { "CLAUDE.md": `# Shop\n\n${GIT}`, ".claude/rules/api.md": `${RULE}${API}\n## Notes\n\n${MORE}` },
    );
    expect(plan.notes).toEqual([
      expect.stringContaining("now in .claude/rules/api.md"),
      expect.stringMatching(/from 18 lines to 6\. .*~\d+ before, ~\d+ after/),
    ]);
  });

  test("only ticked moves are made", async () => {
    const [{ options }] = await questions(FILE);
    expect(options.map(({ label, detail }) => [label, detail])).toEqual([
      ["API", expect.stringMatching(/^To a rule for api\/\*\* \(1 file\): the heading names these files/)],
      ["Notes", expect.stringMatching(/^To a rule for api/)],
      ["Git", expect.stringMatching(/^Tick it to choose a place\. None is proposed/)],
    ]);
    await expectMove(
      FILE,
      { moves: [options[0].value] },
      { "CLAUDE.md": `# Shop\n\n${GIT}\n## Notes\n\n${MORE}`, ".claude/rules/api.md": RULE + API.slice(1) },
    );
  });

  test("says so if it can place nothing", () =>
    expectRefusal(`//- CLAUDE.md\n$0${GIT}${"- x\n".repeat(200)}`, {}, "Nothing was moved"));
});
