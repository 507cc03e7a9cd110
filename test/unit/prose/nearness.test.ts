import { expect, test } from "vitest";
import { textAt } from "../../../server/src/base/span";
import { nearestTo } from "../../../server/src/prose/nearness";
import { parseDocument } from "../../../server/src/syntax/document";

const document = parseDocument(`---
description: Prepares a release. Use it to tag new versions.
---
- Do not call \`prisma.user.findUnique()\` in a handler.
- Every migration needs a test.
- Keep commit messages brief.
- 禁止在日志中输出敏感信息。
- 所有查询使用参数化绑定。
`);
const nearest = (phrase, sources = [{ document }]) =>
  nearestTo(phrase, sources).map(({ span }) => textAt(document.text, span));

test.each([
  ["never use findUnique", "Do not call `prisma.user.findUnique()` in a handler."],
  ["always test migrations", "Every migration needs a test."],
  ["short commit message", "Keep commit messages brief."],
  ["tagging a version", "Use it to tag new versions."],
  ["日志里不能打印敏感信息", "禁止在日志中输出敏感信息。"],
  ["查询必须参数化", "所有查询使用参数化绑定。"],
])("%s is near one statement", (phrase, statement) => expect(nearest(phrase)).toEqual([statement]));

test.each(["never use", "never use Redux", "indent each handler with tabs", "缩进使用制表符", "?"])(
  "nothing is near %s",
  (phrase) => expect(nearest(phrase)).toEqual([]),
);

test("a copy of a file brings no statement nearer", () => {
  expect(nearest("indent each handler with tabs", [{ document }, { document }, { document }])).toEqual([]);
  expect(nearest("always test migrations", [{ document }, { document }])).toHaveLength(2);
});
