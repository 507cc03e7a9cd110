import fs from "node:fs";
import path from "node:path";
import { until } from "./patience.mjs";

/** A window under test. Files are named from the project's folder, or from `~`. */
export class Editor {
  constructor({ page, call, nextWindow, root, home, close }) {
    Object.assign(this, { page, call, nextWindow, root, home, close });
    this.view = page.locator(".part.sidebar");
    this.rulesView = this.view.locator(".pane", { has: page.locator('.pane-header[aria-label^="Rules"]') });
    this.statusItem = page.locator('.statusbar-item[id$="rulelens.tokens"]');
    this.picker = page.locator(".quick-input-widget");
  }

  pathOf(name) {
    return name.startsWith("~/") ? path.join(this.home, name.slice(2)) : path.resolve(this.root, name);
  }

  /** From the disk. Undefined if the file is not there. */
  read(name) {
    return fs.existsSync(this.pathOf(name)) ? fs.readFileSync(this.pathOf(name), "utf8") : undefined;
  }

  write(name, content) {
    fs.mkdirSync(path.dirname(this.pathOf(name)), { recursive: true });
    fs.writeFileSync(this.pathOf(name), content);
  }

  exists(name) {
    return fs.existsSync(this.pathOf(name));
  }

  remove(name) {
    fs.rmSync(this.pathOf(name), { force: true });
  }

  /** Takes an entry at the top of the project. */
  async renameInExplorer(name, newName) {
    await this.view.getByRole("treeitem", { name, exact: true }).click();
    await this.page.keyboard.press("F2");
    await this.view.locator(".explorer-item input").fill(newName);
    await this.page.keyboard.press("Enter");
  }

  /** Puts the cursor before the first occurrence of `at`. */
  async open(name, at = "") {
    await this.call(
      async (vscode, file, at) => {
        const document = await vscode.workspace.openTextDocument(file);
        const cursor = document.positionAt(document.getText().indexOf(at));
        await vscode.window.showTextDocument(document, { selection: new vscode.Range(cursor, cursor), preview: false });
      },
      this.pathOf(name),
      at,
    );
  }

  /** The active editor's file, text and language. */
  active() {
    return this.call((vscode) => {
      const { document, selection } = vscode.window.activeTextEditor ?? {};
      if (!document) return {};
      const { uri, languageId, isDirty } = document;
      return { file: uri.fsPath, text: document.getText(), line: selection.start.line, languageId, isDirty };
    });
  }

  /** Waits for the command to end. */
  run(command, ...parameters) {
    return this.call(
      async (vscode, ...call) => void (await vscode.commands.executeCommand(...call)),
      command,
      ...parameters,
    );
  }

  /** For a command that asks questions. Its end, or its failure, shows in what the test waits for next. */
  start(command, ...parameters) {
    return this.call((vscode, ...call) => void vscode.commands.executeCommand(...call), command, ...parameters);
  }

  async runFromPalette(title) {
    await this.run("workbench.action.quickOpen", `>${title}`);
    await this.option(title).click();
  }

  /** Waits until the extension has done all that it has begun. */
  idle() {
    return this.call(async (vscode) => (await vscode.extensions.getExtension("rulelens.rulelens").activate()).idle());
  }

  /** The texts of the extension's notifications so far. */
  messages() {
    return this.call((vscode) => {
      const extension = vscode.extensions.getExtension("rulelens.rulelens");
      return extension.isActive ? extension.exports.messages.map(({ text }) => text) : [];
    });
  }

  /** Waits for a notification with these words, and gives its whole text. */
  message(words) {
    return until(`a message with "${words}"`, async () =>
      (await this.messages()).findLast((text) => text.includes(words)),
    );
  }

  async answerMessage(words, button) {
    await this.call(
      (vscode, text, button) => {
        const { messages } = vscode.extensions.getExtension("rulelens.rulelens").exports;
        const message = messages.findLast((message) => message.text === text);
        if (!message.buttons.includes(button)) throw new Error(`The buttons are: ${message.buttons.join(", ")}.`);
        message.answer(button);
      },
      await this.message(words),
      button,
    );
  }

  /** Waits until the view is drawn, since it takes the keyboard as it opens, which would close a picker. */
  async showView() {
    await this.run("rulelens.showEffectiveContext");
    await this.row("Total").waitFor();
    // Only rows that fit are drawn, so the view gets the whole side bar.
    const rules = this.rulesView.locator(".pane-header");
    if ((await rules.getAttribute("aria-expanded")) === "true") await rules.click();
  }

  configure(key, value) {
    return this.call((vscode, key, value) => vscode.workspace.getConfiguration().update(key, value, true), key, value);
  }

  /** The ids of the checks that the editor shows for a file. */
  checksIn(name) {
    return this.call((vscode, file) => {
      const ours = vscode.languages
        .getDiagnostics(vscode.Uri.file(file))
        .filter(({ source }) => /rulelens/i.test(source));
      return ours.map(({ code }) => code.value ?? code);
    }, this.pathOf(name));
  }

  /** The processes of our server, which are children of the extension host. */
  serverIds() {
    return this.call(() =>
      process
        ._getActiveHandles()
        .filter(
          ({ spawnargs, exitCode }) =>
            exitCode === null && spawnargs?.some((word) => /rulelens.*dist.cli\.js$/.test(word)),
        )
        .map(({ pid }) => pid),
    );
  }

  /** A view's rows in order, indented by depth, each as "label | description". */
  rows(view = this.view.locator(".pane").first()) {
    return view.getByRole("treeitem").evaluateAll((rows) =>
      rows
        .sort((a, b) => a.dataset.index - b.dataset.index)
        .map((row) => {
          const words = [".label-name", ".label-description"].map((part) => row.querySelector(part)?.textContent);
          return "  ".repeat(row.ariaLevel - 1) + words.filter(Boolean).join(" | ");
        }),
    );
  }

  /** By the start of its accessible label. */
  row(label) {
    return this.view.locator(`.monaco-list-rows [role="treeitem"][aria-label^=${JSON.stringify(label)}]`).first();
  }

  /** The page of the one webview that is open. */
  webview() {
    return this.page.frameLocator("iframe.webview").frameLocator("#active-frame");
  }

  async reload() {
    // The window may be gone before it answers.
    await Promise.all([Promise.allSettled([this.start("workbench.action.reloadWindow")]), this.nextWindow()]);
  }

  async pressInToolbar(title) {
    const header = this.view.locator(".pane-header").first();
    await header.hover();
    await header.locator(".actions").getByRole("button", { name: title }).click();
  }

  /** A row shows its buttons only under the mouse, and a view's message can come late and push the row away from it. */
  pressInRow(label, title) {
    return this.row(label).getByRole("button", { name: title, includeHidden: true }).dispatchEvent("click");
  }

  async chooseInMenu(title) {
    const entry = this.page.getByRole("menuitem", { name: title });
    // A menu ignores clicks for a moment after it opens, but not keys.
    await entry.hover();
    await this.page.keyboard.press("Enter");
  }

  option(text) {
    return this.picker.locator(".monaco-list-row", { hasText: text }).first();
  }

  /** Asks for a refactor at the cursor, with its answers given. Waits for it to end. */
  refactor(refactor, answers) {
    return this.call(
      async (vscode, refactor, answers) => {
        const { document, selection } = vscode.window.activeTextEditor;
        const place = { line: selection.start.line, character: selection.start.character };
        const call = { refactor, answers, uri: document.uri.toString(), range: { start: place, end: place } };
        await vscode.commands.executeCommand("rulelens.refactor", call);
      },
      refactor,
      answers,
    );
  }

  /** Waits for a refactor's preview, applies it, and waits for the refactor to end. */
  async applyPreviewOf(refactoring) {
    await Promise.all([
      refactoring,
      this.page
        .locator(".editor-actions")
        .getByText(/^Apply/)
        .click(),
    ]);
  }

  /** Runs a command such as undo in a file, and waits for the other files to follow. */
  async runIn(name, command) {
    await this.open(name);
    await this.run(command);
    await this.idle();
  }

  tabs() {
    return this.call((vscode) => vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs.map(({ label }) => label)));
  }

  /** Adds text at the end of a file, and leaves that file active. */
  async append(name, text) {
    await this.open(name);
    await this.run("cursorBottom");
    await this.run("type", { text });
  }

  /** The editor starts its file watcher some time after the window opens, and does not say when. */
  async untilWatching() {
    await this.call((vscode) => {
      const watcher = vscode.workspace.createFileSystemWatcher("**/.probe");
      for (const onEvent of [watcher.onDidCreate, watcher.onDidChange]) onEvent(() => (globalThis.isWatching = true));
    });
    await until("the file watcher", () => {
      this.write(".probe", "");
      return this.call(() => globalThis.isWatching);
    });
    this.remove(".probe");
  }

  /** A line of the active editor, as it is drawn. */
  line(text) {
    return this.page.locator(".editor-instance .view-line", { hasText: text }).first();
  }

  /** Starts the code action at the cursor. The editor's own menu is left out, since any background check can close it. */
  async chooseCodeAction(title) {
    await this.untilCodeAction(title);
    await this.call(async (vscode) => {
      const { edit, command } = globalThis.codeAction;
      if (edit) await vscode.workspace.applyEdit(edit);
      if (command) void vscode.commands.executeCommand(command.command, ...command.arguments);
    });
  }

  /** While providers of code actions are still starting, the editor cancels a search for them. */
  untilCodeAction(title) {
    const find = async (vscode, title) => {
      const { document, selection } = vscode.window.activeTextEditor;
      const actions = await vscode.commands
        .executeCommand("vscode.executeCodeActionProvider", document.uri, selection, undefined, 100)
        .then(undefined, (error) => (error.name === "Canceled" ? [] : Promise.reject(error)));
      globalThis.codeAction = actions.find((action) => action.title.includes(title));
      return globalThis.codeAction !== undefined;
    };
    return until(`a code action called "${title}"`, () => this.call(find, title));
  }
}
