import fc from "fast-check";
import { expect, test } from "vitest";
import { parseMarkdown } from "../../../server/src/syntax/chunks";
import { Document } from "../../../server/src/syntax/document";
import { parseWithRemark } from "../../../server/src/syntax/remark";
import { simpleBlocks } from "../../../server/src/syntax/simple-blocks";

const STARTS = [
  "",
  "",
  "",
  "# ",
  "## ",
  "- ",
  "- ",
  "* ",
  "1. ",
  "2. ",
  "3) ",
  "> ",
  "  ",
  "  - ",
  "   ",
  "    ",
  "\t",
  "-   ",
  "| ",
];
const WORDS = [
  "word",
  "two words",
  "`code`",
  "`` a`b ``",
  "` x `",
  "`",
  "**bold**",
  "**a `b`**",
  "**",
  "*em*",
  "_em_",
  "*two words*",
  "*",
  "_",
  "a_b",
  "2 * 3",
  "@a.md",
  "[t](u)",
  "[x]",
  "<b>",
  "a < b",
  "&",
  "&amp;",
  "\\",
  "!",
  "#",
  "|",
  "：",
  "文字",
  "é",
  "(",
  ")",
  ":",
  "-",
  "1.",
  "\u00a0",
];
const WHOLE_LINES = [
  "",
  "",
  "",
  "  ",
  "```",
  "```sh",
  "  ```",
  "  ```sh",
  "   ```",
  ">",
  "> Quoted",
  "````",
  "~~~",
  "<!--",
  "-->",
  "<!-- c -->",
  "<div>",
  "</div>",
  "<pre>",
  "</pre>",
  "<rules>",
  "---",
  "===",
  "* * *",
  "- - -",
  "-",
  "#",
  "# Title",
  "Plain words.",
  "- An item",
  "  - A nested item",
  "1. A step",
];

/** Here remark lets an earlier block change how a list starts, against CommonMark. In chunks it reads them rightly. */
const REMARK_DEVIATES = [
  /^ *(?:(?:[-*>]|\d[.)]) +)+(?:[-*]\s*$|1\.\s*$|[23][.)])/m,
  /^(?: {4}|\t).*\s+(?:[23][.)]|[-*]\s*$|1\.\s*$)/m,
];

const text = fc
  .array(fc.tuple(fc.constantFrom(...WORDS), fc.constantFrom(" ", " ", "", "  ")), { minLength: 1, maxLength: 4 })
  .map((words) => words.flat().join(""));
const line = fc.oneof(fc.constantFrom(...WHOLE_LINES), {
  weight: 2,
  arbitrary: fc.tuple(fc.constantFrom(...STARTS), text).map((parts) => parts.join("")),
});
const markdown = fc
  .tuple(fc.array(line, { maxLength: 12 }), fc.constantFrom("\n", "\r\n"), fc.constantFrom(0, 1))
  .map(([lines, lineBreak, final]) => lines.join(lineBreak) + lineBreak.repeat(final))
  .filter((source) => !REMARK_DEVIATES.some((pattern) => pattern.test(source)));

const shapeOf = (blocks) => blocks.map((block) => ({ ...block, parent: undefined, children: shapeOf(block.children) }));

test("parsing in chunks gives what remark gives for the whole text", () => {
  fc.assert(
    fc.property(markdown, (source) => {
      expect(shapeOf(parseMarkdown(source, 0, false).blocks)).toEqual(shapeOf(parseWithRemark(source)));
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test("the short cut gives what remark gives, wherever it gives anything", () => {
  const simple = fc.sample(markdown, { seed: 2, numRuns: 20_000 }).filter((source) => simpleBlocks(source)?.length > 0);
  expect(simple.length).toBeGreaterThan(50);
  for (const source of simple)
    expect(shapeOf(simpleBlocks(source)), JSON.stringify(source)).toEqual(shapeOf(parseWithRemark(source)));
});

test("a `# ` line inside a fence starts no section", () => {
  const document = new Document("# One\n\n  ```sh\n# not a heading\n\n- nor an item\n  ```\n\n## Two\n");
  expect(document.sections().map(({ title, parent }) => [title, parent?.title])).toEqual([
    ["One", undefined],
    ["Two", "One"],
  ]);
});
