import fs from "node:fs";
import path from "node:path";
import { setTimeout as delay } from "node:timers/promises";

/** A window under test. Files are named from the project's folder, or from `~`. */
export class Editor {
  constructor({ page, call, reconnected, root, home, close }) {
    Object.assign(this, { page, call, reconnected, root, home, close });
    this.view = page.locator(".part.sidebar");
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

  /** Writes a file and opens it. Waits until the editor has seen the new text too. */
  async startWith(name, text, at) {
    this.write(name, text);
    do {
      await this.open(name);
      await this.run("workbench.action.files.revert");
    } while ((await this.active()).text !== text);
    await this.open(name, at);
  }

  async closeAll() {
    await this.run("workbench.action.files.saveAll");
    while ((await this.active()).file) await this.run("workbench.action.revertAndCloseActiveEditor");
  }

  async renameInExplorer(name, newName) {
    await this.call(
      (vscode, file) => vscode.commands.executeCommand("revealInExplorer", vscode.Uri.file(file)),
      this.pathOf(name),
    );
    await this.view.locator('[role="treeitem"].focused', { hasText: path.basename(name) }).waitFor();
    // Not F2: the row is marked before the explorer has the keyboard.
    await this.run("workbench.files.action.focusFilesExplorer");
    await this.run("renameFile");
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

  /** A view that has just opened takes the focus a moment later, which closes the palette. */
  async runFromPalette(title) {
    const name = `Rulelens: ${title}`;
    for (let tries = 1; ; tries++) {
      await this.run("workbench.action.quickOpen", `>${name}`);
      try {
        return await this.option(name).click({ timeout: 3000 * tries });
      } catch (error) {
        if (tries === 7) throw error;
      }
    }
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
            exitCode === null && spawnargs?.some((word) => /rulelens.*dist.server\.js$/.test(word)),
        )
        .map(({ pid }) => pid),
    );
  }

  /** The view's rows in order, indented by depth, each as "label | description". */
  rows() {
    return this.view.getByRole("treeitem").evaluateAll((rows) =>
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

  /** The frame of the webview that holds an element. */
  async webview(selector) {
    for (;;) {
      for (const frame of this.page.frames())
        if (
          await frame
            .locator(selector)
            .count()
            .catch(() => 0)
        )
          return frame;
      await this.page.waitForTimeout(200);
    }
  }

  async reload() {
    await this.run("workbench.action.quickOpen", ">Developer: Reload Window");
    await Promise.all([this.reconnected(), this.option("Developer: Reload Window").click()]);
  }

  async pressInToolbar(title) {
    await this.view.hover();
    await this.view.getByRole("button", { name: title }).click();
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

  /** Looks in the notification centre, since a toast could be gone before a slow machine gets to it. */
  async notification(text) {
    const item = this.page.locator(".notifications-center .notification-list-item", { hasText: text }).first();
    // The centre closes when its last item goes, which can be just before the next one comes.
    for (let tries = 1; ; tries++) {
      await this.run("notifications.showList");
      try {
        await item.waitFor({ timeout: 2000 * tries });
        return item;
      } catch (error) {
        if (tries === 9) throw error;
      }
    }
  }

  /** The newest ones, as far as they fit on the screen. */
  async notifications() {
    await this.run("notifications.showList");
    const texts = await this.page.locator(".notifications-center .notification-list-item-message").allTextContents();
    await this.run("notifications.hideList");
    return texts;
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

  /** Waits for a refactor, and says yes to its dialog or preview if it has one. */
  async consentIfAsked(refactoring) {
    const apply = this.page.getByRole("button", { name: /^Apply/ }).first();
    const end = refactoring.then(() => true);
    while (!(await Promise.race([end, delay(100, false)]))) {
      if (await apply.isVisible()) return Promise.all([apply.click(), end]);
    }
  }

  /** Adds text at the end of a file, and leaves that file active. */
  async append(name, text) {
    await this.open(name);
    await this.run("cursorBottom");
    await this.run("type", { text });
  }

  /** The editor starts its file watcher some time after the window opens. */
  untilWatching() {
    return this.call(async (vscode, file) => {
      const probe = vscode.Uri.file(file);
      const watcher = vscode.workspace.createFileSystemWatcher("**/.probe");
      let isSeen = false;
      watcher.onDidCreate(() => (isSeen = true));
      watcher.onDidChange(() => (isSeen = true));
      while (!isSeen) {
        await vscode.workspace.fs.writeFile(probe, new Uint8Array(1));
        await new Promise((resolve) => setTimeout(resolve, 500));
      }
      watcher.dispose();
      await vscode.workspace.fs.delete(probe);
    }, this.pathOf(".probe"));
  }

  /** A line of the active editor, as it is drawn. */
  line(text) {
    return this.page.locator(".editor-instance .view-line", { hasText: text }).first();
  }

  /** Opens the light bulb's menu at the cursor, once it has this entry, and gives the entry. */
  async showCodeAction(title) {
    const entry = this.page.locator(".action-widget .monaco-list-row", { hasText: title }).first();
    await this.call(async (vscode, title) => {
      const { document, selection } = vscode.window.activeTextEditor;
      const list = () => vscode.commands.executeCommand("vscode.executeCodeActionProvider", document.uri, selection);
      for (let tries = 0; !(await list()).some((action) => action.title.includes(title)); tries++) {
        if (tries === 600) throw new Error(`No code action is called "${title}".`);
        await new Promise((resolve) => setTimeout(resolve, 100));
      }
    }, title);
    // New diagnostics cancel a menu that is on its way.
    for (let tries = 1; !(await entry.isVisible()); tries++) {
      await this.run("editor.action.quickFix");
      await entry.waitFor({ timeout: 2000 * tries }).catch((error) => {
        if (tries === 8) throw error;
      });
    }
    return entry;
  }

  async chooseCodeAction(title) {
    const entry = await this.showCodeAction(title);
    // The menu ignores the pointer until it has moved.
    await entry.hover({ force: true });
    await entry.click();
  }
}
