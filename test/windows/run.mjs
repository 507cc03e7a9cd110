// `npm run test:windows`: the command line and the language server on Windows' own Node. Elsewhere that takes Wine on
// the PATH, and a node.exe, which RULELENS_WINDOWS_NODE names.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

const TESTS = ["--test-reporter=spec", "test/windows/suite.mjs"];
const TIMEOUT_MS = 900_000;

function underWine(node) {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "rulelens-wine-"));
  const log = path.join(scratch, "log.txt");
  // Node cannot write to a pipe that comes from outside Wine.
  const output = fs.openSync(log, "a");
  const env = {
    PATH: process.env.PATH,
    HOME: scratch,
    // Wine takes the encoding of file names from the locale.
    LC_ALL: "C.UTF-8",
    WINEPREFIX: path.join(scratch, "prefix"),
    WINEDEBUG: "-all",
    // Or it would offer to download Mono and Gecko, and add itself to the desktop's menus.
    WINEDLLOVERRIDES: "mscoree,mshtml,winemenubuilder.exe=",
  };
  function succeeds(program, ...args) {
    const { status, error } = spawnSync(program, args, { env, stdio: ["ignore", output, output], timeout: TIMEOUT_MS });
    if (error) console.error(`Cannot run ${program}: ${error.message}`);
    return status === 0;
  }
  // Node refuses to start on the version of Windows that Wine claims by default.
  const passed = succeeds("wine", "winecfg", "-v", "win10") && succeeds("wine", node, ...TESTS);
  // These concern only the scratch prefix, whose server would go on writing to it.
  succeeds("wineserver", "--kill");
  succeeds("wineserver", "--wait");
  fs.closeSync(output);
  process.stdout.write(fs.readFileSync(log));
  fs.rmSync(scratch, { recursive: true });
  return passed;
}

function run() {
  if (process.platform === "win32")
    return spawnSync(process.execPath, TESTS, { stdio: "inherit", timeout: TIMEOUT_MS }).status === 0;
  const node = process.env.RULELENS_WINDOWS_NODE;
  if (node && fs.existsSync(node)) return underWine(node);
  console.error(`Set RULELENS_WINDOWS_NODE to a node.exe. This puts one in FOLDER:
  micromamba create --prefix FOLDER --platform win-64 --override-channels --channel conda-forge nodejs=20`);
  return false;
}

process.exitCode = run() ? 0 : 1;
