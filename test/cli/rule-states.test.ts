/** A rule is called enforced only if it is, and enforcing one changes no other. */
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { onDisk } from "../support/scratch";
import { rulelens } from "./rulelens";

const FOLDER = ".claude/hooks/rulelens";
const SETTINGS = ".claude/settings.json";

const rulesOf = (disk) => JSON.parse(rulelens(disk, ["rules", "--format", "json"]).stdout).rules;
const statesOf = (disk) => rulesOf(disk).map(({ state }) => state);
const listOf = (disk, name) => JSON.parse(disk.read(`${FOLDER}/${name}.json`));
const write = (disk, file, text) => fs.writeFileSync(path.join(disk.root, file), text);

/** Gives all that it prints. */
function enforce(disk, place, ...flags) {
  const { status, stdout, stderr } = rulelens(disk, ["move", place, "--to", "hook", ...flags]);
  expect(status, stderr).toBe(0);
  return stdout + stderr;
}

describe("a ban on code", () => {
  const BAN = "Never use `console.log`.\n";
  const LOG = ["--code", "console.log"];
  const scopesOf = (disk) => listOf(disk, "check-code").rules.map(({ paths }) => paths);

  test("is another rule under another heading", () => {
    const disk = onDisk({ "CLAUDE.md": `## Web\n\n${BAN}\n## Jobs\n\n${BAN}`, "web/a.js": "", "jobs/a.js": "" });
    enforce(disk, "CLAUDE.md:3", ...LOG, "--paths", "web/**");
    expect(statesOf(disk)).toEqual(["enforced", "unenforced"]);
    enforce(disk, "CLAUDE.md:7", ...LOG, "--paths", "jobs/**");
    expect(scopesOf(disk)).toEqual([["web/**"], ["jobs/**"]]);
    expect(rulesOf(disk).map(({ pattern }) => pattern.paths)).toEqual([["web/**"], ["jobs/**"]]);
  });

  test("is not taken over by its twin once its file is renamed", () => {
    const disk = onDisk({ "web/CLAUDE.md": BAN, "jobs/CLAUDE.md": BAN });
    enforce(disk, "web/CLAUDE.md:1", ...LOG, "--paths", "web/**");
    fs.renameSync(path.join(disk.root, "web/CLAUDE.md"), path.join(disk.root, "web/CLAUDE.local.md"));
    enforce(disk, "jobs/CLAUDE.md:1", ...LOG, "--paths", "jobs/**");
    expect(scopesOf(disk)).toEqual([["web/**"], ["jobs/**"]]);
  });

  test("whose sentence is reworded is reported, and then replaced", () => {
    const disk = onDisk({ "CLAUDE.md": BAN });
    enforce(disk, "CLAUDE.md:1", ...LOG);
    write(disk, "CLAUDE.md", "Never use `console.log` outside `scripts/`.\n");
    expect(rulelens(disk, ["rules"]).stderr).toContain("whose sentence is gone");
    expect(enforce(disk, "CLAUDE.md:1", ...LOG, "--except", "scripts/**")).toContain("It replaces the rule");
    expect(listOf(disk, "check-code").rules).toMatchObject([{ except: ["scripts/**"] }]);
  });

  test("gives way to a tighter pattern, and stays beside another", () => {
    const disk = onDisk({ "CLAUDE.md": BAN });
    enforce(disk, "CLAUDE.md:1", ...LOG);
    enforce(disk, "CLAUDE.md:1", "--code", "console.log(");
    expect(enforce(disk, "CLAUDE.md:1", "--code", "debugger")).toMatch(/`console\.log\(`.* stays/);
    expect(listOf(disk, "check-code").rules.map(({ code }) => code)).toEqual([["console.log("], ["debugger"]]);
  });

  test.each([
    [
      ["--import", "fs"],
      ["--import", "node:fs"],
    ],
    [
      ["--code", "Date"],
      ["--code", "DateTime.now("],
    ],
  ])("with %j stays beside %j", (first, second) => {
    const disk = onDisk({ "CLAUDE.md": BAN });
    for (const flags of [first, second]) enforce(disk, "CLAUDE.md:1", ...flags);
    expect(listOf(disk, "check-code").rules).toHaveLength(2);
  });

  test("does not pass to its twin when its heading is renamed", () => {
    const disk = onDisk({ "CLAUDE.md": `## Jobs\n\n${BAN}\n## Web\n\n${BAN}`, "web/a.js": "", "jobs/a.js": "" });
    enforce(disk, "CLAUDE.md:7", ...LOG, "--paths", "web/**");
    write(disk, "CLAUDE.md", disk.read("CLAUDE.md").replace("Web", "Site"));
    enforce(disk, "CLAUDE.md:3", ...LOG, "--paths", "jobs/**");
    expect(scopesOf(disk)).toEqual([["web/**"], ["jobs/**"]]);
  });

  test("belongs to the sentence of its line that names it", () => {
    const disk = onDisk({ "CLAUDE.md": "Never use `any`. Never write classes.\n", "a.ts": "" });
    enforce(disk, "CLAUDE.md:1", "--code", "class _");
    expect(statesOf(disk)).toEqual(["unenforced", "enforced"]);
  });

  test("goes on only warning when its exceptions change, which hold at any depth", () => {
    const disk = onDisk({ "CLAUDE.md": BAN });
    enforce(disk, "CLAUDE.md:1", "--warn");
    enforce(disk, "CLAUDE.md:1", "--except", "*.test.js");
    expect(listOf(disk, "check-code").rules).toMatchObject([{ warn: true, except: ["**/*.test.js"] }]);
  });

  test("takes `--paths` for its scope, and locks no file", () => {
    const disk = onDisk({ "CLAUDE.md": BAN, "src/a.js": "" });
    enforce(disk, "CLAUDE.md:1", "--as", "ban", "--paths", "src/**");
    expect(scopesOf(disk)).toEqual([["src/**"]]);
    expect(disk.read(SETTINGS)).not.toContain("deny");
  });

  test("takes no negated glob", () => {
    const args = ["move", "CLAUDE.md:1", "--to", "hook", "--paths", "!src/**"];
    expect(rulelens(onDisk({ "CLAUDE.md": BAN }), args).stderr).toContain("as an exception");
  });

  test("is not enforced by an item that the hook cannot read", () => {
    const disk = onDisk({ "CLAUDE.md": BAN });
    enforce(disk, "CLAUDE.md:1", ...LOG);
    const [item] = listOf(disk, "check-code").rules;
    write(disk, `${FOLDER}/check-code.json`, JSON.stringify({ version: 1, rules: [{ ...item, except: "a/**" }] }));
    expect(statesOf(disk)).toEqual(["unenforced"]);
  });
});

describe("a hook does not count", () => {
  test.each(["Run `npm test` before committing.\n", "Run `npm run lint` after each edit.\n"])(
    "for another folder's rule: %j",
    (text) => {
      const disk = onDisk({ "api/CLAUDE.md": text, "web/CLAUDE.md": text });
      enforce(disk, "web/CLAUDE.md:1");
      expect(statesOf(disk)).toEqual(["unenforced", "enforced"]);
    },
  );

  test.each([
    ["After editing `*.css`, run `npm run lint`.\n\nRun `npm run lint` after each edit.\n"],
    ["Never run `npm install <package>`.\n\nNever run `npm install`.\n"],
  ])("for a wider rule: %j", (text) => {
    const disk = onDisk({ "CLAUDE.md": text, "a.css": "" });
    enforce(disk, "CLAUDE.md:1");
    expect(statesOf(disk)).toEqual(["enforced", "unenforced"]);
  });

  test.each([
    ["its script is gone", (disk) => fs.rmSync(path.join(disk.root, FOLDER, "rulelens.mjs"))],
    ["hooks are off", (disk) => write(disk, SETTINGS, disk.read(SETTINGS).replace("{", '{ "disableAllHooks": true,'))],
  ])("if %s", (_, spoil) => {
    const disk = onDisk({ "CLAUDE.md": "Never run `git add -A`.\n" });
    enforce(disk, "CLAUDE.md:1");
    spoil(disk);
    expect(statesOf(disk)).toEqual(["unenforced"]);
  });

  test.each([
    ["a.sh", "echo Remember to run npm test\n", "unenforced"],
    ["a.sh", "npm test || exit 2\n", "enforced"],
    ["a.py", 'print("Run `npm test` now")\n', "unenforced"],
    ["a.py", 'subprocess.run(["npm", "test"])\n', "enforced"],
  ])("if it only reminds: %s with %j", (file, script, state) => {
    const settings = { hooks: { Stop: [{ hooks: [{ type: "command", command: `./${file}` }] }] } };
    const files = { "CLAUDE.md": "Run `npm test` before you finish.\n", [SETTINGS]: JSON.stringify(settings) };
    expect(statesOf(onDisk({ ...files, [file]: script }))).toEqual([state]);
  });
});

test.each([
  ["Never run `pytest` directly. Go through `uv run`.", "pytest -x", "uv run pytest -x"],
  ["Never run `pytest`.\n\nRun `uv run pytest tests/`.", "pytest", "uv run pytest -x"],
  ["Never run `pnpm add`. Use `pnpm --filter <app> add <name>`.", "pnpm add a", "pnpm -F web add a"],
  ["Never run `python`.\n\nAlways use `python3`.", "python a.py", "python3 a.py"],
  ["Never run `rails db`.\n\nUse `rails db:version`.", "rails db:drop", "rails db:version"],
  ["Never run `pytest` directly.\n\n- Tests: `uv run pytest`", "pytest", "uv run pytest -x"],
  ["Never run `rails db`.\n\n`rails db:drop` wipes all data.", "rails db:drop", "rails about"],
  ["Never run `alembic`.\n\nThe release job runs `uv run alembic upgrade`.", "uv run alembic downgrade", "uv sync"],
  ["Never run `git stash`.\n\nSome people like `git stash pop`.", "git stash pop", "git status"],
])("the guard for %j blocks %s, and lets %s through", (text, blocked, allowed) => {
  const disk = onDisk({ "CLAUDE.md": `${text}\n` });
  enforce(disk, "CLAUDE.md:1");
  const statusOf = (command) =>
    spawnSync(process.execPath, [`${FOLDER}/rulelens.mjs`, "guard"], {
      cwd: disk.root,
      input: JSON.stringify({ tool_name: "Bash", tool_input: { command } }),
    }).status;
  expect([blocked, allowed].map(statusOf)).toEqual([2, 0]);
});

test("a path's command leaves the ban beside it alone", () => {
  const disk = onDisk({ "CLAUDE.md": "Never edit `dist/`. Never run `git stash`.\n", "dist/a.js": "" });
  expect(rulesOf(disk)[0].command).toBe("rulelens move CLAUDE.md:1 --to hook --as ban --paths 'dist/**'");
  enforce(disk, "CLAUDE.md:1", "--as", "ban", "--paths", "dist/**");
  expect(statesOf(disk)).toEqual(["enforced", "unenforced"]);
});

test("`--as` finds its rule in a later sentence of the line, and from a block of code the sentence above", () => {
  const text = "After editing, run `make gen`. Never edit `gen/`.\n\nThe gate:\n\n```\n# all of it\n```\n";
  const disk = onDisk({ "CLAUDE.md": text, "gen/a.js": "" });
  enforce(disk, "CLAUDE.md:1", "--as", "ban");
  expect(statesOf(disk)).toEqual(["unenforced", "enforced"]);
  expect(enforce(disk, "CLAUDE.md:6", "--as", "before-commit", "--command", "make all")).toContain(
    "The hook runs `make all`",
  );
});

test("shared settings that git ignores are said to reach nobody else", () => {
  const disk = onDisk({ "CLAUDE.md": "Never run `git stash`.\n", ".gitignore": ".claude/*\n" });
  expect(enforce(disk, "CLAUDE.md:1")).toContain("Git ignores `.claude/settings.json`");
});

test("a ban on force-pushing offers the lease too, unless it recommends that", () => {
  const notesOn = (text) => enforce(onDisk({ "CLAUDE.md": text }), "CLAUDE.md:1");
  expect(notesOn("Never force-push.\n")).toContain("does not block `git push --force-with-lease`");
  expect(notesOn("Never force-push. Use `--force-with-lease`.\n")).not.toContain("does not name");
});

test("a check may set a variable, and one that needs a shell gets no command", () => {
  const text = "Run `CI=1 npm test` before committing.\n\nRun `npm test | tee log` before you finish.\n";
  const disk = onDisk({ "CLAUDE.md": text });
  enforce(disk, "CLAUDE.md:1");
  expect(listOf(disk, "before-command").commands[0].run).toEqual(["env", "CI=1", "npm", "test"]);
  const [check, piped] = rulesOf(disk);
  expect(check.state).toBe("enforced");
  expect([piped.command, piped.obstacle]).toEqual([undefined, expect.stringContaining("needs a shell")]);
});
