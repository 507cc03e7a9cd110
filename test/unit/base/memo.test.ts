import { expect, test, vi } from "vitest";
import { derivedFromAll, memoizeText } from "../../../server/src/base/memo";

test("a text that stays in use is computed once, and one that is typed over is dropped long before the cache is full", () => {
  const compute = vi.fn((text) => text.length);
  const lengthOf = memoizeText(10_000, compute);
  const steady = "x".repeat(1000);
  for (let keystroke = 0; keystroke < 300; keystroke++) [steady, `line ${keystroke}`].forEach((text) => lengthOf(text));
  lengthOf("line 0");
  const timesComputed = (text) => compute.mock.calls.filter(([asked]) => asked === text).length;
  expect([steady, "line 0"].map(timesComputed)).toEqual([1, 2]);
});

test("a result for a list lasts until one of its members changes", () => {
  const [a, b, c] = [{}, {}, {}];
  const copyOf = derivedFromAll((keys) => [...keys]);
  expect(copyOf([a, b])).toBe(copyOf([a, b]));
  expect(copyOf([a, c])[1]).toBe(c);
  expect(copyOf([a, c, b])).toHaveLength(3);
  expect(copyOf([])).toEqual([]);
});
