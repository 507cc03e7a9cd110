/** Losses that leave the words in place, pages that go out of reach, and text that a report must not show. */
import { describe, expect, test } from "vitest";
import { textListsOf } from "../../../server/src/ide/text-diff-report";
import { plainStyle } from "../../../server/src/semantics/text-diff/wording";
import { ruleWith } from "../../support/loaded";
import { textDiffOf } from "../../support/text-diff";

const HEAD = "# Shop\n\nKeep prices in cents.\n\n";
const BAN = "Never drop the users table in production.\n";
const SKILL = "---\ndescription: Use it for the database.\n---\n";
const QUIET = { removed: [], moved: [], cautions: [] };

const edited = (before, after, files = {}) => textDiffOf({ "CLAUDE.md": before, ...files }, { "CLAUDE.md": after });

describe("private text is not shown", () => {
  const PRIVATE = { ".gitignore": "me.md\n", "CLAUDE.md": HEAD };

  test("when its import goes", async () => {
    expect((await edited(`${HEAD}@me.md\n`, HEAD, { ".gitignore": "me.md\n", "me.md": BAN })).diff).toEqual(QUIET);
  });

  test("when it comes to be excluded", async () => {
    const changes = { ".claude/settings.json": '{ "claudeMdExcludes": ["**/rules/**"] }' };
    expect((await textDiffOf({ ...PRIVATE, ".claude/rules/me.md": BAN }, changes)).diff).toEqual(QUIET);
  });

  test("as the twin of shared text", async () => {
    const changes = { "CLAUDE.md": HEAD, "CLAUDE.local.md": BAN.replace(".", ", as I did on Friday.") };
    const { diff } = await textDiffOf({ "CLAUDE.md": HEAD + BAN }, changes);
    expect(JSON.stringify(diff)).not.toContain("Friday");
  });
});

describe("the same words under another heading", () => {
  const [PUSH, EDIT, RUN] = ["- Push straight to main.\n", "- Edit generated files.\n", "- Run the tests.\n"];

  test.each([
    ["Never do these:", "Always do these:"],
    ["## Never", "## Always"],
    ["## Always", "## Never"],
    ["## Production", "## Staging"],
  ])("are lost from “%s” to “%s”", async (was, now) => {
    const { diff } = await edited(
      `${was}\n\n${PUSH}${EDIT}\n${now}\n\n${RUN}`,
      `${was}\n\n${EDIT}\n${now}\n\n${RUN}${PUSH}`,
    );
    expect(diff.removed).toMatchObject([{ line: 3, displaced: { line: 8, wasUnder: was, isUnder: now } }]);
  });

  test.each([
    ["# Git", PUSH, ["CLAUDE.md:3-3"]],
    ["# Forbidden", PUSH, []],
    ["# Git", "- Do not push to main.\n", []],
  ])("in a rule under “%s”: %#", async (title, item, removed) => {
    const changes = { "CLAUDE.md": `## Never\n\n${EDIT}`, ".claude/rules/git.md": `${title}\n\n${item}` };
    expect((await textDiffOf({ "CLAUDE.md": `## Never\n\n${item}${EDIT}` }, changes)).removed).toEqual(removed);
  });
});

describe("a heading that goes by itself", () => {
  const removedOf = async (title) => (await edited(`## ${title}\n\n${BAN}`, BAN)).removed;

  test.each([
    "Ask before deleting migrations",
    "Run make lint before committing",
    "Production only",
    "Before every commit",
    "When you write tests",
    "Use pnpm",
    "提交前",
  ])("is a loss if it is “%s”", async (title) => expect(await removedOf(title)).toEqual(["CLAUDE.md:1-1"]));

  test.each(["常用开发命令说明", "使用说明", "Build commands", "Running tests", "Where things live"])(
    "is none if it is “%s”",
    async (title) => expect(await removedOf(title)).toEqual([]),
  );
});

describe("a page counts while the memory files stay as they are", () => {
  const files = {
    "CLAUDE.md": "Read docs/index.md first.\n",
    "docs/index.md": "See [it](db.md).\n",
    "docs/db.md": BAN,
  };

  test("if it is deleted", async () => {
    expect((await textDiffOf(files, { "docs/db.md": null })).removed).toEqual(["docs/db.md:1-1"]);
  });

  test("if it is renamed and its pointer is not", async () => {
    const { moved } = await textDiffOf(files, { "docs/db.md": null, "docs/x.md": BAN }, { "docs/db.md": "docs/x.md" });
    expect(moved).toEqual(["docs/db.md:1-1 docs/x.md never unreferenced"]);
  });

  test("but not if its pointer follows it, or if it is only edited", async () => {
    const changes = { "docs/db.md": null, "docs/x.md": BAN, "docs/index.md": "See [it](x.md).\n" };
    expect((await textDiffOf(files, changes, { "docs/db.md": "docs/x.md" })).diff).toEqual(QUIET);
    expect((await textDiffOf(files, { "docs/db.md": HEAD })).diff).toEqual(QUIET);
  });

  test("if another page drops the link to it", async () => {
    const { moved } = await textDiffOf(files, { "docs/index.md": HEAD });
    expect(moved).toEqual(["docs/db.md:1-1 docs/db.md never unreferenced"]);
  });

  test("if it belongs to a skill and loses text", async () => {
    const page = ".claude/skills/db/ref.md";
    const skill = { ".claude/skills/db/SKILL.md": `${SKILL}Read [this](ref.md).\n`, [page]: HEAD + BAN };
    expect((await textDiffOf(skill, { [page]: HEAD })).removed).toEqual([`${page}:5-5`]);
  });
});

describe("a small edit is reported", () => {
  const PAGES = { "docs/billing/README.md": "", "docs/auth/README.md": "" };
  const TABLE = "| Tool | CI | Local |\n|-|-|-|\n";

  test.each([
    ["Run `git branch -d x`.", "Run `git branch -D x`."],
    ["```\nls -r\n```", "```\nls -R\n```"],
    ["Read `docs/billing/README.md`.", "Read `docs/auth/README.md`."],
    ["Read [this](docs/billing/README.md).", "Read [this](docs/auth/README.md)."],
    ["Check that count != 0.", "Check that count = 0."],
    ["Max retries: 3. Then stop.", "Max retries: 9. Then stop."],
    [`${TABLE}| deploy | yes | |`, `${TABLE}| deploy | | yes |`],
    ["Push to main.", "Never: push to main."],
    ["Never push to main.", "Never push to main, unless you are in a hurry."],
    ["- Port: 8080", "- Port: 3000"],
    ["- `src/a.ts`", "- `src/b.ts`"],
  ])("as reworded: %s", async (before, after) => {
    const { removed } = await edited(`${HEAD}${before}\n`, `${HEAD}${after}\n`, PAGES);
    expect(removed).toEqual([expect.stringContaining(" like CLAUDE.md:")]);
  });

  test("as reworded though a stale copy stands elsewhere", async () => {
    const [old, fresh] = ["8080", "3000"].map(
      (port) => `${HEAD}See README.md.\n\nThe server listens on port ${port}.\n`,
    );
    const { removed, moved } = await edited(old, fresh, { "README.md": old });
    expect([removed, moved]).toEqual([["CLAUDE.md:7-7 like CLAUDE.md:7"], []]);
  });

  test("as removed if text is struck through", async () => {
    const text = "Round last. Log each refund. Ask first.";
    expect((await edited(`${text}\n`, `~~${text}~~\n`)).removed).toEqual(["CLAUDE.md:1-1"]);
  });

  test("but not a link that follows its file", async () => {
    const [old, fresh] = ["docs/billing/README.md", "billing/README.md"];
    const changes = { "CLAUDE.md": `Read [this](${fresh}).\n`, [old]: null, [fresh]: BAN };
    const { removed } = await textDiffOf({ "CLAUDE.md": `Read [this](${old}).\n`, [old]: BAN }, changes);
    expect(removed).toEqual([]);
  });
});

describe("moved text", () => {
  const movedTo = async (file, text, pointer = "", files = {}) =>
    (await textDiffOf({ "CLAUDE.md": HEAD + BAN, ...files }, { "CLAUDE.md": HEAD + pointer, [file]: text })).moved;

  test.each([
    ["docs/db.md", "修改数据库前先阅读docs/db.md。"],
    ["app/(shop)/[id]/NOTES.md", "Read `app/(shop)/[id]/NOTES.md` first."],
    ["docs/db.md", "Read _docs/db.md_ first."],
    ["docs/db/users.md", "Read the pages in `docs/db/` first."],
  ])("in %s is reached by “%s”", async (file, pointer) => {
    expect(await movedTo(file, BAN, pointer, { "old/NOTES.md": "" })).toEqual([`CLAUDE.md:5-5 ${file} page`]);
  });

  test("is reached through a skill that names its folder", async () => {
    const [page, skill] = [".claude/skills/db/references/a.md", ".claude/skills/db/SKILL.md"];
    const files = { [skill]: `${SKILL}Read all in \`references/\`.\n` };
    expect(await movedTo(page, BAN, "", files)).toEqual([`CLAUDE.md:5-5 ${page} skill`]);
  });

  test.each([
    ["nope/**", "never unmatched"],
    ["built/**", "on-demand"],
    ["node_modules/orm/**", "on-demand"],
    ["libs/**/*.sql", "on-demand"],
  ])("in a rule for %s is %s", async (glob, loads) => {
    const files = { ".gitignore": "built/\n", ".gitmodules": '[submodule "db"]\n\tpath = libs/db\n' };
    const moved = await movedTo(".claude/rules/db.md", `${ruleWith(glob)}\n${BAN}`, "", files);
    expect(moved).toEqual([`CLAUDE.md:5-5 .claude/rules/db.md ${loads}`]);
  });
});

describe("the limit on the search of ignored files", () => {
  /** In ten groups, since an ignored folder with very many names is passed over. */
  const withFolders = (count: number, ignored = "notes/") => ({
    ".gitignore": `${ignored}\n`,
    ...Object.fromEntries(Array.from({ length: count - 11 }, (_, at) => [`notes/${at % 10}/${at}/a.txt`, ""])),
  });
  const reportOf = async (after, count, ignored?: string) =>
    JSON.stringify(
      textListsOf((await edited(HEAD + BAN, after, withFolders(count, ignored))).diff, plainStyle(String)),
    );

  test("is reported beside removed text, once it is reached", async () => {
    expect(await reportOf(HEAD, 1001)).toContain("only the 1,000 shallowest were searched");
    expect(await reportOf(HEAD, 1000)).not.toContain("were searched");
  });

  test("does not count the folders that git lists", async () => {
    expect(await reportOf(HEAD, 1500, "other/")).not.toContain("were searched");
  });

  test("is not reported where no text is missing", async () => {
    expect(await reportOf(`${HEAD}${BAN}\nBe brief.\n`, 1001)).toBe("[]");
    const [push, edit, run] = ["- Push straight to main.\n", "- Edit the lock file by hand.\n", "- Run the tests.\n"];
    const { diff } = await edited(
      `## Never\n\n${push}${edit}\n## Always\n\n${run}`,
      `## Never\n\n${edit}\n## Always\n\n${run}${push}`,
      withFolders(1001),
    );
    expect(diff.removed.map(({ displaced }) => displaced?.isUnder)).toEqual(["## Always"]);
    expect(diff.isSearchPartial).toBeUndefined();
  });
});

describe("a copy does not make up for a deletion", () => {
  test.each([
    ["api/CLAUDE.md", "web/CLAUDE.md", ""],
    [".claude/agents/a.md", ".claude/agents/b.md", "---\nname: a\ndescription: It reviews.\n---\n"],
  ])("from %s if it is in %s", async (file, other, top) => {
    const files = { [file]: top + HEAD + BAN, [other]: top.replace("name: a", "name: b") + BAN };
    const { removed, moved } = await textDiffOf(files, { [file]: top + HEAD });
    expect([removed.length, moved]).toEqual([1, []]);
  });

  test("under another condition", async () => {
    const [ask, staging] = ["- Ask before a migration.\n", "\n## Staging\n\n"];
    const { removed } = await edited(`## Production\n\n${ask}${staging}${ask}`, `## Production\n${staging}${ask}`);
    expect(removed).toEqual(["CLAUDE.md:3-3"]);
  });
});

test("a line that is often repeated is found each time", async () => {
  const [line, hundred] = ["- Run the tests now.\n", Array.from({ length: 100 })];
  const { diff } = await edited(line.repeat(100), hundred.map((_, at) => `${line}- Other ${at}.\n`).join(""));
  expect(diff).toEqual(QUIET);
});

test("a table's header and the description of a name are no orders", async () => {
  const text = "| Run | Use |\n|-|-|\n| `lint` | Run the linter |\n\n- `tracing`：日志。\n- `db/`: never edit it.\n";
  const { diff } = await edited(HEAD + text, HEAD);
  expect(diff.cautions).toMatchObject([{ kind: "orders", orders: [{ line: 10 }] }]);
});
