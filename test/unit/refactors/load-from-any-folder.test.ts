import { expect, test } from "vitest";
import { FILE_START } from "../../../server/src/base/span";
import { analyse, applied, at, textIn } from "../../support/fixture";

const FILES = { "CLAUDE.md": "A rule. @docs/a.md", "docs/a.md": "Another.", "CLAUDE.local.md": "Mine." };
const [SETTINGS, LIST] = ["~/.claude/settings.json", "~/.claude/hooks/rulelens/session-start.json"];
const load = (analysis, answers = {}) =>
  analysis.planRefactor("load-from-any-folder", { path: at("CLAUDE.md"), span: FILE_START }, answers);
const jsonIn = (analysis, path) => JSON.parse(textIn(analysis, path));

test("lists the file and its imports for a hook in the user's settings, once", async () => {
  const analysis = await analyse({ ...FILES, [SETTINGS]: '{ "model": "a" }' });
  const plan = load(analysis);
  const after = applied(analysis, plan);
  expect(jsonIn(after, SETTINGS)).toEqual({
    model: "a",
    hooks: {
      SessionStart: [
        {
          hooks: [
            { type: "command", command: "node", args: [at("~/.claude/hooks/rulelens/rulelens.mjs"), "session-start"] },
          ],
        },
      ],
    },
  });
  expect(jsonIn(after, LIST)).toEqual({
    version: 1,
    files: [
      { path: "/repo/CLAUDE.md", maxCharacters: 5000, skipUnder: "/repo" },
      { path: "/repo/docs/a.md", maxCharacters: 5000, skipIn: "/repo" },
    ],
  });
  expect(plan).toMatchObject({
    needsPreview: true,
    notes: expect.arrayContaining([expect.stringContaining("every project")]),
  });
  expect(load(after).changes).toEqual([]);
});

test("pins auto memory when asked, where the user's configuration lies", async () => {
  const analysis = await analyse(FILES, { env: { CLAUDE_CONFIG_DIR: "/home/me/config" } });
  const plan = load(analysis, { autoMemory: "pin" });
  expect(jsonIn(applied(analysis, plan), "~/config/settings.json").autoMemoryDirectory).toBe(
    "~/config/projects/-repo/memory",
  );
  expect(plan.notes.join(" ")).toContain("`autoMemoryDirectory` applies in every project");
});

test("says which files are missing or will be cut", async () => {
  const { notes } = load(await analyse(FILES), { files: ["CLAUDE.md", "~/gone.md"], maxCharacters: "5" });
  expect(notes.join(" ")).toMatch(
    /`CLAUDE.md` has 18 characters, and only the first 5 will load.*`~\/gone.md` is missing/,
  );
});

test.each([
  [{ files: [] }, /at least one file/],
  [{ maxCharacters: "many" }, /from 1 to 10,000/],
  [{ maxCharacters: "10001" }, /from 1 to 10,000/],
])("refuses %j", async (answers, reason) => {
  const analysis = await analyse(FILES);
  expect(() => load(analysis, answers)).toThrow(reason);
});
