import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { version } from "../../package.json";
import { COMMANDS } from "../../server/src/cli/commands";
import { FORMAT_NAMES } from "../../server/src/cli/formats";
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
  expect(stdout).toMatch(/\n2 errors and 1 warning in 3 files\. `--fix` fixes 1\.\n$/);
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
    fingerprint: expect.stringMatching(/^[\da-f]{16}$/),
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
  ["move CLAUDE.md:1", "Say where the text should go, with --to rule"],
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

describe("a file that is not UTF-8", () => {
  const latin1 = (text) => Buffer.from(text, "latin1");
  const FILES = {
    "CLAUDE.md": latin1("Preços: @Notes.md\n"),
    "web/CLAUDE.md": "@../Notes.md\n",
    "notes.md": "Text.\n",
  };

  test("is left as it is by --fix, which says why and fixes the others", () => {
    const disk = onDisk(FILES);
    const { stdout, stderr } = rulelens(disk, "check --fix");
    expect(fs.readFileSync(disk.at("CLAUDE.md"))).toEqual(FILES["CLAUDE.md"]);
    expect(stderr).toMatch(/^Fixed web\/CLAUDE\.md\nCannot fix CLAUDE\.md: `CLAUDE\.md` is not UTF-8.*\n$/);
    expect(stdout).toContain("CLAUDE.md:1:4 warning unloaded-file");
    expect(stdout).not.toContain("--fix");
  });

  test("is not among those that --fix is said to fix", () => {
    const disk = onDisk(FILES);
    expect(rulelens(disk, "check")).toMatchObject({ stdout: expect.stringContaining("`--fix` fixes 1."), stderr: "" });
    const fixable = diagnosticsOf(disk).filter(({ fixes }) => fixes.some(({ safe }) => safe));
    expect(fixable.map(({ file }) => file)).toEqual(["web/CLAUDE.md"]);
  });

  test.each([
    ["Latin-1", latin1("# Saída\nout/\n")],
    ["UTF-16", Buffer.from("\ufeffout/\n", "utf16le")],
    ["UTF-16 without a byte order mark", Buffer.from("out/\n", "utf16le")],
  ])("may be the .gitignore that a fix would edit, in %s", (_, bytes) => {
    const disk = onDisk({ "CLAUDE.local.md": "My store is corner-shop.\n", ".gitignore": bytes });
    expect(rulelens(disk, "check").stdout).toMatch(/\n1 warning in 1 file\.\n$/);
    expect(rulelens(disk, "check --fix").stderr).toContain("`.gitignore` is not UTF-8");
    expect(fs.readFileSync(disk.at(".gitignore"))).toEqual(bytes);
  });
});

test("--fix is not advised for a fix that would cause an error, and says so", () => {
  const chain = Object.fromEntries([1, 2, 3, 4].map((hop) => [`${hop}.md`, `@${hop + 1}.md\n`]));
  const disk = onDisk({ ...chain, "CLAUDE.md": "@1.md\n", "4.md": "See (@5.md)\n", "5.md": "Text.\n" });
  expect(rulelens(disk, "check").stdout).toMatch(/ignored-import[^]* files\.\n$/);
  expect(rulelens(disk, "check --fix").stderr).toContain("Cannot fix 4.md: This would cause an error");
});

describe("no format prints a secret", () => {
  /** Nothing about it looks like a credential. */
  const PLAIN = "marmalade";
  const PASSWORD = ["Quartz7", "Lantern", "92x"].join("-");
  const KEY = ["q7ZkR2mW9xTb4", "LcV8nHd", "3JfP6sGy5Kw2Nc8Rz1"].join("/");
  const settings = (text) => ({ ".claude/settings.local.json": text });
  const hook = (fields) => JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: "command", ...fields }] }] } });

  function expectHidden(files, secret, check) {
    const disk = onDisk(files);
    for (const format of FORMAT_NAMES) {
      const { stdout, stderr } = rulelens(disk, `check --format ${format}`);
      expect(stdout).toMatch(new RegExp(`(?:(?:error|warning|rulelens) |"(?:check|ruleId)": ")${check}`));
      expect((stdout + stderr).replaceAll("\\u{0}", ""), format).not.toContain(secret.slice(0, 6));
    }
  }

  test.each([
    ["on one line with a fault", `{"env":{"DB":"${PLAIN}"},"claudeMdExcludes":["a/CLAUDE.md"]}`],
    ["before a trailing comma", `{\n  "env": {\n    "DB": "${PLAIN}",\n  }\n}\n`],
    ["that is itself of the wrong type", `{"env":["DB=${PLAIN}"]}`],
    ["without quotes", `{"env":{"DB":${PLAIN}}}`],
    ["that passes for a key", `{"env":{"DB":"a","${PLAIN}":}}`],
    ["after a lost quote", `{"env":{"A":"x, "DB":"${PLAIN}"}}`],
    ["in a comment", `{\n  // "DB": "${PLAIN}"\n}`],
    ["under another key", `{"apiKeyHelper":"echo ${PLAIN}","permissions":{"allow":"Bash(login ${PLAIN})"}}`],
    ["in a hook's command", hook({ command: `DB=${PLAIN} ./hooks/gone.sh ${PLAIN}` })],
    ["in UTF-16", Buffer.from(`\ufeff{"env":{"DB":"${PLAIN}"},}`, "utf16le")],
  ])("of the settings, %s", (_, text) => expectHidden(settings(text), PLAIN, "ineffective-setting"));

  test.each([
    [
      "on a line with another finding",
      `Use postgres://app:${PASSWORD}@db.shop.internal/a and @gone.md\n`,
      PASSWORD,
      "dead-import",
    ],
    ["too weak for a finding", `Log in with password: ${PLAIN} and see @gone.md\n`, PLAIN, "dead-import"],
    ["of a local service", `Use postgres://app:${PLAIN}@localhost/a and @gone.md\n`, PLAIN, "dead-import"],
    ["in a quoted statement", `- Use pnpm.\n- Use npm, with the password: ${PLAIN}\n- Use yarn.\n`, PLAIN, "conflict"],
    ["that a message quotes without its label", `- Secret key: \`${KEY}.md\` @${KEY}.md\n`, KEY, "dead-import"],
    [
      "of several lines, whose finding is suppressed",
      `<!-- rulelens-ignore-file secret -->\n\n-----BEGIN ${"PRIVATE"} KEY-----\n${KEY}${KEY} @gone.md\n`,
      KEY,
      "dead-import",
    ],
    [
      "whose label is garbled",
      Buffer.from(`\xc3\xdc\xc2\xeb\xa3\xba${PASSWORD}\n`, "latin1"),
      PASSWORD,
      "unloaded-file",
    ],
  ])("of a memory file, %s", (_, text, secret, check) => expectHidden({ "CLAUDE.md": text }, secret, check));

  test("but settings still show their keys and the pattern at fault", () => {
    const disk = onDisk(settings(`{ "env": { "DB": "${PLAIN}", "PIN": 4821 }, "claudeMdExcludes": ["a/CLAUDE.md"] }`));
    expect(rulelens(disk, "check").stdout).toContain(
      `  1 | { "env": { "DB": "…", "PIN": … }, "claudeMdExcludes": ["a/CLAUDE.md"] }\n    | ${" ".repeat(55)}^^^^^^^^^^^^^\n`,
    );
  });
});
