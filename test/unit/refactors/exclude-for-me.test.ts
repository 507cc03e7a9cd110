import { expect, test } from "vitest";
import { FILE_START } from "../../../server/src/base/span";
import { analyse, applied, at, MEMORY, textIn } from "../../support/fixture";

const exclude = (analysis, path) => analysis.planRefactor("exclude-for-me", { path: at(path), span: FILE_START });
const loaded = ({ snapshot }) => snapshot.inventory().entries.map(({ path }) => snapshot.label(path));

test.each(["", "web/", "[id]/", "(shop)/", "{a,b}/", "c++ 中文/", "!(a)/", "a|b/", "@(a)/", "*/"])(
  "excludes %sCLAUDE.md and none of its namesakes",
  async (folder) => {
    const others = ["a/CLAUDE.md", `deep/${folder}CLAUDE.md`, "i/CLAUDE.md", "shop/CLAUDE.md"];
    const analysis = await analyse(Object.fromEntries([`${folder}CLAUDE.md`, ...others].map((path) => [path, "A."])));
    const after = applied(analysis, exclude(analysis, `${folder}CLAUDE.md`));
    expect(loaded(after).sort()).toEqual(others);
    expect(textIn(after, ".gitignore")).toBe(".claude/settings.local.json\n");
    expect(exclude(after, `${folder}CLAUDE.md`).changes).toEqual([]);
  },
);

test("covers a symlink to the file", async () => {
  const analysis = await analyse({ "AGENTS.md": "A.", "CLAUDE.md": { link: "AGENTS.md" } });
  expect(loaded(applied(analysis, exclude(analysis, "CLAUDE.md")))).toEqual([]);
});

test("says what else stops and starts loading", async () => {
  const analysis = await analyse({ "CLAUDE.md": "@a.md", "a.md": "A.", "AGENTS.md": "B." });
  expect(exclude(analysis, "CLAUDE.md").notes.join(" ")).toMatch(/`a.md` will stop loading.*will load `AGENTS.md`/);
});

test("refuses auto memory, and settings that git tracks", async () => {
  const files = { "CLAUDE.md": "A.", [`${MEMORY}/MEMORY.md`]: "B.", ".claude/settings.local.json": "{}" };
  const analysis = await analyse(files, { userFiles: true, tracked: [".claude/settings.local.json"] });
  expect(() => exclude(analysis, `${MEMORY}/MEMORY.md`)).toThrow(/does not cover auto memory/);
  expect(() => exclude(analysis, "CLAUDE.md")).toThrow(/would not stay personal/);
});
