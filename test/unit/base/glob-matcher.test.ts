import fc from "fast-check";
import picomatch from "picomatch";
import { expect, test } from "vitest";
import { globMatcher } from "../../../server/src/base/glob-matcher";

const joined = (parts, maxLength) =>
  fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength }).map((chosen) => chosen.join(""));

const WILDCARDS = ["*", "*", "**", "**/", "/**", "?", "[ab]", "[^a]", "[[:alpha:]]", "{a,b}", "{,a/}", "{1..3}"];
const GROUPS = ["@(a|b)", "+(a|b)", "*(ab)", "?(a)", "!(a)", "!(*.b)", "(a|b/)", "(a)+"];
const SIGNS = [..."aab./(){}[]|!+$^,", "\\*"];

test("it agrees with picomatch", () => {
  const globs = joined([...WILDCARDS, ...GROUPS, ...SIGNS], 7);
  const paths = fc.array(joined([..."aaabb//.2(", "/./", "/../"], 7), { minLength: 30, maxLength: 30 });
  fc.assert(
    fc.property(globs, paths, (glob, some) => {
      const [ours, theirs] = [globMatcher(glob), picomatch(glob, { dot: true })];
      expect(some.filter((path) => ours(path))).toEqual(some.filter((path) => theirs(path)));
    }),
    { numRuns: 3000, seed: 1 },
  );
});

test.each([
  ["globstars", `${"**/a/".repeat(12)}b`, "a/".repeat(100)],
  ["stars", `${"*a".repeat(14)}b`, "a".repeat(250)],
  ["braces", `${"{a,aa}".repeat(60)}b`, "a".repeat(90)],
  ["nested repeats", "(((a)+)+)+b", "a".repeat(250)],
])("%s that would hang picomatch match what they should", (_, glob, start) => {
  expect([globMatcher(glob)(`${start}b`), globMatcher(glob)(`${start}c`)]).toEqual([true, false]);
});

test.each([["*a".repeat(17)], ["a".repeat(5001)], ["(a)\\1"], ["(?<=a)b"]])("glob %# is refused", (glob) =>
  expect(globMatcher(glob)).toBeUndefined(),
);
