import Ajv from "ajv";
import fc from "fast-check";
import fs from "node:fs";
import { expect, test } from "vitest";
import { DEFAULT_CONFIG, levelOf } from "../../../server/src/config/config";
import { CONFIG_KEYS } from "../../../server/src/config/parse-config";
import { readConfig } from "../../../server/src/config/read-config";
import { ROOT, workspaceOf } from "../../support/fixture";

const read = (text) => readConfig(workspaceOf({ "/repo/.rulelens.json": text, "/repo/web/a.ts": "" }), ROOT);
const schema = JSON.parse(fs.readFileSync("schemas/rulelens.schema.json", "utf8"));
const fitsSchema = new Ajv({ strict: false }).compile(schema);

test("a full configuration is read, and fits the schema", () => {
  const config = {
    checks: { "dead-glob": "error" },
    overrides: [
      { files: ["web"], checks: { "dead-glob": "off" } },
      { files: ["web/**/keep.md"], checks: { "dead-glob": "hint" } },
    ],
    ignore: ["./old (v1)/", "app/[id]"],
    budgets: { fileLines: 1, launchLines: 2, launchTokens: 3 },
    launchDirs: [".", "web"],
  };
  const written = { $schema: "x", version: 1, ...config };
  expect(read(`\ufeff// Ours\r\n${JSON.stringify(written)}`)).toMatchObject({ config, problems: [] });
  expect(fitsSchema(written)).toBe(true);
  expect(Object.keys(schema.properties)).toEqual(CONFIG_KEYS);
  const files = ["a.md", "web/a.md", "web/.claude/keep.md", "old (v1)/a.md", "app/[id]/a.md"];
  expect(files.map((file) => levelOf(config, "dead-glob", file))).toEqual(["error", "off", "hint", "off", "off"]);
});

test("the example in the manual is valid", () =>
  expect(read(/```json\n([^]*?)```/.exec(fs.readFileSync("docs/configuration.md", "utf8"))[1]).problems).toEqual([]));

test.each([
  ['{ "check": {} }', '"check"', "Did you mean `checks`?"],
  ['{ "checks": { "deadImport": "off" } }', '"deadImport"', "Did you mean `dead-import`?"],
  ['{ "checks": { "secret": "warn" } }', '"warn"', "Did you mean `warning`?"],
  ['{ "checks": { "secret": false } }', "false", "`checks.secret` must be"],
  ['{ "budgets": { "fileLines": "200" } }', '"200"', "`budgets.fileLines` must be"],
  ['{ "overrides": [{ "files": ["a"] }] }', '{ "files": ["a"] }', "`overrides[0]` needs"],
  ['{ "ignore": "dist" }', '"dist"', "`ignore` must be a list"],
  ['{ "ignore": [""] }', '""', "`ignore[0]`"],
  ['{ "version": 2 }', "2", "`version` must be 1"],
  ['{ "launchDirs": [] }', "[]", "at least one"],
  ["[]", "[]", "must be an object"],
])("%s is refused by the reader and by the schema", (text, marked, message) => {
  const [problem, ...others] = read(text).problems;
  expect([text.slice(problem.start, problem.end), others]).toEqual([marked, []]);
  expect(problem.message).toContain(message);
  expect(fitsSchema(JSON.parse(text))).toBe(false);
});

test.each([
  ['{ "checks": { "secret": "off", } }', "at `checks.secret`: a comma follows"],
  ['{ "launchDirs": ["gone"] }', "`gone` in `launchDirs` is not a folder"],
  ['{ "launchDirs": [".."] }', "stay inside"],
  [`{ "ignore": ["${"*a".repeat(20)}"] }`, "wildcards"],
  ['{ "ignore": ["(?<=a)b"] }', "`(?<=a)b` in `ignore` is too complex"],
  ["[".repeat(100_000), "nested too deeply"],
  [Buffer.from("\ufeff{}", "utf16le"), "UTF-16"],
])("case %# gets a problem and the defaults", (text, message) =>
  expect(read(text)).toMatchObject({
    config: DEFAULT_CONFIG,
    problems: [{ message: expect.stringContaining(message) }],
  }),
);

test("a glob on which backtracking would never end gives the right answers", () => {
  const { config } = read(`{ "ignore": ["${"{a,aa}".repeat(60)}b"] }`);
  expect(levelOf(config, "secret", "a".repeat(90))).toBeUndefined();
  expect(levelOf(config, "secret", `${"a".repeat(90)}b/CLAUDE.md`)).toBe("off");
});

test("no text makes it throw", () => {
  const keyed = fc.dictionary(
    fc.constantFrom(...CONFIG_KEYS, "__proto__"),
    fc.oneof(fc.jsonValue(), fc.array(fc.string())),
  );
  const texts = fc.oneof(
    fc.string(),
    keyed.map((value) => JSON.stringify(value)),
  );
  fc.assert(fc.property(texts, (text) => ["off", undefined].includes(levelOf(read(text).config, "secret", "a/b.md"))));
});
