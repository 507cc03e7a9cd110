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

/**
 * Opens a window with a scratch home. `prepare` is given the project's folder and the home, to fill them.
 * `open` is a folder or a workspace file, from the project's folder, or null for an empty window.
 */
export async function launchEditor(extensions, { prepare, open = ".", name = "project", settings, ...options }) {
  const { trusted = true, viewport = { width: 1280, height: 900 }, scale = 1 } = options;
  const scratch = makeScratch();
  const [root, home, userData] = [name, "home", "data"].map((folder) => path.join(scratch, folder));
  for (const folder of [root, home, path.join(userData, "User")]) fs.mkdirSync(folder, { recursive: true });
  const allSettings = { ...SETTINGS, "rulelens.managedDir": path.join(scratch, "managed"), ...settings };
  fs.writeFileSync(path.join(userData, "User/settings.json"), JSON.stringify(allSettings));
  prepare({ root, home });

  const driver = await listenForDriver(scratch);
  let window;
  const close = async () => {
    await window?.close();
    driver.close();
    removeScratch(scratch);
  };
  try {
    const target = open === null ? undefined : path.join(root, open);
    const environment = { RULELENS_DRIVER_SOCKET: driver.address };
    window = await chooseHost().launch(
      { home, userData, extensions },
      { target, trusted, environment, viewport, scale },
    );
    window.page.setDefaultTimeout(PATIENCE_MS);
    await driver.connected;
    return new Editor({ page: window.page, call: driver.call, reconnected: driver.reconnected, root, home, close });
  } catch (error) {
    await close();
    throw error;
  }
}
