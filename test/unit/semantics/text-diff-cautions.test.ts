/** What a comparison of texts warns of, and where it keeps quiet. */
import { describe, expect, test } from "vitest";
import { ruleWith } from "../../support/loaded";
import { textDiffOf } from "../../support/text-diff";

const HEAD = "# Shop\n\nKeep prices in cents.\n\n";
const POINTER = "Read docs/sync.md before you change an importer.\n";

/** Moves a section from the end of CLAUDE.md to a page. */
const paged = (section, { stays = "", page = section, files = {} } = {}) =>
  textDiffOf(
    { "CLAUDE.md": HEAD + stays + section, ...files },
    { "CLAUDE.md": HEAD + stays + POINTER, "docs/sync.md": page },
  );

describe("orders that leave the launch", () => {
  test("are named with the firmest first, and descriptions are not", async () => {
    const { orders } = await paged(
      "The importer uses a queue.\n\n- Run `make sync` first.\n- Never retry an upload.\n",
    );
    expect(orders).toEqual([
      "2 statements that read as orders no longer load at launch, and are now in docs/sync.md, which Claude reads only if it follows a pointer: " +
        "CLAUDE.md:8 “Never retry an upload.” and CLAUDE.md:7 “Run `make sync` first.”.",
    ]);
  });

  test("include one that was reworded on the way", async () => {
    const { diff } = await paged("Never retry a failed upload.\n", { page: "Never retry an upload that failed.\n" });
    expect(diff.cautions).toMatchObject([
      { kind: "orders", destination: { path: "/repo/docs/sync.md", loads: "page" }, orders: [{ line: 5 }] },
    ]);
  });

  test("include one that was removed", async () => {
    const { orders } = await textDiffOf({ "CLAUDE.md": `${HEAD}Never retry an upload.\n` }, { "CLAUDE.md": HEAD });
    expect(orders).toEqual([
      "1 statement that reads as an order is gone from what loads at launch: CLAUDE.md:5 “Never retry an upload.”.",
    ]);
  });

  test("do not include one that another file of the launch has", async () => {
    const rule = "Never retry an upload.\n";
    const { orders } = await textDiffOf(
      { "CLAUDE.md": HEAD + rule },
      { "CLAUDE.md": HEAD, ".claude/rules/sync.md": rule },
    );
    expect(orders).toEqual([]);
  });
});

describe("uses outside the new scope", () => {
  const SECTION = "## Money\n\nShow each price with `formatPrice()`.\n";
  const users = ["lib/money.ts", "web/a.ts", "web/b.ts", "web/c.ts"].map((file) => [file, "formatPrice(1);\n"]);
  const scopedTo = (...globs) =>
    textDiffOf(
      { "CLAUDE.md": HEAD + SECTION, ...Object.fromEntries(users) },
      { "CLAUDE.md": HEAD, ".claude/rules/money.md": `${ruleWith(...globs)}\n${SECTION}` },
    );

  test("are counted, with an example", async () => {
    expect((await scopedTo("lib/**")).scopes).toEqual([
      "The text from CLAUDE.md:5 is in .claude/rules/money.md, which does not load for most files that use the names in it. It misses " +
        "“formatPrice” in 3 of its 4 files (such as web/a.ts).",
    ]);
  });

  test("are no fault if the scope has most of them", async () => {
    expect((await scopedTo("web/**")).scopes).toEqual([]);
  });
});

describe("a reference dangles", () => {
  const SYNC = "## Sync\n\nThe importer reads one page at a time.\n";

  test("if it has moved away from the text above it", async () => {
    const { references } = await paged("## Refunds\n\nA refund follows the rule above.\n");
    expect(references).toEqual([
      "docs/sync.md:3 refers to text above it, and that text is now at CLAUDE.md:3: “A refund follows the rule above.”.",
    ]);
  });

  test("if the text below it has moved away", async () => {
    const { references } = await paged(SYNC, { stays: "Imports are slow (see below).\n\n" });
    expect(references).toEqual([
      "CLAUDE.md:5 refers to text below it, and that text is now at docs/sync.md:3: “Imports are slow (see below).”.",
    ]);
  });

  test("if the section that it names is gone", async () => {
    const stays = `${HEAD}See the Sync section for imports.\n\nRound last.\n\n`;
    const { references } = await textDiffOf({ "CLAUDE.md": stays + SYNC }, { "CLAUDE.md": stays });
    expect(references).toEqual([
      "CLAUDE.md:5 refers to the section “Sync”, which is gone: “See the Sync section for imports.”.",
    ]);
  });

  test("but not if that section has only got a longer title", async () => {
    const stays = `${HEAD}See the Sync section for imports.\n\n`;
    const retitled = SYNC.replace("Sync", "Sync jobs");
    expect((await textDiffOf({ "CLAUDE.md": stays + SYNC }, { "CLAUDE.md": stays + retitled })).references).toEqual([]);
  });

  test.each([
    "Keep the total above the fold.",
    "Keep each page below 200 lines.",
    "The tests need Node 20 or above.",
    "Coverage must stay above 80%.",
    "Put each comment on the line above.",
    "Hold the batch size at 50 or below.",
  ])("but not in “%s”", async (sentence) => {
    expect((await paged(`## Pages\n\n${sentence}\n`)).references).toEqual([]);
    expect((await paged(SYNC, { stays: `${sentence}\n\n` })).references).toEqual([]);
  });

  test("but not if only one of the rules above it was deleted", async () => {
    const [first, last] = [`${HEAD}- Round last.\n`, "\nThe rules above hold for refunds too.\n"];
    const { references } = await textDiffOf(
      { "CLAUDE.md": `${first}- Log it.\n${last}` },
      { "CLAUDE.md": first + last },
    );
    expect(references).toEqual([]);
  });

  test("but not if its target went with it", async () => {
    expect((await paged(`${SYNC}\nRetries follow the rule above.\n`)).references).toEqual([]);
  });
});

describe("a link is broken", () => {
  const files = { "sync/run.ts": "" };
  const linking = (target) => `## Sync\n\nThe importer starts in [one file](${target}).\n`;

  test("if it was moved to another folder as it stood", async () => {
    const { links, removed } = await paged(linking("sync/run.ts"), { files });
    expect(links).toEqual([
      "The link “sync/run.ts” at docs/sync.md:3 no longer leads anywhere. It led to sync/run.ts.",
    ]);
    expect(removed).toEqual([]);
  });

  test("but not if it was written anew, or was broken before", async () => {
    const rewritten = await paged(linking("sync/run.ts"), { files, page: linking("../sync/run.ts") });
    expect([rewritten.links, rewritten.removed]).toEqual([[], []]);
    expect((await paged(linking("sync/gone.ts"), { files })).links).toEqual([]);
  });

  test("if its heading has moved, also in a file that was not edited", async () => {
    const { links } = await paged(linking("https://example.com"), {
      stays: "Imports are [slow](#sync).\n\n",
      files: { "README.md": "See [imports](CLAUDE.md#sync).\n" },
    });
    expect(links).toEqual([
      "The link “#sync” at CLAUDE.md:5 no longer leads anywhere. That section is in docs/sync.md.",
      "The link “CLAUDE.md#sync” at README.md:1 no longer leads anywhere. That section is in docs/sync.md.",
    ]);
  });

  test("and so is an import", async () => {
    const section = "The importer follows @docs/style.md in all things.\n";
    const { links } = await textDiffOf(
      { "CLAUDE.md": HEAD + section, "docs/style.md": "Use tabs.\n", ...files },
      { "CLAUDE.md": HEAD, "sync/CLAUDE.md": section },
    );
    expect(links).toEqual([
      "The import “@docs/style.md” at sync/CLAUDE.md:1 no longer leads anywhere. It led to docs/style.md.",
    ]);
  });
});

test("a moved sentence that another file has too is not called reworded", async () => {
  const section =
    "## News\n\n- Write for the user of the shop.\n- Facts before feelings. Name the page and the count.\n";
  const root = `${HEAD}@VOICE.md\n`;
  const { removed, moved } = await textDiffOf(
    { "CLAUDE.md": `${root}\n${section}`, "VOICE.md": "Facts before feelings.\n", "news/a.ts": "" },
    { "CLAUDE.md": root, ".claude/rules/news.md": `---\npaths: ["news/**"]\n---\n${section}` },
  );
  expect([removed, moved]).toEqual([[], ["CLAUDE.md:7-10 .claude/rules/news.md on-demand"]]);
});
