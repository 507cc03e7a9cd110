import { expect, test } from "vitest";
import { diffAsLinkedMarkdown, diffAsMarkdown, diffAsText } from "../../../server/src/ide/diff-report";
import { diffContext } from "../../../server/src/semantics/context-diff";
import { diffText } from "../../../server/src/semantics/text-diff/text-diff";
import { analyse, at } from "../../support/fixture";
import { scopedRule } from "../../support/texts";

const BAN = "Never round a price.";
const FILES = {
  "CLAUDE.md": `Use tabs.\n\n${BAN}\n\nKeep <b>cents</b> apart.\n`,
  ".claude/rules/old.md": scopedRule("web/**", "Pages are static."),
  ...Object.fromEntries(
    ["a", "b", "c", "d"].flatMap((name) => [`api/${name}.ts`, `web/src/${name}.ts`]).map((file) => [file, ""]),
  ),
  "web/src/e.ts": "",
};
const CHANGES = {
  "CLAUDE.md": "Use tabs.\n",
  ".claude/rules/old.md": null,
  ".claude/rules/a|b.md": scopedRule("**/*.ts", BAN),
};

async function reportsOf(changes: Record<string, string | null>) {
  const { snapshot: before } = await analyse(FILES, { checks: [] });
  const after = before.with(new Map(Object.entries(changes).map(([path, text]) => [at(path), text])));
  const diff = { ...diffContext(before, after, new Map()), text: diffText(before, after), unknown: [] };
  return {
    text: diffAsText(diff, "main", after),
    markdown: diffAsMarkdown(diff, "main", after),
    linked: diffAsLinkedMarkdown(diff, "main", after, (path) => `file://${encodeURI(path)}`),
  };
}

test("many files are summed by folder", async () => {
  const { text } = await reportsOf(CHANGES);
  expect(text).toContain("old.md stops loading for 5 files in web/src/:");
  expect(text).toContain("a|b.md starts loading for 9 files (5 in web/src/ and 4 in api/):");
  expect(text).toMatch(/^Every conversation starts with ~\d+ tokens, down from \d+\.$/m);
});

test("an editor's report links what is there today, and a pull request's links nothing", async () => {
  const { linked, markdown } = await reportsOf(CHANGES);
  expect(linked).toMatch(
    /`CLAUDE.md:3` moved to \[`.claude\/rules\/a\|b.md:(\d)`\]\(<file:\/\/\/repo\/.claude\/rules\/a%7Cb.md#L\1>\)/,
  );
  expect(linked).toContain("| [`.claude/rules/a\\|b.md`](<file:///repo/.claude/rules/a%7Cb.md>) | starts loading");
  expect(linked).toContain("| `.claude/rules/old.md` | stops loading");
  expect(linked).toContain("`CLAUDE.md:5` “Keep \\<b\\>cents\\<\\/b\\> apart\\.”");
  expect(markdown).not.toContain("file:");
});

test("an editor's report sets reworded text below the old", async () => {
  const { linked } = await reportsOf({ "CLAUDE.md": FILES["CLAUDE.md"].replace("a price", "a net price") });
  expect(linked).toContain("“Never round a price\\.”\\\n  resembles [`CLAUDE.md:3`](<file:///repo/CLAUDE.md#L3>)");
});

test("an editor's report says so if nothing has changed", async () => {
  expect((await reportsOf({})).linked).toMatch(
    /Nothing has changed\. \*\*Every conversation starts with about \d+ tokens, as before/,
  );
});
