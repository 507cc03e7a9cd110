import { expect, test } from "vitest";
import { sentenceOf } from "../../../server/src/prose/sentence";
import { readingOf } from "../../../server/src/prose/reading";
import { Document } from "../../../server/src/syntax/document";

const lastIn = (text) => readingOf(new Document(text).statements().at(-1));

test.each([
  ["Always sign commits.", "en", "require", true],
  ["Never skip the linter.", "en", "require", true],
  ["Avoid enums.", "en", "forbid", false],
  ["Tests are optional.", "en", "waive", false],
  ["## Don't\n- Push to main", "en", "forbid", true],
  ["## Don't\n- Push to main. Open a pull request and add a reviewer.", "en", "require", false],
  ["## Bad example\n- Push to main", "en", undefined, false],
  ["The worker never retries.", "en", undefined, false],
  ["Você pode usar enums.", "pt", "allow", false],
  ["禁止强制推送。", "zh", "forbid", true],
  ["Verwende niemals npm.", undefined, undefined, false],
])("reads %j", (text, code, polarity, isAbsolute) => {
  const reading = lastIn(text);
  expect([
    sentenceOf(text.split("\n").at(-1)).language?.code,
    reading.polarity,
    reading.clauses[0]?.force === "absolute",
  ]).toEqual([code, polarity, isAbsolute]);
});

test.each(["Do not mock the database in tests.", "Não faça mock do banco nos testes.", "不要在测试中模拟数据库。"])(
  "%s has the same clause in each language",
  (text) => {
    const [{ polarity, targets, conditions }] = lastIn(text).clauses;
    expect(polarity).toBe("forbid");
    expect(targets.map(({ id }) => id).sort()).toEqual(["database", "mock"]);
    expect(conditions.map(({ word }) => word.id)).toEqual(["test"]);
  },
);

test("decomposed accents read as composed ones", () => {
  const text = "O gerenciador de dependências é o yarn, não o npm.";
  expect(lastIn(text.normalize("NFD"))).toEqual(lastIn(text));
});

test("an edit elsewhere in the file leaves a statement's reading in place", () => {
  expect(lastIn("# Shop\n## Style\n- One.\n- Use tabs.")).toBe(lastIn("# Shop\n## Style\n- Two.\n- Use tabs."));
});
