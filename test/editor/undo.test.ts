/** What the fake of `test/unit/client/undo` takes on trust: how the real editor undoes, saves, reloads and renames. */
import { expect, test } from "vitest";
import { lines, scopedRule } from "../support/texts";
import type { Editor } from "./support/editor.mjs";
import { useEditors } from "./support/suite";

const MOVED = lines("* Handlers return a status.", "", "|Code|Use|", "|-|-|", "|404|missing|");
const SOURCE = `${lines("# Shop", "", "* Prices are in cents. ", "", "## API", "")}${MOVED}${lines("", "## Web", "", "* Be brief.")}`;
const RULE = ".claude/rules/api.md";
const OLD_RULE = scopedRule("src/api/**", "* Validate input. ");
const PROJECT = { "CLAUDE.md": SOURCE, "src/api/orders.txt": "" };
const FORMATTING = { "editor.formatOnSave": true, "files.trimTrailingWhitespace": true };

const openEditor = useEditors();

const texts = (editor: Editor) => ["CLAUDE.md", RULE].map((file) => editor.read(file));

async function moveToRule(editor: Editor) {
  await editor.open("CLAUDE.md", "## API");
  await editor.refactor("move-to-rule", { paths: ["src/api/**"], name: "api" });
}

/** With a formatter that changes bullets and tables, as those for Markdown do, and the spacing of JSON. */
async function openFormattingEditor(files: Record<string, string>, settings = {}) {
  const byDriver = { "editor.defaultFormatter": "rulelens.driver" };
  const editor = await openEditor(files, { settings: { ...FORMATTING, ...byDriver, ...settings } });
  await editor.call((vscode) => {
    vscode.languages.registerDocumentFormattingEditProvider("*", {
      provideDocumentFormattingEdits(document) {
        const text = document.getText().replace(/^\* /gm, "- ").replaceAll("|", " | ").replaceAll(":  ", ": ");
        return [vscode.TextEdit.replace(new vscode.Range(0, 0, document.lineCount, 0), text)];
      },
    });
  });
  return editor;
}

test("undo can follow redo faster than the editor saves, and CRLF stays", async () => {
  const source = SOURCE.replaceAll("\n", "\r\n");
  const editor = await openEditor({ ...PROJECT, "CLAUDE.md": source });
  await moveToRule(editor);
  const moved = texts(editor);
  expect(moved.map((text) => text.includes("Handlers"))).toEqual([false, true]);
  await editor.call(async (vscode) => {
    for (const command of ["undo", "redo", "undo", "redo", "undo"]) await vscode.commands.executeCommand(command);
  });
  await editor.idle();
  expect(texts(editor)).toEqual([source, undefined]);
  await editor.runIn("CLAUDE.md", "redo");
  expect(texts(editor)).toEqual(moved);
  expect(await editor.messages()).toEqual([]);
});

test("an undo in a rule that was there before, and a line added to it, leave the text once", async () => {
  const editor = await openEditor({ ...PROJECT, [RULE]: OLD_RULE });
  await moveToRule(editor);
  await editor.runIn(RULE, "undo");
  expect(texts(editor)).toEqual([SOURCE, OLD_RULE]);
  await editor.runIn(RULE, "redo");
  await editor.append(RULE, "Mine");
  await editor.run("rulelens.undoLastRefactor");
  expect(texts(editor)).toEqual([SOURCE, `${OLD_RULE}\n## API\n\nMine`]);
});

test("a new rule that a save has formatted is deleted by undo, and its tab is closed", async () => {
  const editor = await openFormattingEditor(PROJECT);
  await moveToRule(editor);
  await editor.runIn(RULE, "workbench.action.files.save");
  expect(editor.read(RULE)).toContain("- Handlers");
  await editor.runIn("CLAUDE.md", "undo");
  expect(texts(editor)).toEqual([SOURCE, undefined]);
  expect(editor.exists(".claude")).toBe(false);
  expect(await editor.tabs()).toEqual(["CLAUDE.md"]);
});

test("with format on save, a move and Enforce format no file, and are undone exactly", async () => {
  const [rule, settings] = [`\ufeff${OLD_RULE}`, '{"model":  "opus"}'];
  const source = `${SOURCE}* Never run \`git stash\`.\n`;
  const files = { ...PROJECT, "CLAUDE.md": source, [RULE]: rule, ".claude/settings.json": settings };
  const editor = await openFormattingEditor(files);
  await moveToRule(editor);
  expect(editor.read(RULE)).toBe(`${rule}\n## API\n\n${MOVED}`);
  await editor.runIn(RULE, "undo");
  expect(texts(editor)).toEqual([source, rule]);

  await editor.open("CLAUDE.md", "Never");
  await editor.applyPreviewOf(editor.refactor("enforce", { mechanism: "deny", settings: "shared" }));
  expect(editor.read(".claude/settings.json")).toMatch(/"model": {2}"opus"[^]*git stash/);
  await editor.runIn("CLAUDE.md", "undo");
  expect([editor.read("CLAUDE.md"), editor.read(".claude/settings.json")]).toEqual([source, settings]);
});

test("a fix in another file is undone from where it was chosen, before any earlier typing", async () => {
  const editor = await openEditor({ "CLAUDE.md": "Never use semicolons.\n\n", [RULE]: "Always use semicolons.\n" });
  await editor.append("CLAUDE.md", "Typed");
  await editor.open("CLAUDE.md", "Never");
  await editor.chooseCodeAction("Remove the other statement");
  await expect.poll(() => editor.read("CLAUDE.md")).toContain("Typed");
  await editor.idle();
  expect(editor.read(RULE)).not.toContain("semicolons");
  await editor.runIn("CLAUDE.md", "undo");
  expect(texts(editor)).toEqual(["Never use semicolons.\n\nTyped", "Always use semicolons.\n"]);
});

test("an undo of a promotion brings back the memory and its index line, outside the project", async () => {
  const memory = "~/.claude/projects/{project}/memory";
  const editor = await openFormattingEditor({
    ...PROJECT,
    [`${memory}/MEMORY.md`]: lines("* [Tabs](tabs.md) — Indent with tabs", "* [Tea](tea.md) — Likes tea"),
    [`${memory}/tabs.md`]: lines("Indent with tabs in every file."),
    [`${memory}/tea.md`]: lines("The user likes tea."),
  });
  const folder = memory.replace("{project}", editor.root.replace(/[^a-zA-Z0-9]/g, "-"));
  const read = () => ["CLAUDE.md", `${folder}/MEMORY.md`, `${folder}/tabs.md`].map((file) => editor.read(file));
  const before = read();
  await editor.open(`${folder}/MEMORY.md`, "[Tabs]");
  await editor.applyPreviewOf(editor.refactor("promote-memory", { to: "claude-md" }));
  expect(read()).toEqual([expect.stringContaining("Indent with tabs"), expect.not.stringContaining("Tabs"), undefined]);
  await editor.runIn("CLAUDE.md", "undo");
  expect(read()).toEqual(before);
});

test.each(["never", "always"])(
  "a rename in the explorer and its undo are followed and saved, where the editor updates links %s",
  async (updatesLinks) => {
    const files = {
      "CLAUDE.md": lines("* Read @docs/guide.md and [the terms](docs/terms.md). "),
      [RULE]: scopedRule("docs/**", "* Be brief. "),
      ".gitignore": "/docs/out/\n",
    };
    const others = {
      // With a link in the folder, the editor updates none when the rename is undone.
      "docs/guide.md": "See [the terms](terms.md).\n",
      "docs/terms.md": "Text.\n",
      ".claude/settings.json": JSON.stringify({ permissions: { deny: ["Edit(/docs/**)"] } }),
    };
    const settings = { "markdown.updateLinksOnFileMove.enabled": updatesLinks, "explorer.confirmUndo": "light" };
    const editor = await openFormattingEditor({ ...files, ...others }, settings);
    const read = () => Object.keys(files).map((file) => editor.read(file));
    const before = Object.values({ ...files, ".gitignore": "/docs/out/\nunsaved" });
    await editor.append(".gitignore", "unsaved");
    await editor.open("CLAUDE.md");
    // The editor's Markdown support is running once it finds a link.
    await editor.line("Read").locator(".detected-link", { hasText: "terms.md" }).first().waitFor();
    await editor.idle();

    await editor.renameInExplorer("docs", "manual");
    await expect.poll(read).toEqual(before.map((text) => text.replaceAll("docs/", "manual/")));
    await editor.idle();
    expect(await editor.messages()).toEqual([expect.stringContaining("Edit(/docs/**)")]);

    await editor.run("workbench.files.action.focusFilesExplorer");
    await editor.run("undo");
    await expect.poll(() => [...read(), editor.exists("docs")]).toEqual([...before, true]);
  },
);
