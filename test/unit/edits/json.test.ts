import fc from "fast-check";
import { expect, test } from "vitest";
import { editJson } from "../../../server/src/edits/json";
import { PlanBuilder } from "../../../server/src/edits/plan-builder";
import { analyse, applied, at, textIn } from "../../support/fixture";

const FILE = ".claude/settings.json";
const deny = (rule) => ({ keys: ["permissions", "deny"], add: rule });

async function edited(text, ...changes) {
  const analysis = await analyse(text === undefined ? {} : { [FILE]: text });
  const plan = new PlanBuilder(analysis.snapshot);
  editJson(plan, analysis.snapshot, at(FILE), changes);
  const after = applied(analysis, plan.build(""));
  expect(editJson(new PlanBuilder(after.snapshot), after.snapshot, at(FILE), changes), "a second run").toBe(false);
  return textIn(after, FILE);
}

test.each([undefined, "", "\n", "{}\n"])("starts from %j, with several changes", async (text) => {
  expect(await edited(text, deny("a"), deny("b"), { keys: ["x"], set: 1 })).toBe(
    `${JSON.stringify({ permissions: { deny: ["a", "b"] }, x: 1 }, null, 2)}\n`,
  );
});

test.each([
  ["a list on one line", '{\n  "permissions": { "deny": ["x"] }\n}', '{\n  "permissions": { "deny": ["x", "a"] }\n}'],
  ["an empty list on one line", '{"permissions":{"deny":[]}}', '{"permissions":{"deny":["a"]}}'],
  ["an object on one line", '{ "x": 1 }', '{ "x": 1, "permissions": { "deny": [ "a" ] } }'],
  [
    "tabs and CRLF",
    '{\r\n\t"x":  [1,2]\r\n}\r\n',
    '{\r\n\t"x":  [1,2],\r\n\t"permissions": {\r\n\t\t"deny": [\r\n\t\t\t"a"\r\n\t\t]\r\n\t}\r\n}\r\n',
  ],
  [
    "the last of two equal keys",
    '{"permissions":{"deny":[]},"permissions":{"deny":[]}}',
    '{"permissions":{"deny":[]},"permissions":{"deny":["a"]}}',
  ],
])("follows %s", async (_, before, after) => {
  expect(await edited(before, deny("a"))).toBe(after);
});

test("replaces a value", async () => {
  expect(await edited('{ "a": 1, "b": 2 }', { keys: ["a"], set: "x" })).toBe('{ "a": "x", "b": 2 }');
});

test.each([
  ['{\n  // why\n  "a": 1\n}', /not a strict JSON object \(line 2\)/],
  ['{ "a": 1, }', /not a strict JSON object \(line 1\)/],
  ["[]", /not a strict JSON object, so/],
  ['{ "permissions": null }', /`permissions` in `.claude\/settings.json` is not an object/],
  ['{ "permissions": { "deny": "x" } }', /`permissions.deny` .* is not a list/],
])("refuses %j", async (text, reason) => {
  await expect(edited(text, deny("a"))).rejects.toThrow(reason);
});

test("any text stays text, beside any other keys", () =>
  fc.assert(
    fc.asyncProperty(
      fc.jsonValue(),
      fc.string({ unit: "binary" }),
      fc.constantFrom(0, 2, "\t"),
      async (other, rule, indent) => {
        const before = JSON.stringify({ other }, null, indent);
        const after = await edited(before, deny(rule));
        expect(JSON.parse(after)).toEqual({ ...JSON.parse(before), permissions: { deny: [rule] } });
        expect(after.startsWith(before.slice(0, -1).trimEnd())).toBe(true);
      },
    ),
    { seed: 1, numRuns: 50 },
  ));
