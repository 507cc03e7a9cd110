import { expect, test } from "vitest";
import { pastRow, placeRows, rowsOf } from "../../../client/src/rules/rows";
import type { RuleList, RulePast, RuleRow } from "../../../server/src/protocol";

const place = { uri: "file:///shop/CLAUDE.md" };
const range = { start: { line: 4, character: 0 }, end: { line: 4, character: 0 } };
const count = {
  total: 1200,
  summary: "1,200 possible breaches",
  notes: [],
  query: { projectUri: "", searchId: "", revision: 1 },
};

function listOf(label: string, ...rules: Partial<RuleRow>[]): RuleList {
  const plain = {
    kind: "code",
    title: "No “eval”",
    opening: "No",
    subjects: ["eval"],
    loading: { canLoad: true, summary: "Loads at launch", detail: "Loads at launch." },
    text: "",
    label: "",
    place,
    enforce: { refactor: "enforce", ...place },
  } satisfies RuleRow;
  return { uri: `file:///${label}`, label, isCounting: false, rules: rules.map((rule) => ({ ...plain, ...rule })) };
}

const FILES = [{ uri: "file:///shop/a.ts", label: "a.ts", breaches: [{ range, excerpt: "eval(x)" }] }];
const placesOf = () => placeRows(FILES, count.total);
const rowFor = (rule: Partial<RuleRow>) => rowsOf([listOf("shop", rule)], placesOf)[0]?.children?.[0];

const command = (...subjects: string[]) =>
  ({ kind: "command", opening: "Never run", subjects, title: `Never run ${subjects.join(", ")}` }) as const;
const call = { call: "git stash", detail: "ran", times: 1, time: "2026-03-09 14:05", conversation: "a-1" };
const PAST: RulePast = {
  loadedIn: 3,
  outOf: 5,
  ran: 1,
  blocked: 1,
  calls: [
    { ...call, outcome: "ran" },
    { ...call, outcome: "blocked", detail: "was blocked" },
  ],
};

test("a long title drops whole subjects and counts them, and the tooltip has it whole", () => {
  const row = rowFor(command("git add -A", "git add .", "git add -u"));
  expect([row?.label, row?.details[0]]).toEqual([
    "Never run git add -A, git add . +1",
    "Never run git add -A, git add ., git add -u",
  ]);
});

test("rules that look alike name their files, or their lines in one file", () => {
  const at = (label: string) => ({ label, place: { uri: `file:///${label.replace(/:.*/, "")}` } });
  const labels = ["CLAUDE.md:3", "CLAUDE.md:9", "web/CLAUDE.md:1", ".claude/rules/api.md:4"];
  const [group] = rowsOf([listOf("shop", ...labels.map(at))], placesOf);
  expect(group?.children?.map(({ description }) => description)).toEqual(["CLAUDE.md:3", "CLAUDE.md:9", "web/", "api"]);
});

test("the groups tell a broken rule, one that cannot load and one with a condition from the others", () => {
  const loading = { canLoad: false, summary: "Cannot load", detail: "" };
  const rules = [{ enforcedBy: "a hook" }, { condition: "It has one." }, {}, { loading }, { past: PAST }];
  expect(rowsOf([listOf("shop", ...rules)], placesOf).map(({ label }) => label)).toEqual([
    "Broken by Claude",
    "Cannot load",
    "Not enforced",
    "Only under a condition",
    "Enforced",
  ]);
});

test("one row says whether a rule can load, did load, was broken and is enforced, and opens to its calls", () => {
  const row = rowFor({ ...command("git stash"), past: PAST, enforcedBy: "a deny rule" });
  expect(row).toMatchObject({ label: "Never run git stash", description: "ran 1×", icon: "shield", remedy: undefined });
  expect(row?.children?.map(({ label }) => label)).toEqual([
    "Loads at launch",
    "Loaded in 3 of 5",
    "Broken 1 time",
    "Enforced by a deny rule",
  ]);
  expect(row?.children?.[2]?.children).toMatchObject([
    { label: "git stash", description: "Mar 9", icon: "close", commandArguments: ["a-1"] },
    { label: "git stash", description: "blocked Mar 9", icon: "shield" },
  ]);
});

test("the way in to past conversations becomes the way to their report", () =>
  expect([listOf("shop"), { ...listOf("shop"), conversations: 2 }].map((list) => pastRow([list]).label)).toEqual([
    "Check past conversations…",
    "2 past conversations",
  ]));

test("an enforced rule names what enforces it", () =>
  expect(rowFor({ enforcedBy: "ESLint's no-eval, outside tests" })).toMatchObject({
    description: "ESLint",
    details: expect.arrayContaining(["Enforced by ESLint's no-eval, outside tests."]),
  }));

test("the tooltip gives the obstacle", () =>
  expect(rowFor({ obstacle: "This rule has a condition." })?.details).toContain("This rule has a condition."));

test("the places say how many are not listed", () =>
  expect(rowFor({ count })?.children?.find(({ key }) => key === "code")?.children).toMatchObject([
    { label: "a.ts", children: [{ label: "5: eval(x)" }] },
    { label: "1,199 more lines" },
  ]));

test("of several projects, each that has rules gets a row", () =>
  expect(rowsOf([listOf("shop", {}), listOf("blog")], placesOf).map(({ label }) => label)).toEqual(["shop"]));
