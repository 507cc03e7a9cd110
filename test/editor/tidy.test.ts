import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { lines } from "../support/texts";
import type { Editor } from "./support/editor.mjs";
import { useEditors } from "./support/suite";

const LONG = `${"- Name each queue after its consumer.\n".repeat(200)}- Over the budget.\n`;

/** It notes each run with its folder and arguments, and then tries the plugin's command line as the skill would. */
const FAKE_CLAUDE = lines(
  "#!/bin/sh",
  `printf '%s\\n' "$PWD" "$@" >> "$HOME/runs"`,
  `node "$3/dist/cli.js" --version >> "$HOME/runs"`,
  `echo done >> "$HOME/runs"`,
);

/** The terminal has no other programs than the test's own, and draws its text where a test can read it. */
const settings = {
  "terminal.integrated.env.linux": { PATH: "${env:HOME}/bin" },
  "terminal.integrated.gpuAcceleration": "off",
};

function installClaude(editor: Editor, folder = "~/bin") {
  editor.write(`${folder}/claude`, FAKE_CLAUDE);
  fs.chmodSync(editor.pathOf(`${folder}/claude`), 0o755);
}

const terminalsIn = (editor: Editor) => editor.call((vscode) => vscode.window.terminals.length);

/** Waits for the typed line, adds a word to it, and presses Enter. The word shows that nothing had run the line before. */
async function runTyped(editor: Editor) {
  const screen = editor.page.locator(".terminal-wrapper.active .xterm-rows");
  await expect.poll(async () => (await screen.allTextContents()).join("")).toContain("dist/plugin'");
  await editor.page.keyboard.type(" added\n");
  await expect.poll(() => editor.read("~/runs")).toContain("done");
  const [folder, prompt, option, plugin, ...rest] = editor.read("~/runs").trimEnd().split("\n");
  expect([option, ...rest]).toEqual(["--plugin-dir", "added", expect.stringMatching(/\d+\.\d+\.\d+/), "done"]);
  expect(fs.existsSync(path.join(plugin, "skills/tidy/SKILL.md"))).toBe(true);
  return { folder, prompt };
}

describe("Tidy with Claude", () => {
  const openEditor = useEditors();

  test("the quick fix saves the file and types the command, which needs no node and waits for Enter", async () => {
    const file = ".claude/rules/it's $HOME.md";
    const editor = await openEditor({ [file]: LONG }, { settings });
    installClaude(editor);
    await editor.append(file, "Unsaved.");
    await editor.open(file, "Over the budget");
    await editor.chooseCodeAction("Tidy with Claude…");
    await editor.answerMessage("has unsaved changes", "Save and Continue");
    expect(await runTyped(editor)).toEqual({ folder: editor.root, prompt: `/rulelens:tidy ${file}` });
    expect(editor.read(file)).toContain("Unsaved.");
  });

  test("from the palette, the launch of the active root is tidied in its launch folder", async () => {
    const files = {
      "both.code-workspace": JSON.stringify({ folders: [{ path: "api" }, { path: "my shop" }] }),
      "api/CLAUDE.md": "Be brief.\n",
      "my shop/CLAUDE.md": "Be kind.\n",
      "my shop/.rulelens.json": JSON.stringify({ launchDirs: ["web"] }),
      "my shop/web/page.txt": "",
    };
    const editor = await openEditor(files, { settings, open: "both.code-workspace" });
    installClaude(editor, "~/.local/bin");
    await editor.open("my shop/CLAUDE.md");
    await editor.runFromPalette("Tidy with Claude…");
    await editor.option("Everything that loads at launch").click();
    expect(await runTyped(editor)).toEqual({ folder: editor.pathOf("my shop/web"), prompt: "/rulelens:tidy --launch" });
  });

  test("without claude, it says so and opens no terminal", async () => {
    const editor = await openEditor({ "CLAUDE.md": LONG }, { settings });
    await editor.open("CLAUDE.md", "Over the budget");
    await editor.chooseCodeAction("Tidy with Claude…");
    await editor.message("Claude Code was not found");
    expect(await terminalsIn(editor)).toBe(0);
  });
});

describe("Tidy with Claude in Restricted Mode", () => {
  const openEditor = useEditors({ trusted: false });

  test("asks for trust and opens no terminal", async () => {
    const editor = await openEditor({ "CLAUDE.md": LONG }, { settings });
    installClaude(editor);
    await editor.open("CLAUDE.md", "Over the budget");
    await editor.chooseCodeAction("Tidy with Claude…");
    await editor.message("Trust this folder first");
    expect(await terminalsIn(editor)).toBe(0);
  });
});
