import fs from "node:fs";
import { pathToFileURL } from "node:url";
import { beforeEach, expect, test } from "vitest";
import { lines, scopedRule } from "../support/texts";
import { projectFolderOf } from "../support/transcript";
import type { Editor } from "./support/editor.mjs";
import { useEditors } from "./support/suite";

const HOOK = { type: "command", command: "node -e \"require('fs').writeFileSync('hook-ran', '')\"" };

const FILES = {
  ".git/HEAD": "ref: refs/heads/main\n",
  "~/.claude/CLAUDE.md": "Answer briefly.\n",
  "~/.claude/projects/{project}/memory/MEMORY.md": "- [Ports](ports.md)\n",
  "~/.claude/projects/{project}/memory/ports.md": "The app listens on 4100.\n",
  "CLAUDE.md": lines("## Build", "", "See @docs/guide.md and @docs/gone.md", "", "## Style", "", "Indent with tabs."),
  "docs/guide.md": "Releases go out on Mondays.\n",
  ".claude/rules/api.md": scopedRule("api/**", "Handlers return a status."),
  ".claude/rules/long.md": scopedRule("data/**", `${"word ".repeat(1000)}\n\n`.repeat(9)),
  ".claude/settings.json": JSON.stringify({ hooks: { SessionStart: [{ hooks: [HOOK] }] } }),
  "web/CLAUDE.md": "Buttons have labels.\n",
  "api/orders.txt": "",
  "data/rows.txt": "",
  "web/page.txt": "",
};

const openEditor = useEditors();
let editor: Editor;
beforeEach(async () => {
  editor = await openEditor(FILES);
  await editor.open("api/orders.txt");
  await editor.showView();
  await expect.poll(() => group("For this file")).toEqual(["rules/api.md"]);
});

/** The labels in a group, indented by depth. */
async function group(title: string): Promise<string[]> {
  const rows: string[] = await editor.rows();
  const rest = rows.slice(rows.findIndex((row) => row.startsWith(title)) + 1);
  const end = rest.findIndex((row) => !row.startsWith(" "));
  return rest.slice(0, end < 0 ? undefined : end).map((row) => row.slice(2).replace(/ \| .*/, ""));
}

const activeFile = async () => (await editor.active()).file;

test("the groups list what loads, the largest first, with imports under their importers, icons, marks and labels", async () => {
  await expect
    .poll(() => group("At launch"))
    .toEqual([
      "CLAUDE.md",
      "  2 sections",
      "  docs/guide.md",
      "memory/MEMORY.md",
      "~/.claude/CLAUDE.md",
      "SessionStart hook",
    ]);
  await expect.poll(() => group("Not loaded")).toEqual(["Imported, but does not exist", "  docs/gone.md"]);
  await expect
    .poll(() => group("Not for this file"))
    .toEqual(["Its paths do not match", "  rules/long.md", "For another folder", "  web/CLAUDE.md"]);
  const rows = async () => (await editor.rows()).join("\n");
  await expect.poll(rows).toMatch(/^Total \| ~\d+ tokens\nFind….*\nFor this file \| ~\d+ tokens$/m);
  await expect.poll(rows).toMatch(/rules\/api\.md \| ~\d+ · api\/\*\*/);
  const isCut = (labels) => labels.some((label) => label.scrollWidth > label.clientWidth);
  expect(await editor.view.locator(".monaco-icon-label-container").evaluateAll(isCut)).toBe(false);
  expect(editor.read("hook-ran")).toBeUndefined();

  await expect.poll(() => editor.row("~/.claude/CLAUDE.md").locator(".codicon-account").count()).toBe(1);
  const badge = () =>
    editor
      .row("CLAUDE.md")
      .locator(".monaco-icon-label")
      .evaluate((label) => getComputedStyle(label, "::after").content);
  await expect.poll(badge).toBe('"1"');
  await expect
    .poll(() => editor.row("CLAUDE.md").getAttribute("aria-label"))
    .toMatch(/Project scope.*7 lines, about \d+ tokens.*1 error/);
});

test("a cut file is marked, until the setting names a larger window", async () => {
  await editor.open("data/rows.txt");
  const label = () => editor.row(".claude/rules/long.md").getAttribute("aria-label");
  await expect.poll(label).toContain("its end is not loaded");
  await editor.configure("rulelens.window", "1m");
  await expect.poll(label).not.toContain("its end is not loaded");
});

test("rows open to sections and topic files, and a click opens the place without moving the view", async () => {
  await editor.row("2 sections").click();
  await editor.row("Style").click();
  await expect.poll(() => editor.active()).toMatchObject({ file: editor.pathOf("CLAUDE.md"), line: 4 });
  await editor.row("docs/guide.md").click();
  await expect.poll(activeFile).toBe(editor.pathOf("docs/guide.md"));
  await editor.row("SessionStart hook").click();
  await editor.row("~/.claude/projects").locator(".monaco-tl-twistie").click();
  await editor.row("ports.md").click();
  await expect.poll(activeFile).toMatch(/ports\.md$/);
  await expect.poll(() => group("For this file")).toEqual(["rules/api.md"]);
});

test("the view follows the active file, unless it is pinned", async () => {
  await editor.pressInToolbar("Pin the Current File");
  await editor.view.getByText("· pinned").waitFor();
  await editor.open("web/page.txt");
  await expect.poll(() => editor.statusItem.getAttribute("aria-label")).toContain("orders.txt");
  await expect.poll(() => group("For this file")).toEqual(["rules/api.md"]);
  await editor.pressInToolbar("Follow the Active File");
  await expect.poll(() => group("For this file")).toEqual(["web/CLAUDE.md"]);
});

test("an imported page and the cause of a verdict do not become the working file", async () => {
  await editor.open("docs/guide.md");
  await editor.run("rulelens.goTo", { uri: pathToFileURL(editor.pathOf(".claude/settings.json")).href });
  await expect.poll(activeFile).toBe(editor.pathOf(".claude/settings.json"));
  await editor.idle();
  await editor.view.getByText("For api/orders.txt").waitFor();
  editor.write("docs/other.md", "A page that nothing imports.\n");
  await editor.open("docs/other.md");
  await editor.view.getByText("For docs/other.md").waitFor();
});

test("a working file and a launch folder that are deleted are let go", async () => {
  await editor.pressInToolbar("Choose Launch Folder");
  await editor.option("Gains 1 file").click();
  await editor.view.getByText("For api/orders.txt · started in web/").waitFor();
  fs.rmSync(editor.pathOf("web"), { recursive: true });
  await editor.view.getByText("For api/orders.txt", { exact: true }).waitFor();
  editor.remove("api/orders.txt");
  await editor.view.getByText("Open a source file to see what it adds").waitFor();
});

test("the walkthrough opens, and its first step shows the view", async () => {
  await editor.run("workbench.action.closeSidebar");
  // The editor registers an extension's walkthrough some seconds after the window opens, and does not say when.
  const button = editor.page.getByRole("button", { name: "Show the View" });
  const isShownAfterOpening = async () => {
    await editor.run("workbench.action.closeAllEditors");
    await editor.run("rulelens.getStarted");
    const [shown] = await Promise.allSettled([button.waitFor({ timeout: 6000 })]);
    return shown.status === "fulfilled";
  };
  await expect.poll(isShownAfterOpening).toBe(true);
  await button.click();
  await editor.row("Total").waitFor();
});

test("after /compact, a large rule is gone and a small one returns", async () => {
  await editor.runFromPalette("Rulelens: Show the Context After /compact");
  await editor.open("data/rows.txt");
  await expect.poll(() => group("For this file")).toEqual(["Nothing, until it is read again"]);
  await expect.poll(() => group("Not loaded")).toContain("  rules/long.md");
  await editor.open("api/orders.txt");
  await expect.poll(() => group("For this file")).toEqual(["rules/api.md"]);
  await expect.poll(() => editor.statusItem.textContent()).toContain("after /compact");
  await editor.pressInToolbar("Back to an Ordinary Conversation");
  await expect.poll(() => editor.statusItem.textContent()).not.toContain("/compact");
});

test("another launch folder shows what it gains and loses", async () => {
  await editor.pressInToolbar("Choose Launch Folder");
  await editor.option("Gains 1 file").click();
  await editor.row("Gained: web/CLAUDE.md").waitFor();
  await expect.poll(() => editor.row("Lost: docs/guide.md").getAttribute("aria-label")).toMatch(/approv/);
  await editor.row("Lost: .claude/rules/api.md").waitFor();
  await expect.poll(() => editor.statusItem.textContent()).toContain("started in web/");
  await expect.poll(() => editor.row("Lost: .claude/settings.json").getAttribute("aria-label")).toContain("hooks");
  await editor.pressInToolbar("Choose Launch Folder");
  await editor.option("Project root").click();
  await editor.row("Lost by starting in").waitFor({ state: "detached" });
});

test("the whole text opens with a link from each part to its source", async () => {
  await editor.runFromPalette("Rulelens: Open the Text That Claude Receives");
  await expect.poll(async () => (await editor.active()).text).toMatch(/Answer briefly[^]*Mondays[^]*Handlers return/);
  const { targets, isWritable } = await editor.call(async (vscode) => {
    const { uri } = vscode.window.activeTextEditor.document;
    const links = await vscode.commands.executeCommand("vscode.executeLinkProvider", uri);
    return {
      targets: links.map(({ target }) => target?.fsPath),
      isWritable: !!vscode.workspace.fs.isWritableFileSystem(uri.scheme),
    };
  });
  expect(targets).toEqual(
    expect.arrayContaining(["CLAUDE.md", ".claude/rules/api.md"].map((name) => editor.pathOf(name))),
  );
  expect(isWritable).toBe(false);
});

test("Find says whether a phrase reaches Claude, and from where", async () => {
  await editor.row("Find a rule").click();
  const input = editor.picker.getByPlaceholder("A phrase from a rule");
  await input.fill("buttons have");
  await editor.picker.getByText("Does not reach Claude for orders.txt").waitFor();
  await input.fill("on mondays");
  await editor.picker.getByText("Reaches Claude for orders.txt").waitFor();
  await editor.option("docs/guide.md:1").click();
  await expect.poll(activeFile).toBe(editor.pathOf("docs/guide.md"));
});

test("Why Isn't This Loaded? answers on a row, and in a rule for the file that was last worked on", async () => {
  await editor.pressInRow("web/CLAUDE.md", "Why Isn't This Loaded?");
  await editor.message("web/CLAUDE.md is not loaded for api/orders.txt");

  await editor.open(".claude/rules/long.md");
  await editor.start("rulelens.whyNotLoaded");
  expect(await editor.message("long.md is not loaded for api/orders.txt")).toContain("data/**");
  await editor.answerMessage("long.md is not loaded", "Go to Cause");
  await expect.poll(async () => (await editor.active()).line).toBe(2);
});

test("another agent's view has both differences, and its text, Find and Why follow it", async () => {
  editor.write("AGENTS.md", lines("Indent with tabs.", "", "Tag each release."));
  await editor.start("rulelens.chooseAgent");
  await editor.option("Codex").click();
  await expect.poll(() => group("At launch")).toEqual(["AGENTS.md"]);
  await expect.poll(() => group("Only Claude gets")).toContain("rules/api.md");
  await editor.row("AGENTS.md. From line 3").waitFor();

  await editor.runFromPalette("Rulelens: Find in Effective Context");
  await editor.picker.getByPlaceholder("A phrase from a rule").fill("on mondays");
  await editor.picker.getByText("Does not reach Codex for orders.txt").waitFor();
  await editor.page.keyboard.press("Escape");
  await editor.runFromPalette("Rulelens: Open the Text That This Agent Receives");
  await expect.poll(async () => (await editor.active()).text).toMatch(/^Contents of \S+AGENTS.md:[^]*release.\n$/);
  await editor.open("CLAUDE.md");
  await editor.start("rulelens.whyNotLoaded");
  await editor.message("CLAUDE.md is not loaded by Codex for api/orders.txt");

  await editor.start("rulelens.chooseAgent");
  await editor.option("Claude Code").click();
  await expect.poll(() => group("For this file")).toEqual(["rules/api.md"]);
});

test("the status item has the total of the groups, and opens the view", async () => {
  const totals = (await editor.rows()).flatMap(
    (row: string) => /^(?:At launch|For this file) \| ~(\d+)/.exec(row)?.[1] ?? [],
  );
  await editor.run("workbench.action.closeSidebar");
  await expect
    .poll(() => editor.statusItem.textContent())
    .toContain(`~${Number(totals[0]) + Number(totals[1])} tokens`);
  await editor.statusItem.click();
  await editor.row("At launch").waitFor();
});

test("the explorer's menu shows the context of a file that is not open", async () => {
  await editor.call(
    (vscode, file) => vscode.commands.executeCommand("revealInExplorer", vscode.Uri.file(file)),
    editor.pathOf("web/page.txt"),
  );
  await editor.view.getByRole("treeitem", { name: "page.txt" }).click({ button: "right" });
  await editor.chooseInMenu("Show Effective Context for This File");
  await expect.poll(() => group("For this file")).toEqual(["web/CLAUDE.md"]);
});

/** The editor does not say when it has begun to watch a folder, so the file is touched until a change is seen. */
async function expectSeen(name: string, text: string, row: string) {
  const labelAfterWriting = () => {
    editor.write(name, text);
    return editor.row(row).getAttribute("aria-label");
  };
  await expect.poll(labelAfterWriting, { interval: 1000 }).toContain(`${text.trimEnd().split("\n").length} lines`);
}

test("the user's own files are watched, also in a folder that is made anew", async () => {
  await expectSeen("~/.claude/CLAUDE.md", "Answer briefly.\nAsk before you delete.\n", "~/.claude/CLAUDE.md");
  const folder = `${projectFolderOf(editor.root)}/memory`;
  await expectSeen(`${folder}/MEMORY.md`, "- One\n- Two\n", "~/.claude/projects");
  fs.rmSync(editor.pathOf(folder), { recursive: true });
  editor.write(`${folder}/MEMORY.md`, "- One\n- Two\n- Three\n");
  await expect.poll(() => editor.row("~/.claude/projects").getAttribute("aria-label")).toContain("3 lines");
  await expectSeen(`${folder}/MEMORY.md`, "- One\n- Two\n- Three\n- Four\n", "~/.claude/projects");
});
