import Ajv from "ajv";
import addFormats from "ajv-formats";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { CLI, onDisk } from "../support/scratch";
import { rulelens } from "./rulelens";

const schema = JSON.parse(
  fs.readFileSync("node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json", "utf8"),
);

/** Each log is validated against the schema. */
function sarifOf(disk, args = [], options = {}) {
  const log = JSON.parse(rulelens(disk, ["check", "--format", "sarif", ...args], options).stdout);
  const ajv = addFormats(new Ajv({ strict: false, unicodeRegExp: false, validateSchema: false }));
  expect(ajv.validate({ ...schema, id: undefined }, log), ajv.errorsText()).toBe(true);
  return log.runs[0];
}

const artifactsOf = ({ results }) => results.map(({ locations }) => locations[0].physicalLocation.artifactLocation);

test("SARIF is valid against the 2.1.0 schema, and names and text in it stay text", () => {
  const disk = onDisk({
    "CLAUDE.md": "- Use pnpm.\n",
    "my #1 [é]/CLAUDE.md": "@a[b](c)/gone.md @gone.md\n\n- Use npm.\n",
    "my #1 [é]/a.ts": "",
  });
  const { results, tool } = sarifOf(disk);
  expect(results.map(({ ruleIndex }) => tool.driver.rules[ruleIndex].id)).toEqual(results.map(({ ruleId }) => ruleId));
  const conflict = results.find(({ ruleId }) => ruleId === "conflict");
  expect(conflict.relatedLocations[0].physicalLocation.artifactLocation.uri).toBe("my%20%231%20%5B%C3%A9%5D/CLAUDE.md");
  expect(results.map(({ message }) => message.text).join("")).not.toMatch(/(?<!\\)\[/);
});

test("each rule has the texts that code scanning requires, within its limit", () => {
  const { rules } = sarifOf(onDisk({})).tool.driver;
  expect(rules.length).toBeGreaterThan(30);
  for (const { id, shortDescription, fullDescription, help } of rules) {
    expect(shortDescription.text, id).toMatch(/^.{10,1024}$/);
    expect(fullDescription.text, id).toMatch(/^.{50,1024}$/);
    expect(help.text, id).toMatch(/\w/);
  }
});

describe("SARIF and annotations give paths from the repository's root", () => {
  const FILES = { "web/app/CLAUDE.md": "@gone.md\n" };
  const annotationsOf = (disk, args, options) =>
    rulelens(disk, ["check", "--format", "github", ...args], options).stdout;

  function expectPath(disk, cwd, args) {
    const options = { cwd: disk.at(cwd) };
    expect(artifactsOf(sarifOf(disk, args, options))).toEqual([{ uri: "web/app/CLAUDE.md", uriBaseId: "%SRCROOT%" }]);
    expect(annotationsOf(disk, args, options)).toMatch(/^::error file=web\/app\/CLAUDE\.md,line=1,/);
  }

  test.each([
    ["web", []],
    ["web", ["app"]],
    ["web/app", ["CLAUDE.md"]],
    ["..", ["repo"]],
    ["../home", ["../repo/web/app/CLAUDE.md"]],
  ])("from %s, given %j", (cwd, args) => expectPath(onDisk(FILES), cwd, args));

  test("for a repository inside the current one", () => {
    const disk = onDisk(FILES);
    disk.git("init", "-q", "web/app");
    expectPath(disk, "web", ["app"]);
  });

  test("for a repository beside the current one", () => {
    const disk = onDisk(FILES);
    disk.git("init", "-q", "../tools");
    expectPath(disk, "../tools", ["../repo"]);
  });

  test("or from the current folder, without git", () => expectPath(onDisk(FILES, { git: false }), ".", ["web"]));

  test("for related places too", () => {
    const disk = onDisk({ "CLAUDE.md": "- Use pnpm.\n", "web/CLAUDE.md": "- Use npm.\n", "web/a.ts": "" });
    expect(annotationsOf(disk, [".."], { cwd: disk.at("web") })).toMatch(/ file=CLAUDE\.md,.*%0Aweb\/CLAUDE\.md:1: /);
  });

  test("and pass no file outside it off as one of its own", () => {
    const disk = onDisk({ "~/.claude/rules/my [1]#.md": "@gone.md\n" });
    const [args, path] = [["--user", "--managed-dir", "none"], disk.at("~/.claude/rules/my [1]#.md")];
    expect(artifactsOf(sarifOf(disk, args)).map(({ uri, uriBaseId }) => [fileURLToPath(uri), uriBaseId])).toEqual([
      [path, undefined],
    ]);
    expect(annotationsOf(disk, args)).toContain(`::error title=rulelens dead-import::${path}:1: `);
  });
});

test.each([
  ["@gone.md\n", 1],
  ["Store money as whole cents.\n", 0],
])("the manual's workflow uploads the findings in %j, and ends with %i", (text, errors) => {
  const disk = onDisk({ "CLAUDE.md": text });
  const { steps } = parse(/```yaml\n(name: [^`]*)```/.exec(fs.readFileSync("docs/teams.md", "utf8"))[1]).jobs.check;
  const script = steps.flatMap(({ run, with: inputs }) => {
    if (inputs?.sarif_file) return `cp ${inputs.sarif_file} uploaded`;
    return run?.includes("rulelens") ? run.replace("npx --no-install rulelens", '"$0" "$1"') : [];
  });
  const job = spawnSync("sh", ["-ec", script.join("\n"), process.execPath, CLI], { cwd: disk.root, env: disk.env });
  expect(JSON.parse(disk.read("uploaded")).runs[0].results).toHaveLength(errors);
  expect(job.status).toBe(errors);
});
