import fc from "fast-check";
import ignore from "ignore";
import { expect, test } from "vitest";
import { textAt } from "../../../server/src/base/span";
import { expandBraces } from "../../../server/src/loading/braces";
import { PatternList } from "../../../server/src/loading/pattern-list";
import { globsOf, RulePaths } from "../../../server/src/loading/rule-paths";
import { sentTextOf } from "../../../server/src/loading/sent-text";
import { Document } from "../../../server/src/syntax/document";
import { spellImport } from "../../../server/src/syntax/imports";

const joined = (pieces, { separator = "", minLength = 0, maxLength = 25 } = {}) =>
  fc.array(fc.constantFrom(...pieces), { minLength, maxLength, size: "max" }).map((chosen) => chosen.join(separator));

const holds = (arbitrary, assertion) =>
  fc.assert(
    fc.property(arbitrary, (value) => void assertion(value)),
    { seed: 1, numRuns: 500 },
  );

const MARKDOWN = joined([
  ..." \t\n\n@#*`>\\规😀",
  "@a.md",
  " @b/c.md",
  "- ",
  "\r\n",
  "```",
  "<!--",
  "-->",
  "<a_b>",
  "\\ ",
]);
const YAML = joined([
  ..."\n\t \"'[]{},*!&#|",
  "paths:",
  "paths: ",
  "\n  - ",
  "\n\t- ",
  "\r\n",
  "src/**",
  "\na: b: c\n",
]);

test("an import's span spells its path", () =>
  holds(MARKDOWN, (text) => {
    for (const found of new Document(text).imports()) {
      expect(textAt(text, found).replaceAll("\\ ", " ")).toBe(`@${found.path}`);
    }
  }));

test("a spelled import is found again", () =>
  holds(joined([..."ab-.é规 ", "x/"]), (name) => {
    const path = `${name}.md`;
    const found = new Document(`See ${spellImport(path)} first.`).imports();
    expect(found.map((each) => each.path.replace(/^\.\//, ""))).toEqual([path]);
  }));

test("each character that is sent leads back to itself in the file", () =>
  holds(MARKDOWN, (text) => {
    const sent = sentTextOf(new Document(text));
    expect(sent.text.split("").map((_, offset) => text[sent.toSource(offset)])).toEqual(sent.text.split(""));
  }));

test("any frontmatter gives globs that lie in it, and a plain glob's span is its text", () =>
  holds(YAML, (yaml) => {
    const document = new Document(`---\npaths:${yaml}\n---\nText\n`);
    expect(sentTextOf(document).text).toBe("Text");
    for (const glob of globsOf(document)) {
      expect(glob.end).toBeLessThanOrEqual(document.frontmatter.yaml.end);
      if (glob.text === "src/**") expect(textAt(document.text, glob)).toBe(glob.text);
    }
  }));

test("braces give every combination of their choices", () =>
  holds(fc.array(fc.uniqueArray(fc.constantFrom(..."abcd"), { minLength: 1 }), { maxLength: 4 }), (groups) => {
    const combinations = groups.reduce(
      (starts, group) => starts.flatMap((start) => group.map((end) => start + end)),
      [""],
    );
    expect(expandBraces(groups.map((group) => `{${group}}`).join(""), 1000)).toEqual(combinations);
  }));

test("no glob throws, or passes the limit on patterns", () =>
  holds(joined([..."{{}},,[]^!-\\*?/()|$az0"], { maxLength: 40 }), (text) => {
    const paths = RulePaths.of([text]);
    expect(paths.matches("a/z0")).toBeTypeOf("boolean");
    expect(expandBraces(text, 4)?.length ?? 0).toBeLessThanOrEqual(4);
  }));

test("ordinary patterns match as in .gitignore", () => {
  const segments = joined(["a", "b", "*", "**", "a*", "*b*a", "?", "[ab]"], {
    separator: "/",
    minLength: 1,
    maxLength: 4,
  });
  const pattern = fc.tuple(fc.constantFrom("", "", "!", "/"), segments).map((parts) => parts.join(""));
  const path = joined(["a", "b", "ab", "Bba", "c"], { separator: "/", minLength: 1, maxLength: 5 });
  holds(fc.tuple(fc.array(pattern, { minLength: 1, maxLength: 3 }), path), ([patterns, file]) => {
    fc.pre(!patterns.some((text) => text.includes("**/**")));
    expect(new PatternList(patterns).indexFor(file) >= 0).toBe(ignore().add(patterns).ignores(file));
  });
});
