// Makes the images of the manual and of the walkthrough from the example project, in a real editor.
// Takes a theme's name, and a folder to use in place of the checkout.
import fs from "node:fs";
import path from "node:path";
import { installExtensions } from "../test/editor/support/install.mjs";
import { launchHost } from "../test/editor/support/launch.mjs";
import { makeExample } from "./example.mjs";

const [theme = "Default Dark Modern", folder = "."] = process.argv.slice(2);

/** The walkthrough has little room, so it gets only a part of these scenes. */
const WALKTHROUGH_CLIPS = {
  context: { x: 0, y: 60, width: 348, height: 450 },
  squiggles: { x: 48, y: 64, width: 600, height: 340 },
  refactor: { x: 48, y: 64, width: 600, height: 400 },
  rules: { x: 48, y: 86, width: 300, height: 230 },
  report: { x: 350, y: 80, width: 850, height: 300 },
};

/** Each scene starts where the one before it has ended. */
const SCENES = {
  async squiggles(editor) {
    await editor.run("workbench.action.closeSidebar");
    await editor.open("CLAUDE.md");
    await editor.page.locator(".squiggly-error").waitFor({ state: "attached" });
    await editor.page.locator(".codelens-decoration a").waitFor();
    await editor.run("workbench.actions.view.problems");
    await editor.page.locator(".markers-panel .monaco-list-row", { hasText: "src/api/loans.js" }).waitFor();
    await editor.open("CLAUDE.md");
  },

  async refactor(editor) {
    await editor.run("workbench.action.closePanel");
    await editor.open("CLAUDE.md", "## API routes");
    await editor.run("revealLine", { lineNumber: 14, at: "top" });
    await editor.untilCodeAction("Move to a path-scoped rule");
    await editor.run("editor.action.quickFix");
    await editor.page.locator(".action-widget").getByText("Move to a skill").waitFor();
  },

  async map(editor) {
    await editor.page.keyboard.press("Escape");
    await editor.run("rulelens.showContextMap");
    await editor.webview().locator(".tile").first().waitFor();
  },

  async context(editor) {
    await editor.run("workbench.action.closeAllEditors");
    await editor.open("src/web/booking-form.jsx");
    await editor.showView();
    await editor.open(".claude/rules/components.md", "src/components");
    await editor.page.locator(".squiggly-warning").waitFor({ state: "attached" });
    await editor.run("editor.action.showHover");
    await editor.page.locator(".monaco-hover", { hasText: "Did you mean" }).first().waitFor();
  },

  async rules(editor) {
    await editor.page.keyboard.press("Escape");
    await editor.run("workbench.action.closeAllEditors");
    await editor.open("CLAUDE.md");
    await editor.run("rulelens.showRules");
    await editor.view.locator(".pane-header").first().click();
    await editor.rulesView.getByText("2 in code").waitFor();
    await editor.row("No “console.log”").locator(".monaco-tl-twistie").click();
    await editor.line("possible breach").waitFor();
  },

  async report(editor) {
    writeTranscripts(editor);
    await editor.start("rulelens.showUsage");
    await editor.answerMessage("transcripts of", "Read Transcripts");
    await editor.webview().getByText("git push --force").first().waitFor();
    await editor.rulesView.getByText("Broken by Claude").waitFor();
    await editor.run("notifications.clearAll");
  },

  async preview(editor) {
    await editor.run("workbench.action.closeAllEditors");
    await editor.run("workbench.action.closeSidebar");
    await editor.open("CLAUDE.md", "Never use `console.log`");
    await editor.chooseCodeAction("Enforce");
    const toast = editor.page.locator(".notification-toast", { hasText: "Discard" });
    while (!(await toast.isVisible())) {
      if (await editor.picker.isVisible()) await editor.page.keyboard.press("Enter");
      await editor.page.waitForTimeout(1500);
    }
    await editor.webview().getByText("The hook blocks").waitFor();
  },
};

/** Three conversations, in the last of which Claude breaks a rule. */
function writeTranscripts(editor) {
  const files = ["CLAUDE.md", "docs/architecture.md", "docs/glossary.md", ".claude/rules/commits.md"].map((name) => ({
    path: editor.pathOf(name),
    content: editor.read(name),
  }));
  const commands = ["pnpm start", "sed -i 's/date/day/' src/db/bookings.js", "git push --force"];
  for (const [index, command] of commands.entries()) {
    const rows = [
      { type: "attachment", attachment: { type: "instructions", files } },
      { type: "assistant", message: { content: [{ type: "tool_use", id: "a", name: "Bash", input: { command } }] } },
      { type: "user", message: { content: [{ type: "tool_result", tool_use_id: "a" }] } },
    ];
    const fields = { version: "2.1.358", cwd: editor.root, timestamp: new Date().toISOString() };
    editor.write(
      `~/.claude/projects/${editor.root.replace(/[^a-zA-Z0-9]/g, "-")}/${index}f3a9c1e-5b7d-4e20-8c64-a1d09b7e52f3.jsonl`,
      rows.map((row) => `${JSON.stringify({ ...fields, ...row })}\n`).join(""),
    );
  }
}

function prepare({ root, home }) {
  makeExample(root);
  fs.mkdirSync(path.join(home, ".claude"));
}

const settings = {
  "breadcrumbs.enabled": false,
  "editor.stickyScroll.enabled": false,
  "window.commandCenter": false,
  "window.title": "${rootName}",
  "workbench.colorTheme": theme,
};
const { extensions, remove } = await installExtensions();
let host;
try {
  host = await launchHost(extensions, { viewport: { width: 1200, height: 680 } });
  const editor = await host.openEditor({ name: "tool-library", prepare, settings });
  for (const [name, arrange] of Object.entries(SCENES)) {
    await arrange(editor);
    await editor.idle();
    // Where the pointer shows no tooltip.
    await editor.page.mouse.move(24, 480);
    await editor.page.locator(".statusbar .codicon-modifier-spin").first().waitFor({ state: "hidden" });
    const save = (subfolder, clip) =>
      editor.page.screenshot({ path: path.join(folder, subfolder, `${name}.png`), animations: "disabled", clip });
    await save("docs/images");
    if (name in WALKTHROUGH_CLIPS) await save("media/walkthrough", WALKTHROUGH_CLIPS[name]);
  }
} finally {
  await host?.stop();
  remove();
}
