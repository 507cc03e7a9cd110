import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { CLI, onDisk } from "../support/scratch";
import { rulelens } from "./rulelens";

const LIST = ".claude/hooks/rulelens/check-code.json";
const LOGGING = "// console.log is not used here\nconsole.log('a');\n";

const rulesOf = (disk, ...args) => JSON.parse(rulelens(disk, ["rules", "--format", "json", ...args]).stdout).rules;
const placesOf = ({ breaches }) => breaches.map(({ file, line }) => `${file}:${line}`);
const itemsOf = (disk) => JSON.parse(disk.read(LIST)).rules;

/** As the user would, by pasting it into a shell. */
function paste(disk, command) {
  const line = command.replace(/^rulelens/, () => `"${process.execPath}" "${CLI}"`);
  return spawnSync("sh", ["-c", line], { cwd: disk.root, env: disk.env, encoding: "utf8" });
}

const EVERY_KIND = {
  "CLAUDE.md": [
    "- Never use `console.log` in production code.",
    "- Never run `npm publish`.",
    "- Never edit `gen/`.",
    "- Run `npm test` before committing.",
    "- Run `npx prettier --write` after each edit.",
    "- Ask before running `terraform apply`.",
    "- Prefer short functions.",
    "",
  ].join("\n"),
  "gen/a.ts": "",
  "src/a.ts": LOGGING,
  "src/a.test.ts": LOGGING,
};

test("lists each firm rule with its kind, and the breaches of a rule about code", () => {
  const rules = rulesOf(onDisk(EVERY_KIND));
  expect(rules.map(({ line, kind, subjects, state }) => `${line} ${kind} ${subjects} ${state}`)).toEqual([
    "1 code console.log unenforced",
    "2 command npm publish unenforced",
    "3 path gen/ unenforced",
    "4 before npm test unenforced",
    "5 after-edit npx prettier --write unenforced",
    "6 ask terraform apply unenforced",
  ]);
  expect(placesOf(rules[0])).toEqual(["src/a.ts:2"]);
  expect(rules.filter(({ breaches }) => breaches)).toHaveLength(1);
});

test.each([
  ["## Subagents must\n\n- Never use `eval()`.\n", "only for some people or agents (“Subagents”)"],
  ["Never use `eval()` unless a comment says why.\n", "(“unless a comment says why”)"],
])("a ban on code that a hook would overstep says so, in the list and before it is written: %j", (text, words) => {
  const disk = onDisk({ "CLAUDE.md": text, "a.js": "" });
  const [{ obstacle, command }] = rulesOf(disk);
  expect(obstacle).toContain(words);
  expect(paste(disk, `${command} --diff`).stderr).toContain(words);
});

test.each([
  ["No wildcard imports.", "a.py", "import os.path\nfrom os import *\n"],
  ["No wildcard imports.", "A.java", "import a.B;\nimport a.*;\n"],
  ["Never add `expect(...)`.", "a.rb", "# expect(1)\nexpect(1)\n"],
  ["Never call `old()` from `src/a.ts`.", "src/a.ts", "next();\nold();\n"],
])("%j is broken on the second line of %s", (text, file, source) => {
  const [rule] = rulesOf(onDisk({ "CLAUDE.md": `${text}\n`, [file]: source }));
  expect(placesOf(rule)).toEqual([`${file}:2`]);
});

test("a ban on code `elsewhere` is not turned on the one place that may have it", () => {
  const disk = onDisk({ "http/CLAUDE.md": "Do not import `axios` elsewhere.\n", "http/a.ts": 'import "axios";\n' });
  expect(rulesOf(disk)).toEqual([]);
});

test("a ban that the user has typed is listed at its sentence, and gives Claude the heading that negates it", () => {
  const disk = onDisk({ "CLAUDE.md": "## Never do\n\n- Wipe the database\n" });
  expect(rulesOf(disk)).toEqual([]);
  rulelens(disk, ["move", "CLAUDE.md:3", "--to", "hook", "--as", "ban", "--command", "make wipe"]);
  expect(rulesOf(disk)).toMatchObject([{ line: 3, kind: "command", subjects: ["make wipe"], state: "enforced" }]);
  expect(disk.read(".claude/hooks/rulelens/guard.json")).toContain("Never do: Wipe the database");
});

test("a path that the user has typed is protected, though the sentence names it too", () => {
  const disk = onDisk({ "CLAUDE.md": "Tokens live in CSS (no `theme.config.ts`).\n" });
  rulelens(disk, ["move", "CLAUDE.md:1", "--to", "deny", "--as", "ban", "--paths", "theme.config.ts"]);
  expect(JSON.parse(disk.read(".claude/settings.json")).permissions.deny).toEqual(["Edit(/theme.config.ts)"]);
});

test("`any` is found as a type, and not as a key", () => {
  const source = "const a = { b: 1, any: 2 };\nlet c: Map<string, any>;\nlet d: [string, any];\n";
  const [rule] = rulesOf(onDisk({ "CLAUDE.md": "Never use `any`.\n", "a.ts": source }));
  expect(placesOf(rule)).toEqual(["a.ts:2", "a.ts:3"]);
});

test("the command of each row enforces that rule, and no other", () => {
  const sameLine =
    "- Never run `make wipe`. Never use `eval()`. Never use `load('x')`. Run `make lint` before pushing.\n";
  const disk = onDisk({ ...EVERY_KIND, "CLAUDE.md": EVERY_KIND["CLAUDE.md"] + sameLine });
  const rules = rulesOf(disk);
  expect(rules).toHaveLength(10);
  rules.forEach(({ command }, done) => {
    expect(paste(disk, command)).toMatchObject({ status: 0 });
    expect(rulesOf(disk).map(({ state }) => state)).toEqual(
      rules.map((_, at) => (at <= done ? "enforced" : "unenforced")),
    );
  });
});

test("the text gives the pattern, the count, a sample and the command", () => {
  const { stdout, status } = rulelens(onDisk({ "CLAUDE.md": "Never use `console.log`.\n", "a.js": LOGGING }), "rules");
  expect(status).toBe(0);
  expect(stdout).toContain("CLAUDE.md:1  code, not enforced");
  expect(stdout).toContain("Today: 1 breach in 1 file\n    a.js:2: console.log('a');");
  expect(stdout).toContain("rulelens move CLAUDE.md:1 --to hook --code console.log");
  expect(stdout).toContain("1 rule: 0 enforced");
});

test("a path selects memory files", () => {
  const disk = onDisk({ "CLAUDE.md": "Never use `eval()`.\n", "web/CLAUDE.md": "Never use `var`.\n" });
  expect(rulesOf(disk, "web").map(({ file }) => file)).toEqual(["web/CLAUDE.md"]);
});

test("the project's linter counts as enforcement", () => {
  const disk = onDisk({
    "CLAUDE.md": "Never use `console.log`.\n",
    ".eslintrc.json": '{ "rules": { "no-console": "error" } }',
    "a.js": "",
  });
  expect(rulesOf(disk)).toMatchObject([{ state: "enforced", enforcedBy: expect.stringContaining("no-console") }]);
});

describe("the proposed scope", () => {
  const SOURCES = ["api/handlers/a.ts", "api/b.ts", "api/b.test.ts", "web/c.ts", "web/log.ts"];
  test.each([
    ["CLAUDE.md", "Never use `console.log` in `web/`.", ["web/c.ts", "web/log.ts"]],
    ["CLAUDE.md", "Never use `console.log` outside `api/`.", ["web/c.ts", "web/log.ts"]],
    ["CLAUDE.md", "Never use `console.log` in handlers.", ["api/handlers/a.ts"]],
    ["CLAUDE.md", "## Testing\n\nNever use `console.log`.", ["api/b.test.ts"]],
    ["CLAUDE.md", "| Part | Rule |\n|---|---|\n| `web/` | No `console.log` |", ["web/c.ts", "web/log.ts"]],
    [".claude/rules/a.md", '---\npaths: ["web/**"]\n---\nNo `console.log` in tests.', []],
    ["web/CLAUDE.md", "Use `web/log.ts`, never `console.log`.", ["web/c.ts"]],
    ["api/CLAUDE.md", "No `console.log` in production code.", ["api/b.ts", "api/handlers/a.ts"]],
    [
      ".claude/rules/a.md",
      '---\npaths: ["c.ts", "api/handlers/**"]\n---\nNo `console.log`.',
      ["api/handlers/a.ts", "web/c.ts"],
    ],
  ])("of %s: %j", (file, text, expected) => {
    const disk = onDisk({ [file]: `${text}\n`, ...Object.fromEntries(SOURCES.map((source) => [source, LOGGING])) });
    expect(rulesOf(disk)[0].breaches.map(({ file }) => file)).toEqual(expected);
  });

  test("words that name no folder are a condition, and the rule is not listed", () => {
    expect(rulesOf(onDisk({ "CLAUDE.md": "Never use `console.log` in tight loops.\n", "a.ts": LOGGING }))).toEqual([]);
  });
});

test.each([
  ["Never use `any`.", "a.ts", "const any = list.any(1);\nlet b: any;\n"],
  ["Use `str | None` instead of `Optional[str]`.", "a.py", "from typing import Optional\nb: Optional[int]\n"],
  ["Never use `print()`.", "a.py", "page.print()\nprint(1)\n"],
  ["Never call `flushAll()`.", "a.ts", "const flushAll = 1;\ncache.flushAll();\n"],
  ["No `console.*`.", "a.ts", "const console = 1;\nconsole.warn(1);\n"],
  ["Never use `db.query(async (tx) => ...)`.", "a.ts", "db.query([]);\ndb.query(async (t) => 1);\n"],
  ["Never write `[...new Set(all)]`.", "a.ts", "const a = [];\nconst b = [...new Set(all)];\n"],
  ["Never use `unwrap()`.", "a.rs", "#[cfg(test)] mod tests { fn a() { b.unwrap(); } }\nfn c() { d.unwrap(); }\n"],
  ["Never use lodash.", "a.ts", "const lodash = 1;\nimport get from 'lodash/get';\n"],
  ["Never use mocks.", "a.test.ts", "const mock = 1;\nvi.mock('./a');\n"],
])("the pattern for %j finds the second line only", (text, file, source) => {
  expect(placesOf(rulesOf(onDisk({ "CLAUDE.md": `${text}\n`, [file]: source }))[0])).toEqual([`${file}:2`]);
});

describe("enforcing a rule about code", () => {
  const project = (more) => onDisk({ "CLAUDE.md": "- Never use `console.log`.\n", "src/a.ts": LOGGING, ...more });
  const move = (disk, ...flags) => rulelens(disk, ["move", "CLAUDE.md:1", "--to", "hook", ...flags]);

  test("a mere reading is shown, and not written", () => {
    const disk = project();
    expect(move(disk)).toMatchObject({ status: 1, stdout: expect.stringContaining("src/a.ts:2") });
    expect(move(disk, "--diff")).toMatchObject({ status: 0, stderr: expect.stringContaining("1 breach in 1 file") });
    expect(disk.exists(".claude")).toBe(false);
  });

  test("a second run adds nothing, and a changed one replaces the item", () => {
    const disk = project();
    move(disk, "--code", "console.log");
    expect(move(disk, "--code", "console.log").stdout).toContain("already in place");
    move(disk, "--code", "console.log", "--paths", "lib/**", "--except", "lib/cli.ts", "--warn");
    expect(itemsOf(disk)).toMatchObject([{ paths: ["lib/**"], except: ["lib/cli.ts"], warn: true }]);
    expect(rulesOf(disk)).toMatchObject([{ confirmed: true, enforcedBy: "a hook that only warns", breaches: [] }]);
  });

  test("a pattern can be given for a sentence that spells none", () => {
    const disk = project({ "CLAUDE.md": "- Keep the output quiet.\n" });
    expect(move(disk, "--code", "console.log", "--import", "debug").status).toBe(0);
    expect(rulesOf(disk)).toMatchObject([{ line: 1, state: "enforced", subjects: ["console.log", "debug"] }]);
  });

  test("the same sentence in another folder is another rule", () => {
    const text = "Never use `eval()`.\n";
    const disk = onDisk({ "a/CLAUDE.md": text, "a/x.js": "", "b/CLAUDE.md": text, "b/x.js": "" });
    paste(disk, rulesOf(disk)[0].command);
    expect(rulesOf(disk).map(({ state }) => state)).toEqual(["enforced", "unenforced"]);
    paste(disk, rulesOf(disk)[1].command);
    expect(itemsOf(disk).map(({ paths }) => paths)).toEqual([["a/**"], ["b/**"]]);
  });

  test("a list that no settings run enforces nothing", () => {
    const list = JSON.stringify({ version: 1, rules: [{ code: ["console.log"], reason: "Never use `console.log`." }] });
    expect(rulesOf(project({ [LIST]: list }))).toMatchObject([{ confirmed: true, state: "unenforced" }]);
  });

  test.each([
    [["--code", "_"], 1, "pattern"],
    [["--code", ""], 1, "cannot tell which code this sentence forbids"],
    [["--code", "eval(", "--command", "make"], 2, "cannot be combined with --command"],
  ])("%j is refused", (flags, status, cause) => {
    const disk = project();
    expect(move(disk, ...flags)).toMatchObject({ status, stderr: expect.stringContaining(cause) });
    expect(disk.exists(".claude")).toBe(false);
  });
});
