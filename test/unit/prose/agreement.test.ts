/** One table of sentences for every check that reads prose. A quiet result is pinned by its reason. */
import { describe, expect, test } from "vitest";
import { conflict } from "../../../server/src/checks/conflict";
import { lostOnCompact } from "../../../server/src/checks/lost-on-compact";
import { missingTasksIn } from "../../../server/src/references/commands/stale-commands";
import { staleFact } from "../../../server/src/checks/stale-fact";
import { missingPathsIn } from "../../../server/src/references/paths/stale-paths";
import { phrasesOf } from "../../../server/src/prose/language";
import { LANGUAGES } from "../../../server/src/prose/packs";
import { NEGATIONS } from "../../../server/src/prose/polarity";
import { enforceablesOf } from "../../../server/src/prose/enforceable";
import { readingOf } from "../../../server/src/prose/directives/reading";
import { parseDocument } from "../../../server/src/syntax/document";
import { harnessFor } from "../../support/check-harness";
import { analyse } from "../../support/fixture";

const PROJECT = {
  "package.json": '{ "scripts": { "build": "tsc" } }',
  "package-lock.json": "{}",
  "scripts/build.sh": "",
  "api/orders.ts": "",
};

/** `%` stands for a command. Then: its polarity or why it has none, why it need not exist, and whether it can be enforced. */
const TABLE = [
  ["Always run `%`.", "require", undefined, "no"],
  ["Don't forget to run `%`.", "require", undefined, "no"],
  ["Sempre rode `%`.", "require", undefined, "no"],
  ["必须运行 `%`。", "require", undefined, "no"],
  ["Never run `%`.", "forbid", "negated", "absolute"],
  ["Do not run `%`.", "forbid", "negated", "absolute"],
  ["On no account run `%`.", "forbid", "negated", "absolute"],
  ["At no point run `%`.", "forbid", "negated", "absolute"],
  ["You must not run `%`.", "forbid", "negated", "absolute"],
  ["Nunca rode `%`.", "forbid", "negated", "absolute"],
  ["De jeito nenhum rode `%`.", "forbid", "negated", "absolute"],
  ["禁止运行 `%`。", "forbid", "negated", "absolute"],
  ["## Never\n\n- Run `%`.", "forbid", "example", "absolute"],
  ["Steer clear of `%`.", "forbid", "negated", "soft"],
  ["Evite rodar `%`.", "forbid", "negated", "soft"],
  ["You need not run `%`.", "waive", "negated", "no"],
  ["We used to run `%`.", "past", "other-time", "no"],
  ["Running `%` would help.", "hypothetical", "other-time", "no"],
  ["## Bad example\n\nRun `%`.", "example", "example", "no"],
  ["Führe niemals `%` aus.", "unread-language", "unread-language", "no"],
];

describe.each(TABLE)("%j", (pattern, asks, excuse, enforceable) => {
  const about = (command) => `${pattern.replace("%", command)}\n`;
  const statementAbout = (command) => parseDocument(about(command)).statements().at(-1);
  const countOf = async (check, files) => (await harnessFor(check).findings({ ...PROJECT, ...files })).length;

  test("is read once", () => {
    const { polarity, silence } = readingOf(statementAbout("npm run build"));
    expect(polarity ?? silence).toBe(asks);
  });

  test.each([
    ["stale-command", missingTasksIn, "npm run seed"],
    ["stale-path", missingPathsIn, "scripts/seed.sh"],
  ])("%s", async (_, missingIn, command) => {
    const { snapshot } = await analyse({ ...PROJECT, "CLAUDE.md": about(command) });
    expect(missingIn(snapshot.memoryFiles()[0], snapshot).map((missing) => missing.excuse)).toEqual([excuse]);
  });

  test("stale-fact", async () => {
    expect(await countOf(staleFact, { "CLAUDE.md": about("yarn install") })).toBe(excuse ? 0 : 1);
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
