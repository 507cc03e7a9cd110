import { describe, expect, test } from "vitest";
import type { Editor } from "./support/editor.mjs";
import { useEditor } from "./support/suite";

let editor: Editor;
const keep = (opened: Editor) => (editor = opened);

describe("a project with no memory files", () => {
  useEditor({ files: { "README.md": "# Shop\n" } }, keep);

  test("Markdown wakes the extension, but starts no server and shows nothing", async () => {
    await editor.open("README.md");
    await expect
      .poll(() => editor.call((vscode) => vscode.extensions.getExtension("rulelens.rulelens").isActive))
      .toBe(true);
    // This search ends after the extension's own, which began sooner.
    await editor.call((vscode) => vscode.workspace.findFiles("**/*"));
    expect(await editor.serverIds()).toEqual([]);
    expect(await editor.statusItem.count()).toBe(0);
  });

  test("the welcome text creates a CLAUDE.md", async () => {
    await editor.runFromPalette("Show Effective Context for This File");
    await editor.view.getByRole("button", { name: "Create CLAUDE.md" }).click();
    await expect
      .poll(() => editor.active())
      .toMatchObject({ file: editor.pathOf("CLAUDE.md"), text: expect.stringContaining("## Commands") });
    await editor.row("CLAUDE.md").waitFor();
  });

  test("the server comes back after a crash", async () => {
    const [crashed] = await editor.serverIds();
    process.kill(crashed, "SIGKILL");
    await expect.poll(async () => (await editor.serverIds()).filter((id: number) => id !== crashed)).toHaveLength(1);
    await editor.open("CLAUDE.md", "## Commands");
    await editor.page.keyboard.insertText("See @gone.md\n\n");
    await expect.poll(() => editor.checksIn("CLAUDE.md")).toContain("dead-import");
    await expect.poll(() => editor.row("CLAUDE.md").getAttribute("aria-label")).toContain("1 error");
    await editor.run("workbench.action.files.saveAll");
  });
});

describe("a project with only the user's CLAUDE.md", () => {
  useEditor({ files: { "a.txt": "", "~/.claude/CLAUDE.md": "Answer briefly.\n" } }, keep);

  test("the view offers a start, which asks before it switches AGENTS.md off", async () => {
    await editor.runFromPalette("Show Effective Context for This File");
    await editor.row("Create CLAUDE.md").waitFor();
    editor.write("AGENTS.md", "Posts have dates.\n");
    await editor.open("AGENTS.md");
    await editor.row("AGENTS.md").waitFor();
    await editor.runFromPalette("Create CLAUDE.md");
    const question = await editor.notification("switches off AGENTS.md");
    expect(editor.exists("CLAUDE.md")).toBe(false);
    await question.getByRole("button", { name: "Import AGENTS.md" }).click();
    await expect.poll(() => editor.read("CLAUDE.md")).toBe("@AGENTS.md\n");
  });
});

describe("a workspace with two roots", () => {
  const files = {
    "both.code-workspace": JSON.stringify({ folders: [{ path: "shop" }, { path: "blog" }] }),
    "shop/CLAUDE.md": "See @gone.md\n",
    "shop/cart.txt": "",
    "blog/AGENTS.md": "Posts have dates.\n\nSee @lost.md\n",
    "blog/post.txt": "",
  };
  useEditor({ files, open: "both.code-workspace" }, keep);

  test("both are checked before any file is opened", async () => {
    await expect.poll(() => editor.checksIn("shop/CLAUDE.md")).toEqual(["dead-import"]);
    await expect.poll(() => editor.checksIn("blog/AGENTS.md")).toEqual(["dead-import"]);
  });

  test("the view shows the root of the active file", async () => {
    await editor.open("shop/cart.txt");
    await editor.run("rulelens.showEffectiveContext");
    await editor.row("CLAUDE.md").waitFor();
    await editor.open("blog/post.txt");
    await editor.row("AGENTS.md").waitFor();
    expect(await editor.row("CLAUDE.md").count()).toBe(0);
  });
});

describe("a single file with no folder", () => {
  useEditor({ files: { "CLAUDE.md": "See @guide.md and @gone.md\n", "guide.md": "Be brief.\n" }, open: null }, keep);

  test("it is checked, and has a context", async () => {
    await editor.open("CLAUDE.md");
    await expect.poll(() => editor.checksIn("CLAUDE.md")).toEqual(["dead-import"]);
    await editor.statusItem.click();
    await editor.row("guide.md").waitFor();
  });
});

describe("Restricted Mode", () => {
  useEditor(
    { files: { "CLAUDE.md": "See @gone.md\n", "~/.claude/CLAUDE.md": "Answer briefly.\n" }, trusted: false },
    keep,
  );

  test("the folder is checked, and the view says what was not read", async () => {
    expect(await editor.call((vscode) => vscode.workspace.isTrusted)).toBe(false);
    await expect.poll(() => editor.checksIn("CLAUDE.md")).toEqual(["dead-import"]);
    await editor.run("rulelens.showEffectiveContext");
    await editor.row("Not read in Restricted Mode").waitFor();
    expect(await editor.row("~/.claude/CLAUDE.md. User").count()).toBe(0);
  });

  test("transcripts are not read", async () => {
    await editor.runFromPalette("Show Past Conversations");
    await editor.notification("not read in Restricted Mode");
  });

  test("once the folder is trusted, the user's files are read", async () => {
    await editor.run("workbench.trust.manage");
    await editor.page
      .getByRole("button", { name: /^Trust/ })
      .first()
      .click();
    await editor.row("~/.claude/CLAUDE.md. User").waitFor();
    expect(await editor.row("Not read in Restricted Mode").count()).toBe(0);
  });
});
