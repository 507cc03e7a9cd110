/** One table of sentences for every check that reads prose. */
import { describe, expect, test } from "vitest";
import { conflict } from "../../../server/src/checks/conflict";
import { lostOnCompact } from "../../../server/src/checks/lost-on-compact";
import { staleCommand } from "../../../server/src/checks/stale-command";
import { staleFact } from "../../../server/src/checks/stale-fact";
import { stalePath } from "../../../server/src/checks/stale-path";
import { phrasesOf } from "../../../server/src/prose/language";
import { LANGUAGES } from "../../../server/src/prose/packs";
import { NEGATIONS } from "../../../server/src/prose/polarity";
import { enforceablesOf } from "../../../server/src/prose/enforceable";
import { readingOf } from "../../../server/src/prose/reading";
import { parseDocument } from "../../../server/src/syntax/document";
import { harnessFor } from "../../support/check-harness";

const PROJECT = {
  "package.json": '{ "scripts": { "build": "tsc" } }',
  "package-lock.json": "{}",
  "scripts/build.sh": "",
  "api/orders.ts": "",
};

/** `%` stands for a command. Then: its polarity or why it has none, whether it need not exist, and whether it can be enforced. */
const TABLE = [
  ["Always run `%`.", "require", false, "no"],
  ["Don't forget to run `%`.", "require", false, "no"],
  ["Sempre rode `%`.", "require", false, "no"],
  ["必须运行 `%`。", "require", false, "no"],
  ["Never run `%`.", "forbid", true, "absolute"],
  ["Do not run `%`.", "forbid", true, "absolute"],
  ["On no account run `%`.", "forbid", true, "absolute"],
  ["At no point run `%`.", "forbid", true, "absolute"],
  ["You must not run `%`.", "forbid", true, "absolute"],
  ["Nunca rode `%`.", "forbid", true, "absolute"],
  ["De jeito nenhum rode `%`.", "forbid", true, "absolute"],
  ["禁止运行 `%`。", "forbid", true, "absolute"],
  ["## Never\n\n- Run `%`.", "forbid", true, "absolute"],
  ["Steer clear of `%`.", "forbid", true, "soft"],
  ["Evite rodar `%`.", "forbid", true, "soft"],
  ["You need not run `%`.", "waive", true, "no"],
  ["We used to run `%`.", "past", true, "no"],
  ["Running `%` would help.", "hypothetical", true, "no"],
  ["## Bad example\n\nRun `%`.", "example", true, "no"],
  ["Never skip `%`.", "require", false, "no"],
  ["We used to say: never run `%`.", "past", true, "no"],
  ["Why do we never run `%`?", "question", true, "no"],
  ["## Bad example\n\nNever run `%`.", "example", true, "no"],
  ["It was slow; never run `%`.", "forbid", true, "absolute"],
  ["Führe niemals `%` aus.", "unread", true, "no"],
];

describe.each(TABLE)("%j", (pattern, asks, mayBeAbsent, enforceable) => {
  const about = (command) => `${pattern.replace("%", command)}\n`;
  const statementAbout = (command) => parseDocument(about(command)).statements().at(-1);
  const countOf = async (check, files) => (await harnessFor(check).findings({ ...PROJECT, ...files })).length;

  test("is read once", () => {
    const { polarity, mood } = readingOf(statementAbout("npm run build"));
    expect(polarity ?? mood).toBe(asks);
  });

  test.each([
    ["stale-command", staleCommand, "npm run seed"],
    ["stale-path", stalePath, "scripts/seed.sh"],
    ["stale-fact", staleFact, "yarn install"],
  ])("%s", async (_, check, command) => {
    expect(await countOf(check, { "CLAUDE.md": about(command) })).toBe(mayBeAbsent ? 0 : 1);
  });

  test("unenforced-rule", () => {
    const rules = enforceablesOf(statementAbout("npm run build"));
    expect(rules.map(({ isAbsolute }) => (isAbsolute ? "absolute" : "soft")).join() || "no").toBe(enforceable);
  });

  test("conflict", async () => {
    const files = { "CLAUDE.md": "Always run `npm run build`.\n", "api/CLAUDE.md": about("npm run build") };
    expect(await countOf(conflict, files)).toBe(asks === "forbid" || asks === "waive" ? 2 : 0);
  });

  test("lost-on-compact", async () => {
    const isFirm = enforceable === "absolute" || asks === "require";
    expect(await countOf(lostOnCompact, { "api/CLAUDE.md": about("git push") })).toBe(isFirm ? 1 : 0);
  });
});

test("the Portuguese for 'in the' is no ban", () => {
  const [statement] = parseDocument("No `git push`, o hook roda os testes.").statements();
  expect([enforceablesOf(statement), readingOf(statement).polarity]).toEqual([[], undefined]);
});

test("an abbreviation does not make a sentence foreign", async () => {
  const files = { "CLAUDE.md": "Store times in UTC.\n", "api/CLAUDE.md": "Store times in local time (EST).\n" };
  expect(await harnessFor(conflict).findings({ ...PROJECT, ...files })).toHaveLength(2);
});

test.each(LANGUAGES)("in $code, each way to negate stands in one list", ({ grammar, cues }) => {
  const negations = NEGATIONS.flatMap((list) => phrasesOf(grammar[list] ?? ""));
  const all = [...Object.values(grammar), ...Object.values(cues)].flatMap(phrasesOf);
  expect(negations.filter((phrase) => all.indexOf(phrase) !== all.lastIndexOf(phrase))).toEqual([]);
});
