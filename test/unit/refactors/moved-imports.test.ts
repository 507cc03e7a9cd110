import { expect, test } from "vitest";
import { analyse, applied, at, textIn } from "../../support/fixture";

const TEXT = "## Layout\n\nThree layers.\n\n@docs/style.md\n\n## Glossary\n\nA cart holds items.\n";
const TARGET = { path: at("CLAUDE.md"), span: { start: 0, end: 0 } };
const CHAIN = { "docs/style.md": "Be brief. @tone.md\n", "docs/tone.md": "Be kind.\n" };

async function planning(id, files = {}, answers = {}) {
  const analysis = await analyse({ "CLAUDE.md": TEXT, "docs/style.md": "Be brief.\n", ...files });
  const plan = analysis.planRefactor(id, TARGET, answers);
  return { ...plan, after: applied(analysis, plan) };
}

test.each([
  ["a page", "move-to-doc", {}, "style"],
  ["a page, where a folder imports it too", "move-to-doc", { "web/CLAUDE.md": "@../docs/style.md\n" }, "style"],
  ["a file beside SKILL.md", "move-to-skill", { "CLAUDE.md": TEXT.replace("Three", "${CLAUDE_SESSION_ID}") }, "style"],
  ["a skill, if it imports another file", "move-to-skill", CHAIN, "tone"],
])("an import cannot move to %s", (_, id, files, lost) =>
  expect(planning(id, files)).rejects.toThrow(`\`docs/${lost}.md\` would stop loading, because the text imports it`),
);

test.each(["move-to-doc", "move-to-skill"])("%s says nothing of a file that still loads", async (id) => {
  const { notes } = await planning(id, { ...CHAIN, "CLAUDE.md": `${TEXT}\n@docs/style.md\n` });
  expect(notes.join(" ")).not.toContain("style.md");
});

test("an import goes with a skill, after a preview that names its file", async () => {
  expect(await planning("move-to-skill")).toMatchObject({
    needsPreview: true,
    notes: expect.arrayContaining([expect.stringMatching(/`docs\/style.md`.*only when it uses the skill/)]),
  });
});

test("in a split, the row with the import stays and the others move", async () => {
  const { notes, after } = await planning("split-file", {}, { moves: ["1>doc", "7>doc"] });
  expect(notes[0]).toContain("`Layout` stays. `docs/style.md` would stop loading");
  expect(textIn(after, "CLAUDE.md")).toContain("@docs/style.md");
  expect(textIn(after, "docs/glossary.md")).toContain("A cart");
});

test("an import that becomes a link is named", async () => {
  const { notes } = await planning("split-launch", {}, { moves: ["@docs/style.md"] });
  expect(notes[0]).toContain("`docs/style.md` is no longer imported");
});
