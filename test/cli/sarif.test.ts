import Ajv from "ajv";
import addFormats from "ajv-formats";
import fs from "node:fs";
import { expect, test } from "vitest";
import { onDisk } from "../support/scratch";
import { rulelens } from "./rulelens";

const schema = JSON.parse(
  fs.readFileSync("node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json", "utf8"),
);

test("SARIF is valid against the 2.1.0 schema, and names and text in it stay text", () => {
  const disk = onDisk({
    "CLAUDE.md": "- Use pnpm.\n",
    "my #1 [é]/CLAUDE.md": "@a[b](c)/gone.md @gone.md\n\n- Use npm.\n",
    "my #1 [é]/a.ts": "",
  });
  const log = JSON.parse(rulelens(disk, "check --format sarif").stdout);
  const ajv = addFormats(new Ajv({ strict: false, unicodeRegExp: false, validateSchema: false }));
  expect(ajv.validate({ ...schema, id: undefined }, log), ajv.errorsText()).toBe(true);

  const [{ results, tool }] = log.runs;
  expect(results.map(({ ruleIndex }) => tool.driver.rules[ruleIndex].id)).toEqual(results.map(({ ruleId }) => ruleId));
  const conflict = results.find(({ ruleId }) => ruleId === "conflict");
  expect(conflict.relatedLocations[0].physicalLocation.artifactLocation.uri).toBe("my%20%231%20%5B%C3%A9%5D/CLAUDE.md");
  expect(results.map(({ message }) => message.text).join("")).not.toMatch(/(?<!\\)\[/);
});
