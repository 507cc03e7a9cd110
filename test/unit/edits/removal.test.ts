import fc from "fast-check";
import { expect, test } from "vitest";
import { statementToRemove } from "../../../server/src/edits/removal";
import { ancestorsOf } from "../../../server/src/syntax/block";
import { parseDocument } from "../../../server/src/syntax/document";

function without(text, word) {
  const document = parseDocument(text);
  const statement = document.statements().find((candidate) => candidate.text.includes(word));
  const { start, end } = statementToRemove(document, statement);
  return text.slice(0, start) + text.slice(end);
}

test.each([
  ["an item", "- One.\n- Gone.\n- Two.\n", "- One.\n- Two.\n"],
  ["an item of a loose list", "- One.\n\n- Gone.\n\n- Two.\n", "- One.\n\n- Two.\n"],
  ["the last paragraph", "One.\n\nGone.\n", "One.\n"],
  ["the last line, without a line break", "- One.\n- Gone.", "- One.\n"],
  ["the first paragraph after frontmatter", "---\na: 1\n---\nGone.\n\nOne.\n", "---\na: 1\n---\nOne.\n"],
  ["a first sentence", "Gone. One.\n", "One.\n"],
  ["a middle sentence", "One. Gone. Two.\n", "One. Two.\n"],
  ["a sentence that ends a line", "One. Gone.\nTwo.\n", "One.\nTwo.\n"],
  ["a sentence that starts a line", "One.  \nGone. Two.\n", "One.  \nTwo.\n"],
  ["a Chinese sentence", "第一句。Gone。第二句。\n", "第一句。第二句。\n"],
  ["the first line of a quote", "> Gone.\n> One.\n", "> One.\n"],
  ["the last line of a quote", "> One.\n> Gone.\n", "> One.\n"],
  ["the start of a bold passage", "**Gone. One.**\n", "**One.**\n"],
  ["the end of a bold passage", "**One. Gone.** Two.\n", "**One.** Two.\n"],
  ["a sentence after a checkbox", "- [ ] Gone. One.\n", "- [ ] One.\n"],
  ["a table row", "| A |\n|---|\n| Gone |\n| One |\n", "| A |\n|---|\n| One |\n"],
  ["the only nested item", "- One.\n  - Gone.\n- Two.\n", "- One.\n- Two.\n"],
  ["an item that holds a list", "Rules:\n- Gone.\n  - One.\n  - Two.\n", "Rules:\n- - One.\n  - Two.\n"],
  ["an item that holds a list, with tabs", "- Gone.\n\t- One.\n\t- Two.\n", "-\t- One.\n\t- Two.\n"],
  ["an item's first paragraph", "1. Gone.\n\n   One.\n", "1. One.\n"],
  ["a first step right under its label", "Steps:\n1. Gone.\n2. One.\n", "Steps:\n1. One.\n"],
  ["a list between text and a rule", "One.\n- Gone.\n---\n", "One.\n\n---\n"],
])("removes %s", (_, before, after) => {
  expect(without(before, "Gone")).toBe(after);
  expect(without(before.replaceAll("\n", "\r\n"), "Gone")).toBe(after.replaceAll("\n", "\r\n"));
});

const indented = (text, first, rest) => first + text.replaceAll("\n", `\n${rest}`);

const { blocks } = fc.letrec((tie) => ({
  paragraph: fc.constantFrom("§.", "§. §.", "§.\n§.", "§. §.\n§. §."),
  item: fc.oneof(
    { maxDepth: 3 },
    tie("paragraph"),
    fc.tuple(tie("paragraph"), fc.constantFrom("\n", "\n\n"), tie("list")).map((parts) => parts.join("")),
    fc.tuple(tie("paragraph"), tie("paragraph")).map((parts) => parts.join("\n\n")),
  ),
  list: fc
    .tuple(fc.boolean(), fc.array(tie("item"), { minLength: 1, maxLength: 3 }))
    .map(([numbered, items]) =>
      items
        .map((item, at) => (numbered ? indented(item, `${at + 1}. `, "   ") : indented(item, "- ", "  ")))
        .join("\n"),
    ),
  quote: tie("item").map((text) => indented(text, "> ", "> ")),
  blocks: fc.array(fc.oneof(tie("paragraph"), tie("list"), tie("quote")), { minLength: 1, maxLength: 3 }),
}));

const shapeOf = (text) =>
  parseDocument(text)
    .statements()
    .map((statement) => [statement.text, ...ancestorsOf(statement.block).map(({ kind }) => kind)].join(" in "));

test("every other statement keeps its text and its nesting", () =>
  fc.assert(
    fc.property(blocks, fc.nat(), fc.constantFrom("\n", "\r\n"), (parts, pick, lineBreak) => {
      let count = 0;
      const text = `${parts.join("\n\n")}\n`.replaceAll("§", () => `Rule${count++}x`).replaceAll("\n", lineBreak);
      const word = `Rule${pick % count}x`;
      const after = without(text, word);
      expect(shapeOf(after)).toEqual(shapeOf(text).filter((shape) => !shape.includes(word)));
      expect(after.replaceAll(lineBreak, "")).not.toMatch(/[\r\n]/);
    }),
    { numRuns: 300, seed: 1 },
  ));
