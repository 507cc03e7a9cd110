// `npm run test:packages`: makes each package as a user would get it, and runs it outside the checkout.
import assert from "node:assert/strict";
import { execFileSync, execSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import JSZip from "jszip";
import { parse } from "yaml";

const MAX_VSIX_BYTES = 1_500_000;

const checkout = process.cwd();
const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "rulelens-packages-")));
after(() => fs.rmSync(scratch, { recursive: true }));

const shell = (command, cwd) => execSync(command, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });

function expectToWork(name, source) {
  const project = path.join(scratch, name);
  fs.mkdirSync(project);
  fs.writeFileSync(path.join(project, "package.json"), "{}");
  fs.writeFileSync(path.join(project, "CLAUDE.md"), "See @docs/gone.md\n");
  execFileSync("git", ["init", "-q"], { cwd: project });
  shell(`npm install --no-audit --no-fund --loglevel=error "${source}"`, project);

  const env = { ...process.env, CLAUDE_CONFIG_DIR: path.join(scratch, "claude") };
  const rulelens = (args) =>
    spawnSync(`npx --no-install rulelens ${args} --format json`, { cwd: project, env, shell: true, encoding: "utf8" });
  const checked = rulelens("check");
  assert.equal(checked.status, 1, checked.stderr);
  assert.deepEqual(
    JSON.parse(checked.stdout).diagnostics.map(({ check }) => check),
    ["dead-import"],
  );
  assert.equal(JSON.parse(rulelens("context").stdout).launch.at(-1).text, "See @docs/gone.md");
}

test("the npm tarball runs", () => {
  shell(`npm pack --loglevel=error --pack-destination "${scratch}"`, checkout);
  expectToWork(
    "from-tarball",
    path.join(
      scratch,
      fs.readdirSync(scratch).find((name) => name.endsWith(".tgz")),
    ),
  );
});

test("an install from a git URL runs", () => expectToWork("from-git", `git+${pathToFileURL(checkout)}`));

test("the pre-commit hook builds itself in a fresh clone, in production too, and leaves only the bundles", () => {
  const [clone, project] = [path.join(scratch, "hook"), path.join(scratch, "with-hook")];
  execFileSync("git", ["clone", "-q", checkout, clone]);
  fs.mkdirSync(project);
  fs.writeFileSync(path.join(project, "CLAUDE.md"), "See @docs/gone.md\n");
  shell("git init -q && git add -A", project);

  const [{ entry }] = parse(fs.readFileSync(path.join(clone, ".pre-commit-hooks.yaml"), "utf8"));
  const [script, ...args] = entry.split(" ");
  const options = { cwd: project, env: { ...process.env, NODE_ENV: "production" }, encoding: "utf8" };
  const { status, stdout, stderr } = spawnSync(process.execPath, [path.join(clone, script), ...args], options);
  assert.equal(status, 1, stderr);
  assert.match(stdout, /^CLAUDE\.md:1:5 error dead-import/);
  assert.equal(shell("git ls-files --others", clone), "dist/cli.js\ndist/commands.js\n");
});

describe("the .vsix", () => {
  const vsix = path.join(scratch, "rulelens.vsix");
  const unpacked = path.join(scratch, "Zoë's editor");
  const plugin = path.join(unpacked, "extension/dist/plugin");
  const read = (...parts) => fs.readFileSync(path.join(...parts), "utf8");

  before(async () => {
    shell(`npm run package -- --out "${vsix}"`, checkout);
    for (const entry of Object.values((await JSZip.loadAsync(fs.readFileSync(vsix))).files)) {
      const file = path.join(unpacked, entry.name);
      fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.writeFileSync(file, await entry.async("nodebuffer"));
    }
  });

  test("is small, and has the licences of what it bundles", () => {
    const { size } = fs.statSync(vsix);
    assert.ok(size < MAX_VSIX_BYTES, `It has ${size} bytes.`);
    assert.match(read(unpacked, "extension/dist/THIRD-PARTY-LICENSES.txt"), /^remark-parse \d/m);
  });

  test("carries each file of the plugin as it is", () => {
    const files = shell("git ls-files", path.join(checkout, "plugin")).trimEnd().split("\n");
    assert.ok(files.includes("skills/tidy/SKILL.md"));
    for (const file of files) assert.equal(read(plugin, file), read(checkout, "plugin", file), file);
  });

  test("runs the command line as the tidy skill spells it", () => {
    const project = path.join(scratch, "with-vsix");
    fs.mkdirSync(project);
    fs.writeFileSync(path.join(project, "CLAUDE.md"), "See @docs/gone.md\n");
    shell("git init -q", project);

    const [spelt] = /node "\$\{CLAUDE_PLUGIN_ROOT\}[^"]*"/.exec(read(plugin, "skills/tidy/SKILL.md"));
    const command = `${spelt.replace("${CLAUDE_PLUGIN_ROOT}", () => plugin)} check`;
    const env = { ...process.env, CLAUDE_CONFIG_DIR: path.join(scratch, "claude") };
    const { status, stdout, stderr } = spawnSync(command, { cwd: project, env, shell: true, encoding: "utf8" });
    assert.equal(status, 1, stderr);
    assert.match(stdout, /^CLAUDE\.md:1:5 error dead-import/);
  });
});
