import { expect, test } from "vitest";
import { lines } from "../support/texts";
import type { Editor } from "./support/editor.mjs";
import { useEditors } from "./support/suite";

const MOVED = "Handlers in `src/api/` return a status.";
const SOURCE = lines("# Shop", "", "Prices are in cents.", "", "## API", "", `- ${MOVED}`);
const RULE = ".claude/rules/api.md";

const openEditor = useEditors();
let editor: Editor;

/** Opens CLAUDE.md with the cursor before `at`. */
async function startAt(at: string, files: Record<string, string | Buffer> = {}) {
  const project = { "CLAUDE.md": SOURCE, "src/api/orders.txt": "", "src/web/page.txt": "", ...files };
  // So that only the extension can be what saves.
  editor = await openEditor(project, { settings: { "files.refactoring.autoSave": false } });
  await editor.open("CLAUDE.md", at);
}

async function fill(question: string, typed?: string) {
  await editor.picker.getByText(question).waitFor();
  if (typed !== undefined) await editor.picker.locator(".quick-input-box input").fill(typed);
}

async function answer(question: string, typed?: string) {
  await fill(question, typed);
  await editor.page.keyboard.press("Enter");
}

/** The files on the disk that hold the moved text. */
const holders = () => ["CLAUDE.md", RULE].filter((file) => editor.read(file)?.includes(MOVED));

test("from its code action, the proposals make a move of two keys", async () => {
  await startAt("## API");
  await editor.chooseCodeAction("Move to a path-scoped rule");
  await answer("For which files");
  await answer("Name the rule");
  await expect.poll(holders).toEqual([RULE]);
  expect(editor.read(RULE)).toContain("src/api/**");
});

test("unsaved text moves to the proposed glob and the one that is typed, and a name that is taken is refused while it is typed", async () => {
  await startAt("- Handlers", { ".claude/rules/taken.md": "Keep me.\n" });
  await editor.run("type", { text: "- Log each request. " });
  await editor.open("CLAUDE.md", "## API");
  await editor.start("rulelens.moveToRule");
  await answer("For which files", "src/**/*.txt");
  await fill("Name the rule", "taken");
  await editor.picker.getByText("already exists").waitFor();
  await answer("Name the rule", "api");
  await expect.poll(holders).toEqual([RULE]);
  expect(editor.read(RULE)).toMatch(/paths:\n +- "src\/api\/\*\*"\n +- "src\/\*\*\/\*\.txt"\n---[^]*Log each/);
  expect(editor.read(".claude/rules/taken.md")).toBe("Keep me.\n");
});

test("a move is declined if the text has changed since it was asked for", async () => {
  await startAt("## API");
  await editor.start("rulelens.moveToRule");
  await answer("For which files", "src/**/orders.txt");
  await fill("Name the rule");
  await editor.call((vscode) =>
    vscode.window.activeTextEditor.edit((edit) => edit.insert(new vscode.Position(0, 0), "New\n\n")),
  );
  await answer("Name the rule", "orders");
  await editor.picker.getByText("has changed meanwhile").waitFor();
  expect([editor.read("CLAUDE.md"), editor.exists(".claude")]).toEqual([SOURCE, false]);
});

test("a quick fix in the open file is left for the user to save, and a conversion to UTF-8 keeps the text", async () => {
  await startAt("gone", { "CLAUDE.md": "See @gone.md\n", [RULE]: Buffer.from("\ufeffBe brief.\n", "utf16le") });
  await editor.chooseCodeAction("backticks");
  await expect.poll(async () => (await editor.active()).text).toBe("See `@gone.md`\n");
  await editor.idle();
  expect(editor.read("CLAUDE.md")).toBe("See @gone.md\n");

  await editor.open(RULE);
  await editor.chooseCodeAction("UTF-8");
  await expect.poll(() => editor.read(RULE)).toBe("Be brief.\n");
});

test("a rename updates a relative import once, and saves both files", async () => {
  const pages = { "docs/guide.md": "See @terms.md\n", "docs/terms.md": "A cent is a hundredth.\n" };
  await startAt("", { "CLAUDE.md": "Read @docs/guide.md\n", ...pages });
  await editor.open("docs/guide.md");
  await editor.start("rulelens.rename");
  await answer("The new path", "docs/more/guide.md");
  await expect
    .poll(() => ["CLAUDE.md", "docs/more/guide.md", "docs/guide.md"].map((file) => editor.read(file)))
    .toEqual(["Read @docs/more/guide.md\n", "See @../terms.md\n", undefined]);
});

test("New Rule starts a scoped rule for the current file, and shows the plan's notes first", async () => {
  await startAt("");
  await editor.open("src/web/page.txt");
  await editor.start("rulelens.newRule");
  await answer("For which files", "src/mobile/**");
  await answer("name");
  const dialog = editor.page.locator(".monaco-dialog-box", { hasText: "matches no file yet" });
  await dialog.getByRole("button", { name: "Apply" }).click();
  await expect.poll(async () => (await editor.active()).file).toBe(editor.pathOf(".claude/rules/web.md"));
  expect(editor.read(".claude/rules/web.md")).toContain("src/mobile/**");
});

test.each([
  ["Discard in its message drops it", () => editor.answerMessage("?", "Discard"), false],
  ["closing its tab discards it", () => editor.run("workbench.action.closeActiveEditor"), false],
  ["Apply in its message applies it", () => editor.answerMessage("?", "Apply"), true],
])("a plan that writes outside the project is previewed, and %s", async (_, decide, applies) => {
  await startAt("");
  const refactoring = editor.run("rulelens.loadFromAnyFolder");
  for (const question of ["Which files", "How many characters", "Use this project's auto memory"])
    await answer(question);
  await editor.message("?");
  await decide();
  await refactoring;
  expect(await editor.tabs()).toEqual(["CLAUDE.md"]);
  expect(editor.read("~/.claude/settings.json")).toEqual(applies ? expect.stringContaining("SessionStart") : undefined);
});

test("the quick fix for a long file is a split, which keeps a running total, and a section can be sent elsewhere", async () => {
  const tree = `## Architecture\n\n\`\`\`\n${Array.from({ length: 30 }, (_, index) => `a${index}/\n`).join("")}\`\`\`\n`;
  await startAt("a19/", { "CLAUDE.md": `# Shop\n\n${"- Keep it tidy.\n".repeat(175)}\n${tree}` });
  await editor.chooseCodeAction("Split this file");
  await editor.picker.getByText("within the budget of 200").waitFor();
  const row = editor.option("Architecture");
  await row.getByRole("checkbox").click();
  await editor.picker.getByText("over the budget of 200").waitFor();
  await row.hover();
  await row.getByRole("button", { name: "Send it elsewhere" }).click();
  await expect.poll(() => row.textContent()).toContain("You choose its place next");
  await editor.picker.getByText("within the budget of 200").waitFor();
  await editor.picker.getByRole("button", { name: "OK" }).click();
  await editor.picker.getByText("Where should Architecture go?").waitFor();
  await editor.option("To a skill").click();
  await editor.applyPreviewOf(answer("When should Claude use the skill", "Use when lost."));
  await expect.poll(() => editor.read(".claude/skills/architecture/SKILL.md")).toMatch(/Use when lost[^]*a19\//);
  await expect.poll(() => editor.checksIn("CLAUDE.md")).not.toContain("line-budget");
});

test("a report that is too long for a message opens beside the preview, and closes with it", async () => {
  const titles = Array.from({ length: 12 }, (_, index) => `Topic ${index}`);
  const sections = titles.map((title) => `## ${title}\n\nNever skip the checks of ${title}.\n`);
  await startAt("", { "CLAUDE.md": `# Shop\n\n${sections.join("\n")}` });
  const refactoring = editor.run("rulelens.splitFile");
  await editor.picker.getByText("within the budget").waitFor();
  await editor.picker.locator(".quick-input-header").getByRole("checkbox").click();
  await editor.picker.getByRole("button", { name: "OK" }).click();
  for (const title of titles) {
    await editor.picker.getByText(`Where should ${title} go?`).waitFor();
    await editor.option("To a linked page").click();
    await answer(`When should Claude read ${title}?`, `For ${title}.`);
  }
  await editor.message("Read the notes beside the changes");
  await editor
    .webview()
    .getByText(/now in docs\/topic-11\.md/)
    .waitFor();
  await editor.applyPreviewOf(refactoring);
  await expect.poll(() => editor.tabs()).toEqual(["CLAUDE.md"]);
  expect(editor.read("docs/topic-0.md")).toContain("Never skip");
});
