import { expect, test, vi } from "vitest";
import { memoizeText, memoizeTexts } from "../../../server/src/base/memo";

test("a text that stays in use is computed once, and one that is typed over is dropped long before the cache is full", () => {
  const compute = vi.fn((text) => text.length);
  const lengthOf = memoizeText(10_000, compute);
  const steady = "x".repeat(1000);
  for (let keystroke = 0; keystroke < 300; keystroke++) [steady, `line ${keystroke}`].forEach((text) => lengthOf(text));
  lengthOf("line 0");
  const timesComputed = (text) => compute.mock.calls.filter(([asked]) => asked === text).length;
  expect([steady, "line 0"].map(timesComputed)).toEqual([1, 2]);
});

test("a result for several texts is kept apart from one for the same letters", () => {
  const listOf = memoizeTexts((...texts) => texts);
  expect(listOf("a", "bc")).toBe(listOf("a", "bc"));
  expect(listOf("ab", "c")).toEqual(["ab", "c"]);
});
