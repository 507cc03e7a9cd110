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
