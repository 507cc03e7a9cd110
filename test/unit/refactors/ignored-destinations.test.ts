/** Shared text in a file that git ignores is lost to the team. */
import { describe, expect, test } from "vitest";
import { rulelens } from "../../cli/rulelens";
import { analyse, applied, at, MEMORY, textIn } from "../../support/fixture";
import { movesBy } from "../../support/move-harness";
import { onDisk } from "../../support/scratch";

const SHARED = "//- api/a.ts\n//- CLAUDE.md\na\n\n$0b\n";
const TRACKED = { tracked: ["CLAUDE.md"] };
const API = { paths: ["api/**"], name: "api" };
const RULE = '---\npaths:\n  - "api/**"\n---\n\n';
const toRule = movesBy("move-to-rule");

test.each([
  ["move-to-rule", API, SHARED],
  ["move-to-folder", { dir: "api" }, SHARED],
  ["move-to-skill", { name: "ship" }, SHARED],
  ["move-to-skill", { name: "ship" }, "//- CLAUDE.md\na\n\n$0See ${CLAUDE_PROJECT_DIR}.\n"],
  ["new-rule", API, SHARED],
  ["make-shared", {}, "//- api/CLAUDE.local.md\n$0a\n"],
  ["promote-memory", { to: "rule", ...API }, `//- ${MEMORY}/MEMORY.md\n- $0a\n`],
])("%s is refused", (id, answers, files) =>
  movesBy(id).expectRefusal(`//- .gitignore\n*.md\n${files}`, answers, "Git ignores", TRACKED),
);

test.each([
  ["move-to-root", "//- .claude/rules/a.md\n---\npaths: a\n---\n$0a\n"],
  ["promote-memory", `//- ${MEMORY}/MEMORY.md\n- $0a\n`],
])("%s is refused where the root's file is ignored", (id, files) =>
  movesBy(id).expectRefusal(`//- .gitignore\nCLAUDE.md\n${files}`, {}, "Git ignores `CLAUDE.md`"),
);

test("a skill is refused where only the file beside it is ignored", () =>
  movesBy("move-to-skill").expectRefusal(
    "//- .gitignore\nsteps.md\n//- CLAUDE.md\na\n\n$0See ${CLAUDE_PROJECT_DIR}.\n",
    { name: "ship" },
    "Git ignores `.claude/skills/ship/steps.md`",
  ));

test.each([
  ["//- .gitignore\n.claude\n", "Git ignores `.claude/` (see `.gitignore`), so your team would not get the text."],
  ["//- .gitignore\n.claude/\n!.claude/rules/\n", "`.claude/` (see `.gitignore`)"],
  ["//- .claude/.gitignore\n*\n", "`.claude/rules/` (see `.claude/.gitignore`)"],
  ["//- .git/info/exclude\napi.md\n", "`.claude/rules/api.md` (see `.git/info/exclude`)"],
  ["//- .git/HEAD\n//- ~/.config/git/ignore\n.claude/\n", "`.claude/` (see `~/.config/git/ignore`)"],
  ["//- .gitignore\nmine/\n//- mine/a.txt\n//- .claude/rules -> ../mine\n", "`mine/`"],
  ["//- ~/mine/a.txt\n//- .claude -> /home/me/mine\n", "leads out of the project"],
])("the refusal names the cause in %j", (files, reason) => toRule.expectRefusal(files + SHARED, API, reason));

test.each(["move-to-rule", "move-to-skill"])("%s asks nothing if no answer could help", (id) =>
  expect(movesBy(id).questions(`//- .gitignore\n.claude/*\n${SHARED}`)).rejects.toThrow("Git ignores"),
);

describe("git gets the text", () => {
  const moved = { "CLAUDE.md": "a\n", ".claude/rules/api.md": `${RULE}b\n` };

  test("in a folder that is taken back", () =>
    toRule.expectMove(`//- .gitignore\n.claude/*\n!.claude/rules/\n${SHARED}`, API, moved));

  test("where .gitignore overrules info/exclude", () =>
    toRule.expectMove(`//- .git/info/exclude\n.claude\n//- .gitignore\n!.claude\n${SHARED}`, API, moved));

  test("where a deeper .gitignore takes a folder back", () =>
    toRule.expectMove(`//- .gitignore\nrules/\n//- .claude/.gitignore\n!rules/\n${SHARED}`, API, moved));

  test("in a rule that it tracks in spite of a pattern", () =>
    toRule.expectMove(
      `//- .gitignore\n.claude\n//- .claude/rules/api.md\n${RULE}x\n${SHARED}`,
      API,
      { "CLAUDE.md": "a\n", ".claude/rules/api.md": `${RULE}x\n\nb\n` },
      { tracked: [".claude/rules/api.md"] },
    ));

  test("under a default name that no pattern matches", () =>
    toRule.expectMove(
      `//- .gitignore\napi.md\n${SHARED}`,
      { paths: API.paths },
      { "CLAUDE.md": "a\n", ".claude/rules/api-2.md": `${RULE}b\n` },
    ));

  test("in the folder's AGENTS.md, where a CLAUDE.md would be ignored", () =>
    movesBy("move-to-folder").expectMove(
      "//- .gitignore\nCLAUDE.md\n//- api/AGENTS.md\nx\n//- AGENTS.md\na\n\n$0b\n",
      { dir: "api" },
      { "AGENTS.md": "a\n", "api/AGENTS.md": "x\n\nb\n" },
    ));
});

test("text from an ignored file may go to an ignored one", () =>
  toRule.expectMove(`//- .gitignore\n.claude\nCLAUDE.md\n${SHARED}`, API, {
    "CLAUDE.md": "a\n",
    ".claude/rules/api.local.md": `${RULE}b\n`,
  }));

test("the user's text may go to an ignored file of the user's", () =>
  toRule.expectMove("//- .gitignore\n*\n//- api/a.ts\n//- ~/.claude/CLAUDE.md\na\n\n$0b\n", API, {
    "~/.claude/CLAUDE.md": "a\n",
    "~/.claude/rules/api.md": `${RULE}b\n`,
  }));

test("split takes a folder's CLAUDE.md in place of an ignored rule, and leaves what has no such place", async () => {
  const section = (title) => `## ${title}\n\n- Keep it tidy.\n- Keep it short.\n- Keep it plain.\n`;
  const [backend, python] = [section("Backend"), section("Python")];
  const files = { "backend/a.go": "", "tools/a.py": "", "web/a.ts": "", ".gitignore": ".claude/\n" };
  const analysis = await analyse({ ...files, "CLAUDE.md": `${backend}\n${python}` });
  const target = { path: at("CLAUDE.md"), span: { start: 0, end: 0 } };
  const [{ options }] = analysis.questionsFor("split-file", target, {});
  expect(options[0].detail).toMatch(/^To backend\/CLAUDE\.md: /);

  const plan = analysis.planRefactor("split-file", target, { moves: ["1", "7>rule"], "paths:7": ["**/*.py"] });
  expect(plan.changes.map(({ path }) => path)).toEqual([at("backend/CLAUDE.md"), at("CLAUDE.md")]);
  const after = applied(analysis, plan);
  expect([textIn(after, "backend/CLAUDE.md"), textIn(after, "CLAUDE.md")]).toEqual([backend.slice(1), python]);
  expect(plan.notes).toContainEqual(expect.stringContaining("`Python` stays. Git ignores `.claude/`"));
});

describe("with the real git", () => {
  const FILES = { "api/a.ts": "", "CLAUDE.md": "a\n\nb\n" };

  test("a linked worktree has the excludes of its main checkout", () => {
    const disk = onDisk(FILES);
    disk.git("add", ".");
    disk.git("commit", "-qm", "Start");
    disk.git("worktree", "add", "-q", "../linked");
    disk.write(".git/info/exclude", ".claude\n");
    const { stderr } = rulelens(disk, "move CLAUDE.md:3 --to rule --paths api/**", { cwd: disk.at("../linked") });
    expect(stderr).toContain("Git ignores `.claude/`");
    expect(disk.read("../linked/CLAUDE.md")).toBe(FILES["CLAUDE.md"]);
  });

  test.each([
    ["in the default file", { "~/.config/git/ignore": ".claude\n" }, true],
    ["in a configured file", { "~/.gitconfig": "[core]\n\texcludesFile = ~/all ; mine\n", "~/all": "rules/\n" }, true],
    ["named in quotes", { "~/.config/git/config": '[core]\r\nexcludesfile="~/a #1"\r\n', "~/a #1": "api.md" }, true],
    [
      "in a file that is not in use",
      { "~/.gitconfig": "[core]\nexcludesFile =\n", "~/.config/git/ignore": ".claude" },
      false,
    ],
    ["that the project overrules", { "~/.config/git/ignore": ".claude\n", ".gitignore": "!.claude\n" }, false],
  ])("a new rule, with global excludes %s", (_, files, isRefused) => {
    const disk = onDisk({ ...FILES, ...files });
    const { stderr } = rulelens(disk, "move CLAUDE.md:3 --to rule --paths api/** --name api");
    expect(stderr.includes("Git ignores")).toBe(isRefused);
    expect(disk.read("CLAUDE.md")).toBe(isRefused ? FILES["CLAUDE.md"] : "a\n");
  });

  test("the user's global excludes count", () => {
    const disk = onDisk({ ...FILES, "api/CLAUDE.md": "x\n", "~/.config/git/ignore": "api/CLAUDE.md\n" });
    expect(rulelens(disk, "move CLAUDE.md:3 --to nested --dir api").stderr).toContain("Git ignores `api/CLAUDE.md`");
    expect(disk.read("CLAUDE.md")).toBe(FILES["CLAUDE.md"]);
  });
});
