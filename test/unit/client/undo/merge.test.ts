import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { merge } from "../../../../client/src/refactors/undo/merge";
import { writesToReach } from "../../../../client/src/refactors/undo/writes";

describe("merge", () => {
  test.each([
    ["a line typed right where the text returns", "a\nc", "a\nb\nc", "a\nmine\nc", "a\nmine\nb\nc"],
    ["a line typed right after the text that goes", "a\nb\n", "a\n", "a\nb\nmine\n", "a\nmine\n"],
    ["trimmed lines", "a \nb \nc", "a \nc", "a\nb\nc", "a\nc"],
    ["a changed line that would go", "a\nb\nc", "a\nc", "a\nb!\nc", undefined],
    ["an item typed amid the text that goes", "a\n- b\n- c\nd", "a\nd", "a\n- b\n- mine\n- c\nd", "a\n- mine\nd"],
    [
      "an item that needs its heading and lead-in",
      "a\n\n# h\n\nb\n\nNever:\n- c\n",
      "a\n",
      "a\n\n# h\n\nb\n\nNever:\n- c\n- mine\n",
      "a\n\n# h\n\nNever:\n- mine\n",
    ],
    ["a section of the user's own", "a\n\n# h\nb\n", "a\n", "a\n\n# h\nb\n\n# mine\nc\n", "a\n\n# mine\nc\n"],
    ["a part of an item that would go", "a\n- b\n", "a\n", "a\n- b\n  - but not c\n", undefined],
    ["a line in code that would go", "a\n```\nb\n```\n", "a\n", "a\n```\nb\nmine\n```\n", undefined],
    ["a row in a table that would go", "a\n|b|\n|-|\n", "a\n", "a\n|b|\n|-|\n|mine|\n", undefined],
    ["an address that has become a link", "a\nSee https://x.test/a_b", "a", "a\nSee <https://x.test/a_b>", "a"],
    ["escapes", "a\nb_c in src/*", "a", "a\nb\\_c in src/\\*", "a"],
    ["a changed code span", "a\n`f_g(x)`", "a", "a\n`fg x`", undefined],
    ["a changed glob", 'a\n- "src/*"', "a", 'a\n- "src/**"', undefined],
    ["a changed comma", "a\nNo, more", "a", "a\nNo more", undefined],
    ["a line below the text that goes, at the end", "a\n\nb\nc\n", "a\n", "a\n\nb\nc\nmine", "a\n\nmine"],
    ["a changed heading after the text that returns", "a\n# c\nd", "a\nb\n# c\nd", "a\n# c!\nd", "a\nb\n# c!\nd"],
    ["other bullets, numbers and emphasis", "a\n* _b_\n1. c\n1. d", "a", "a\n- *b*\n1. c\n2. d", "a"],
    ["other marks of strong text", "a\nUse __b__ in c_d", "a", "a\nUse **b** in c_d", "a"],
    ["a changed name", "a\nUse b__c", "a", "a\nUse b_c", undefined],
    ["lines that are wrapped anew", "a\n\nb c\nd\n\ne", "a\n\ne", "a\n\nb\nc d\n\ne", "a\n\ne"],
    ["formatted code", "a\n~~~js\nf('x')\n~~~", "a", 'a\n```js\nf("x");\n```', "a"],
    ["code that is wrapped anew", "a\n```\nf(x => 1, [2,])\n```", "a", "a\n```\nf(\n  (x) => 1,\n  [2],\n);\n```", "a"],
    ["a semicolon before a comment", "a\n```\nf() // g\n```", "a", "a\n```\nf(); // g\n```", "a"],
    ["moved brackets in code", "a\n```\n(x + y) * z\n```", "a", "a\n```\nx + (y * z)\n```", undefined],
    ["a separator taken out of code", "a\n```\nbuild; test\n```", "a", "a\n```\nbuild test\n```", undefined],
    ["a comma taken out of code", "a\n```\nf(x, -y)\n```", "a", "a\n```\nf(x -y)\n```", undefined],
    ["a changed operator", "a\nUse x * y", "a", "a\nUse x ** y", undefined],
    [
      "a line typed amid a sentence",
      "a\n\nNever edit b\nby hand.\n",
      "a\n",
      "a\n\nNever edit b\nor c\nby hand.\n",
      undefined,
    ],
    ["a changed sign", "a\nx < 5", "a", "a\nx > 5", undefined],
    ["other words of the same line", "@x/a [b](x/b)", "@y/a [b](x/b)", "@x/a [b](y/b)", "@y/a [b](y/b)"],
    ["a change that is already made", "a\n@x/a\nb", "a\n@y/a\nb", "a\n@y/a\nb!", "a\n@y/a\nb!"],
    ["the same word changed by both", "@x/a", "@y/a", "@z/a", undefined],
    ["CRLF", "a\r\nb\r\n", "a\r\n", "mine\r\na\r\nb\r\n", "mine\r\na\r\n"],
  ])("%s", (_, base, target, current, merged) => expect(merge(base, target, current)).toBe(merged));

  test("never drops a line that the user has typed", () => {
    const text = fc.array(fc.constantFrom("a", "b", "c", ""), { maxLength: 8 });
    fc.assert(
      fc.property(text, text, fc.nat(8), (base, target, at) => {
        const current = [...base.slice(0, at), "mine", ...base.slice(at)];
        expect(merge(base.join("\n"), target.join("\n"), current.join("\n")) ?? "mine").toContain("mine");
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});

test("the undo of a rename restores a link that the editor has put back in another spelling", () => {
  const file = { uri: "a.md", side: "after", texts: { before: "See [it](b.md).\n", after: "See [it](../c/b.md).\n" } };
  const currents = new Map([[file, "See [it](./b.md).\n"]]);
  expect(writesToReach("before", currents, { isRename: true })).toMatchObject({
    writes: [{ text: file.texts.before }],
    conflicts: [],
  });
});

describe("the writes that undo a move", () => {
  const source = { uri: "CLAUDE.md", side: "after", texts: { before: "Stays\nMoves\n", after: "Stays\n" } };
  const rule = { uri: "rule.md", side: "after", texts: { before: undefined, after: "Moves\n" } };
  const undo = (inSource, inRule) => {
    const currents = new Map([
      [rule, inRule],
      [source, inSource],
    ]);
    const { writes, conflicts } = writesToReach("before", currents);
    return { writes: writes.map(({ file, text }) => [file, text]), conflicts };
  };

  test("bring the text back before they delete the rule", () => {
    expect(undo("Mine\nStays\n", "Moves\n")).toEqual({
      writes: [
        [source, "Mine\nStays\nMoves\n"],
        [rule, undefined],
      ],
      conflicts: [],
    });
  });

  test("only add text if the moved text has been changed", () => {
    expect(undo("Stays\n", "Moves on\n")).toEqual({ writes: [[source, "Stays\nMoves\n"]], conflicts: [rule] });
  });

  test("make the source again if it is gone, and keep the rule", () => {
    expect(undo(undefined, "Moves\n")).toEqual({ writes: [[source, "Stays\nMoves\n"]], conflicts: [source] });
  });
});

test("no merge leaves settings that are not JSON", () => {
  const texts = { before: '[\n"a"\n]', after: '[\n"a",\n"b"\n]' };
  const settings = { uri: "settings.json", side: "after", texts };
  expect(writesToReach("before", new Map([[settings, '[\n"a",\n"b",\n"mine"\n]']])).conflicts).toEqual([settings]);
});
