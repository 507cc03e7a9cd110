import { expect, test } from "vitest";
import { serverFor } from "../lsp/start-server";
import { lines } from "../support/texts";
import { called, launched, projectFolderOf, ran, transcriptOf } from "../support/transcript";
import type { Editor } from "./support/editor.mjs";
import { useEditors } from "./support/suite";

const FILES = {
  ".git/HEAD": "ref: refs/heads/main\n",
  "CLAUDE.md": lines("# Shop", "", "- Never use `console.log`.", "- Never run `git stash`.", "- Never use `eval()`."),
  ".eslintrc.json": JSON.stringify({ rules: { "no-eval": "error" } }),
  "src/cart.js": lines("// Sums up.", "console.log(1);", "console.log(2);"),
  "src/cart.test.js": "console.log(3);\n",
  "tools/seed.js": "console.log(4);\n",
};

const openEditor = useEditors();
let editor: Editor;

async function showRules(files: Record<string, string> = FILES) {
  editor = await openEditor(files);
  await editor.open("CLAUDE.md");
  await editor.run("rulelens.showRules");
}

const rows = () => editor.rows(editor.rulesView);

const enforce = (title: string) => editor.pressInRow(title, "Enforce This Rule");

test("the view lists the rules by state, follows the sources, and opens a rule's sentence and its places", async () => {
  await showRules();
  await expect
    .poll(rows)
    .toEqual([
      "Check past conversations…",
      "Not enforced | 2",
      "  No “console.log” | 4 in code",
      "  Never run git stash",
      "Enforced | 1",
      "  No “eval()” | ESLint",
    ]);
  await editor.row("Never run git stash").click();
  await expect.poll(() => editor.active()).toMatchObject({ file: editor.pathOf("CLAUDE.md"), line: 3 });

  await editor.row("No “console.log”").locator(".monaco-tl-twistie").click();
  await editor.row("src/cart.js: 2 lines").locator(".monaco-tl-twistie").click();
  await editor.row("src/cart.js:3").click();
  await expect.poll(() => editor.active()).toMatchObject({ file: editor.pathOf("src/cart.js"), line: 2 });

  editor.remove("tools/seed.js");
  await expect.poll(rows).toContain("  No “console.log” | 3 in code");
  await expect.poll(async () => (await rows()).join()).not.toContain("seed.js");
  expect((await rows()).join()).toMatch(/cart\.js.*3: console\.log\(2\)/);
});

const box = () => editor.picker.locator(".quick-input-box input");

async function accept(question: string) {
  await editor.picker.getByText(question).waitFor();
  await box().press("Enter");
}

test("Enforce on a row adds typed patterns to the ticked one, takes no exceptions, and previews the list of rules without the script", async () => {
  await showRules();
  await enforce("No “console.log”");
  await editor.option("4 breaches in 3 files").waitFor();
  await box().fill("console.info");
  await editor.option("no breach").hover();
  await editor.option("no breach").getByRole("button", { name: "Keep it" }).click();
  await expect.poll(() => box().inputValue()).toBe("");
  await box().fill("console.debug");
  await accept("Which code is forbidden");
  await accept("In which files");
  await editor.picker.getByText("Which files are exceptions").waitFor();
  await editor.option("tools/**").waitFor();
  for (const ticked of await editor.picker.locator(".monaco-list-row").all())
    await ticked.getByRole("checkbox").first().setChecked(false);
  for (const question of ["Which files are exceptions", "What should happen", "Who should this apply to"])
    await accept(question);

  const files = editor.page.locator(".multiDiffEntry .header .title:not(.original) .label-name");
  await expect.poll(async () => files.allTextContents()).toEqual(["check-code.json", "settings.json"]);
  await editor.answerMessage("leaves out the hook's script", "Show the Script");
  await expect.poll(async () => (await editor.active()).text).toContain("Written by Rulelens");
  await editor.answerMessage("leaves out the hook's script", "Apply");
  await expect.poll(rows).toContain("  No “console.log” | 4 in code · hook");
  const [rule] = JSON.parse(editor.read(".claude/hooks/rulelens/check-code.json")).rules;
  expect([rule.code.slice(1), rule.except ?? []]).toEqual([["console.info", "console.debug"], []]);
});

test("a no to enforcing a rule in spite of its condition ends the questions", async () => {
  await showRules({ "CLAUDE.md": "Never run `git stash` on a Friday.\n" });
  await enforce("Never run git stash");
  await accept("Enforce it anyway");
  await editor.picker.waitFor({ state: "hidden" });
  await editor.idle();
  expect(await editor.picker.isVisible()).toBe(false);
});

test("a rule has a hint, whose command lists the places", async () => {
  editor = await openEditor(FILES);
  await editor.open("CLAUDE.md");
  await editor
    .line("console.log")
    .getByText(/4.possible.breaches/)
    .waitFor();
  // The editor loses a click that comes while it fetches the hints again, and its API gives hints without their commands.
  // So the command comes from a second server on the same folder.
  const { root, home } = editor;
  const client = await serverFor({ top: home, root, env: { HOME: home } }, { options: { clientCommands: true } });
  const range = { start: { line: 0, character: 0 }, end: { line: 3, character: 0 } };
  const [{ label }] = await client.ask("inlayHint", editor.pathOf("CLAUDE.md"), 0, 0, { range });
  await editor.run(label[0].command.command, ...label[0].command.arguments);
  await editor.page.locator(".peekview-widget").getByRole("treeitem", { name: "seed.js" }).first().waitFor();
});

test("the first section keeps its own rows and buttons", async () => {
  await showRules();
  await editor.open("src/cart.js");
  await editor.showView();
  await editor.pressInToolbar("Pin the Current File");
  await editor.view.getByText("· pinned").waitFor();
  expect((await editor.rows())[0]).toMatch(/^Total/);
  expect(await rows()).toEqual([]);
});

test("a ban that a subfolder lost opens to its calls, and can be covered there", async () => {
  const ban = "Never run `git stash`.\n";
  const settings = JSON.stringify({ permissions: { deny: ["Bash(git stash *)"] } });
  await showRules({ ...FILES, "CLAUDE.md": ban, ".claude/settings.json": settings });
  const record = (id: string, cwd: string, call: object[]) =>
    editor.write(
      `${projectFolderOf(cwd)}/${id}.jsonl`,
      transcriptOf([launched({ [editor.pathOf("CLAUDE.md")]: ban }), call], { cwd, timestamp: "2021-03-09T12:00" }),
    );
  record("in-src", editor.pathOf("src"), ran("git stash -u"));
  record("at-root", editor.root, called("Bash", { command: "git stash" }, "reject"));
  await editor.row("Check past conversations").click();
  await editor.answerMessage("transcripts of", "Read Transcripts");
  await expect.poll(rows).toContain("  Never run git stash | ran 1×");
  await editor.idle();
  await editor.row("Never run git stash").locator(".monaco-tl-twistie").click();
  await expect
    .poll(async () => (await rows()).map((row) => row.trim()))
    .toEqual([
      "2 past conversations | report",
      "Broken by Claude | 1",
      "Never run git stash | ran 1×",
      "Loads at launch",
      "Loaded in 2 of 2 | conversations",
      "Broken 1 time | 1 blocked",
      "git stash -u | Mar 9",
      "git stash | blocked Mar 9",
      "Enforced by a deny rule",
      "Not enforced in src/",
      "Cover subfolders too…",
    ]);
  await editor.row("Cover subfolders too").click();
  await accept("A deny rule");
  await editor.page
    .getByRole("button", { name: /^Apply/ })
    .first()
    .click();
  await expect.poll(async () => (await rows()).join()).toContain("Perhaps not enforced then");
  expect(editor.read(".claude/settings.local.json")).toContain("git stash");
});

test("an empty view says what it would list", async () => {
  await showRules({ "CLAUDE.md": "Be brief.\n" });
  await editor.rulesView.getByText("No memory file has a firm rule").waitFor();
});
