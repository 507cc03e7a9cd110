/** Desktop VS Code, which @vscode/test-electron downloads into .vscode-test/. */
import { downloadAndUnzipVSCode, runVSCodeCommand } from "@vscode/test-electron";
import { _electron as electron } from "playwright-core";

export function desktop(version) {
  const argumentsFor = ({ userData, extensions }) => [`--user-data-dir=${userData}`, `--extensions-dir=${extensions}`];

  return {
    async install(profile, packages) {
      const installs = packages.map((file) => `--install-extension=${file}`);
      await runVSCodeCommand([...argumentsFor(profile), ...installs], { version });
    },

    async start(profile, { trusted, environment, viewport }) {
      const flags = [
        "--no-sandbox",
        "--disable-updates",
        "--skip-welcome",
        "--skip-release-notes",
        "--use-inmemory-secretstorage",
      ];
      if (trusted) flags.push("--disable-workspace-trust");
      // The first would start the editor as plain Node, and the second would lead to the contributor's own memory files.
      const { ELECTRON_RUN_AS_NODE, CLAUDE_CONFIG_DIR, ...inherited } = process.env;
      async function openWindow(target) {
        const application = await electron.launch({
          executablePath: await downloadAndUnzipVSCode(version),
          args: [...argumentsFor(profile), ...flags, target ?? "--new-window"],
          env: { ...inherited, HOME: profile.home, USERPROFILE: profile.home, ...environment },
        });
        const page = await application.firstWindow();
        await page.setViewportSize(viewport);
        return { page, close: () => application.close() };
      }
      return { openWindow, stop() {} };
    },
  };
}
