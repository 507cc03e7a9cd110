import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { describe, test } from "node:test";
import { CLI, project } from "./project.mjs";

/** Runs a script as Claude Code does, in a project whose path is spelt in other letters than the disk's. */
function runHook(disk, name, list, call) {
  disk.write(`.claude/hooks/${name}.json`, JSON.stringify({ version: 1, ...list }));
  fs.copyFileSync("dist/hooks/rulelens.mjs", disk.at(".claude/hooks/rulelens.mjs"));
  const root = disk.root.toLowerCase();
  const options = { env: { ...disk.env, CLAUDE_PROJECT_DIR: root }, input: JSON.stringify(call), encoding: "utf8" };
  return spawnSync(process.execPath, [disk.at(".claude/hooks/rulelens.mjs"), name, root], options);
}

describe("the hooks", () => {
  test("the guard knows a program by its path in PowerShell", () => {
    const call = { tool_name: "PowerShell", tool_input: { command: "C:\\Git\\cmd\\git.exe add -A" } };
    const { status, stderr } = runHook(project(), "guard", { rules: [{ command: "git add -A" }] }, call);
    assert.equal(status, 2, stderr);
  });

  test("an edit that adds banned code is blocked within the rule's paths", () => {
    const disk = project();
    const rules = [{ code: ["console.log("], paths: ["api/routes/**"] }];
    const write = (file) =>
      runHook(disk, "check-code", { rules }, { tool_input: { file_path: disk.at(file), content: "console.log(1);" } });
    assert.match(write("api/routes/new/a.ts").stderr, /api\/routes\/new\/a\.ts:1/);
    assert.equal(write("web/a.ts").status, 0);
  });

  test("a command runs for an edited file", () => {
    const disk = project();
    const run = [process.execPath, "-e", "fs.writeFileSync(process.argv[1], 'formatted')", "{file}"];
    const call = { tool_input: { file_path: disk.at("api/routes/cart.ts") } };
    const { stderr } = runHook(disk, "after-edit", { commands: [{ run, paths: ["api/routes/*.ts"] }] }, call);
    assert.equal(disk.read("api/routes/cart.ts"), "formatted", stderr);
  });

  test("the plugin's hook tells of a line that the turn has made false, however the folder is spelt", () => {
    const disk = project();
    const told = (hook_event_name, cwd) => {
      const input = JSON.stringify({ session_id: "one", hook_event_name, cwd });
      return spawnSync(process.execPath, [CLI, "hook"], { env: disk.env, input, encoding: "utf8" }).stdout;
    };
    assert.equal(told("UserPromptSubmit", disk.at("web").toLowerCase()), "");
    fs.rmSync(disk.at("docs/style.md"));
    assert.match(told("Stop", disk.root), /1 problem.*- CLAUDE\.md:3 error dead-import/);
    assert.equal(told("Stop", disk.root), "");
  });

  test("a file is not given twice where Claude Code loads it itself", () => {
    const disk = project();
    const given = (skip) =>
      runHook(disk, "session-start", { files: [{ path: disk.at("docs/style.md"), ...skip }] }, {}).stdout;
    assert.match(given({ skipUnder: disk.at("docs") }), /Indent with tabs/);
    assert.deepEqual([given({ skipIn: disk.root }), given({ skipUnder: disk.at("..") })], ["", ""]);
  });
});
