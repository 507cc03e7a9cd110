/** The editor asks for the questions while an answer is typed, and shows a refusal under the input box. */
import { describe, expect, test } from "vitest";
import { Refused } from "../../../server/src/edits/plan";
import { analyse, MEMORY, parseFixture } from "../../support/fixture";

const PROJECT = `
  //- api/a.ts
  //- build/a.ts
  //- .gitignore
  build/
  draft*
  //- .claude/rules/web.md
  ---
  paths: "web/**"
  ---
  a
  //- .claude/rules/folder.md/a.txt
  //- .claude/skills/ship/SKILL.md
  a
`;
const SOURCES = {
  "promote-memory": `  //- ${MEMORY}/MEMORY.md\n  - $0Use tabs.\n`,
  "scope-rule": "  //- .claude/rules/all.md\n  $0a\n",
};
const API = { paths: ["api/**"] };

async function open(id, files = "", options = {}) {
  const fixture = PROJECT + files + (SOURCES[id] ?? "  //- CLAUDE.md\n  a\n\n  $0b\n");
  const analysis = await analyse(fixture, { checks: [], userFiles: true, ...options });
  const { target } = parseFixture(fixture);
  return {
    ask: (answers) => analysis.questionsFor(id, target, answers),
    plan: (answers) => analysis.planRefactor(id, target, answers),
  };
}

test.each([
  ["move-to-rule", { paths: ["**"] }, "would load always"],
  ["move-to-rule", { ...API, name: "" }, "needs a name"],
  ["move-to-rule", { ...API, name: "../a" }, "cannot name a rule"],
  ["move-to-rule", { ...API, name: "web" }, "already exists, with another scope"],
  ["move-to-rule", { ...API, name: "web.md/a" }, "is not a folder"],
  ["move-to-rule", { ...API, name: "folder" }, "cannot be read"],
  ["move-to-rule", { ...API, name: "draft" }, "Git ignores `.claude/rules/draft.md`"],
  ["promote-memory", { to: "rule", ...API, name: "web" }, "already exists, with another scope"],
  ["promote-memory", { to: "rule", ...API, name: "draft" }, "Git ignores"],
  ["scope-rule", { paths: ["!a"] }, "would never load"],
  ["new-rule", { name: "a:b" }, "cannot name a rule"],
  ["new-rule", { name: "web" }, "already exists"],
  ["new-rule", { name: "draft" }, "Git ignores"],
  ["move-to-skill", { name: "" }, "needs a name"],
  ["move-to-skill", { name: "Ship it" }, "cannot name a skill"],
  ["move-to-skill", { name: "aux" }, "Windows does not allow"],
  ["move-to-skill", { name: "ship" }, "already exists"],
  ["move-to-skill", { name: "code-review" }, "would replace Claude Code's own `code-review`"],
  ["move-to-skill", { name: "build" }, "Git ignores `.claude/skills/build/`"],
  ["move-to-skill", { name: "a", description: " " }, "needs a description"],
  ["move-to-folder", { dir: "ap" }, "is not a folder"],
  ["move-to-folder", { dir: ".." }, "outside the project"],
  ["move-to-folder", { dir: "." }, "already in `CLAUDE.md`"],
  ["move-to-folder", { dir: "build" }, "Git ignores `build/`"],
])("%s refuses %j at once", async (id, answers, reason) => {
  const { ask, plan } = await open(id);
  expect(() => ask(answers)).toThrow(Refused);
  expect(() => ask(answers)).toThrow(reason);
  expect(() => plan(answers)).toThrow(reason);
});

test.each([
  ["move-to-rule", { paths: ["web/**"], name: "web" }],
  ["move-to-rule", { name: "web" }],
  ["new-rule", { name: "draft.local" }],
  ["move-to-skill", { name: "release" }],
  ["move-to-folder", { dir: "api" }],
])("%s accepts %j", async (id, answers) => {
  expect((await open(id)).ask(answers)).not.toEqual([]);
});

describe("a skill's name", () => {
  test.each([
    ["~/.claude/skills/tag/SKILL.md", "Your own skill `~/.claude/skills/tag` would hide this one"],
    ["/etc/claude-code/.claude/skills/tag/SKILL.md", "Your organisation's skill"],
    [".claude/commands/tag.md", "would replace the command `.claude/commands/tag.md`"],
    ["~/.claude/commands/tag.md", "would replace the command `~/.claude/commands/tag.md`"],
    [".claude/skills/tag/steps.md", "`.claude/skills/tag` already exists"],
    [".claude/skills/tag", "is not a folder"],
  ])("is taken by %s", async (file, reason) => {
    const { ask } = await open("move-to-skill", `  //- ${file}\n`);
    expect(() => ask({ name: "tag" })).toThrow(reason);
  });

  test.each([
    "~/.claude/skills/tag.md",
    "~/.claude/skills/tag/notes.md",
    ".claude/commands/git/tag.md",
    ".claude/skills/tag/.DS_Store",
    "/.claude/skills/tag/SKILL.md",
    "api/.claude/skills/tag/SKILL.md",
  ])("is not taken by %s", async (file) => {
    const { plan } = await open("move-to-skill", `  //- ${file}\n`);
    expect(plan({ name: "tag" }).changes[0].path).toBe("/repo/.claude/skills/tag/SKILL.md");
  });

  test("is taken by a skill between the launch folder and the root", async () => {
    const { ask } = await open("move-to-skill", "  //- api/.claude/skills/tag/SKILL.md\n", { launchDir: "api" });
    expect(() => ask({ name: "tag" })).toThrow("`api/.claude/skills/tag` has this name already");
  });

  test.each([
    ["Code review", {}, "code-review-2"],
    ["Tag", { "~/.claude/skills/tag/SKILL.md": "a", ".claude/commands/tag-2.md": "a" }, "tag-3"],
    ["Release", { ".gitignore": "release/\n" }, "release-2"],
    ["Release", { ".claude/skills/release": { folder: true } }, "release"],
  ])("for %j beside %j is %s by default", async (title, files, name) => {
    const analysis = await analyse({ ...files, "CLAUDE.md": `## ${title}\n\na\n\n## B\n\nb\n` }, { userFiles: true });
    const plan = analysis.planRefactor("move-to-skill", { path: "/repo/CLAUDE.md", span: { start: 0, end: 0 } });
    expect(plan.changes[0].path).toBe(`/repo/.claude/skills/${name}/SKILL.md`);
  });
});
