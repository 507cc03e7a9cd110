/** VS Code behind a browser, for machines without a desktop. It is a remote window too. */
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { chromium } from "playwright-core";

const CHROMIUM_NAMES = ["chromium", "chromium-browser", "google-chrome"];

/** The conda prefix that is given, or the newest that `.ci/run` has installed. */
export function findCodeServer() {
  if (process.env.RULELENS_CODE_SERVER) return process.env.RULELENS_CODE_SERVER;
  const cache = path.join(process.env.XDG_CACHE_HOME || path.join(os.homedir(), ".cache"), "rulelens");
  const names = fs.existsSync(cache) ? fs.readdirSync(cache).filter((name) => name.startsWith("code-server-")) : [];
  const newest = names.sort(new Intl.Collator("en", { numeric: true }).compare).at(-1);
  return newest && path.join(cache, newest);
}

function findChromium() {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const candidates = CHROMIUM_NAMES.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  const found = process.env.RULELENS_CHROMIUM ?? candidates.find((file) => fs.existsSync(file));
  if (!found) throw new Error("code-server needs Chromium. Put it on the PATH, or name it in RULELENS_CHROMIUM.");
  return found;
}

export function codeServerAt(prefix) {
  // Not bin/code-server, a shell script whose end can leave the server running.
  const node = path.join(prefix, "bin/node");
  const entry = path.join(prefix, "share/code-server/out/node/entry.js");
  if (!fs.existsSync(entry)) throw new Error(`${prefix} is not a conda prefix with code-server in it.`);
  const argumentsFor = ({ userData, extensions }) => [
    entry,
    "--user-data-dir",
    userData,
    "--extensions-dir",
    extensions,
  ];
  const environmentFor = ({ home }) => ({ PATH: process.env.PATH, HOME: home, EXTENSIONS_GALLERY: "{}" });

  return {
    async install(profile, packages) {
      const installs = packages.flatMap((file) => ["--install-extension", file]);
      execFileSync(node, [...argumentsFor(profile), ...installs], { env: environmentFor(profile) });
    },

    async start(profile, { trusted, environment, viewport, scale }) {
      const executablePath = findChromium();
      const flags = [
        "--auth=none",
        "--bind-addr=127.0.0.1:0",
        "--disable-telemetry",
        "--disable-update-check",
        "--disable-proxy",
      ];
      if (trusted) flags.push("--disable-workspace-trust");
      // Each window leaves a socket in the runtime folder.
      const env = { ...environmentFor(profile), XDG_RUNTIME_DIR: profile.userData, ...environment };
      const server = spawn(node, [...argumentsFor(profile), ...flags], { env, detached: true });
      const stopServer = () => {
        process.off("exit", stopServer);
        if (server.exitCode === null) process.kill(-server.pid, "SIGKILL");
      };
      process.on("exit", stopServer);

      let browser;
      const stop = async () => {
        await browser?.close();
        stopServer();
      };
      try {
        const url = await urlOf(server);
        const args = ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
        browser = await chromium.launch({ executablePath, args });
        const context = await browser.newContext({ viewport, deviceScaleFactor: scale });
        return { openWindow: (target) => openWindow(context, url, target), stop };
      } catch (error) {
        await stop();
        throw error;
      }
    },
  };
}

/** Windows share the browser's cache of scripts, for a faster start, but none of the editor's state. */
async function openWindow(context, url, target) {
  const page = await context.newPage();
  const session = await context.newCDPSession(page);
  await session.send("Storage.clearDataForOrigin", { origin: url, storageTypes: "indexeddb,local_storage" });
  await page.goto(`${url}/?${queryFor(target)}`, { waitUntil: "commit" });
  return { page, close: () => page.close() };
}

function queryFor(target) {
  if (target === undefined) return "ew=true";
  return new URLSearchParams({ [target.endsWith(".code-workspace") ? "workspace" : "folder"]: target });
}

function urlOf(server) {
  return new Promise((resolve, reject) => {
    let log = "";
    const read = (chunk) => {
      log += chunk;
      const [, url] = /listening on (http:\/\/127\.0\.0\.1:\d+)\//.exec(log) ?? [];
      if (url) resolve(url);
    };
    server.stdout.on("data", read);
    server.stderr.on("data", read);
    once(server, "exit").then(() => reject(new Error(`code-server ended early:\n${log}`)), reject);
  });
}
