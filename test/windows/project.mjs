import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

assert.equal(process.platform, "win32", "Start these tests with `npm run test:windows`.");

const scratch = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), "rulelens-")));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));

/** A copy, so that this system's cache of compiled code stays out of dist/. */
export const CLI = path.join(scratch, "cli.js");
for (const name of ["cli.js", "commands.js", "server.js"]) fs.copyFileSync(`dist/${name}`, path.join(scratch, name));

export const crlf = (text) => text.replaceAll("\n", "\r\n");

const SHOP = {
  "CLAUDE.md": "# Shop\n\n@docs/style.md\n\n## Routes\n\n- Each file in `api/routes/` exports one handler.\n",
  "docs/style.md": "Indent with tabs.\n",
  "api/routes/cart.ts": "",
  "web/page.ts": "",
  ".claude/rules/web.md": "---\npaths: web/**\n---\nName each page.\n",
};

/** A repository with CRLF in its files, and a space and an accent in its path. `~/` is a home folder of its own. */
export function project(files = {}) {
  const top = fs.mkdtempSync(path.join(scratch, "test-"));
  const [root, home] = [path.join(top, "My Café"), path.join(top, "Home")];
  const at = (file) => (file.startsWith("~/") ? path.join(home, file.slice(2)) : path.join(root, file));
  const env = { PATH: process.env.PATH, SystemRoot: process.env.SystemRoot, USERPROFILE: home };
  function write(file, text) {
    fs.mkdirSync(path.dirname(at(file)), { recursive: true });
    fs.writeFileSync(at(file), crlf(text));
  }
  fs.mkdirSync(home);
  for (const [file, text] of Object.entries({ ...SHOP, ...files })) write(file, text);
  // Wine has no git.
  if (spawnSync("git", ["init", "-q"], { cwd: root, env }).error) fs.mkdirSync(at(".git"));

  const managedDir = path.join(top, "Managed");
  function rulelens(args, { cwd = root, status = 0 } = {}) {
    const all = [CLI, ...args, "--managed-dir", managedDir];
    const result = spawnSync(process.execPath, all, { cwd, env, encoding: "utf8" });
    assert.equal(result.status, status, result.stdout + result.stderr);
    return result;
  }
  return {
    root,
    env,
    managedDir,
    at,
    write,
    rulelens,
    json: (args, options) => JSON.parse(rulelens([...args, "--format", "json"], options).stdout),
    read: (file) => fs.readFileSync(at(file), "utf8"),
    /** As they are spelt on the disk. */
    namesIn: (folder) => fs.readdirSync(at(folder)).sort(),
  };
}

export const withSlashes = (file) => file.replaceAll("\\", "/");
