import fs from "node:fs";
import { expect, test } from "vitest";
import { generatedFiles } from "../../../scripts/generate.mjs";
import { CHECKS } from "../../../server/src/checks";
import { CHECK_IDS } from "../../../server/src/config/check-ids";
import { explainCommand } from "../../../server/src/cli/explain-command";
import { harnessFor } from "../../support/check-harness";

function explain(...operands) {
  let printed = "";
  explainCommand.run({ operands, terminal: { colour: false, out: (text) => (printed += text) } });
  return printed;
}

test("every id has a check", () => expect(CHECKS.map(({ id }) => id).sort()).toEqual(CHECK_IDS.toSorted()));

// The tests of a check that judges a change try its example, since that takes a real repository.
test.each(CHECKS.filter(({ inChange }) => !inChange))("the example of $id is true", async (check) => {
  const { before, bad, good } = check.example;
  const userFiles = Object.keys({ ...bad, ...good }).some((path) => path.startsWith("~/"));
  const { findings } = harnessFor(check);
  expect(await findings(bad, { userFiles, history: before && [before] })).not.toEqual([]);
  expect(await findings(good, { userFiles, history: before && [before] })).toEqual([]);
});

test("the generated files are current: run `npm run generate`", async () => {
  for (const [file, text] of Object.entries(await generatedFiles()))
    expect(fs.readFileSync(file, "utf8"), file).toBe(text);
});

test("explain gives the reason, the example and the way to silence a check", () => {
  const printed = explain("dead-import");
  for (const part of ["Severity: error", "without a word", "\n    @../docs/style.md\n", "rulelens-ignore dead-import"])
    expect(printed).toContain(part);
});

test("explain lists the checks, and corrects a slip", () => {
  expect(explain().trimEnd().split("\n")).toHaveLength(CHECKS.length);
  expect(() => explain("dead-imports")).toThrow("Did you mean dead-import?");
});
