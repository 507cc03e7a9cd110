/** The action's last step, as a runner would run it. The packages' tests cover the build before it. */
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { committed, onDisk } from "../support/scratch";

const action = parse(fs.readFileSync("action.yml", "utf8"));

function runAction(disk, { base = "", head = "", since = action.inputs.since.default } = {}) {
  const values = {
    "github.event.pull_request.base.sha": base,
    "github.event.pull_request.head.sha": head,
    "inputs.since": since,
    "inputs.fail-on": action.inputs["fail-on"].default,
  };
  const filled = (text) => text.replace(/\$\{\{ (\S+) \}\}/g, (_, name) => filled(values[name]));
  const step = action.runs.steps.at(-1);
  disk.write("../summary.md", "");
  const env = {
    ...disk.env,
    ...Object.fromEntries(Object.entries(step.env).map(([name, value]) => [name, filled(value)])),
    GITHUB_ACTION_PATH: process.cwd(),
    GITHUB_BASE_REF: base && "main",
    GITHUB_STEP_SUMMARY: disk.at("../summary.md"),
  };
  const { status, stdout } = spawnSync("bash", ["-eo", "pipefail", "-c", step.run], { cwd: disk.root, env });
  const log = stdout.toString().replace(/^::\w+ [^:]*::/gm, "");
  return { status, places: log.match(/^\S+:\d+/gm) ?? [], summary: disk.read("../summary.md") };
}

/** Both the pull request and, since its event, `main` have brought a fault. */
function pullRequest() {
  const disk = onDisk({ "CLAUDE.md": "Count in cents.\n" });
  const commitWith = (rule) => {
    disk.write(`.claude/rules/${rule}.md`, `See @${rule}-notes.md\n`);
    committed(disk);
    return disk.git("rev-parse", "HEAD").toString().trim();
  };
  const base = commitWith("old");
  const landed = commitWith("landed");
  disk.git("switch", "--detach", base);
  return { disk, base, landed, head: commitWith("mine") };
}

describe.skipIf(process.platform === "win32")("the action", () => {
  test("compares GitHub's merge commit with its first parent, unless it is told otherwise", () => {
    const { disk, base, landed, head } = pullRequest();
    disk.git("switch", "--detach", landed);
    disk.git("merge", "--no-edit", head);
    const { summary, ...result } = runAction(disk, { base, head });
    expect(result).toEqual({ status: 1, places: [".claude/rules/mine.md:1"] });
    expect(summary.match(/\w+\.md/g)).toEqual(["mine.md"]);
    expect(runAction(disk, { base, head, since: "HEAD~2" }).places).toHaveLength(2);
    expect(runAction(disk, { base, head, since: "" })).toMatchObject({ places: { length: 3 }, summary: "" });
  });

  test("reports the breach of a rule on code in a change to sources alone", () => {
    const disk = onDisk({
      "CLAUDE.md": "Never call `alert()`.\n",
      ".claude/hooks/rulelens/check-code.json": '{ "version": 1, "rules": [{ "code": ["alert("] }] }',
    });
    committed(disk);
    disk.write("src/cart.ts", "alert(1);\n");
    committed(disk);
    expect(runAction(disk, { since: "HEAD~1" })).toMatchObject({ status: 0, places: ["src/cart.ts:1"] });
  });

  test("compares a checkout of the branch itself with the base branch, which it may have merged", () => {
    const { disk, base, landed } = pullRequest();
    disk.git("update-ref", "refs/remotes/origin/main", landed);
    disk.git("merge", "--no-edit", landed);
    const head = disk.git("rev-parse", "HEAD").toString().trim();
    expect(runAction(disk, { base, head }).places).toEqual([".claude/rules/mine.md:1"]);
  });

  test("gives the place of every finding in the log, past GitHub's tenth annotation too", () => {
    const rules = [..."abcdefghijkl"].map((name) => `.claude/rules/${name}.md`);
    const disk = onDisk(Object.fromEntries(rules.map((rule) => [rule, "@gone.md\n"])));
    expect(runAction(disk).places).toEqual(rules.map((rule) => `${rule}:1`));
  });
});
