import { expect, test } from "vitest";
import { fold, phrases } from "../../../server/src/language/phrases";

const list = phrases(["do not", "do", "don't", "não", "generat*", "不要", "e.g.", "❌"]);

test.each([
  ["DO  NOT push", ["do  not"]],
  ["Don’t push", ["don't"]],
  ["Nao faça, NÃO mesmo", ["nao", "nao"]],
  ["não".normalize("NFD"), ["nao"]],
  ["a Generated file, regenerated", ["generated"]],
  ["请不要用do语句", ["不要", "do"]],
  ["undo the dot", []],
  ["❌tabs, e.g. here", ["❌", "e.g."]],
])("finds the phrases in %s", (text, found) => {
  expect(list.allIn(text).map((match) => match.text)).toEqual(found);
  expect(list.foundIn(text)).toBe(found.length > 0);
});

test("looks past markup at either end", () => {
  expect(["**Do not** push", "We do not", "请不要"].map((text) => list.starts(text))).toEqual([true, false, false]);
  expect(["Please **do not:**", "Do not push"].map((text) => list.ends(text))).toEqual([true, false]);
});

test("removes phrases", () => {
  expect(list.removedFrom("Do not Push").trim()).toBe("push");
});

test("an empty list matches nothing", () => {
  expect(phrases([]).foundIn("anything")).toBe(false);
});

test("folding keeps the length of composed text", () => {
  expect(fold("AÇÃO：한글 İ")).toBe("acao:한글 i");
});
