/** A hang fails these by the suite's time limit. */
import { expect, test } from "vitest";
import { contextOf, entriesOf } from "../../../server/src/loading/context";
import { RulePaths } from "../../../server/src/loading/rule-paths";
import { notLoadedIn } from "../../../server/src/semantics/load-status/load-status";
import { analyse, at } from "../../support/fixture";

const DEEP = `${"a/".repeat(60)}${"a".repeat(200)}`;

const PATTERNS = {
  globstars: `${"**/a/".repeat(30)}b`,
  stars: `**/${"*a".repeat(30)}b`,
  groups: `**/${"+(a|aa|*)".repeat(20)}b`,
  "multiplying braces": `**/${"{a,aa}".repeat(60)}b`,
  "a long row of braces": "{b}".repeat(50_000),
  "nested braces": `${"{".repeat(50_000)}b,c${"}".repeat(50_000)}`,
  "unclosed classes": "[".repeat(100_000),
  "a long name": "b".repeat(100_000),
};

async function load(files, read) {
  const { snapshot } = await analyse(files);
  const context = contextOf(snapshot.loader, [at(read)]);
  return {
    loaded: entriesOf(context).map((entry) => snapshot.sentOf(entry)),
    notLoaded: notLoadedIn(snapshot, context),
  };
}

test.each(Object.entries(PATTERNS))("%s in paths, excludes and deny rules match nothing", async (_, pattern) => {
  const settings = { claudeMdExcludes: [pattern], permissions: { deny: [`Read(${pattern})`] } };
  const { loaded, notLoaded } = await load(
    {
      ".claude/rules/a.md": `---\npaths: ${JSON.stringify(pattern)}\n---\nA\n`,
      ".claude/settings.json": JSON.stringify(settings),
      [`${DEEP}/CLAUDE.md`]: "B",
    },
    `${DEEP}/a`,
  );
  expect(loaded.map(({ text }) => text)).toEqual(["B"]);
  expect(notLoaded.map(({ reason }) => reason)).toEqual(["glob-mismatch"]);
});

test("globs with many stars still match what they should", () => {
  expect(RulePaths.of([PATTERNS.globstars]).matches(`${"a/".repeat(60)}b`)).toBe(true);
  expect(RulePaths.of([PATTERNS.stars]).matches(`${DEEP}b`)).toBe(true);
});

test("10,000 imports and 1,000 rules", async () => {
  const numbers = (length) => Array.from({ length }, (_, index) => index);
  const { loaded, notLoaded } = await load(
    Object.fromEntries([
      [
        "CLAUDE.md",
        numbers(10_000)
          .map((index) => `- @docs/${index}.md\n`)
          .join(""),
      ],
      ...numbers(5000).map((index) => [`docs/${index}.md`, "@../CLAUDE.md"]),
      ...numbers(1000).map((index) => [`.claude/rules/${index}.md`, `---\npaths: src/${index}/**\n---\nA\n`]),
    ]),
    "src/7/a.ts",
  );
  expect([loaded.length, notLoaded.length]).toEqual([1 + 5000 + 1, 5000 + 999]);
});

test.each([
  ["one long word", `@${"a".repeat(4_000_000)}`],
  ["unclosed comments", `<!-- a --> ${"<!-- @a ".repeat(20_000)}`],
  ["a null character", "@a\0.md"],
  ["aliases that refer to themselves", "---\na: &a [*a]\n---\nText"],
  ["deep lists in frontmatter", `---\na:\n  ${"- ".repeat(9000)}b\n---\nText`],
  ["deep brackets in frontmatter", `---\na: ${"[".repeat(9000)}${"]".repeat(9000)}\n---\nText`],
  ["unclosed brackets in frontmatter", `---\na: ${"[".repeat(50_000)}\n---\nText`],
])("a rule with %s loads", async (_, text) => {
  expect((await load({ ".claude/rules/a.md": text }, "a.ts")).loaded).toHaveLength(1);
});

test("a nested AGENTS.md that is too long arrives as a preview", async () => {
  const { loaded } = await load({ "web/AGENTS.md": { repeat: "123456789\n", times: 10_200 } }, "web/a.ts");
  expect(loaded).toMatchObject([{ cutAt: 2000 }]);
});
