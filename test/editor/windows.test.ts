import { describe, expect, test } from "vitest";
import { useEditors } from "./support/suite";

describe("a trusted window", () => {
  const openEditor = useEditors();

  test("with no memory files starts no server, until the welcome text creates a CLAUDE.md", async () => {
    const editor = await openEditor({ "README.md": "# Shop\n" });
    await editor.open("README.md");
    await expect
      .poll(() => editor.call((vscode) => vscode.extensions.getExtension("rulelens.rulelens").isActive))
      .toBe(true);
    await editor.idle();
    expect(await editor.serverIds()).toEqual([]);
    expect(await editor.statusItem.count()).toBe(0);

    await editor.run("rulelens.showEffectiveContext");
    await editor.view.getByRole("button", { name: "Create CLAUDE.md" }).click();
    await expect
      .poll(() => editor.active())
      .toMatchObject({ file: editor.pathOf("CLAUDE.md"), text: expect.stringContaining("## Commands") });
    await editor.row("CLAUDE.md").waitFor();
  });

  test("brings the server back after a crash", async () => {
    const editor = await openEditor({ "CLAUDE.md": "# Shop\n" });
    await editor.open("CLAUDE.md");
    await editor.showView();
    await editor.row("CLAUDE.md").waitFor();
    const [crashed] = await editor.serverIds();
    process.kill(crashed, "SIGKILL");
    await expect.poll(async () => (await editor.serverIds()).filter((id: number) => id !== crashed)).toHaveLength(1);
    await editor.append("CLAUDE.md", "See @gone.md ");
    await expect.poll(() => editor.checksIn("CLAUDE.md")).toContain("dead-import");
    await expect.poll(() => editor.row("CLAUDE.md").getAttribute("aria-label")).toContain("1 error");
  });

  test("with only the user's CLAUDE.md offers a start, which asks before it switches AGENTS.md off", async () => {
    const editor = await openEditor({ "a.txt": "", "~/.claude/CLAUDE.md": "Answer briefly.\n" });
    await editor.run("rulelens.showEffectiveContext");
    await editor.row("Create CLAUDE.md").waitFor();
    editor.write("AGENTS.md", "Posts have dates.\n");
    await editor.open("AGENTS.md");
    await editor.row("AGENTS.md").waitFor();
    await editor.start("rulelens.createMemoryFile");
    await editor.message("switches off AGENTS.md");
    expect(editor.exists("CLAUDE.md")).toBe(false);
    await editor.answerMessage("switches off AGENTS.md", "Create, and Import AGENTS.md");
    await expect.poll(() => editor.read("CLAUDE.md")).toBe("@AGENTS.md\n");
  });

  test("with two roots checks both, and shows that of the active file", async () => {
    const files = {
      "both.code-workspace": JSON.stringify({ folders: [{ path: "shop" }, { path: "blog" }] }),
      "shop/CLAUDE.md": "See @gone.md\n",
      "shop/cart.txt": "",
      "blog/AGENTS.md": "Posts have dates.\n\nSee @lost.md\n",
      "blog/post.txt": "",
    };
    const editor = await openEditor(files, { open: "both.code-workspace" });
    await expect.poll(() => editor.checksIn("shop/CLAUDE.md")).toEqual(["dead-import"]);
    await expect.poll(() => editor.checksIn("blog/AGENTS.md")).toEqual(["dead-import"]);

    await editor.open("shop/cart.txt");
    await editor.showView();
    await editor.row("CLAUDE.md").waitFor();
    await editor.open("blog/post.txt");
    await editor.row("AGENTS.md").waitFor();
    expect(await editor.row("CLAUDE.md").count()).toBe(0);
  });

  test("with no folder checks a single file, and has its context", async () => {
    const files = { "CLAUDE.md": "See @guide.md and @gone.md\n", "guide.md": "Be brief.\n" };
    const editor = await openEditor(files, { open: null });
    await editor.open("CLAUDE.md");
    await expect.poll(() => editor.checksIn("CLAUDE.md")).toEqual(["dead-import"]);
    await editor.statusItem.click();
    await editor.row("guide.md").waitFor();
  });
});

describe("Restricted Mode", () => {
  const openEditor = useEditors({ trusted: false });

  test("checks the folder, and reads nothing outside it until it is trusted", async () => {
    const editor = await openEditor({ "CLAUDE.md": "See @gone.md\n", "~/.claude/CLAUDE.md": "Answer briefly.\n" });
    expect(await editor.call((vscode) => vscode.workspace.isTrusted)).toBe(false);
    await expect.poll(() => editor.checksIn("CLAUDE.md")).toEqual(["dead-import"]);
    await editor.showView();
    await editor.row("Not read in Restricted Mode").waitFor();
    expect(await editor.row("~/.claude/CLAUDE.md. User").count()).toBe(0);
    await editor.run("rulelens.showUsage");
    expect(await editor.messages()).toEqual(["Transcripts are not read in Restricted Mode."]);
    await editor.start("rulelens.findInContext");
    await editor.picker.getByPlaceholder("A phrase from a rule").fill("answer briefly");
    await editor.option("Some files were not read").waitFor();
    await editor.page.keyboard.press("Escape");

    await editor.run("workbench.trust.manage");
    await editor.page
      .getByRole("button", { name: /^Trust/ })
      .first()
      .click();
    await editor.row("~/.claude/CLAUDE.md. User").waitFor();
    expect(await editor.row("Not read in Restricted Mode").count()).toBe(0);
  });
});
