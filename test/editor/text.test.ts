import fs from "node:fs";
import { pathToFileURL } from "node:url";
import { beforeEach, expect, test } from "vitest";
import { lines, scopedRule } from "../support/texts";
import type { Editor } from "./support/editor.mjs";
import { until } from "./support/patience.mjs";
import { useEditors } from "./support/suite";

const RULE = ".claude/rules/source.md";

const FILES = {
  "CLAUDE.md": lines(
    "Read @docs/guide.md first.",
    "",
    "Write to help@example.com or run `cat @docs/guide.md` now.",
    "",
    "<!-- rulelens-ignore vague-rule -->",
    "Write clean code.",
  ),
  "docs/guide.md": "Releases go out on Mondays.\n",
  "docs/page.mdx": "",
  [RULE]: scopedRule("src/**", "Follow @../../docs/guide.md and @gone.md"),
  "src/main.txt": "",
  "tools/src/build.txt": "",
  "notes.md": "Thanks to @nobody.md\n",
  ".rulelens.json": "{}\n",
};

const openEditor = useEditors();
let editor: Editor;
beforeEach(async () => {
  editor = await openEditor(FILES);
  await expect.poll(() => editor.checksIn(RULE)).toContain("dead-import");
});

/** Asks the editor for a language feature, just after the first occurrence of some text. */
function provide(feature: string, name: string, after: string) {
  return editor.call(
    async (vscode, feature, file, after) => {
      const document = await vscode.workspace.openTextDocument(file);
      const position = document.positionAt(document.getText().indexOf(after) + after.length);
      const result = await vscode.commands.executeCommand(`vscode.execute${feature}Provider`, document.uri, position);
      const wordsOf = ({ contents, label, uri }) => contents?.map(({ value }) => value).join("") ?? label ?? uri.fsPath;
      return (result.items ?? result).map(wordsOf);
    },
    feature,
    editor.pathOf(name),
    after,
  );
}

const token = (line: string, text: string) => editor.line(line).locator("span > span", { hasText: text }).first();

/** A token has no style in the moment in which the editor draws its line again. */
const styleOf = (line: string, text: string, property: string) =>
  until(`the style of "${text}"`, () =>
    token(line, text).evaluate((span, property) => getComputedStyle(span)[property], property),
  );

const squiggles = () => editor.page.locator(".editor-instance .squiggly-error").count();

test("a squiggle follows unsaved text, and files that come and go", async () => {
  await editor.open("CLAUDE.md", " first.");
  await editor.page.keyboard.insertText(" @docs/later.md");
  await expect.poll(() => editor.checksIn("CLAUDE.md")).toEqual(["dead-import"]);
  await expect.poll(squiggles).toBe(1);
  editor.write("docs/later.md", "Now it is here.\n");
  await expect.poll(squiggles).toBe(0);
  fs.rmSync(editor.pathOf("docs/later.md"));
  await expect.poll(squiggles).toBe(1);
  await editor.run("workbench.action.files.revert");
  await expect.poll(squiggles).toBe(0);
});

test("a rule is checked in whatever language it opens, and other Markdown is left alone", async () => {
  await editor.open("notes.md");
  await editor.open(RULE);
  const hasInstructions = await editor.call(async (vscode) =>
    (await vscode.languages.getLanguages()).includes("instructions"),
  );
  expect((await editor.active()).languageId).toBe(hasInstructions ? "instructions" : "markdown");
  await editor.open(RULE, "@gone");
  await editor.page.keyboard.insertText("@lost.md and ");
  await expect.poll(squiggles).toBe(2);
  expect(await editor.checksIn("notes.md")).toEqual([]);
});

test("an import has a link, a definition, references, a hover and completion", async () => {
  await editor.open("CLAUDE.md");
  await editor.line("Read").locator(".detected-link").first().waitFor();
  expect(await provide("Definition", "CLAUDE.md", "@docs/g")).toContain(editor.pathOf("docs/guide.md"));
  expect(await provide("Reference", "CLAUDE.md", "@docs/g")).toContain(editor.pathOf(RULE));
  expect((await provide("Hover", "CLAUDE.md", "@docs/g")).join()).toMatch(/1 line[^]*1 hop deep/);
  const paths = await provide("CompletionItem", "CLAUDE.md", "@docs/");
  expect(paths).toContain("guide.md");
  expect(paths).not.toContain("page.mdx");
  expect(await provide("CompletionItem", RULE, '- "')).toContain("tools/**");
});

test("a glob has a hover, and a hint whose command lists files", async () => {
  await editor.open(RULE);
  expect((await provide("Hover", RULE, '"sr')).join()).toMatch(/2 files[^]*deeper folder/);
  await token("src/**", "2 files").waitFor();
  const [rule, ...files] = [RULE, "src/main.txt", "tools/src/build.txt"].map(
    (name) => pathToFileURL(editor.pathOf(name)).href,
  );
  await editor.run("rulelens.showFiles", { uri: rule }, files);
  const peek = editor.page.locator(".peekview-widget");
  await expect.poll(() => peek.textContent()).toMatch(/main\.txt[^]*build\.txt|build\.txt[^]*main\.txt/);
});

test("the lens says when a file loads, and its setting needs no reload", async () => {
  await editor.open("CLAUDE.md");
  const lens = editor.page.locator(".codelens-decoration", { hasText: /Loads\sat\slaunch.*of\s200\slines/ });
  await lens.waitFor();
  await editor.configure("rulelens.codeLens", false);
  await lens.waitFor({ state: "detached" });
});

test("imports and suppressions are coloured, but not addresses or code", async () => {
  await editor.open("CLAUDE.md");
  // The lines are coloured from the top, so this one comes last.
  await expect.poll(() => token("rulelens-ignore", "rulelens-ignore").textContent()).toBe("rulelens-ignore");
  await expect.poll(() => token("Read", "@").textContent()).toBe("@");
  const [keyword, plain] = [await styleOf("Read", "@", "color"), await styleOf("Read", "Read", "color")];
  expect(keyword).not.toBe(plain);
  expect(await styleOf("Write to", "help@", "color")).toBe(plain);
  expect(await token("Write to", "cat").textContent()).toContain("@docs/guide.md");
  await editor.open(RULE);
  await expect.poll(() => styleOf("Follow", "@", "color")).toBe(keyword);
});

test("text that Claude never receives is faded", async () => {
  await editor.open("CLAUDE.md");
  const opacity = async (text: string) => parseFloat(await styleOf(text, text, "opacity"));
  await expect.poll(() => opacity("vague-rule")).toBeLessThan(1);
  await expect.poll(() => opacity("first")).toBe(1);
  await editor.open(RULE);
  await expect.poll(() => opacity("paths")).toBeLessThan(1);
  await editor.configure("rulelens.fadeUnsentText", false);
  await expect.poll(() => opacity("paths")).toBe(1);
});

test("the manifest brings a snippet for a rule, and a schema for the configuration", async () => {
  editor.write(".claude/rules/new.md", "");
  await editor.open(".claude/rules/new.md");
  await editor.run("editor.action.insertSnippet", { name: "Claude Code rule" });
  await expect.poll(async () => (await editor.active()).text).toMatch(/^---\r?\npaths:\r?\n +- "src/);
  await editor.open(".rulelens.json");
  await expect.poll(() => provide("CompletionItem", ".rulelens.json", "{")).toContain("budgets");
});

test("findings are right again after thousands of files change at once", async () => {
  for (let index = 0; index < 2000; index++) editor.write(`src/generated/${index % 20}/${index}.txt`, "");
  editor.write(".claude/rules/gone.md", "It is back.\n");
  await expect.poll(() => editor.checksIn(RULE)).not.toContain("dead-import");
  await expect.poll(async () => (await provide("Hover", RULE, '"sr')).join()).toMatch(/2\\?,002 files/);
});
