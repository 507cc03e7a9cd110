import { execFileSync } from "node:child_process";
import { beforeEach, expect, test } from "vitest";
import { scopedRule } from "../support/texts";
import { launched, projectFolderOf, ran, transcriptOf } from "../support/transcript";
import type { Editor } from "./support/editor.mjs";
import { useEditors } from "./support/suite";

const BAN = "Never run `git stash`.\n";

const FILES = {
  "CLAUDE.md": BAN,
  ".claude/rules/api.md": scopedRule(
    "api/**",
    "Handlers return a [status](https://example.com), always.\n\nNever run `git tag`.",
  ),
  ".claude/rule/near.md": "Queues have one consumer.\n",
  ".claude/skills/ship/SKILL.md": "---\ndescription: Ships a release.\n---\nTag it.\n",
  "api/orders.ts": "",
  "api/logo.gif": Buffer.from("R0lGODlhAQABAAAAACw=", "base64"),
  "api/sales.ipynb": '{ "cells": [], "metadata": {}, "nbformat": 4, "nbformat_minor": 2 }',
  "web/<b>page.ts": "",
};

const openEditor = useEditors();
let editor: Editor;

const isFor = (words: string) => editor.view.getByText(`For ${words}`, { exact: true }).waitFor();
const lens = (words: string) => editor.page.locator(".codelens-decoration", { hasText: words }).waitFor();

beforeEach(async () => {
  editor = await openEditor(FILES);
  await editor.open("api/orders.ts");
  await editor.showView();
  await isFor("api/orders.ts");
});

test("with a rule open, the view, its lens, the status item and Find keep to the working file", async () => {
  await editor.open(".claude/rules/api.md");
  await lens("· loaded for orders.ts");
  await isFor("api/orders.ts");
  await expect.poll(() => editor.statusItem.getAttribute("aria-label")).toContain("orders.ts");
  await editor.start("rulelens.findInContext");
  const input = editor.picker.getByPlaceholder("A phrase from a rule");
  await input.fill("return a status always");
  await editor.picker.getByText("Reaches Claude for orders.ts").waitFor();
  await input.fill("one consumer");
  await editor.picker.getByText("Does not reach Claude for orders.ts").waitFor();
});

test("the view follows a picture and a notebook, and Why answers for a misplaced file", async () => {
  for (const name of ["api/logo.gif", "api/sales.ipynb"]) {
    await editor.call(
      (vscode, file) => vscode.commands.executeCommand("vscode.open", vscode.Uri.file(file)),
      editor.pathOf(name),
    );
    await isFor(name);
  }
  await editor.open(".claude/rule/near.md");
  await editor.start("rulelens.whyNotLoaded");
  expect(await editor.message("near.md is not loaded")).toContain(".claude/rules/near.md");
});

test("skills are listed, and Explore gets no launch file", async () => {
  await editor.row("Skill descriptions. 1 listed").waitFor();
  await editor.start("rulelens.chooseSubagent");
  await editor.option("Explore").click();
  await editor.row("Not given to this subagent").waitFor();
  await editor.row(".claude/rules/api.md. Project scope").waitFor();
  await editor.start("rulelens.chooseSubagent");
  await editor.option("The main conversation").click();
  await editor.row("CLAUDE.md. Project scope").waitFor();
});

test("the map lights a rule's files, has a table, and opens a file's context by keyboard", async () => {
  await editor.run("rulelens.showContextMap");
  const map = editor.webview();
  await map.getByRole("button", { name: /^\.claude\/rules\/api\.md ~/ }).click();
  expect((await map.locator(".tile.lit .name").allTextContents()).sort()).toEqual([
    "logo.gif",
    "orders.ts",
    "sales.ipynb",
  ]);
  await map.getByText("As a table").click();
  await expect
    .poll(() => map.getByRole("row", { name: "web/" }).getByRole("cell").allTextContents())
    .toEqual(["1", "0", "0", "0"]);
  await map.getByText("As a picture").click();
  await map
    .getByRole("group", { name: "Treemap" })
    .getByRole("button", { name: /^web\/:/ })
    .press("Enter");
  await editor.page.keyboard.press("Enter");
  await isFor("web/<b>page.ts");
});

test("the map opens a rule that never loads", async () => {
  const dead = ".claude/rules/dead.md";
  editor = await openEditor({ ...FILES, [dead]: scopedRule("gone/**", "Be brief.") });
  await editor.open("api/orders.ts");
  await editor.run("rulelens.showContextMap");
  await editor
    .webview()
    .getByRole("button", { name: `Open ${dead}` })
    .click();
  await expect.poll(async () => (await editor.active())?.file).toBe(editor.pathOf(dead));
});

test("past conversations are read only with consent, and a broken ban can be widened or enforced", async () => {
  const rows = [launched({ [editor.pathOf("CLAUDE.md")]: BAN }), ran("git stash"), ran("git tag")];
  editor.write(
    `${projectFolderOf(editor.root)}/a.jsonl`,
    transcriptOf(rows, { cwd: editor.root, timestamp: new Date().toISOString() }),
  );
  await editor.start("rulelens.showUsage");
  await editor.message(`transcripts of ${editor.root}?`);
  expect(await editor.row("Past conversations").count()).toBe(0);
  await editor.answerMessage("transcripts of", "Read Transcripts");
  await editor.webview().getByText(".claude/rules/api.md").first().waitFor();
  await editor.row("Never loaded").waitFor();
  await expect.poll(async () => (await editor.rows()).join("\n")).toMatch(/CLAUDE\.md \| ~\d+ · in 1 of 1/);
  await editor.open("CLAUDE.md");
  await lens("loaded in 1 of 1 conversation");

  await editor.run("rulelens.showRules");
  await expect.poll(() => editor.rows(editor.rulesView)).toContain("Broken by Claude | 2");
  await editor.idle();
  await editor.pressInRow("Never run git stash", "Enforce This Rule");
  await editor.option("deny").waitFor();
  await editor.page.keyboard.press("Escape");
  // The move comes last, since it changes the rows, and the editor loses a click while it redraws them.
  await editor.pressInRow("Never run git tag", "Move This Ban");
  await expect.poll(() => editor.read("CLAUDE.md")).toContain("git tag");

  await editor.run("rulelens.withdrawUsageConsent");
  await editor.row("Check past conversations").waitFor();
  await editor.row("Past conversations").waitFor({ state: "detached" });
});

test("a comparison with a branch is one tab, whose links open beside it, and in which text stays text", async () => {
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], { cwd: editor.root });
  const [markup, moved] = ["Write <b>bold</b> and [run](command:x) at www.example.com.", "Refunds need two approvals."];
  const pointer = "See [refunds](../refunds.md).\n";
  editor = await openEditor({ ...FILES, "api/CLAUDE.md": pointer, "refunds.md": `# Refunds\n\n${moved}\n` });
  git("init", "-qb", "base");
  git("add", "api", ".claude");
  // Only git is given the old text, so the test need not wait for the file watcher.
  const blob = execFileSync("git", ["hash-object", "-w", "--stdin"], {
    cwd: editor.root,
    input: `${markup}\n\n${moved}\n`,
  });
  git("update-index", "--cacheinfo", `100644,${String(blob).trim()},api/CLAUDE.md`);
  git("commit", "-qm", "Start");
  git("switch", "-qc", "topic");
  await editor.open("api/orders.ts");
  await editor.showView();
  const report = editor.webview();
  const compare = async () => {
    const done = editor.run("rulelens.compareWithBranch");
    await editor.option("base").click();
    await done;
  };
  await compare();
  await compare();
  await report.getByRole("row", { name: "CLAUDE.md starts loading at launch" }).waitFor();
  await report.getByText(markup).waitFor();
  expect(await report.locator("b, a:not(:has(code))").count()).toBe(0);
  await report.getByRole("link", { name: "refunds.md:3" }).click();
  await expect.poll(() => editor.active()).toMatchObject({ file: editor.pathOf("refunds.md"), line: 2 });
  expect(await editor.tabs()).toEqual(["orders.ts", "Context Since base", "refunds.md"]);
  await isFor("api/orders.ts");
});

test("the working file and the launch folder outlast a reload", async () => {
  await editor.pressInToolbar("Choose Launch Folder");
  await editor.option("api").click();
  await editor.open(".claude/rules/api.md");
  await editor.row("Lost by starting in api").waitFor();
  await editor.reload();
  await editor.row("Lost by starting in api").waitFor();
  await isFor("api/orders.ts · started in api/");
});
