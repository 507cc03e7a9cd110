import { expect, test } from "vitest";
import { intersects, parseRanges, versionsLike } from "../../../server/src/project/version-ranges";

test.each([
  [">=20.11.0", ["20", "20.11", "99"], ["19", "20.10"]],
  [">18", ["19"], ["18"]],
  [">= 18 <21", ["18", "20.99"], ["17", "21"]],
  ["^18.2 || 20.x", ["18.9", "20.1"], ["18.1", "19", "21"]],
  ["18 - 20", ["18", "20.5"], ["21"]],
  ["~3.11", ["3", "3.11"], ["3.12"]],
  ["~=3.11", ["3.13"], ["3.10", "4"]],
  [">=3.9,<3.13", ["3.12"], ["3.8", "3.13"]],
])("%s", (text, inside, outside) => {
  const isAllowed = (version) =>
    parseRanges(text).some((range) => intersects(range, versionsLike(...version.split("."))));
  expect([...inside, ...outside].filter(isAllowed)).toEqual(inside);
});

test.each(["", "*", "lts/iron", "20 || latest"])("%j is no range", (text) => expect(parseRanges(text)).toEqual([]));
