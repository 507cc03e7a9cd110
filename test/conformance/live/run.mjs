/** Replays the recordings against a real Claude Code, or compares it with the loader on random trees. */
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { readOptions, USAGE } from "./options.mjs";

/** $0 is a copy of /etc, in which the managed files can come and go unseen by the rest of the machine. */
const ENTER_NAMESPACE = 'ip link set lo up && mount --bind "$0" /etc && RULELENS_PRIVATE_ETC=1 exec "$@"';

function installNewest(folder) {
  const name = `@anthropic-ai/claude-code-linux-${process.arch}`;
  execFileSync("npm", ["install", "--silent", "--ignore-scripts", "--prefix", folder, `${name}@latest`], {
    stdio: "inherit",
  });
  return path.join(folder, "node_modules", name, "claude");
}

function runInNamespace(args) {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "rulelens-live-"));
  try {
    const claude = process.env.CLAUDE_BIN ?? installNewest(path.join(scratch, "claude"));
    const etc = path.join(scratch, "etc");
    execFileSync("cp", ["-a", "/etc", etc]);
    const script = fileURLToPath(new URL("compare.mjs", import.meta.url));
    const { status, error } = spawnSync(
      "unshare",
      ["--net", "--mount", "sh", "-c", ENTER_NAMESPACE, etc, process.execPath, script, ...args],
      { stdio: "inherit", env: { PATH: process.env.PATH, CLAUDE_BIN: path.resolve(claude) } },
    );
    if (error) throw error;
    return status ?? 1;
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

function main(args) {
  if (readOptions(args).help) return console.log(USAGE);
  if (process.platform !== "linux" || process.getuid() !== 0) {
    throw new Error("This needs Linux and root, to give Claude Code a namespace with no network but loopback.");
  }
  process.exitCode = runInNamespace(args);
}

try {
  main(process.argv.slice(2));
} catch (error) {
  console.error(error.message);
  process.exitCode = 2;
}
