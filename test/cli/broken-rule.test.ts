/** The check `broken-rule`, on real repositories. */
import fs from "node:fs";
import { expect, test } from "vitest";
import { brokenRule } from "../../server/src/checks/broken-rule";
import { CLI, committed, onDisk } from "../support/scratch";
import { rulelens } from "./rulelens";

const LIST = ".claude/hooks/rulelens/check-code.json";
const RULE = { code: ["console.log"], except: ["scripts/**"], reason: "Never use `console.log`." };
const OLD = "const total = sumOf(prices);\nconst tax = taxOn(total);\nconsole.log(total);\n";
const listOf = (...rules) => JSON.stringify({ version: 1, rules });

function started(files = {}) {
  const disk = onDisk({ "CLAUDE.md": `${RULE.reason}\n`, [LIST]: listOf(RULE), "src/old.ts": OLD, ...files });
  committed(disk);
  disk.git("branch", "-M", "main");
  return disk;
}

function places(disk, ...args) {
  const { diagnostics } = JSON.parse(rulelens(disk, ["check", "--format", "json", ...args]).stdout);
  return diagnostics.filter(({ check }) => check === "broken-rule").map(({ file, line }) => `${file}:${line}`);
}

test("its example is true", () => {
  const { before, bad, good } = brokenRule.example;
  const disk = started(before);
  for (const [files, expected] of [
    [bad, ["src/cart.ts:2"]],
    [good, []],
  ]) {
    for (const [file, text] of Object.entries(files)) disk.write(file, text);
    expect(places(disk, "--since", "HEAD")).toEqual(expected);
  }
});

test("only the added breach is reported, and only for a change", () => {
  const disk = started();
  disk.write("src/old.ts", `  console.log(tax);\n${OLD}// console.log(1)\n`);
  disk.write("scripts/seed.ts", "console.log(1);\n");
  expect(places(disk)).toEqual([]);
  expect(places(disk, "--since", "HEAD")).toEqual(["src/old.ts:1"]);
  expect(rulelens(disk, "check --since HEAD --only broken-rule")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(
      /^src\/old.ts:1:3 warning broken-rule\n {2}This line breaks the rule “Never use `console.log`.” Change.*\n {2}1 \| {3}console.log\(tax\);/,
    ),
  });
});

test.each(["github", "sarif"])("the format %s has the place and the rule", (format) => {
  const disk = started();
  disk.write("src/new.ts", "\ufeff\r\nconsole.log(1);\r\n");
  const { stdout } = rulelens(disk, ["check", "--since", "HEAD", "--only", "broken-rule", "--format", format]);
  expect(stdout).toMatch(/src\/new.ts(,line=2|"[^]*"startLine": 2)/);
  expect(stdout).toContain(RULE.reason);
});

test("a renamed file brings only what is added to it, and a link nothing", () => {
  const disk = started();
  disk.git("mv", "src/old.ts", "src/moved.ts");
  fs.symlinkSync("moved.ts", disk.at("src/link.ts"));
  expect([...places(disk, "--staged"), ...places(disk, "--since", "HEAD")]).toEqual([]);
  disk.write("src/moved.ts", `${OLD}console.log(tax);\n`);
  expect(places(disk, "--since", "HEAD")).toEqual(["src/moved.ts:4"]);
});

test("--staged reads the index", () => {
  const disk = started();
  disk.write("src/new.ts", "console.log(1);\n");
  expect(places(disk, "--staged")).toEqual([]);
  disk.git("add", "src");
  disk.write("src/new.ts", "\n");
  expect(places(disk, "--staged")).toEqual(["src/new.ts:1"]);
});

test("a merge brings nothing that one of its parents has", () => {
  const disk = started();
  disk.git("checkout", "-qb", "other");
  disk.write("src/old.ts", `${OLD}console.log(tax);\n`);
  committed(disk);
  disk.git("checkout", "-q", "main");
  disk.write("src/old.ts", `// The cart.\n${OLD}`);
  committed(disk);
  disk.git("merge", "--no-commit", "other");
  expect(places(disk, "--staged")).toEqual([]);
});

test("it obeys --only, operands and the configuration", () => {
  const disk = started();
  disk.write("src/a.ts", "console.log(1);\n");
  disk.write("web/b.ts", "console.log(2);\n");
  expect(places(disk, "--since", "HEAD", "--only", "dead-import")).toEqual([]);
  expect(places(disk, "--since", "HEAD", "web")).toEqual(["web/b.ts:1"]);
  expect(places(disk, "--since", "HEAD", "src/a.ts")).toEqual(["src/a.ts:1"]);
  disk.write(".rulelens.json", '{ "checks": { "broken-rule": "off" } }');
  expect(places(disk, "--since", "HEAD")).toEqual([]);
  disk.write(".rulelens.json", '{ "checks": { "broken-rule": "error" } }');
  expect(rulelens(disk, "check --since HEAD --min-severity error").status).toBe(1);
});

test("the user's own rules count only with --user", () => {
  const disk = started({ [LIST]: listOf(), "~/.claude/hooks/rulelens/check-code.json": listOf(RULE) });
  disk.write("src/a.ts", "console.log(1);\n");
  expect(places(disk, "--since", "HEAD")).toEqual([]);
  expect(places(disk, "--since", "HEAD", "--user")).toEqual(["src/a.ts:1"]);
});

test("a list that cannot be used is reported", () => {
  const disk = started({ [LIST]: '{ "version": 1, "rules": [' });
  expect(places(disk, "--staged")).toEqual([`${LIST}:1`]);
});

test("a line with a secret is not shown", () => {
  const disk = started();
  disk.write("src/a.ts", 'console.log(connect("postgres://shop:Xk29fjq7Lm@db.internal/shop"));\n');
  const { stdout } = rulelens(disk, "check --since HEAD");
  expect(stdout).toContain("src/a.ts:1:1");
  expect(stdout).not.toContain("Xk29fjq7Lm");
});

test("a file that is too large to compare is named", () => {
  const disk = started();
  disk.write("src/big.ts", "console.log(1);\n".repeat(300_000));
  expect(rulelens(disk, "check --since HEAD").stderr).toContain("`src/big.ts` is too large to compare");
});

test("a commit of sources alone meets it in git's hook", () => {
  const disk = started({ ".rulelens.json": '{ "checks": { "broken-rule": "error" } }' });
  const hook = `#!/bin/sh\n"${process.execPath}" "${CLI}" check --staged --min-severity warning >&2\n`;
  fs.mkdirSync(disk.at(".git/hooks"), { recursive: true });
  fs.writeFileSync(disk.at(".git/hooks/pre-commit"), hook, { mode: 0o755 });
  disk.write("src/old.ts", `${OLD}console.log(tax);\n`);
  expect(() => disk.git("commit", "-am", "Log the tax")).toThrow("src/old.ts:4:1 error broken-rule");
});
