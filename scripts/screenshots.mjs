// Makes the images in docs/images/ from the example project, in a real editor. Takes a theme's name and a folder.
import fs from "node:fs";
import path from "node:path";
import { installExtensions } from "../test/editor/support/install.mjs";
import { launchHost } from "../test/editor/support/launch.mjs";

const [theme = "Default Dark Modern", folder = "docs/images"] = process.argv.slice(2);

const FIRM_RULES = `# Firm rules

- Never use \`console.log\`.
- Never use \`eval()\`.
- Never run \`git push --force\`.
- Never edit \`migrations/\`.
- Always run \`npx tsc\` before committing.
`;

const SCENES = {
  async squiggles(editor) {
    await editor.run("workbench.action.closeSidebar");
    await editor.open("CLAUDE.md");
    await editor.page.locator(".squiggly-error").waitFor({ state: "attached" });
    await editor.page.locator(".codelens-decoration a").waitFor();
    await editor.run("workbench.actions.view.problems");
    await editor.page.locator(".markers-panel .monaco-list-row", { hasText: "dead-glob" }).waitFor();
    await editor.open("CLAUDE.md");
  },

  async context(editor) {
    await editor.run("workbench.action.closePanel");
    await editor.open("src/db/bookings.js");
    await editor.showView();
    await editor.row(".claude/rules/database.md. Project").waitFor();
    await editor.row(".claude/rules/database.md").click();
    await editor.line("src/db/**").getByText("files").waitFor();
    // On the section's title, where the pointer shows the toolbar and no tooltip.
    await editor.page.mouse.move(150, 76);
  },

  async map(editor) {
    await editor.run("workbench.action.closeSidebar");
    await editor.run("rulelens.showContextMap");
    await editor.webview().locator(".tile").first().waitFor();
  },

  async refactor(editor) {
    await editor.run("workbench.action.closeSidebar");
    await editor.open("CLAUDE.md", "## API routes");
    await editor.run("revealLine", { lineNumber: 20, at: "center" });
    await editor.untilCodeAction("Move to a path-scoped rule");
    await editor.run("editor.action.quickFix");
    await editor.page.locator(".action-widget").getByText("Move to a path-scoped rule").waitFor();
  },

  // It comes last, since it adds to the example.
  async rules(editor) {
    await editor.page.keyboard.press("Escape");
    editor.write(".claude/rules/firm.md", FIRM_RULES);
    editor.write(".eslintrc.json", JSON.stringify({ rules: { "no-eval": "error" } }));
    await editor.run("workbench.action.closeAllEditors");
    await editor.open(".claude/rules/firm.md");
    await editor.run("rulelens.showRules");
    await editor.view.locator(".pane-header").first().click();
    await editor.rulesView.getByText("ESLint").waitFor();
    const broken = editor.rulesView
      .getByRole("treeitem")
      .filter({ hasText: /~[1-9]/ })
      .first();
    await broken.locator(".monaco-tl-twistie").click();
    await editor.rulesView.getByText("server.js").waitFor();
    await editor.page
      .locator(".view-line", { hasText: /~[1-9]/ })
      .first()
      .waitFor();
  },
};

function prepare({ root, home }) {
  fs.cpSync("example", root, { recursive: true });
  fs.mkdirSync(path.join(home, ".claude"));
  fs.writeFileSync(path.join(home, ".claude/CLAUDE.md"), "Answer briefly, and ask before you delete a file.\n");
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
  const viewport = { width: 1200, height: 760 };
  host = await launchHost(extensions, { viewport, scale: 1.5 });
  const editor = await host.openEditor({ name: "tool-library", prepare, settings });
  for (const [name, arrange] of Object.entries(SCENES)) {
    await arrange(editor);
    await editor.page.locator(".statusbar .codicon-modifier-spin").first().waitFor({ state: "hidden" });
    await editor.page.screenshot({ path: path.join(folder, `${name}.png`), animations: "disabled" });
  }
} finally {
  await host?.stop();
  remove();
}
