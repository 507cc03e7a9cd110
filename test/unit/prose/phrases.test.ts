import { expect, test } from "vitest";
import { endsWith, matchesIn, segmentsOf, startsWith, without } from "../../../server/src/prose/phrases";
import { sentenceOf, tokensOf } from "../../../server/src/prose/sentence";
import { compoundsOf, countWords } from "../../../server/src/prose/tokens";

test.each([
  ["DO  NOT push", "never", ["DO  NOT"]],
  ["Don’t push", "never", ["Don’t"]],
  ["Don't forget to push", "never", []],
  ["Nao faça, NÃO mesmo", "never", ["Nao", "NÃO"]],
  ["não".normalize("NFD"), "never", ["não".normalize("NFD")]],
  ["It is `never` there", "never", []],
  ["a Scaffolded file, unscaffolded", "creations", ["Scaffolded"]],
  ["请不要用do语句", "banned", ["不要"]],
  ["❌tabs", "cannot", ["❌"]],
  ["two Trailing-Commas", "trailingComma", ["Trailing-Commas"]],
  ["Edite a tabela e o commit", "indefinites", []],
  ["Edite a tabela e o commit", "commit", ["commit"]],
])("in %s, finds %s", (text, list, found) => {
  const tokens = tokensOf(text);
  expect(matchesIn(tokens, list).map(({ from, to }) => text.slice(tokens[from].start, tokens[to - 1].end))).toEqual(
    found,
  );
});

test("looks past markup at either end", () => {
  expect(["**Do not** push", "We do not"].map((text) => startsWith(tokensOf(text), "never"))).toEqual([true, false]);
  expect(["Please **do not:**", "Do not push"].map((text) => endsWith(tokensOf(text), "never"))).toEqual([true, false]);
});

test("removes phrases", () => {
  expect(without(tokensOf("Do not Push"), "never").map(({ text }) => text)).toEqual(["push"]);
});

test("accounts for each part of a sentence", () => {
  expect(segmentsOf(tokensOf("Do not run `Make`, two times"), ["never", "run"])).toMatchObject([
    { kinds: ["never"] },
    { kinds: ["run"] },
    { kinds: ["literal"], text: "Make" },
    { kinds: ["comma"] },
    { kinds: ["number"], text: "2" },
    { kinds: ["other"] },
  ]);
});

test("counts words as a reader does", () => {
  const tokens = tokensOf("The user-service, `a b` 前端规范");
  expect(countWords(tokens)).toBe(5);
  expect(compoundsOf(tokens).map(({ text }) => text)).toEqual(["the", "user-service", "a b", "前端规范"]);
});

test.each([
  ["No `git push`", "en"],
  ["No `git push`, o hook roda os testes", "pt"],
  ["Store times in local time (EST)", "en"],
  ["Não é preciso editá-la", "pt"],
  ["Never translate 你好 in the tests", "en"],
  ["必须 review 每个 pull request", "zh"],
  ["Usa siempre pnpm para instalar", undefined],
  ["テストを必ず実行する", undefined],
])("%s is in %s", (text, code) => {
  expect(sentenceOf(text).language?.code).toBe(code);
});
