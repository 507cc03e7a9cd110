import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { expect, test } from "vitest";
import { version } from "../../package.json";
import { COMMANDS } from "../../server/src/cli/commands";
import { CLI, onDisk } from "../support/scratch";
import { diagnosticsOf, findingsOf, rulelens } from "./rulelens";

const PROJECT = {
  "CLAUDE.md": "# Shop\n\n说明 @docs/gone.md\n",
  ".claude/rules/go.md": "---\npaths: cmd/**\n---\nWrap errors.\n",
  "web/CLAUDE.md": "@Notes.md\n",
  "web/notes.md": "Label each field.\n",
};

test("text output has the place, an excerpt and a summary, and no colour in a pipe", () => {
  const { stdout, status } = rulelens(onDisk(PROJECT), "check");
  expect(stdout).toContain("CLAUDE.md:3:4 error dead-import\n");
  expect(stdout).toContain("  3 | 说明 @docs/gone.md\n    |      ^^^^^^^^^^^^^\n");
  expect(stdout).toMatch(/\n2 errors and 1 warning in 3 files\. `--fix` mends 1\.\n$/);
  expect(stdout).not.toContain("\x1b");
  expect(status).toBe(1);
});

test("JSON has the documented fields, with paths from the current folder", () => {
  const disk = onDisk(PROJECT);
  expect(diagnosticsOf(disk, [], { cwd: disk.at("web") }).find(({ file }) => file === "../CLAUDE.md")).toEqual({
    check: "dead-import",
    severity: "error",
    file: "../CLAUDE.md",
    line: 3,
    column: 4,
    endLine: 3,
    endColumn: 17,
    message: expect.stringContaining("docs/gone.md"),
    related: [],
    fixes: expect.arrayContaining([{ title: expect.any(String), safe: false }]),
  });
});

test("given names, it reports on those alone, whatever else pre-commit passes", () => {
  const disk = onDisk({ ...PROJECT, "src/a.ts": "", "AGENTS.md": { link: "CLAUDE.md" } });
  expect(findingsOf(disk, ["src/a.ts", ".claude/rules/go.md"])).toEqual([".claude/rules/go.md dead-glob"]);
  expect(findingsOf(disk, ["web"])).toEqual(["web/CLAUDE.md dead-import"]);
  expect(findingsOf(disk, ["AGENTS.md"])).toEqual(["CLAUDE.md dead-import"]);
});

test.each([
  ["", 0],
  ["--fail-on warning", 1],
  ["--fail-on info", 1],
  ["--fail-on never", 0],
])("a warning with %j exits with %i", (flags, status) => {
  expect(rulelens(onDisk(PROJECT), `check .claude ${flags}`).status).toBe(status);
});

test("the user's own files count only with --user", () => {
  const disk = onDisk({ "CLAUDE.md": "Fine.\n", "~/.claude/CLAUDE.md": "@gone.md\n" });
  expect(findingsOf(disk)).toEqual([]);
  expect(findingsOf(disk, ["--user", "--managed-dir", "none"])).toEqual(["../home/.claude/CLAUDE.md dead-import"]);
});

test("--diff writes nothing and gives a patch that git applies; --fix writes the same, keeping BOM, CRLF and mode", () => {
  const files = { ...PROJECT, "web/CLAUDE.md": "\ufeff@Notes.md\r\n\r\nMore.\r\n" };
  const [patched, fixed] = [onDisk(files), onDisk(files)];
  patched.write("fixes.patch", rulelens(patched, "check --diff").stdout);
  expect(patched.read("web/CLAUDE.md")).toBe(files["web/CLAUDE.md"]);
  patched.git("apply", "fixes.patch");
  fs.chmodSync(fixed.at("web/CLAUDE.md"), 0o600);
  expect(findingsOf(fixed, ["--fix"])).not.toContain("web/CLAUDE.md dead-import");
  for (const disk of [patched, fixed]) expect(disk.read("web/CLAUDE.md")).toBe("\ufeff@notes.md\r\n\r\nMore.\r\n");
  expect(fs.statSync(fixed.at("web/CLAUDE.md")).mode & 0o777).toBe(0o600);
});

test.each([
  ["check nowhere", "no such file or folder: nowhere"],
  ["check --nope", "--nope"],
  ["check --format yaml", '--format takes text, json, sarif or github, not "yaml"'],
  ["check --launch-dir CLAUDE.md", "no such folder: CLAUDE.md"],
  ["move CLAUDE.md --to rule", "FILE:LINE"],
  ["move CLAUDE.md:9 --to rule", "has 3 lines"],
  ["move CLAUDE.md:1", "--to is needed"],
  ["move CLAUDE.md:1 --to nested --paths web/**", "--paths goes with --to rule"],
  ["check --launch-dir ../home", "outside the project"],
  ["check --formt json", "Did you mean --format?"],
  ["chek", "Did you mean check?"],
  ["lint", "Unknown command: lint"],
  ["", "A command is needed"],
])("`rulelens %s` is a wrong call", (args, message) => {
  expect(rulelens(onDisk(PROJECT), args)).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
});

test.runIf(fs.existsSync("/dev/full"))("output that cannot be written is a failure with its cause", () => {
  const full = fs.openSync("/dev/full", "w");
  const result = rulelens(onDisk(PROJECT), "check", { stdio: ["ignore", full, "pipe"] });
  fs.closeSync(full);
  expect(result).toMatchObject({ status: 2, stderr: expect.stringMatching(/^rulelens: ENOSPC.*\n$/) });
});

test.each(["check", "split CLAUDE.md"])("`%s` names the key and the line of a broken .rulelens.json", (args) => {
  const disk = onDisk({ ...PROJECT, ".rulelens.json": '{\n  "checks": { "dead-import": "loud" }\n}\n' });
  expect(rulelens(disk, args)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/\.rulelens\.json:2: .*dead-import/),
  });
});

test("each command has help, and there is a version", () => {
  const disk = onDisk({});
  for (const { name } of COMMANDS) expect(rulelens(disk, `${name} --help`).stdout).toContain(`Usage: rulelens ${name}`);
  expect(rulelens(disk, "--version").stdout).toBe(`${version}\n`);
});

test("a closed pipe is no error", () => {
  const disk = onDisk({ "CLAUDE.md": Array.from({ length: 3000 }, (_, index) => `@gone${index}.md\n\n`).join("") });
  const { stdout, stderr } = spawnSync("sh", ["-c", '"$0" "$1" check | head -1', process.execPath, CLI], {
    cwd: disk.root,
    env: disk.env,
    encoding: "utf8",
  });
  expect([stdout, stderr]).toEqual(["CLAUDE.md:1:1 error dead-import\n", ""]);
});

const HOSTILE = { "a,b:%\n::error::x\x1b[2J/CLAUDE.md": "\x1b[31m @{0}[x](y).md @gone.md\n" };

test("names and text cannot steer a terminal", () => {
  const { stdout } = rulelens(onDisk(HOSTILE), "check");
  expect(stdout).toContain("a,b:%\\u{a}::error::x\\u{1b}[2J/CLAUDE.md:1:");
  expect(stdout).not.toContain("\x1b");
});

test("a GitHub annotation is one line, whatever the file is called", () => {
  const lines = rulelens(onDisk(HOSTILE), "check --format github").stdout.trimEnd().split("\n");
  expect(lines.at(-1)).toMatch(
    /^::error file=a%2Cb%3A%25%0A%3A%3Aerror%3A%3Ax%1B\[2J\/CLAUDE\.md,line=1,endLine=1,col=\d+,endColumn=\d+,title=rulelens dead-import::\S/,
  );
  expect(lines.filter((line) => !/^::(error|warning|notice) file=/.test(line))).toEqual([]);
});

test("a line with a secret is not shown", () => {
  const password = ["Quartz7", "Lantern", "92x"].join("-");
  const { stdout } = rulelens(
    onDisk({ "CLAUDE.md": `Use postgres://app:${password}@db.shop.internal/main and @gone.md\n` }),
    "check",
  );
  expect(stdout).toContain("secret");
  expect(stdout).not.toContain(password);
});
