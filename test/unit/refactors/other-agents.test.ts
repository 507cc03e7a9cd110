import { expect, test } from "vitest";
import { analyse, parseFixture } from "../../support/fixture";

const TEXT = "# Shop\n\nAnswer briefly.\n\n## $0Orders\n\nRead [the guide](docs/guide.md) first.\n";
const SOURCES = { "api/a.ts": "", "docs/guide.md": "A guide.\n" };
const COPILOT = { ".github/copilot-instructions.md": "Be kind.\n" };
const SHARED = { "CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": TEXT };
const TO_RULE = ["move-to-rule", { paths: ["api/**"], name: "api" }];

async function planOf(files, [id, answers]) {
  const fixture = { ...SOURCES, ...files };
  const analysis = await analyse(parseFixture(fixture).tree, { checks: [], userFiles: true });
  const [path, text] = Object.entries(fixture).find(([, file]) => String(file).includes("$0"));
  const start = text.indexOf("$0");
  const target = { path: `/repo/${path}`, span: { start, end: start } };
  return analysis.with(new Map([[target.path, text.replace("$0", "")]])).planRefactor(id, target, answers);
}

test.each([
  ["no other agent is in use", { "CLAUDE.md": TEXT }, TO_RULE, []],
  ["the agent never had the text", { "CLAUDE.md": TEXT, "GEMINI.md": "Be kind.\n" }, TO_RULE, []],
  ["a copy keeps the text", { "CLAUDE.md": TEXT, "AGENTS.md": TEXT.replace("$0", "") }, TO_RULE, []],
  ["Copilot reads rules too", { "CLAUDE.md": TEXT, ...COPILOT }, TO_RULE, []],
  [
    "the text leaves a shared file",
    { ...SHARED, ...COPILOT, "GEMINI.md": "@AGENTS.md\n" },
    TO_RULE,
    ["Codex and Gemini CLI will no longer get the text in `.claude/rules/api.md`."],
  ],
  [
    "a folder's file has one of its lines too",
    { ...SHARED, "api/AGENTS.md": "Read [the guide](../docs/guide.md) first.\n", "AGENTS.md": `${TEXT}\nBe exact.\n` },
    TO_RULE,
    ["Codex will no longer get the text in `.claude/rules/api.md`."],
  ],
  [
    "it becomes personal",
    { "CLAUDE.md": TEXT, ...COPILOT },
    ["make-personal", {}],
    ["Copilot CLI will no longer get the text in `CLAUDE.local.md`."],
  ],
  [
    "it becomes a skill",
    SHARED,
    ["move-to-skill", { name: "orders", description: "For orders." }],
    ["Codex will no longer get the text in `.claude/skills/orders/SKILL.md`, except by finding that skill."],
  ],
  [
    "it goes to a page",
    SHARED,
    ["move-to-doc", { name: "orders" }],
    ["Codex will get only a link to the text in `docs/orders.md`."],
  ],
  [
    "it goes to a folder's shared file",
    { ...SHARED, "api/AGENTS.md": "Be exact.\n", "api/CLAUDE.md": { link: "AGENTS.md" } },
    ["move-to-folder", { dir: "api" }],
    ["Codex will get the text in `api/AGENTS.md` only when started in that folder."],
  ],
  [
    "it leaves a folder's shared file",
    { "CLAUDE.md": "Be kind.\n", "api/CLAUDE.md": "@AGENTS.md\n", "api/AGENTS.md": TEXT },
    ["move-to-root", {}],
    ["Codex will no longer get the text in `CLAUDE.md`."],
  ],
  [
    "it pushes other text past the cut",
    {
      "AGENTS.md": "Be kind.\n",
      "api/AGENTS.md": TEXT,
      "web/AGENTS.md": "Give each field of a form a label, and each image a text.\n",
      ".codex/config.toml": "project_doc_max_bytes = 100",
    },
    ["move-to-root", {}],
    ["Codex will no longer get all of `web/AGENTS.md`, which will be over the size limit."],
  ],
])("a move's word on other agents, where %s", async (_, files, move, expected) => {
  const { notes } = await planOf(files, move);
  expect(notes.filter((note) => /Codex|Copilot|Gemini/.test(note))).toEqual(expected);
});

test("a loss is previewed", async () => {
  expect((await planOf(SHARED, TO_RULE)).needsPreview).toBe(true);
  expect((await planOf({ "CLAUDE.md": TEXT }, TO_RULE)).needsPreview).toBe(false);
});

test("a split names the agents too", async () => {
  const tree = Array.from({ length: 60 }, (_, at) => `├── part${at}/`).join("\n");
  const text = `# Shop\n\nAnswer briefly.\n\n## $0Layout\n\n\`\`\`\n${tree}\n\`\`\`\n`;
  const files = { "AGENTS.md": text, ".rulelens.json": '{ "budgets": { "fileLines": 20 } }' };
  expect((await planOf(files, ["split-file", {}])).notes).toContainEqual(
    expect.stringContaining("Codex will get only a link to the text in `docs/"),
  );
});
