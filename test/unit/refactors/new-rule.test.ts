import { expect, test } from "vitest";
import { FILE_START } from "../../../server/src/base/span";
import { analyse, applied, at } from "../../support/fixture";

const FILES = { "app/[id]/page.tsx": "", "app/i/page.tsx": "", "main.py": "", ".claude/rules/py.md": "A." };
const targetAt = (path) => ({ path: at(path), span: FILE_START });

test.each([
  ["app/[id]/page.tsx", "id.md", "app/[id]/other.tsx", "app/i/page.tsx"],
  ["app", "app.md", "app/a.css", "main.py"],
  ["main.py", "py-2.md", "app/a.py", "app/i/page.tsx"],
])("for %s, starts %s", async (path, name, inside, outside) => {
  const analysis = await analyse(FILES);
  const { loader } = applied(analysis, analysis.planRefactor("new-rule", targetAt(path))).snapshot;
  expect(loader.onDemand(at(inside)).entries.map((entry) => entry.path)).toEqual([at(`.claude/rules/${name}`)]);
  expect(loader.onDemand(at(outside)).entries).toEqual([]);
});

test("offers globs with the number of files that each matches", async () => {
  const [{ options }] = (await analyse(FILES)).questionsFor("new-rule", targetAt("app/i/page.tsx"), {});
  expect(options.map(({ label, description }) => `${label} ${description}`)).toEqual([
    "app/i/**/*.tsx 1 file",
    "app/i/** 1 file",
    "**/*.tsx 2 files",
    "app/i/page.tsx 1 file",
  ]);
});

test("says when a glob matches nothing, and refuses a name that is taken or leaves the folder", async () => {
  const analysis = await analyse(FILES);
  const plan = (answers) => analysis.planRefactor("new-rule", targetAt("app"), answers);
  expect(plan({ paths: ["lib/**"] }).notes).toEqual(["`lib/**` matches no file yet."]);
  expect(() => plan({ name: "py" })).toThrow(/already exists/);
  expect(() => plan({ name: "../a" })).toThrow(/inside the rules folder/);
});

test.each(["CLAUDE", "web/CLAUDE.local.md"])("refuses the name %s, which would switch AGENTS.md off", async (name) => {
  const analysis = await analyse(FILES);
  expect(() => analysis.planRefactor("new-rule", targetAt("app"), { name })).toThrow("can switch `AGENTS.md` off");
});

test("the default name steps aside from a rule that git tracks and the disk lacks", async () => {
  const analysis = await analyse(FILES, { tracked: [".claude/rules/app.md"] });
  expect(analysis.planRefactor("new-rule", targetAt("app")).changes).toMatchObject([
    { path: at(".claude/rules/app-2.md") },
  ]);
});

test.each([
  ["CLAUDE.md", "rule", [], ["app/**"]],
  [".claude/rules/py.md", "rule", [], ["app/**"]],
  [".claude/skills/ship/SKILL.md", "rule", [], ["app/**"]],
  ["app/CLAUDE.md", "app", ["app/**"], ["app/**"]],
  ["app/.claude/rules/a.md", "app", ["app/**"], ["app/**"]],
  ["README.md", "md", ["**/*.md"], ["**/*.md", "README.md"]],
])("with %s open, the rule is named %s and starts with %j", async (path, name, picked, offered) => {
  const analysis = await analyse({ ...FILES, [path]: "A.\n" });
  const [{ options }, { initial }] = analysis.questionsFor("new-rule", targetAt(path), {});
  expect(options.map(({ value }) => value)).toEqual(offered);
  expect([initial, options.filter((option) => option.picked).map(({ value }) => value)]).toEqual([name, picked]);
});

test("a glob for files that git ignores is not said to match nothing", async () => {
  const analysis = await analyse({ ...FILES, ".gitignore": "out/\n", "out/a.js": "", "CLAUDE.md": "Be brief.\n" });
  expect(analysis.planRefactor("new-rule", targetAt("app"), { paths: ["out/**"] }).notes).toEqual([]);
  const notesFor = (glob) =>
    analysis
      .planRefactor("move-to-rule", { path: at("CLAUDE.md"), span: { start: 0, end: 9 } }, { paths: [glob] })
      .notes.join();
  expect(notesFor("out/**")).not.toContain("No file matches");
  expect(notesFor("lib/**")).toContain("No file matches");
});
