/** Which lines of the sources count as the use of a plain name. */
import { expect, test } from "vitest";
import { searchUses } from "../../server/src/project/name-uses";
import { analyse } from "../support/fixture";

test("a bare attribute is a use of its name, and a plain word is none", async () => {
  const files = { "a.swift": "@Suite struct A {}\n", "b.cs": "[Suite]\nclass B {}\n", "c.swift": "let a = Suite\n" };
  const { snapshot } = await analyse(files, { checks: [] });
  expect(searchUses(snapshot.project, ["Suite"]).get("Suite")).toEqual(["a.swift", "b.cs"]);
});
