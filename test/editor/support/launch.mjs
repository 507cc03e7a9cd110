import fs from "node:fs";
import path from "node:path";
import { listenForDriver } from "./driver-link.mjs";
import { Editor } from "./editor.mjs";
import { chooseHost, makeScratch, removeScratch } from "./install.mjs";
import { PATIENCE_MS } from "./patience.mjs";

/** An editor that stays off the network, saves nothing by itself, and draws its dialogs where a test can see them. */
const SETTINGS = {
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  // Or opening a file would move the explorer's selection a moment later.
  "explorer.autoReveal": false,
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "files.simpleDialog.enable": true,
  "git.enabled": false,
  "json.schemaDownload.enable": false,
  "security.workspace.trust.startupPrompt": "never",
  "telemetry.telemetryLevel": "off",
  "typescript.disableAutomaticTypeAcquisition": true,
  "window.dialogStyle": "custom",
  "window.menuStyle": "custom",
  "window.titleBarStyle": "custom",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
};

/** Starts the editor's host, which opens one window at a time. */
export async function launchHost(
  extensions,
  { trusted = true, viewport = { width: 1280, height: 900 }, scale = 1 } = {},
) {
  const scratch = makeScratch();
  const [home, userData] = ["home", "data"].map((folder) => path.join(scratch, folder));
  for (const folder of [home, path.join(userData, "User")]) fs.mkdirSync(folder, { recursive: true });
  const driver = await listenForDriver(scratch);
  const environment = { RULELENS_DRIVER_SOCKET: driver.address };
  let host;
  async function stop() {
    await host?.stop();
    driver.close();
    removeScratch(scratch);
  }
  try {
    host = await chooseHost().start({ home, userData, extensions }, { trusted, environment, viewport, scale });
  } catch (error) {
    await stop();
    throw error;
  }

  /**
   * Each window has a new folder, an empty home and its own settings. `prepare` is given the folder and the home, to fill
   * them. `open` is a folder or a workspace file, from the project's folder, or null for an empty window.
   */
  async function openEditor({ prepare, open = ".", name = "project", settings }) {
    const root = path.join(fs.mkdtempSync(path.join(scratch, "w")), name);
    removeScratch(home);
    for (const folder of [root, home]) fs.mkdirSync(folder);
    const allSettings = { ...SETTINGS, "rulelens.managedDir": path.join(scratch, "managed"), ...settings };
    fs.writeFileSync(path.join(userData, "User/settings.json"), JSON.stringify(allSettings));
    prepare({ root, home });

    const connected = driver.nextWindow();
    const window = await host.openWindow(open === null ? undefined : path.join(root, open));
    window.page.setDefaultTimeout(PATIENCE_MS);
    await connected;
    async function close() {
      await window.close();
      await driver.hangUp();
    }
    const editor = new Editor({
      page: window.page,
      call: driver.call,
      nextWindow: driver.nextWindow,
      root,
      home,
      close,
    });
    // The first time that code-server reads a workspace file, it can lose the folders. From then on it has them cached.
    if (open?.endsWith(".code-workspace")) await editor.reload();
    return editor;
  }

  return { openEditor, stop };
}
