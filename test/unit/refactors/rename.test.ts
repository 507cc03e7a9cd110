import { describe, expect, test } from "vitest";
import { FILE_START } from "../../../server/src/base/span";
import { planRenames } from "../../../server/src/refactors/rename";
import { analyse, applied, at, MEMORY, textIn } from "../../support/fixture";

async function renamed(files, from, to, options = {}) {
  const analysis = await analyse(files, options);
  const plan = analysis.planRefactor("rename", { path: at(from), span: FILE_START }, { to });
  const after = applied(analysis, plan);
  return { plan, text: (path) => textIn(after, path) };
}

const SOURCES = { "src/api/users.ts": "", "src/api/v2/posts.ts": "", "src/web/page.ts": "", "docs/style.md": "Tabs." };

describe("in a memory file's text", () => {
  test.each([
    [
      "See @docs/style.md#top, or @./docs/style.md.",
      "docs",
      "my guide",
      "See @my\\ guide/style.md#top, or @./my\\ guide/style.md.",
    ],
    ["`bazel test //src/api`", "src", "lib", "`bazel test //lib/api`"],
    ["@/repo/docs/style.md", "docs/style.md", "a.md", "@/repo/a.md"],
    ["- Run `cat @docs/style.md now`", "docs", "guide", "- Run `cat @guide/style.md now`"],
    ["`src/api/users.ts:12`, `./src/api/`", "src/api", "server", "`server/users.ts:12`, `./server/`"],
    ["`src\\api\\users.ts`", "src/api", "lib/api", "`lib\\api\\users.ts`"],
    ["`node src/api/users.ts -v`", "src/api", "my api", '`node "my api/users.ts" -v`'],
    ["`api/users.ts` and `users.ts`", "src/api/users.ts", "src/api/people.ts", "`api/people.ts` and `people.ts`"],
    ["`src/api/users.ts`", "src", "app/src", "`app/src/api/users.ts`"],
    ["`src/api/**/*.ts`, `src/api/built.js`", "src/api", "server", "`server/**/*.ts`, `server/built.js`"],
    [
      "[a](docs/style.md#b) [c](/docs/)\r\n\r\n[d]: docs/style.md\r\n",
      "docs",
      "x (y)",
      "[a](x%20%28y%29/style.md#b) [c](/x%20%28y%29/)\r\n\r\n[d]: x%20%28y%29/style.md\r\n",
    ],
  ])("%j follows %s to %s", async (before, from, to, after) => {
    const { text, plan } = await renamed({ ...SOURCES, "CLAUDE.md": before }, from, to);
    expect(text("CLAUDE.md")).toBe(after);
    expect(plan.notes).toEqual([]);
  });

  test("what names something else stays", async () => {
    const before = "`src/api-old/a.ts`, `users.ts`, src/api, `other/src/api/`, [a](https://example.com/src/api)\n";
    const { text } = await renamed({ ...SOURCES, "CLAUDE.md": before }, "src/api", "server");
    expect(text("CLAUDE.md")).toBe(before);
  });

  test("a file that moves keeps its own imports and links", async () => {
    const files = {
      ...SOURCES,
      "CLAUDE.md": "@notes.md",
      "notes.md": "@docs/style.md @types/node [a](src/web) `src/web/page.ts`",
    };
    const { text } = await renamed(files, "notes.md", "docs/deep/notes.md");
    expect(text("CLAUDE.md")).toBe("@docs/deep/notes.md");
    expect(text("docs/deep/notes.md")).toBe("@../style.md @types/node [a](../../src/web) `src/web/page.ts`");
  });

  test("paths within a folder that moves stay", async () => {
    const { text, plan } = await renamed(
      { ...SOURCES, "src/CLAUDE.md": "`api/users.ts` `src/web/` @web/page.ts" },
      "src",
      "lib",
    );
    expect(text("lib/CLAUDE.md")).toBe("`api/users.ts` `lib/web/` @web/page.ts");
    expect(plan.notes).toEqual([]);
  });

  test("a change of letter case alone, on macOS", async () => {
    const analysis = await analyse({ ...SOURCES, "CLAUDE.md": "@docs/style.md" }, { os: "macos" });
    const plan = planRenames(analysis.snapshot, [{ from: at("docs"), to: at("Docs") }]);
    expect(plan).toMatchObject({ changes: [{ edits: [{ text: "@Docs/style.md" }] }, { kind: "rename" }], notes: [] });
  });

  test.each([
    ["macos", []],
    ["linux", ["Claude Code will no longer load `CLAUDE.md`."]],
  ])("whether a name in other letters still loads, on %s", async (os, notes) => {
    const { snapshot } = await analyse({ "CLAUDE.md": "Tabs." }, { os });
    expect(planRenames(snapshot, [{ from: at("CLAUDE.md"), to: at("claude.md") }]).notes).toEqual(notes);
  });

  test("several renames at once, without links", async () => {
    const files = {
      ...SOURCES,
      "CLAUDE.md": "@docs/style.md [a](docs/style.md) `src/web/`",
      [`${MEMORY}/MEMORY.md`]: "`src/web/`",
    };
    const analysis = await analyse(files, { userFiles: true });
    const renames = [
      { from: at("docs"), to: at("a") },
      { from: at("src/web"), to: at("b") },
    ];
    const plan = planRenames(analysis.snapshot, renames, { links: false });
    expect(textIn(applied(analysis, plan), "CLAUDE.md")).toBe("@a/style.md [a](docs/style.md) `b/`");
    expect(plan.changes.map(({ kind }) => kind)).toEqual(["edit", "rename", "rename"]);
  });
});

describe("in a rule's paths", () => {
  const RULE = ".claude/rules/api.md";
  const rule = (paths) => `---\npaths: ${paths}\n---\nA rule.\n`;

  test.each([
    ["src/api/**/*.ts, docs/**", "src/api", "server", "server/**/*.ts, docs/**"],
    ["['src/api/users.ts', '!src/api/v2/**']", "src/api", "server", "['server/users.ts', \"!server/v2/**\"]"],
    ["src/api/*.{ts,js}", "src/api", "app/[id]", '"app/\\\\[id\\\\]/*.{ts,js}"'],
    ["src/{api,web}/**", "src/api", "src/server", '"src/{server,web}/**"'],
    ["src/{api,web}/**", "src/api", "server", '"server/**, src/web/**"'],
    ['"**/v2/**"', "src/api/v2", "src/api/v3", '"**/v3/**"'],
    ["src/api/**", "src/api", "web", '"/web/**"'],
    ["src/**", "src", "app/src", "app/src/**"],
    ["src/**", "src/api", "src/server", "src/**"],
  ])("%s follows %s to %s", async (before, from, to, after) => {
    const { text, plan } = await renamed({ ...SOURCES, [RULE]: rule(before) }, from, to);
    expect(text(RULE)).toBe(rule(after));
    expect(plan.notes).toEqual([]);
  });

  test("a name that also matches elsewhere is kept", async () => {
    const { text } = await renamed({ "test/a.ts": "", "web/test/a.ts": "", [RULE]: rule("test/**") }, "test", "spec");
    expect(text(RULE)).toBe(rule('"test/**, spec/**"'));
  });

  test("a rule that moves to another .claude starts from there", async () => {
    const { text, plan } = await renamed({ ...SOURCES, [RULE]: rule("src/api/**/*.ts") }, RULE, `src/${RULE}`);
    expect(text(`src/${RULE}`)).toBe(rule("api/**/*.ts"));
    expect(plan.notes).toEqual([]);
  });
});

describe("in .gitignore", () => {
  const MINE = ".claude/rules/mine.md";
  const FILES = { ...SOURCES, [MINE]: "Mine.", ".claude/rules/team.md": "Ours.", "src/api/.env": "", "a.log": "" };
  const withIgnored = (lines, from, to, more = {}) => renamed({ ...FILES, ".gitignore": lines, ...more }, from, to);

  test.each([
    [`${MINE}\n`, MINE, ".claude/rules/me [1].md", ".claude/rules/me \\[1\\].md\n"],
    ["mine.*\r\n", MINE, "src/.claude/rules/me.md", "src/.claude/rules/me.md\r\n"],
    ["rules/\n", ".claude/rules", ".claude/notes", ".claude/notes/\n"],
  ])("a personal rule stays ignored: %j, %s to %s", async (lines, from, to, added) => {
    const { text, plan } = await withIgnored(lines, from, to);
    expect(text(".gitignore")).toBe(lines + added);
    expect(plan.notes).toContain(`A new line in \`.gitignore\` keeps \`${to}\` out of git.`);
  });

  test("so does one that .git/info/exclude names", async () => {
    const { text } = await renamed({ ...FILES, ".git/info/exclude": "mine.md\n" }, MINE, ".claude/rules/me.md");
    expect(text(".gitignore")).toBe(".claude/rules/me.md\n");
  });

  test.each([
    ["# src/api/x\r\n/src/api/.env\r\nsrc/api-old/\r\n", "src/api", "b", "# src/api/x\r\n/b/.env\r\nsrc/api-old/\r\n"],
    ["src/api/*\n!src/api/*.ts\n!src/api/v2/\n", "src", "#1", "\\#1/api/*\n!\\#1/api/*.ts\n!\\#1/api/v2/\n"],
    ["*.md\n!docs/style.md\n", "docs/style.md", "style.md", "*.md\n!/style.md\n"],
    [".env\n", "src", "lib", ".env\n"],
  ])("%j follows %s to %s", async (before, from, to, after) => {
    const { text, plan } = await withIgnored(before, from, to);
    expect([text(".gitignore"), plan.notes]).toEqual([after, []]);
  });

  test.each([
    ["*.log\n", "a.log", "a.txt", "Git will no longer ignore `a.txt`."],
    ["**/api/.env\n", "src/api", "src/b", "Git will no longer ignore `src/b/.env`."],
    ["CLAUDE.local.md\n", "CLAUDE.local.md", "CLAUDE.md", "Git will no longer ignore `CLAUDE.md`."],
    ["my-*\n", ".claude/rules/team.md", ".claude/rules/my-team.md", "Git will ignore `.claude/rules/my-team.md`"],
  ])("says what changes for git: %j, %s to %s", async (lines, from, to, note) => {
    const { text, plan } = await withIgnored(lines, from, to, { "CLAUDE.local.md": "Mine." });
    expect(plan).toMatchObject({ notes: [expect.stringContaining(note)], needsPreview: true });
    expect(text(".gitignore")).toBe(lines);
  });
});

describe("in the lists of our hooks", () => {
  const LIST = ".claude/hooks/rulelens/after-edit.json";
  const list = (item) => JSON.stringify({ version: 1, commands: [item] }, null, 2);

  test.each([
    [
      { run: ["fmt", "--config=v2/posts.ts", "{file}"], folder: "src/api", paths: ["src/api/**", "src/api-old/**"] },
      "src/api",
      "app/[id]",
      {
        run: ["fmt", "--config=v2/posts.ts", "{file}"],
        folder: "app/[id]",
        paths: ["app/\\[id\\]/**", "src/api-old/**"],
      },
    ],
    [{ run: ["src/web/page.ts", "-c=src/web/"] }, "src/web", "w", { run: ["w/page.ts", "-c=w/"] }],
    [{ run: ["src/web/page.ts"] }, "src/web/page.ts", "page.ts", { run: ["./page.ts"] }],
    [
      { run: ["node", "../web/page.ts", "../none"], folder: "src/api" },
      "src/api",
      "api",
      { run: ["node", "../src/web/page.ts", "../none"], folder: "api" },
    ],
  ])("%j follows %s to %s", async (before, from, to, after) => {
    const { text, plan } = await renamed({ ...SOURCES, [LIST]: list(before) }, from, to);
    expect([text(LIST), plan.notes]).toEqual([list(after), []]);
  });

  test("the scope of a rule on code follows", async () => {
    const path = ".claude/hooks/rulelens/check-code.json";
    const rules = (folder) =>
      JSON.stringify({
        version: 1,
        rules: [{ code: ["src/api"], paths: [`${folder}/**`], except: [`${folder}/v2/**`] }],
      });
    const { text, plan } = await renamed({ ...SOURCES, [path]: rules("src/api") }, "src/api", "src/b");
    expect([text(path), plan.notes]).toEqual([rules("src/b"), []]);
  });

  test("a personal list follows too, and so does one of a subfolder", async () => {
    const personal = ".claude/hooks/rulelens.local/after-edit.json";
    const files = {
      ...SOURCES,
      ".gitignore": "rulelens.local/\n",
      [personal]: list({ run: ["a"], folder: "src/api" }),
      [`src/${LIST}`]: list({ run: ["a"], folder: "api" }),
    };
    const { text } = await renamed(files, "src/api", "src/b");
    expect(text(personal)).toBe(list({ run: ["a"], folder: "src/b" }));
    expect(text(`src/${LIST}`)).toBe(list({ run: ["a"], folder: "b" }));
  });

  test("the files for every start follow, after a preview", async () => {
    const path = "~/.claude/hooks/rulelens/session-start.json";
    const files = (folder) =>
      JSON.stringify({ version: 1, files: [{ path: `${folder}/a.md`, skipUnder: folder }, { path: "~/src/a.md" }] });
    const { text, plan } = await renamed({ ...SOURCES, [path]: files("/repo/src") }, "src", "lib", { userFiles: true });
    expect([text(path), plan.needsPreview]).toEqual([files("/repo/lib"), true]);
  });

  test.each([
    [LIST, list({ run: ["fmt"], paths: ["**/api/**"] }), "will no longer run for `src/api/users.ts` and"],
    [LIST, list({ run: ["lint", "api"], folder: "src" }), "may still name the old path"],
    [
      ".claude/hooks/rulelens/check-code.json",
      '{"version":1,"rules":[{"code":["any"],"paths":["**/api/**"]}]}',
      "will no longer cover `src/api/users.ts` and",
    ],
    [
      ".claude/hooks/rulelens/guard.json",
      '{"version":1,"rules":[{"command":"rm -r src/api/v2"},{"command":"rm src/web"}]}',
      "`rm -r src/api/v2` in `.claude/hooks/rulelens/guard.json` still names the old path.",
    ],
  ])("says what stays behind in %s (%#)", async (path, before, note) => {
    const { text, plan } = await renamed({ ...SOURCES, [path]: before }, "src/api", "src/b");
    expect([text(path), plan.notes]).toEqual([before, [expect.stringContaining(note)]]);
  });
});

describe("a deny rule", () => {
  async function notesFor(rule, settings = ".claude/settings.json") {
    const deny = JSON.stringify({ permissions: { deny: [rule] } });
    const files = { ...SOURCES, ".gitignore": "keys/\n", "src/api/keys/a.pem": "", [settings]: deny };
    const { snapshot } = await analyse(files);
    return planRenames(snapshot, [{ from: at("src/api"), to: at("lib/b") }], { links: true }).notes;
  }

  test.each([
    ["Edit(/src/api/**)", "still names the old path"],
    ["Read(./src/api/*.ts)", "still names the old path"],
    ["Read(//repo/src/api)", "still names the old path"],
    ["Bash(node src/api/users.ts:*)", "still names the old path"],
    ["Edit(api/**)", "will no longer cover"],
    ["Edit(/src/**/*.ts)", "will no longer cover `src/api/users.ts` and `src/api/v2/posts.ts`"],
    ["Read(**/api/keys/)", "will no longer cover `src/api/keys`"],
  ])("%s %s", async (rule, fault) => {
    expect(await notesFor(rule)).toEqual([
      expect.stringContaining(`\`${rule}\` in \`.claude/settings.json\` ${fault}`),
    ]);
  });

  test("of a subfolder's settings starts from there", async () => {
    expect(await notesFor("Edit(/api/**)", "src/.claude/settings.json")).toEqual([
      expect.stringContaining("still names"),
    ]);
    expect(await notesFor("Edit(/v2/**)", "src/api/.claude/settings.json")).toEqual([]);
  });

  test.each(["Edit(**/*.ts)", "Read(keys/)", "Edit(/src/api-old/**)", "Bash(npm publish *)", "Read"])(
    "%s is as good afterwards",
    async (rule) => expect(await notesFor(rule)).toEqual([]),
  );
});

test.each([
  [
    { ".claude/rules/a.md": "---\npaths: src/api/**\n---\nA." },
    "src/api/users.ts",
    "users.ts",
    /no longer load for `src\/api\/users.ts`/,
  ],
  [
    { "CLAUDE.md": "A.", "AGENTS.md": "B." },
    "CLAUDE.md",
    "old.md",
    /no longer load `CLAUDE.md`.*start to load `AGENTS.md`/,
  ],
  [{ "CLAUDE.md": "A." }, "CLAUDE.md", "src/CLAUDE.md", /no longer load at launch/],
  [{ "CLAUDE.md": { link: "docs/style.md" } }, "docs", "guide", /no longer load `docs\/style.md`/],
])("says what no edit makes up for: %j", async (files, from, to, note) => {
  const { plan } = await renamed({ ...SOURCES, ...files }, from, to);
  expect(plan.notes.join(" ")).toMatch(note);
  expect(plan.needsPreview).toBe(true);
});

test.each([
  ["src/api", "src/web", /already exists/],
  ["src", "src/inner", /into itself/],
  ["src", "src", /a new path/],
  ["src", "../src", /not among the project's files/],
  ["src", ".git/src", /not among the project's files/],
  ["gone", "a", /does not exist/],
  ["link.md", "src/link.md", /symlink/],
])("refuses %s to %s", async (from, to, reason) => {
  await expect(renamed({ ...SOURCES, "link.md": { link: "docs/style.md" } }, from, to)).rejects.toThrow(reason);
});
