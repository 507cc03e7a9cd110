/** What `diff` says of the text after an edit by hand, in a real repository. */
import { expect, test } from "vitest";
import { committed, onDisk } from "../support/scratch";
import { leaksIn, PASSWORD, TOKEN } from "../support/secrets";
import { diffOf, rulelens } from "./rulelens";

const HEAD = "# Shop\n\nKeep prices in cents.\n\n";
const SYNC = "## Sync\n\nThe importer reads one page at a time.\n\n";
const BAN = "Never email @everyone about a refund.\n";

/** The ban goes, and the section moves to a page. */
function tidied(page, last = BAN) {
  const disk = onDisk({ "CLAUDE.md": HEAD + SYNC + last, ".gitignore": "notes/\n" });
  committed(disk);
  disk.write("CLAUDE.md", `${HEAD}Read ${page} first.\n`);
  disk.write(page, SYNC);
  return disk;
}

test("JSON gives the old lines of what was removed and of what has moved", () => {
  expect(diffOf(tidied("docs/sync.md"), "HEAD").text).toEqual({
    removed: [{ file: "CLAUDE.md", line: 9, endLine: 9, text: BAN.trim(), hasOrder: true }],
    moved: [{ file: "CLAUDE.md", line: 5, endLine: 7, to: "docs/sync.md", toLine: 1, loads: "page", wasThere: false }],
    cautions: [
      {
        kind: "orders",
        orders: [{ file: "CLAUDE.md", line: 9, text: BAN.trim() }],
        message: `1 statement that reads as an order is gone from what loads at launch: CLAUDE.md:9 “${BAN.trim()}”.`,
      },
    ],
  });
});

test("removed text comes first, and then text that has landed where git ignores it", () => {
  const disk = tidied("notes/sync.md");
  expect(rulelens(disk, "diff HEAD").stdout.split("\n").slice(0, 5)).toEqual([
    "Removed text (1 line):",
    `  CLAUDE.md:9 “${BAN.trim()}”`,
    "",
    "Moved text (3 lines):",
    "  CLAUDE.md:5-7 moved to notes/sync.md:1, which git ignores, so no other checkout gets it.",
  ]);
  expect(diffOf(disk, "HEAD").text.moved).toMatchObject([{ to: "notes/sync.md", loads: "never", because: "ignored" }]);
});

test("an ignored file is found even if nothing names it", () => {
  const disk = tidied("notes/deep/sync.md");
  disk.write("CLAUDE.md", HEAD);
  expect(diffOf(disk, "HEAD").text.moved).toMatchObject([{ to: "notes/deep/sync.md", loads: "never" }]);
});

test("Markdown quotes removed text as code, so that it mentions nobody", () => {
  expect(rulelens(tidied("docs/sync.md"), "diff HEAD --format markdown").stdout.split("\n").slice(0, 5)).toEqual([
    "### What changes for Claude Code",
    "",
    "#### Removed text (1 line)",
    "",
    `- \`CLAUDE.md:9\` \`${BAN.trim()}\``,
  ]);
});

test("a list that has to be cut keeps the orders", () => {
  const facts = Array.from({ length: 50 }, (_, at) => [`Shelf ${at} is blue.\n\n`, `Crate ${at} is red.\n\n`]);
  const disk = onDisk({ "CLAUDE.md": facts.flat().join("") + BAN });
  committed(disk);
  disk.write("CLAUDE.md", facts.map(([, kept]) => kept).join(""));
  const lines = rulelens(disk, "diff HEAD").stdout.split("\n");
  expect([lines[1], lines[41]]).toEqual([
    `  CLAUDE.md:201 “${BAN.trim()}”`,
    "  And 11 more, which rulelens diff lists with --format json.",
  ]);
});

test.each(["text", "markdown", "json"])("a secret that only the old text has is hidden in %s", (format) => {
  const disk = tidied(
    "docs/sync.md",
    `Always deploy with ${TOKEN}.\n\npassword: ${PASSWORD}\n\nNever print ${PASSWORD}.\n`,
  );
  const { stdout } = rulelens(disk, `diff HEAD --format ${format}`);
  expect(stdout).toContain("Always deploy with [hidden]");
  expect(leaksIn(stdout, [TOKEN.slice(4), PASSWORD])).toEqual([]);
});
