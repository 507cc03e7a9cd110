import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { merge } from "../../../client/src/refactors/undo/merge";
import { writesToReach } from "../../../client/src/refactors/undo/writes";

describe("merge", () => {
  test.each([
    ["a line typed right where the text returns", "a\nc", "a\nb\nc", "a\nmine\nc", "a\nmine\nb\nc"],
    ["a line typed right after the text that goes", "a\nb\n", "a\n", "a\nb\nmine\n", "a\nmine\n"],
    ["trimmed lines", "a \nb \nc", "a \nc", "a\nb\nc", "a\nc"],
    ["a changed line that would go", "a\nb\nc", "a\nc", "a\nb!\nc", undefined],
    ["a line typed amid the text that goes", "a\nb\nc\nd", "a\nd", "a\nb\nmine\nc\nd", undefined],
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

describe("the writes that undo a move", () => {
  const source = { isMarkdown: true, side: "after", texts: { before: "Stays\nMoves\n", after: "Stays\n" } };
  const rule = { isMarkdown: true, side: "after", texts: { before: undefined, after: "Moves\n" } };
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

  test("only add text if the rule has been written in", () => {
    expect(undo("Stays\n", "Moves\nMine\n")).toEqual({ writes: [[source, "Stays\nMoves\n"]], conflicts: [rule] });
  });

  test("make the source again if it is gone, and keep the rule", () => {
    expect(undo(undefined, "Moves\n")).toEqual({ writes: [[source, "Stays\nMoves\n"]], conflicts: [source] });
  });
});
