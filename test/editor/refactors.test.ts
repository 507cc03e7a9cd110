import { beforeEach, expect, test } from "vitest";
import type { Editor } from "./support/editor.mjs";
import { lines, useEditor } from "./support/suite";

const MOVED = "Handlers in `src/api/` return a status.";
const SOURCE = lines("# Shop", "", "Prices are in cents.", "", "## API", "", `- ${MOVED}`);

let editor: Editor;
useEditor(
  {
    files: { "CLAUDE.md": SOURCE, "src/api/orders.txt": "", "src/web/page.txt": "", "src/jobs/mail.txt": "" },
    // So that only the extension can be what saves.
    settings: { "files.refactoring.autoSave": false },
  },
  (opened) => (editor = opened),
);

/** Each test has a rule of its own, so that none waits for the server to see another's deletion. */
let name: string;
let rule: string;
let tests = 0;

beforeEach(async () => {
  name = `rule-${++tests}`;
  rule = `.claude/rules/${name}.md`;
  await editor.closeAll();
});

const startWith = (text: string, at: string) => editor.startWith("CLAUDE.md", text, at);

async function answer(question: string, typed?: string) {
  await editor.picker.getByText(question).waitFor();
  if (typed !== undefined) await editor.picker.locator(".quick-input-box input").fill(typed);
  await editor.page.keyboard.press("Enter");
}

async function moveToRule(glob?: string) {
  await editor.chooseCodeAction("Move to a path-scoped rule");
  await answer("For which files", glob);
  await answer("Name the rule", name);
}

/** The files on the disk that hold the moved text. */
const holders = () => ["CLAUDE.md", rule].filter((file) => editor.read(file)?.includes(MOVED));

test.each([
  ["LF", SOURCE],
  ["CRLF", SOURCE.replaceAll("\n", "\r\n")],
])("after a move, its undo and a redo, the text is on the disk exactly once (%s)", async (_, source) => {
  await startWith(source, "## API");
  await moveToRule();
  await expect.poll(holders).toEqual([rule]);
  const written = editor.read(rule);
  expect(written).toContain("src/api/**");

  await editor.run("undo");
  await expect.poll(() => [editor.read("CLAUDE.md"), editor.read(rule)]).toEqual([source, undefined]);
  await editor.run("redo");
  await expect.poll(holders).toEqual([rule]);
  expect(editor.read(rule)).toBe(written);
});

test("a move into a file that is not open is saved, and so is its undo", async () => {
  const nested = "src/api/CLAUDE.md";
  editor.write(nested, "# Orders\n");
  await startWith(SOURCE, "## API");
  await editor.run("rulelens.showEffectiveContext");
  await editor.row(nested).waitFor();
  await editor.open("CLAUDE.md", "## API");
  await editor.runFromPalette("Move to a Folder's CLAUDE.md");
  await answer("Which folder");
  await expect
    .poll(() => ["CLAUDE.md", nested].map((file) => editor.read(file).includes(MOVED)))
    .toEqual([false, true]);
  await editor.run("undo");
  await expect.poll(() => [editor.read("CLAUDE.md"), editor.read(nested)]).toEqual([SOURCE, "# Orders\n"]);
});

test("a file is converted to UTF-8 with its text intact", async () => {
  editor.write(rule, Buffer.from("\ufeffPrices are in cents.\n", "utf16le"));
  await editor.open(rule);
  await editor.chooseCodeAction("UTF-8");
  await expect.poll(() => editor.read(rule)).toBe("Prices are in cents.\n");
});

test("unsaved text moves, to the glob that is typed", async () => {
  await startWith(SOURCE, "- Handlers");
  await editor.page.keyboard.insertText("- Log each request. ");
  await expect.poll(async () => (await editor.active()).isDirty).toBe(true);
  await editor.open("CLAUDE.md", "## API");
  await moveToRule("src/**/*.txt");
  await expect.poll(() => editor.read(rule)).toMatch(/paths:\n +- "src\/\*\*\/\*\.txt"\n---[^]*Log each/);
  await expect.poll(() => editor.read("CLAUDE.md")).not.toContain("API");
});

test("a move is declined if the text has changed since it was asked for", async () => {
  await startWith(SOURCE, "## API");
  await editor.chooseCodeAction("Move to a path-scoped rule");
  await answer("For which files", "src/**/orders.txt");
  await editor.picker.getByText("Name the rule").waitFor();
  await editor.call((vscode) =>
    vscode.window.activeTextEditor.edit((edit) => edit.insert(new vscode.Position(0, 0), "New\n\n")),
  );
  await answer("Name the rule", name);
  await editor.picker.getByText("has changed meanwhile").waitFor();
  expect(holders()).toEqual(["CLAUDE.md"]);
});

test("a name that is taken is refused while it is typed, and the answers are kept", async () => {
  editor.write(rule, "Keep me.\n");
  await startWith(SOURCE, "## API");
  await editor.chooseCodeAction("Move to a path-scoped rule");
  await answer("For which files", "src/web/**");
  await editor.picker.getByText("Name the rule").waitFor();
  await editor.picker.locator(".quick-input-box input").fill(name);
  await editor.picker.getByText("already exists").waitFor();
  await answer("Name the rule", `${name}-free`);
  await expect.poll(() => editor.read(`.claude/rules/${name}-free.md`)).toMatch(/src\/web[^]*Handlers/);
  expect(editor.read(rule)).toBe("Keep me.\n");
});

test("a quick fix in the open file is left for the user to save", async () => {
  await startWith("See @gone.md\n", "gone");
  await editor.chooseCodeAction("backticks");
  await expect.poll(() => editor.active()).toMatchObject({ text: "See `@gone.md`\n", isDirty: true });
});

test("a rename updates a relative import once, and saves both files", async () => {
  editor.write("docs/guide.md", "See @terms.md\n");
  editor.write("docs/terms.md", "A cent is a hundredth.\n");
  await startWith("Read @docs/guide.md\n", "");
  await editor.run("rulelens.showEffectiveContext");
  await editor.open("docs/guide.md");
  await editor.row("docs/terms.md. Project").waitFor();
  await editor.runFromPalette("Rename File");
  await answer("The new path", "docs/more/guide.md");
  await expect
    .poll(() => ["CLAUDE.md", "docs/more/guide.md", "docs/guide.md"].map((file) => editor.read(file)))
    .toEqual(["Read @docs/more/guide.md\n", "See @../terms.md\n", undefined]);
});

test("New Rule starts a scoped rule for the current file, and shows the plan's notes first", async () => {
  await editor.open("src/web/page.txt");
  await editor.runFromPalette("New Rule");
  await answer("For which files", "src/mobile/**");
  await answer("name");
  const dialog = editor.page.locator(".monaco-dialog-box", { hasText: "matches no file yet" });
  await dialog.getByRole("button", { name: "Apply" }).click();
  await expect.poll(async () => (await editor.active()).file).toBe(editor.pathOf(".claude/rules/web.md"));
  expect(editor.read(".claude/rules/web.md")).toContain("src/mobile/**");
});

test("a plan that writes outside the project is previewed, and applied only on consent", async () => {
  await startWith(SOURCE, "");
  const tab = editor.page.locator(".tab", { hasText: "Preview:" });
  async function preview() {
    await editor.runFromPalette("Load from Any Launch Folder");
    for (const question of ["Which files", "At most how many", "Pin the auto memory"]) await answer(question);
    await tab.waitFor();
  }

  await preview();
  const question = await editor.notification("applies in every project");
  await question.getByRole("button", { name: "Cancel" }).click();
  await tab.waitFor({ state: "detached" });
  await question.waitFor({ state: "hidden" });

  await editor.open("CLAUDE.md");
  await preview();
  await editor.notification("applies in every project");
  await editor.run("workbench.action.closeActiveEditor");
  await question.waitFor({ state: "detached" });
  expect(editor.read("~/.claude/settings.json")).toBeUndefined();

  await editor.open("CLAUDE.md");
  await preview();
  await (await editor.notification("applies in every project")).getByRole("link", { name: "Apply" }).click();
  await expect.poll(() => editor.read("~/.claude/settings.json")).toContain("SessionStart");
});

test("the quick fix for a long file is a split, which keeps a running total, and a section can be sent elsewhere", async () => {
  const tree = `## Architecture\n\n\`\`\`\n${Array.from({ length: 30 }, (_, index) => `a${index}/\n`).join("")}\`\`\`\n`;
  await startWith(`# Shop\n\n${"- Keep it tidy.\n".repeat(175)}\n${tree}`, "a19/");
  await editor.chooseCodeAction("Split this file");
  await editor.picker.getByText("within the budget of 200").waitFor();
  const row = editor.option("Architecture");
  await row.getByRole("checkbox").click();
  await editor.picker.getByText("over the budget of 200").waitFor();
  for (const destination of ["rule", "skill"]) {
    await row.hover();
    await row.getByRole("button", { name: "Send it elsewhere" }).click();
    await expect.poll(() => row.textContent()).toContain(destination);
  }
  await editor.picker.getByText("within the budget of 200").waitFor();
  await editor.picker.getByRole("button", { name: "OK" }).click();
  await editor.notification("Apply: Split this file");
  await editor.run("rulelens.applyPreview");
  await expect.poll(() => editor.read(".claude/skills/architecture/SKILL.md")).toContain("a19/");
  await expect.poll(() => editor.checksIn("CLAUDE.md")).not.toContain("line-budget");
});

// Last, since its steps can still be under way when the disk first looks right.
test("the proposals make a move of two keys, and undo can follow redo faster than the editor saves", async () => {
  // Text for `src/api` would join the rule of an earlier test.
  const source = SOURCE.replace("src/api", "src/jobs").replace("## API", "## Jobs");
  await startWith(source, "## Jobs");
  await editor.runFromPalette("Move to a Path-Scoped Rule");
  await answer("For which files");
  await answer("Name the rule");
  await expect.poll(() => editor.read("CLAUDE.md")).not.toContain("Handlers");
  expect(editor.read(".claude/rules/jobs.md")).toContain("Handlers");
  await editor.call(async (vscode) => {
    for (const command of ["undo", "redo", "undo", "redo", "undo"]) await vscode.commands.executeCommand(command);
  });
  await expect
    .poll(() => [editor.read("CLAUDE.md"), editor.read(".claude/rules/jobs.md")])
    .toEqual([source, undefined]);
});
