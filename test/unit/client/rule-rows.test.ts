import { expect, test } from "vitest";
import { placeRows, rowsOf } from "../../../client/src/rules/rows";
import type { RuleList, RuleRow } from "../../../server/src/protocol";

const place = { uri: "file:///shop/CLAUDE.md" };
const range = { start: { line: 4, character: 0 }, end: { line: 4, character: 0 } };
const count = {
  total: 1200,
  summary: "~1,200 breaches",
  notes: [],
  query: { projectUri: "", searchId: "", revision: 1 },
};

function listOf(label: string, ...rules: Partial<RuleRow>[]): RuleList {
  const plain = {
    kind: "code",
    title: "No “eval”",
    text: "",
    label: "",
    place,
    enforce: { refactor: "enforce", ...place },
  } as const;
  return { uri: `file:///${label}`, label, isCounting: false, rules: rules.map((rule) => ({ ...plain, ...rule })) };
}

const FILES = [{ uri: "file:///shop/a.ts", label: "a.ts", breaches: [{ range, excerpt: "eval(x)" }] }];
const placesOf = () => placeRows(FILES, count.total);
const rowFor = (rule: Partial<RuleRow>) => rowsOf([listOf("shop", rule)], placesOf)[0]?.children?.[0];

test("a long title gives way to the count, and the tooltip has it whole", () =>
  expect(rowFor({ title: "No “generateBreadcrumbSchema”", count })).toMatchObject({
    label: "No “generateBre…",
    description: "~1,200 breaches",
    details: expect.arrayContaining(["No “generateBreadcrumbSchema”"]),
  }));

test("an enforced rule names what enforces it", () =>
  expect(rowFor({ enforcedBy: "ESLint's no-eval, outside tests", count })).toMatchObject({
    description: "ESLint · ~1,200 left",
    details: expect.arrayContaining(["Enforced by ESLint's no-eval, outside tests."]),
  }));

test("the tooltip gives the obstacle", () =>
  expect(rowFor({ obstacle: "This rule has a condition." })?.details).toContain("This rule has a condition."));

test("the places say how many are not listed", () =>
  expect(rowFor({ count })?.children).toMatchObject([
    { label: "a.ts", children: [{ label: "5: eval(x)" }] },
    { label: "1,199 more lines" },
  ]));

test("of several projects, each that has rules gets a row", () =>
  expect(rowsOf([listOf("shop", {}), listOf("blog")], placesOf).map(({ label }) => label)).toEqual(["shop"]));
