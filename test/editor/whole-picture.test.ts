import { execFileSync } from "node:child_process";
import { beforeEach, expect, test } from "vitest";
import { launched, projectFolderOf, ran, transcriptOf } from "../support/transcript";
import type { Editor } from "./support/editor.mjs";
import { scopedRule, useEditor } from "./support/suite";

const BAN = "Never run `git stash`.\n";

let editor: Editor;
useEditor(
  {
    files: {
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
    },
  },
  (opened) => (editor = opened),
);

const isFor = (words: string) => editor.view.getByText(`For ${words}`, { exact: true }).waitFor();
const lens = (words: string) => editor.page.locator(".codelens-decoration", { hasText: words }).waitFor();

beforeEach(async () => {
  await editor.open("api/orders.ts");
  await editor.run("rulelens.showEffectiveContext");
  await isFor("api/orders.ts");
});

test("with a rule open, the view, its lens, the status item and Find keep to the working file", async () => {
  await editor.open(".claude/rules/api.md");
  await lens("· loaded for orders.ts");
  await isFor("api/orders.ts");
  expect(await editor.statusItem.getAttribute("aria-label")).toContain("orders.ts");
  await editor.runFromPalette("Find in Effective Context");
  const input = editor.picker.getByPlaceholder("A phrase from a rule");
  await input.fill("return a status always");
  await editor.picker.getByText("Reaches Claude for orders.ts").waitFor();
  await input.fill("one consumer");
  await editor.picker.getByText("Does not reach Claude for orders.ts").waitFor();
});

test("Why answers for a misplaced file", async () => {
  await editor.open(".claude/rule/near.md");
  await editor.runFromPalette("Why Isn't This Loaded?");
  expect(await (await editor.notification("near.md is not loaded")).textContent()).toContain(".claude/rules/near.md");
});

test.each(["api/logo.gif", "api/sales.ipynb"])("the view follows %s", async (name) => {
  await editor.call(
    (vscode, file) => vscode.commands.executeCommand("vscode.open", vscode.Uri.file(file)),
    editor.pathOf(name),
  );
  await isFor(name);
});

test("skills are listed, and Explore gets no launch file", async () => {
  await editor.row("Skills. 1 of 1").waitFor();
  await editor.runFromPalette("Choose Subagent");
  await editor.option("Explore").click();
  await editor.row("Kept from this subagent").waitFor();
  await editor.row(".claude/rules/api.md. Project scope").waitFor();
  await editor.runFromPalette("Choose Subagent");
  await editor.option("The main conversation").click();
  await editor.row("CLAUDE.md. Project scope").waitFor();
});

test("the map lights a rule's files, has a table, and opens a file's context by keyboard", async () => {
  await editor.runFromPalette("Show Context Map");
  const map = await editor.webview(".treemap");
  await map.getByRole("button", { name: /^\.claude\/rules\/api\.md ~/ }).click();
  expect((await map.locator(".tile.lit span:first-child").allTextContents()).sort()).toEqual([
    "logo.gif",
    "orders.ts",
    "sales.ipynb",
  ]);
  await map.getByText("As a table").click();
  expect(await map.getByRole("row", { name: "web/" }).getByRole("cell").allTextContents()).toEqual([
    "1",
    "1",
    "0",
    "0",
  ]);
  await map
    .getByRole("group", { name: "Treemap" })
    .getByRole("button", { name: /^web\/:/ })
    .press("Enter");
  await editor.page.keyboard.press("Enter");
  await isFor("web/<b>page.ts");
  await editor.run("workbench.action.closeAllEditors");
});

test("past conversations are read only after consent, and a broken ban can be widened or enforced", async () => {
  const rows = [launched({ [editor.pathOf("CLAUDE.md")]: BAN }), ran("git stash"), ran("git tag")];
  editor.write(
    `${projectFolderOf(editor.root)}/a.jsonl`,
    transcriptOf(rows, { cwd: editor.root, timestamp: new Date().toISOString() }),
  );
  await editor.runFromPalette("Show Past Conversations");
  const question = await editor.notification("Read Claude Code's transcripts");
  expect(await editor.row("Past conversations").count()).toBe(0);
  await question.getByRole("button", { name: "Read Transcripts" }).click();
  await expect.poll(async () => (await editor.active())?.text).toMatch(/Never loaded\n {2}\.claude\/rules\/api\.md/);
  await expect.poll(async () => (await editor.rows()).join("\n")).toMatch(/CLAUDE\.md \| ~\d+ · in 1 of 1/);
  await editor.open("CLAUDE.md");
  await lens("in 1 of 1 conversation");
  await editor.run("notifications.hideList");

  await editor.row("Broken: git tag").hover();
  await editor.row("Broken: git tag").getByRole("button", { name: "Move This Ban" }).click();
  await expect.poll(() => editor.read("CLAUDE.md")).toContain("git tag");
  await editor.row("Broken: git stash").hover();
  await editor.row("Broken: git stash").getByRole("button", { name: "Enforce This Ban" }).click();
  await editor.option("deny").waitFor();
});

test("the context is compared with a branch", async () => {
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], { cwd: editor.root });
  git("init", "-qb", "base");
  git("add", "api", ".claude");
  git("commit", "-qm", "Start");
  git("switch", "-qc", "topic");
  await editor.runFromPalette("Compare Context with a Branch");
  await editor.option("base").click();
  await expect.poll(async () => (await editor.active())?.text).toContain("`CLAUDE.md` starts");
});

test("the working file and the launch folder outlast a reload", async () => {
  await editor.pressInToolbar("Choose Launch Folder");
  await editor.option("api").click();
  await editor.open(".claude/rules/api.md");
  await editor.row("Launched in api").waitFor();
  await editor.reload();
  await editor.row("Launched in api").waitFor();
  await isFor("api/orders.ts");
});
