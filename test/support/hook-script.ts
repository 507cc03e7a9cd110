/** A scratch project in which the built script runs, as Claude Code would run it. */
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { onTestFinished } from "vitest";

export function hookProject(files: Record<string, string> = {}) {
  const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "rulelens [a] ")));
  onTestFinished(() => fs.rmSync(scratch, { recursive: true }));
  const root = path.join(scratch, "repo");
  const at = (file: string) => path.join(root, file);
  const env = { PATH: process.env.PATH, HOME: scratch, USERPROFILE: scratch, TMPDIR: scratch };

  function write(file: string, text = "") {
    fs.mkdirSync(path.dirname(at(file)), { recursive: true });
    fs.writeFileSync(at(file), text);
  }

  function sh(line: string) {
    const { status, stderr } = spawnSync("sh", ["-ec", line], { cwd: root, env, encoding: "utf8" });
    if (status !== 0) throw new Error(`${line}: ${stderr}`);
  }

  function run(name: string, list: object, call: object, project = root) {
    write(`../hooks/${name}.json`, JSON.stringify({ version: 1, ...list }));
    const input = JSON.stringify({ cwd: root, session_id: "one", ...call });
    return spawnSync(process.execPath, [at("../hooks/rulelens.mjs"), name, project], { input, env, encoding: "utf8" });
  }

  fs.cpSync("dist/hooks", at("../hooks"), { recursive: true });
  write(
    "../.gitconfig",
    '[user]\nname = a\nemail = a@example.com\n[init]\ndefaultBranch = main\n[protocol "file"]\nallow = always\n',
  );
  for (const [file, text] of Object.entries({ "README.md": "", ...files })) write(file, text);
  sh("git init && git add . && git commit -m Start");
  return { root, at, write, sh, run };
}

export const bash = (command: string) => ({ tool_name: "Bash", tool_input: { command } });
