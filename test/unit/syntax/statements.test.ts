import fc from "fast-check";
import { expect, test } from "vitest";
import { directivesOf } from "../../../server/src/checks/conflict/directives";
import { readingOf } from "../../../server/src/prose/reading";
import { Document } from "../../../server/src/syntax/document";

const statementsIn = (text) => new Document(text).statements();
const textsIn = (text) => statementsIn(text).map((statement) => statement.text);

test.each([
  ["Build it. Ship it! Done?", ["Build it.", "Ship it!", "Done?"]],
  ["**Build it.** Ship it.", ["**Build it.**", "Ship it."]],
  ["Use a queue, e.g. Kafka, vs. Redis.", ["Use a queue, e.g. Kafka, vs. Redis."]],
  ["The depth is 4. Keep to it.", ["The depth is 4.", "Keep to it."]],
  ["Steps: 1. Build", ["Steps: 1. Build"]],
  ["Use pnpm. npm is banned.", ["Use pnpm.", "npm is banned."]],
  ["Logs, traces etc. go to disk... Mostly.", ["Logs, traces etc. go to disk... Mostly."]],
  ["Run `a. B` or [c. D](e).", ["Run `a. B` or [c. D](e)."]],
  ["先构建。再发布！", ["先构建。", "再发布！"]],
  ["> One thought,\n> on two lines.", ["One thought, on two lines."]],
  ["Use tabs\nUse pnpm", ["Use tabs", "Use pnpm"]],
  ["**Build:** make\n**Test:** make test", ["**Build:** make", "**Test:** make test"]],
  [
    "A line that is wrapped at its natural width goes on to\nKafka.",
    ["A line that is wrapped at its natural width goes on to Kafka."],
  ],
  ["# Title\n\n```\ncode\n```\n\n<!-- note -->", []],
])("splits %j", (text, expected) => {
  expect(textsIn(text)).toEqual(expected);
  expect(textsIn(text.replaceAll("\n", "\r\n"))).toEqual(expected);
});

test("a row is one statement, which knows its header", () => {
  const rows = statementsIn("Tools.\n| Job | Tool |\n|:--|--:|\n| Test. It | Jest |");
  expect(rows.map(({ text, tableHeader }) => [text, tableHeader?.text])).toEqual([
    ["Tools.", undefined],
    ["| Job | Tool |", undefined],
    ["| Test. It | Jest |", "| Job | Tool |"],
  ]);
});

test.each([
  ["Don't:\n- In tests\n  - Sleep", ["In tests", "Don't:"]],
  ["**Never**\n\n- Sleep", ["**Never**"]],
  ["Bad:\n\nSleep", ["Bad:"]],
  ["Some history.\n\n- Sleep", []],
  ["Don't:\n- Wait\n\nSleep", []],
  ["Don't:\n\n# Later\n- Sleep", []],
])("finds the lead-ins in %j", (text, expected) => {
  expect(
    statementsIn(text)
      .at(-1)
      .leadIns.map((leadIn) => leadIn.text),
  ).toEqual(expected);
});

test("any text gives statements in order and inside their blocks, and each can be read", () => {
  const pieces = [
    ...[
      "\n",
      "\n\n",
      "\r\n",
      "- ",
      "  ",
      "> ",
      "# ",
      "1. ",
      "|",
      "|-|",
      "`",
      "**",
      "[a](b)",
      "(",
      ")",
      ". ",
      ": ",
      ", ",
    ],
    ...[
      "Use ",
      "never ",
      "or ",
      "over ",
      "for ",
      "tabs ",
      "80 ",
      "lines ",
      "não ",
      "。",
      "不要",
      "在",
      "中",
      "❌",
      "😀",
    ],
  ];
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 60, size: "max" }).map((parts) => parts.join(""));
  const holds = (text) => {
    let end = 0;
    for (const statement of statementsIn(text)) {
      expect(statement.start).toBeGreaterThanOrEqual(Math.max(end, statement.block.start));
      expect(statement.end).toBeGreaterThan(statement.start);
      expect(statement.end).toBeLessThanOrEqual(statement.block.end);
      expect(statement.text).not.toMatch(/\n|^\s|\s$/);
      for (const { topic } of directivesOf(readingOf(statement))) expect(topic).not.toBe("");
      end = statement.end;
    }
  };
  fc.assert(fc.property(texts, holds), { seed: 7, numRuns: 150 });
});
