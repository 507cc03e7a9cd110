// `npm start [FOLDER]`: checks a folder, or a copy of the example project.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { makeExample } from "./example.mjs";

const cli = path.resolve("dist/cli.js");
const args = process.argv.slice(2);
const check = (cwd, ...more) => spawnSync(process.execPath, [cli, "check", ...more], { cwd, stdio: "inherit" }).status;

if (args.length > 0) {
  process.exitCode = check(process.env.INIT_CWD, ...args);
} else {
  // In place, the example would be a mere subfolder of this repository. Its faults are on purpose.
  const copy = fs.mkdtempSync(path.join(os.tmpdir(), "rulelens-example-"));
  makeExample(copy);
  process.exitCode = check(copy, "--fail-on", "never");
  fs.rmSync(copy, { recursive: true });
}
