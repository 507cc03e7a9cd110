import { expect, test } from "vitest";
import { deadGlob } from "../../../server/src/checks/dead-glob";
import { deadImport } from "../../../server/src/checks/dead-import";
import { ineffectiveSetting } from "../../../server/src/checks/ineffective-setting";
import { suppressionFixes } from "../../../server/src/checks/suppress";
import { harnessFor } from "../../support/check-harness";
import { analyse, applied, textIn } from "../../support/fixture";
import { ruleWith } from "../../support/loaded";

const checks = [deadImport, deadGlob, ineffectiveSetting];
const { expectFindings } = harnessFor(...checks);

/** Takes the first fix of the first finding, which must leave no finding and change nothing that Claude gets. */
async function suppressed(path, text, written = path) {
  const analysis = await analyse({ [path]: text }, { checks });
  const [fix] = suppressionFixes(analysis.diagnostics()[0], analysis.snapshot);
  const after = applied(analysis, analysis.planFix(fix));
  const received = ({ snapshot }) =>
    snapshot.inventory().entries.map((entry) => [snapshot.sentOf(entry).withLineFeeds().text, entry.trigger?.folder]);
  expect([after.diagnostics(), received(after)]).toEqual([[], received(analysis)]);
  return textIn(after, written);
}

test("a comment covers the next block, for the checks that it names", () =>
  expectFindings(`
    //- CLAUDE.md
    <!-- rulelens-ignore stale-path, dead-import -- written at build time -->
    <!-- another comment -->

    - @a.md
    - @b.md

    See @c.md
    //  ^^^^^ dead-import
    <!-- rulelens-ignore stale-path -->
    See @d.md
    //  ^^^^^ dead-import
    <!-- rulelens-ignore -->
    See @e.md

    \`<!-- rulelens-ignore-file -->\`
    //- web/CLAUDE.md
    See @a.md
    <!-- rulelens-ignore-file dead-import -->
  `));

const COMMENT = "<!-- rulelens-ignore dead-import -->";

test.each([
  ["@a.md", `${COMMENT}\n@a.md`],
  ["\ufeff@a.md\n", `\n${COMMENT}\n@a.md\n`],
  ["Text:\r\n- One\r\n  - @a.md\r\n", `Text:\r\n${COMMENT}\r\n- One\r\n  - @a.md\r\n`],
  ["# Title\n\n> Quote\n> @a.md\n", `# Title\n\n${COMMENT}\n> Quote\n> @a.md\n`],
  ["---\na: b\n---\n\n@a.md\n", `---\na: b\n---\n\n${COMMENT}\n@a.md\n`],
  ["<!-- note --> @a.md\n", `${COMMENT}\n<!-- note --> @a.md\n`],
])("the comment for %j goes above the top-level block", async (before, after) =>
  expect(await suppressed("CLAUDE.md", before)).toBe(after),
);

test("a finding in frontmatter gets the file-wide form, below it", async () =>
  expect(await suppressed(".claude/rules/r.md", ruleWith("gone/**"))).toContain(
    "---\n<!-- rulelens-ignore-file dead-glob -->\nKeep",
  ));

test("a finding in settings is switched off in the configuration", async () =>
  expect(JSON.parse(await suppressed(".claude/settings.json", '{ "claudeMd": "x" }', ".rulelens.json"))).toEqual({
    overrides: [{ files: [".claude/settings.json"], checks: { "ineffective-setting": "off" } }],
  }));
