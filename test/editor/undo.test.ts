import { afterEach, beforeEach, expect, test } from "vitest";
import type { Editor } from "./support/editor.mjs";
import { lines, scopedRule, useEditor } from "./support/suite";

const MOVED = "Handlers return a status.";
const SOURCE = lines(
  "# Shop",
  "",
  "Prices are in cents.",
  "",
  "## API",
  "",
  `- ${MOVED}`,
  "",
  "## Web",
  "",
  "- Be brief.",
);
const MEMORY = "~/.claude/projects/{project}/memory";

let editor: Editor;
useEditor(
  {
    files: {
      "CLAUDE.md": SOURCE,
      "src/api/orders.txt": "",
      [`${MEMORY}/MEMORY.md`]: lines("- [Tabs](tabs.md) — Indent with tabs", "- [Tea](tea.md) — Likes tea"),
      [`${MEMORY}/tabs.md`]: lines("Indent with tabs in every file."),
      [`${MEMORY}/tea.md`]: lines("The user likes tea."),
    },
  },
  (opened) => (editor = opened),
);

let name: string;
let rule: string;
let tests = 0;

beforeEach(() => {
  name = `rule-${++tests}`;
  rule = `.claude/rules/${name}.md`;
});
afterEach(() => editor.closeAll());

const moveToRule = () => editor.refactor("move-to-rule", { paths: ["src/api/**"], name });
const holders = () => ["CLAUDE.md", rule].filter((file) => editor.read(file)?.includes(MOVED));

async function undoIn(file: string) {
  await editor.open(file);
  await editor.run("undo");
}

async function moveAndGoOnWriting() {
  await editor.startWith("CLAUDE.md", SOURCE, "## API");
  await moveToRule();
  expect(holders()).toEqual([rule]);
  await editor.append("CLAUDE.md", "Later");
  await editor.run("workbench.action.files.save");
}

test("an undo in a new rule cannot delete it, and Undo Last Refactor keeps what was written since", async () => {
  await moveAndGoOnWriting();
  await undoIn(rule);
  expect(holders()).toEqual([rule]);
  await editor.runFromPalette("Undo Last Refactor");
  await expect.poll(() => [editor.read("CLAUDE.md"), editor.read(rule)]).toEqual([`${SOURCE}Later`, undefined]);
});

test("an undo in a rule that was there before brings the text back to a source that has changed", async () => {
  const before = scopedRule("src/api/**", "Validate input.");
  editor.write(rule, before);
  await moveAndGoOnWriting();
  await undoIn(rule);
  await expect.poll(() => [editor.read("CLAUDE.md"), editor.read(rule)]).toEqual([`${SOURCE}Later`, before]);
});

test("an undo keeps a new rule that was written in, and says that the text is there twice", async () => {
  await editor.startWith("CLAUDE.md", SOURCE, "## API");
  await moveToRule();
  await editor.append(rule, "Mine");
  await editor.run("workbench.action.files.save");
  await editor.run("rulelens.undoLastRefactor");
  await editor.notification("was not undone");
  expect(holders()).toEqual([rule]);
  await undoIn("CLAUDE.md");
  await editor.notification("two places");
  expect(holders()).toEqual(["CLAUDE.md", rule]);
  expect(editor.read(rule)).toContain("Mine");
});

test("a move is undone in one step although saving trims whitespace", async () => {
  const source = SOURCE.replace("cents.", "cents. ");
  await editor.configure("files.trimTrailingWhitespace", true);
  await editor.startWith("CLAUDE.md", source, "## API");
  await moveToRule();
  await editor.run("undo");
  await expect.poll(() => [editor.read("CLAUDE.md"), editor.read(rule)]).toEqual([source, undefined]);
  await editor.configure("files.trimTrailingWhitespace", false);
});

test("an undone skill leaves no folder", async () => {
  await editor.startWith("CLAUDE.md", SOURCE, "## API");
  const moved = editor.refactor("move-to-skill", { name: "orders", description: "Use when writing a handler." });
  await editor.consentIfAsked(moved);
  expect(editor.read(".claude/skills/orders/SKILL.md")).toContain(MOVED);
  await editor.run("undo");
  await expect.poll(() => [editor.read("CLAUDE.md"), editor.exists(".claude/skills")]).toEqual([SOURCE, false]);
});

test("an undo of a promotion brings back the memory and its index line", async () => {
  const memory = MEMORY.replace("{project}", editor.root.replace(/[^a-zA-Z0-9]/g, "-"));
  const [index, topic] = [`${memory}/MEMORY.md`, `${memory}/tabs.md`];
  const before = [SOURCE, editor.read(index), editor.read(topic)];
  await editor.startWith("CLAUDE.md", SOURCE);
  await editor.open(index, "[Tabs]");
  await editor.consentIfAsked(editor.refactor("promote-memory", { to: "claude-md" }));
  expect(editor.read("CLAUDE.md")).toContain("Indent with tabs");
  await editor.append(index, "Later");
  await editor.run("workbench.action.files.save");
  await undoIn("CLAUDE.md");
  await expect
    .poll(() => ["CLAUDE.md", index, topic].map((file) => editor.read(file)))
    .toEqual([before[0], `${before[1]}Later`, before[2]]);
});

test("a fix in another file is undone from where it was chosen, before any earlier typing", async () => {
  editor.write(rule, lines("Always use semicolons."));
  await editor.startWith("CLAUDE.md", lines("Never use semicolons.", ""));
  await editor.append("CLAUDE.md", "Typed");
  await editor.open("CLAUDE.md", "Never");
  await editor.chooseCodeAction("Remove the other statement");
  await expect.poll(() => editor.read(rule)).not.toContain("semicolons");
  await expect.poll(() => editor.read("CLAUDE.md")).toContain("Typed");
  await editor.run("undo");
  await expect.poll(() => editor.read(rule)).toBe(lines("Always use semicolons."));
  expect((await editor.active()).text).toContain("Typed");
  editor.write(rule, "");
});

test("Enforce is undone from the rule that it enforces", async () => {
  const source = lines("Never run `git push --force`.");
  await editor.startWith("CLAUDE.md", source, "Never");
  await editor.consentIfAsked(editor.refactor("enforce", { mechanism: "deny", settings: "shared" }));
  expect(editor.read(".claude/settings.json")).toContain("git push");
  await editor.run("undo");
  await expect
    .poll(() => [editor.read("CLAUDE.md"), editor.read(".claude/settings.json")])
    .toEqual([source, undefined]);
});

test("after a rename in the explorer, imports, globs and links are saved, and follow its undo", async () => {
  const source = lines("Read @docs/guide.md and [the terms](docs/terms.md).");
  const before = [source, scopedRule("docs/**", "Be brief.")];
  const texts = () => ["CLAUDE.md", rule].map((file) => editor.read(file));
  for (const file of ["docs/guide.md", "docs/terms.md"]) editor.write(file, "Text.\n");
  editor.write(rule, before[1]);
  editor.write(".claude/settings.json", JSON.stringify({ permissions: { deny: ["Edit(/docs/**)"] } }));
  await editor.startWith("CLAUDE.md", source);

  await editor.renameInExplorer("docs", "manual");
  await expect.poll(texts).toEqual(before.map((text) => text.replaceAll("docs/", "manual/")));
  await editor.notification("Edit(/docs/**)");
  await editor.run("notifications.hideList");

  await editor.run("workbench.files.action.focusFilesExplorer");
  await editor.page.keyboard.press("ControlOrMeta+z");
  await expect.poll(() => [...texts(), editor.exists("docs")]).toEqual([...before, true]);
});
