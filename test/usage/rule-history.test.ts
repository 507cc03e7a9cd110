/** The join of the list of rules with past conversations. */
import { describe, expect, test } from "vitest";
import { rulelens } from "../cli/rulelens";
import { serverFor } from "../lsp/start-server";
import { uriOf } from "../support/lsp-client.mjs";
import { leaksIn, TOKEN } from "../support/secrets";
import { lines } from "../support/texts";
import { called, launched, loaded, ran } from "../support/transcript";
import { BAN, partOf, project, SCOPED_BAN } from "./project";

const DENY = JSON.stringify({ permissions: { deny: ["Bash(git stash *)"] } });
const BROKEN = "Rules that Claude broke";

describe("the advice on a broken ban", () => {
  function brokenIn(folder: string, files = {}) {
    const p = project({ "CLAUDE.md": BAN, "web/a.ts": "", ...files });
    p.record([p.launch("CLAUDE.md"), ran("git stash")], { cwd: p.at(folder) });
    return { p, advice: () => partOf(p, BROKEN).slice(3) };
  }
  const ENFORCED = [expect.stringMatching(/^Today it is enforced by/)];

  test("is not to enforce one that is enforced", () =>
    expect(brokenIn(".", { ".claude/settings.json": DENY }).advice()).toEqual(ENFORCED));

  test("is for the team if the ban was also broken at the root", () => {
    const { p } = brokenIn("web");
    p.record([p.launch("CLAUDE.md"), ran("git stash")]);
    expect(partOf(p, BROKEN).at(-1)).toBe("Enforce it: rulelens move CLAUDE.md:1 --to hook");
  });

  test.each([[{ ".claude/settings.json": DENY }], [{}]])(
    "from a subfolder is for personal settings, and ends once it is taken: %j",
    (files) => {
      const { p, advice } = brokenIn("web", files);
      expect(advice()).toEqual([
        expect.stringMatching(/Claude Code was started in `web\/`, where the hooks and deny rules of .* do not apply/),
        "Cover subfolders: rulelens move CLAUDE.md:1 --to hook --personal",
      ]);
      expect(rulelens(p, "move CLAUDE.md:1 --to hook --personal").status).toBe(0);
      expect(advice()).toEqual(ENFORCED);
    },
  );

  test.each([".claude/settings.local.json", "~/.claude/settings.json", "web/.claude/settings.json"])(
    "does not blame a subfolder in which %s enforces it",
    (file) => expect(brokenIn("web", { ".claude/settings.json": DENY, [file]: DENY }).advice()).toEqual(ENFORCED),
  );
});

test("a ban whose calls were all blocked has held", () => {
  const p = project({ "CLAUDE.md": BAN, ".claude/settings.json": DENY });
  p.record([p.launch("CLAUDE.md"), called("Bash", { command: "git stash" }, "reject")]);
  expect(partOf(p, BROKEN)).toEqual([]);
  expect(partOf(p, "Rules that held, because each call was blocked").at(-1)).toMatch(/^Blocked: `git stash`, on /);
});

test("each rule that was not watched says why", () => {
  const rules = ["Never run `git tag` on a Friday.", "Never use `eval()`.", "Run `npm test` before committing.", BAN];
  const p = project({ "CLAUDE.md": rules.join("\n\n"), "a.js": "" });
  p.record([p.launch("CLAUDE.md"), ran("git tag")]);
  expect(p.usage().rules.map(({ whyUnwatched }) => whyUnwatched)).toEqual([
    expect.stringContaining("with a condition"),
    expect.stringContaining("ban on code"),
    expect.stringContaining("asks for a step"),
    undefined,
  ]);
});

test("a rule loaded only where its sentence did, and a conversation that is older does not count", () => {
  const p = project({ "CLAUDE.md": "Never run `git tag`.\n", ".claude/rules/api.md": SCOPED_BAN, "api/a.ts": "" });
  p.record([launched({ [p.at("CLAUDE.md")]: "Be brief." })]);
  p.record([p.launch("CLAUDE.md"), loaded(p.at(".claude/rules/api.md"), BAN)]);
  expect(p.usage().rules).toMatchObject([
    { title: "Never run git stash", loadedIn: 1, outOf: 2 },
    { title: "Never run git tag", loadedIn: 1, outOf: 1 },
  ]);
});

test("the list of rules says when each loads, or why it cannot, and shows a table's row as a sentence", () => {
  const p = project({
    "CLAUDE.md": lines("| Rule | Instead | Id |", "|---|---|---|", "| **Never** edit `gen/**`. | Build. | — |"),
    "AGENTS.md": BAN,
    ".claude/rules/api.md": SCOPED_BAN,
    "gen/a.ts": "",
    "web/CLAUDE.md": BAN,
  });
  expect(JSON.parse(rulelens(p, "rules --format json").stdout).rules).toMatchObject([
    { canLoad: false, loading: "Its file loads for `api/**`, and the project has no such file." },
    { canLoad: false, loading: expect.stringMatching(/^Its file does not load\. .*CLAUDE\.md/) },
    { canLoad: true, loading: "Loads at launch." },
    { canLoad: true, loading: "Loads for files in `web/`, once Claude reads or edits one." },
  ]);
  expect(rulelens(p, "rules").stdout).toContain("\n  Never edit `gen/**`. — Build.\n");
});

test("a long list of files is summed by folder", () => {
  const rules = Array.from({ length: 9 }, (_, at) => [`.claude/rules/${at}.md`, SCOPED_BAN]);
  const p = project({ "CLAUDE.md": BAN, ...Object.fromEntries(rules) });
  p.record([p.launch("CLAUDE.md")]);
  expect(partOf(p, "Files that never loaded")).toEqual(["9 files in `.claude/rules/`"]);
});

test("an editor gets the join, and a report with links, quoted text and its own actions", async () => {
  const p = project({ "CLAUDE.md": BAN });
  p.record([p.launch("CLAUDE.md"), ran("git stash -m '`[a](command:b)'"), ran(`git stash -m ${TOKEN}`)]);
  const client = await serverFor(p, { settings: { usageProjects: [p.root] } });
  const { markdown } = await client.request("rulelens/usage", { projectUri: uriOf(p.root) });
  expect(markdown).toContain(`[\`CLAUDE.md:1\`](<${uriOf(p.at("CLAUDE.md"))}#L1>)`);
  expect(markdown).toContain("`` git stash -m '`[a](command:b)' ``");
  expect(markdown).toContain("**Enforce This Rule…**");
  expect(markdown).not.toContain("rulelens move");
  const lists = await client.request("rulelens/rules", {});
  expect(lists).toMatchObject([
    { conversations: 1, rules: [{ past: { ran: 2, calls: [{ conversation: "0" }, {}] } }] },
  ]);
  expect(leaksIn(markdown + JSON.stringify(lists), [TOKEN])).toEqual([]);
});

test("a rule for ignored files can load", () => {
  const p = project({
    ".gitignore": "dist/\n",
    ".claude/rules/a.md": `---\npaths: "dist/**"\n---\n${BAN}`,
    "dist/a.js": "",
  });
  expect(rulelens(p, "rules").stdout).toContain("Loads for `dist/**`");
});
