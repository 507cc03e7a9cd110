/** Which text a change has removed, which it has moved, and when that loads. */
import { describe, expect, test } from "vitest";
import { leaksIn, PASSWORD, TOKEN } from "../../support/secrets";
import { textDiffOf } from "../../support/text-diff";

const HEAD = "# Shop\n\nKeep prices in cents.\n";
const SYNC = "## Sync\n\nThe importer reads one page at a time.\n\n- Never retry a failed upload.\n";
const FILES = { "CLAUDE.md": `${HEAD}\n${SYNC}`, "sync/run.ts": "" };
const POINTER = "\nRead docs/sync.md before you change an importer.\n";

const edited = (before, after) => textDiffOf({ "CLAUDE.md": before }, { "CLAUDE.md": after });

describe("a change of layout is no change", () => {
  test.each([
    [
      "rewrapping",
      "Keep prices in cents,\nsince floats drift. Round last.\n",
      "Keep prices\nin cents, since floats\ndrift.\nRound last.\n",
    ],
    ["list markers", "- Round last.\n- Log each refund.\n", "1. Round last.\n2. Log each refund.\n"],
    ["indentation", "- Money:\n  - Round last.\n", "* Money:\n    * Round last.\n"],
    ["heading levels", "## Never push to main\n\nOpen a branch.\n", "Never push to main\n===\n\nOpen a branch.\n"],
    ["emphasis", "Never round a price.\n", "**NEVER** round a _price_.\n"],
    ["line ends", "Round last.\nLog each refund.\n", "Round last.\r\nLog each refund.\r\n"],
    [
      "a table's padding",
      "|Task|Command|\n|-|-|\n|Test|`make test`|\n",
      "| Task | Command     |\n| ---- | ----------- |\n| Test | `make test` |\n",
    ],
    ["a paragraph made a list", "Round last. Log each refund.\n", "- Round last\n- Log each refund\n"],
    [
      "labelled lines that are joined",
      "**Owner:** the shop team\n**Licence:** MIT\n",
      "**Owner:** the shop team **Licence:** MIT\n",
    ],
    ["Chinese that is rewrapped", "价格必须以分为单位保存。\n", "价格必须以分\n为单位保存。\n"],
    ["the order of sections", `${HEAD}\n${SYNC}`, `${SYNC}\n${HEAD}`],
    ["another title", "## Money\n\nRound last.\n", "## Prices\n\nRound last.\n"],
  ])("%s", async (_, before, after) => {
    expect((await edited(before, after)).diff).toEqual({ removed: [], moved: [], cautions: [] });
  });
});

describe("removed text", () => {
  test("is a whole section, at its old lines", async () => {
    const { diff } = await textDiffOf(FILES, { "CLAUDE.md": HEAD });
    expect(diff.removed).toEqual([{ path: "/repo/CLAUDE.md", line: 5, endLine: 9, text: SYNC.trim(), hasOrder: true }]);
  });

  test("is one sentence of a paragraph that was also rewrapped", async () => {
    const { diff } = await edited(
      "Round last. Log each\nrefund. Keep prices in cents.\n",
      "Round last. Keep\nprices in cents.\n",
    );
    expect(diff.removed).toMatchObject([{ line: 1, endLine: 2, text: "Log each\nrefund." }]);
  });

  test.each([
    ["a line of code", "```sh\nmake db\nmake test\n```\n", "```sh\nmake test\n```\n", "2-2"],
    ["a heading that is a rule", "## Never push to main\n\nOpen a branch.\n", "Open a branch.\n", "1-1"],
    [
      "a rule that was put in a comment",
      "Round last.\n\nLog each refund.\n",
      "Round last.\n\n<!-- Log each refund. -->\n",
      "3-3",
    ],
    ["a rule that has gained a ban", "Use npm for all scripts.\n", "Never use npm for all scripts.\n", "1-1"],
    ["a rule that has lost its ban", "Do not commit the lock file.\n", "Commit the lock file.\n", "1-1"],
  ])("includes %s", async (_, before, after, lines) => {
    expect((await edited(before, after)).removed).toEqual([`CLAUDE.md:${lines}`]);
  });

  test("includes all of a file that is deleted", async () => {
    expect((await textDiffOf(FILES, { "CLAUDE.md": null })).removed).toEqual(["CLAUDE.md:1-9"]);
  });

  test("names the near twin of each statement", async () => {
    const { removed, orders } = await edited(
      "- Run the tests before you commit.\n- Keep each file under 200 lines.\n",
      "- Keep each file under 500 lines.\n- Run the unit tests before a commit.\n",
    );
    expect(removed).toEqual(["CLAUDE.md:1-1 like CLAUDE.md:2", "CLAUDE.md:2-2 like CLAUDE.md:1"]);
    expect(orders).toEqual([]);
  });

  test("has no twin in a statement that was there before", async () => {
    const kept = "- Run the unit tests before you commit.\n";
    expect((await edited(`${kept}- Run the slow tests before you commit.\n`, kept)).removed).toEqual(["CLAUDE.md:2-2"]);
  });

  test("is not made up for by an old copy that nothing points to", async () => {
    const { removed, moved } = await textDiffOf({ ...FILES, "old/notes.md": SYNC }, { "CLAUDE.md": HEAD });
    expect([removed, moved]).toEqual([["CLAUDE.md:5-9"], []]);
  });

  test("is quoted without its secrets", async () => {
    const { diff } = await edited(`${HEAD}\nAlways use ${TOKEN} to deploy.\n\npassword: ${PASSWORD}\n`, HEAD);
    expect(diff.removed[0].text).toContain("[hidden]");
    expect(leaksIn(JSON.stringify(diff), [TOKEN.slice(4), PASSWORD])).toEqual([]);
  });
});

describe("moved text", () => {
  test.each([
    [".claude/rules/sync.md", "", "", "launch"],
    ["docs/sync.md", "", "\n@docs/sync.md\n", "launch"],
    [".claude/rules/sync.md", '---\npaths: ["sync/**"]\n---\n', "", "on-demand"],
    ["sync/CLAUDE.md", "", "", "on-demand"],
    [".claude/skills/sync/SKILL.md", "---\ndescription: Use it for importers.\n---\n", "", "skill"],
    ["docs/sync.md", "", POINTER, "page"],
    ["docs/sync.md", "", "\nSee [the importer](docs/sync.md#sync).\n", "page"],
    ["docs/sync.md", "", "", "never unreferenced"],
    ["docs/sync.md", "", "\n<!-- docs/sync.md -->\n", "never unreferenced"],
  ])("in %s: %#", async (file, frontmatter, pointer, loads) => {
    const { removed, moved } = await textDiffOf(FILES, { "CLAUDE.md": HEAD + pointer, [file]: frontmatter + SYNC });
    expect([removed, moved]).toEqual([[], [`CLAUDE.md:5-9 ${file} ${loads}`]]);
  });

  test.each([
    ["docs/", "docs/sync.md"],
    [".claude/", ".claude/rules/sync.md"],
  ])("never loads for the team if git ignores %s", async (pattern, file) => {
    const { moved } = await textDiffOf(
      { ...FILES, ".gitignore": `${pattern}\n` },
      { "CLAUDE.md": HEAD + POINTER, [file]: SYNC },
    );
    expect(moved).toEqual([`CLAUDE.md:5-9 ${file} never ignored`]);
  });

  test("is reached through a chain of pages", async () => {
    const changes = {
      "CLAUDE.md": `${HEAD}\nSee docs/index.md.\n`,
      "docs/index.md": "[Sync](sync.md)\n",
      "docs/sync.md": SYNC,
    };
    expect((await textDiffOf(FILES, changes)).moved).toEqual(["CLAUDE.md:5-9 docs/sync.md page"]);
  });

  test("is followed through rewrapping, apart from the rule that was dropped on the way", async () => {
    const page = "# Sync\n\nThe importer reads\none page at a time.\n";
    const { removed, moved } = await textDiffOf(FILES, { "CLAUDE.md": HEAD + POINTER, "docs/sync.md": page });
    expect([removed, moved]).toEqual([["CLAUDE.md:9-9"], ["CLAUDE.md:5-7 docs/sync.md page"]]);
  });

  test("includes a duplicate whose other copy stays", async () => {
    const { diff } = await textDiffOf({ ...FILES, "sync/CLAUDE.md": SYNC }, { "CLAUDE.md": HEAD });
    expect(diff.moved).toMatchObject([
      { line: 5, endLine: 9, to: "/repo/sync/CLAUDE.md", loads: "on-demand", wasThere: true },
    ]);
  });

  test.each([
    [POINTER, "page"],
    ["", "never unreferenced"],
  ])("includes a file that is no longer imported: %#", async (pointer, loads) => {
    const files = { "CLAUDE.md": `${HEAD}\n@docs/sync.md\n`, "docs/sync.md": SYNC };
    const { removed, moved } = await textDiffOf(files, { "CLAUDE.md": HEAD + pointer });
    expect([removed, moved]).toEqual([[], [`docs/sync.md:1-5 docs/sync.md ${loads}`]]);
  });

  test("includes a page whose last pointer went", async () => {
    const { moved } = await textDiffOf({ "CLAUDE.md": HEAD + POINTER, "docs/sync.md": SYNC }, { "CLAUDE.md": HEAD });
    expect(moved).toEqual(["docs/sync.md:1-5 docs/sync.md never unreferenced"]);
  });

  test("does not include a rule that was only renamed", async () => {
    const [old, fresh] = [".claude/rules/a.md", ".claude/rules/b.md"];
    const { removed, moved } = await textDiffOf({ [old]: SYNC }, { [old]: null, [fresh]: SYNC }, { [old]: fresh });
    expect([removed, moved]).toEqual([[], []]);
  });
});
