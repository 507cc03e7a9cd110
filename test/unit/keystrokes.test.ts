import { estimateTokenCount } from "tokenx";
import fc from "fast-check";
import { expect, test } from "vitest";
import { estimateTokens } from "../../server/src/loading/sent-text";
import { analyse, at } from "../support/fixture";

const findingsIn = (analysis, file) =>
  analysis.diagnosticsIn(at(file)).map(({ check, related }) => `${check} ${analysis.snapshot.label(related[0].path)}`);

const PACKAGES = Object.fromEntries(
  Array.from({ length: 30 }, (_, index) => [
    [`p${index}/CLAUDE.md`, `- In p${index}, keep functions under ${index + 20} lines.\n`],
    [`p${index}/index.ts`, ""],
  ]).flat(),
);

test("among many files, a conflict comes and goes with an edit at either end", async () => {
  const saved = await analyse({ ...PACKAGES, "CLAUDE.md": "- Always write tests.\n" });
  const typed = (texts) => saved.with(new Map(Object.entries(texts).map(([file, text]) => [at(file), text])));
  expect(findingsIn(saved, "CLAUDE.md")).toEqual([]);
  expect(findingsIn(typed({ "p17/CLAUDE.md": "- Skip tests.\n" }), "CLAUDE.md")).toEqual(["conflict p17/CLAUDE.md"]);
  expect(findingsIn(typed({ "p17/CLAUDE.md": "- Write tests.\n" }), "CLAUDE.md")).toEqual([]);
  expect(findingsIn(typed({ "CLAUDE.md": "- In p9, keep functions under 90 lines.\n" }), "CLAUDE.md")).toEqual([
    "conflict p9/CLAUDE.md",
  ]);
});

test("a file that only an edit creates is found, though the folder was looked into before", async () => {
  const saved = await analyse({
    "CLAUDE.md": "- Always write tests.\n",
    "labs/CLAUDE.md": "- Be brief.\n",
    "labs/a.ts": "",
  });
  const retyped = saved.with(new Map([[at("labs/CLAUDE.md"), "- Be kind.\n"]]));
  expect(findingsIn(retyped, "CLAUDE.md")).toEqual([]);
  const created = retyped.with(new Map([[at("labs/CLAUDE.local.md"), "- Skip tests.\n"]]));
  expect(findingsIn(created, "CLAUDE.md")).toEqual(["conflict labs/CLAUDE.local.md"]);
});

test("counting tokens a line at a time gives the count of the whole", () => {
  const pieces = fc.constantFrom(
    "\n",
    "\r\n",
    "  ",
    " ",
    "- ",
    "word",
    "Internationalisation",
    ".",
    "测试",
    "。",
    "12345",
    "é",
  );
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 40 }), (parts) => {
      expect(estimateTokens(parts.join(""))).toBe(estimateTokenCount(parts.join("")));
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test.each([
  ["a nested file gains an import", { "web/CLAUDE.md": "@a.md @b.md\n" }],
  ["an imported file gains one", { "web/a.md": "@b.md\n" }],
  ["an empty file gets a text", { "api/CLAUDE.md": "Text.\n" }],
  ["a nested rule loses its paths", { "web/.claude/rules/r.md": "Text.\n" }],
  ["the settings exclude a file", { ".claude/settings.json": '{ "claudeMdExcludes": ["**/a.md"] }' }],
  ["the root file is emptied, so that AGENTS.md counts", { "CLAUDE.md": "" }],
])("when %s, the same loads as after saving", async (_, typed) => {
  const saved = {
    "CLAUDE.md": "Root.\n",
    ".claude/settings.json": "{}",
    "web/CLAUDE.md": "@a.md\n",
    "web/a.md": "A.\n",
    "web/b.md": "B.\n",
    "web/.claude/rules/r.md": "---\npaths: src/**\n---\nText.\n",
    "api/CLAUDE.md": "",
    "cli/AGENTS.md": "Agents.\n",
  };
  const loaded = ({ snapshot }) =>
    snapshot.inventory().entries.map((entry) => [entry.path, snapshot.sentOf(entry).text, !entry.trigger?.paths]);
  const before = await analyse(saved);
  const unsaved = before.with(new Map(Object.entries(typed).map(([file, text]) => [at(file), text])));
  expect(loaded(unsaved)).toEqual(loaded(await analyse({ ...saved, ...typed })));
  expect(loaded(unsaved)).not.toEqual(loaded(before));
});

test("a rewording reuses the load graph, and findings about imports follow their text", async () => {
  const saved = await analyse({ "CLAUDE.md": "@a.md\n", "a.md": "@CLAUDE.md\n" });
  const typed = saved.with(new Map([[at("a.md"), "Be brief.\n\n@CLAUDE.md\n"]]));
  expect(typed.snapshot.loader).toBe(saved.snapshot.loader);
  expect(typed.diagnosticsIn(at("a.md"))).toMatchObject([{ check: "import-cycle", span: { start: 11, end: 21 } }]);
});

test("an AGENTS.md stops loading when typing makes it a copy, and starts again when it differs", async () => {
  const saved = await analyse({ ".claude/rules/a.md": "Same.\n", "AGENTS.md": "Other.\n" });
  const loadsAgents = ({ snapshot }) => snapshot.memoryFileAt(at("AGENTS.md")).entries.length > 0;
  const copy = saved.with(new Map([[at("AGENTS.md"), "Same.\n"]]));
  const differing = copy.with(new Map([[at(".claude/rules/a.md"), "Changed.\n"]]));
  expect([saved, copy, differing].map(loadsAgents)).toEqual([true, false, true]);
});
