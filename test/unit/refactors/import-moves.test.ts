import { describe, expect, test } from "vitest";
import { REFACTORS } from "../../../server/src/refactors";
import { analyse, at, parseFixture } from "../../support/fixture";
import { movesBy } from "../../support/move-harness";

const CART = "//- src/cart/total.ts\n//- src/cart/NOTES.md\nPrices are in cents.\n";
const MAIL = "//- src/mail/send.ts\n//- src/mail/NOTES.md\nMail is queued.\n";
const RULES = "//- .claude/rules/a.md\nBe brief.\n//- .claude/rules/b.md\nBe kind.\n";
const PATHS = '---\npaths:\n  - "api/**"\n---\n\n';

const atLaunch = ({ snapshot }) => snapshot.loader.atLaunch().entries.map(({ path }) => snapshot.label(path));

describe("move-import-to-folder", () => {
  const { expectMove, expectRefusal, questions } = movesBy("move-import-to-folder");

  test("names the orders that leave the launch with the document", async () => {
    const files = {
      "CLAUDE.md": "@src/cart/NOTES.md\n",
      "src/cart/NOTES.md": "Never round a price.\n",
      "src/cart/a.ts": "",
    };
    const target = { path: at("CLAUDE.md"), span: { start: 0, end: 0 } };
    const { notes } = (await analyse(files)).planRefactor("move-import-to-folder", target);
    expect(notes.at(-1)).toMatch(/no longer loads? at launch.*Never round a price/);
  });

  test("the document stays as it is, and loads with its folder", async () => {
    const { plan, after } = await expectMove(
      `${CART}//- CLAUDE.md\nOn the cart: $0@src/cart/NOTES.md\n`,
      {},
      { "CLAUDE.md": "On the cart: `src/cart/NOTES.md`\n", "src/cart/CLAUDE.md": "@NOTES.md\n" },
    );
    expect(plan.notes).toEqual(["`src/cart/NOTES.md` now loads when Claude opens a file in `src/cart`."]);
    expect(atLaunch(after)).toEqual(["CLAUDE.md"]);
    const { entries } = after.snapshot.memoryFileAt(at("src/cart/NOTES.md"));
    expect(entries.map(({ trigger }) => trigger.folder)).toEqual([at("src/cart")]);
  });

  test("each import of a line goes to its own folder, and one without a folder stays", () =>
    expectMove(
      `${CART}${MAIL}//- VOICE.md\nBe warm.\n//- CLAUDE.md\n$0- Docs: @src/cart/NOTES.md, @VOICE.md, @src/mail/NOTES.md\n`,
      {},
      {
        "CLAUDE.md": "- Docs: `src/cart/NOTES.md`, @VOICE.md, `src/mail/NOTES.md`\n",
        "src/cart/CLAUDE.md": "@NOTES.md\n",
        "src/mail/CLAUDE.md": "@NOTES.md\n",
      },
    ));

  test.each([
    [
      "has a CLAUDE.md",
      "//- src/cart/CLAUDE.md\nRound once.\n",
      { "src/cart/CLAUDE.md": "Round once.\n\n@NOTES.md\n" },
    ],
    ["imports it already", "//- src/cart/CLAUDE.md\n@NOTES.md\n", {}],
    ["has an AGENTS.md that is off", "//- src/cart/AGENTS.md\nRound.\n", { "src/cart/CLAUDE.md": "@NOTES.md\n" }],
  ])("to a folder that %s", (_, files, expected) =>
    expectMove(
      `${CART}${files}//- CLAUDE.md\nBe brief.\n\n$0@src/cart/NOTES.md\n`,
      {},
      {
        "CLAUDE.md": "Be brief.\n\n- `src/cart/NOTES.md`\n",
        ...expected,
      },
    ),
  );

  test("the folder's AGENTS.md stays loaded", () =>
    expectMove(
      `${CART}//- src/cart/AGENTS.md\nRound.\n//- AGENTS.md\nSee $0@src/cart/NOTES.md\n`,
      {},
      {
        "AGENTS.md": "See `src/cart/NOTES.md`\n",
        "src/cart/CLAUDE.md": "@AGENTS.md\n\n@NOTES.md\n",
      },
    ));

  test("a personal import stays personal", async () => {
    const { after } = await expectMove(
      `${CART}//- .gitignore\nCLAUDE.local.md\n//- CLAUDE.local.md\nSee $0@src/cart/NOTES.md\n`,
      {},
      { "CLAUDE.local.md": "See `src/cart/NOTES.md`\n", "src/cart/CLAUDE.local.md": "@NOTES.md\n" },
    );
    expect(atLaunch(after)).toEqual(["CLAUDE.local.md"]);
  });

  test("a second import would keep it at launch, and so goes too", () =>
    expectMove(
      `${CART}//- .claude/rules/a.md\nSee @../../src/cart/NOTES.md\n//- CLAUDE.md\nSee $0@src/cart/NOTES.md\n`,
      {},
      {
        "CLAUDE.md": "See `src/cart/NOTES.md`\n",
        ".claude/rules/a.md": "See `src/cart/NOTES.md`\n",
        "src/cart/CLAUDE.md": "@NOTES.md\n",
      },
    ));

  test("says what leaves the launch with it", async () => {
    const { plan } = await expectMove(
      `${CART}@../../git.md\n//- git.md\nNever push to main.\n//- CLAUDE.md\nSee $0@src/cart/NOTES.md\n`,
      {},
      { "CLAUDE.md": "See `src/cart/NOTES.md`\n", "src/cart/CLAUDE.md": "@NOTES.md\n" },
    );
    expect(plan.needsPreview).toBe(true);
    expect(plan.notes.slice(1)).toEqual([
      "What `src/cart/NOTES.md` imports no longer loads at launch either: `git.md`.",
      "`git.md` has rules on commits, pushes or deploys, which may be needed before any file is open.",
      expect.stringContaining("Never push to main"),
    ]);
  });

  test("any folder can be given", () =>
    expectMove(
      "//- api/a.ts\n//- docs/api.md\nIt is versioned.\n//- CLAUDE.md\nSee $0@docs/api.md\n",
      { dir: "api" },
      { "CLAUDE.md": "See `docs/api.md`\n", "api/CLAUDE.md": "@../docs/api.md\n" },
    ));

  test("the folder is proposed with its evidence", async () => {
    const [{ options }] = await questions(`${CART}//- CLAUDE.md\n$0@src/cart/NOTES.md\n`);
    expect(options).toMatchObject([
      { value: "src/cart", detail: "Evidence: it is stored with 1 source file in `src/cart/`." },
    ]);
  });

  test.each([
    ["no import", "//- CLAUDE.md\n$0Be brief.\n", {}, "no import here"],
    ["no folder", "//- docs/a.md\na\n//- CLAUDE.md\n$0@docs/a.md\n", {}, "No folder was given"],
    ["a folder outside", `${CART}//- CLAUDE.md\n$0@src/cart/NOTES.md\n`, { dir: ".." }, "outside the project"],
    ["a rule", `${CART}${RULES}//- CLAUDE.md\nSee $0@.claude/rules/a.md\n`, { dir: "src" }, "without any import"],
    ["an ignored file", `${CART}//- .gitignore\nsrc/**/CLAUDE.md\n//- CLAUDE.md\n$0@src/cart/NOTES.md\n`, {}, "ignore"],
    [
      "the user's import",
      `${CART}//- ~/.claude/CLAUDE.md\n$0@/repo/src/cart/NOTES.md\n`,
      { dir: "src" },
      "other projects",
    ],
  ])("refuses %s", (_, fixture, answers, reason) => expectRefusal(fixture, answers, reason));
});

describe("drop-import", () => {
  const { expectMove, expectRefusal } = movesBy("drop-import");
  const [A, B] = ["@.claude/rules/a.md", "@.claude/rules/b.md"];

  test.each([
    ["a line", `Hello.\n\n$0${A}\n${B}\n`, `Hello.\n\n${B}\n`],
    ["an item", `- Hello.\n- $0${A}\n- Bye.\n`, "- Hello.\n- Bye.\n"],
    ["one of a line", `$0${A}, ${B}\n`, `${B}\n`],
    [
      "a heading with nothing left",
      `# Shop\n\n## Rules\n\n$0${A}\n${B}$0\n\n## Git\n\nRebase.\n`,
      "# Shop\n\n## Git\n\nRebase.\n",
    ],
    ["a label with nothing left", `Hello.\n\nRules:\n$0${A}\n`, "Hello.\n"],
    ["a sentence, which keeps the path", `Follow $0${A} in reviews.\n`, "Follow `.claude/rules/a.md` in reviews.\n"],
    [
      "a wrapped sentence",
      `Reviews follow\n$0${A}\nto the letter.\n`,
      "Reviews follow\n`.claude/rules/a.md`\nto the letter.\n",
    ],
    ["an order that leads into it", `Never edit these:\n\n- $0${A}\n`, "Never edit these:\n\n- `.claude/rules/a.md`\n"],
    ["an item with items of its own", `- $0${A}\n  - On tone.\n`, "- `.claude/rules/a.md`\n  - On tone.\n"],
  ])("from %s", async (_, text, expected) => {
    const { after } = await expectMove(`${RULES}//- CLAUDE.md\n${text}`, {}, { "CLAUDE.md": expected });
    expect(atLaunch(after).sort()).toEqual([".claude/rules/a.md", ".claude/rules/b.md", "CLAUDE.md"]);
  });

  test("an AGENTS.md keeps the path, for the tools that know no rules", () =>
    expectMove(
      `${RULES}//- CLAUDE.md\n@AGENTS.md\n//- AGENTS.md\nHello.\n\n$0${A}\n`,
      {},
      {
        "AGENTS.md": "Hello.\n\n- `.claude/rules/a.md`\n",
      },
    ));

  test("a CLAUDE.md that held nothing else does not switch an AGENTS.md on", () =>
    expectRefusal(`${RULES}//- AGENTS.md\nFor others.\n//- CLAUDE.md\n$0${A}\n`, {}, "would start to load"));

  test.each([
    ["a page", "//- a.md\na\n//- CLAUDE.md\nHello.\n$0@a.md\n"],
    ["a scoped rule", `//- .claude/rules/a.md\n${PATHS}a\n//- CLAUDE.md\nHello.\n$0${A}\n`],
    ["a rule of a folder below", "//- api/.claude/rules/a.md\na\n//- CLAUDE.md\nHello.\n$0@api/.claude/rules/a.md\n"],
    ["a CLAUDE.md below", "//- api/CLAUDE.md\na\n//- CLAUDE.md\nHello.\n$0@api/CLAUDE.md\n"],
    [
      "what only the user imports too",
      "//- a.md\na\n//- ~/.claude/CLAUDE.md\n@/repo/a.md\n//- CLAUDE.md\nHello.\n$0@a.md\n",
    ],
  ])("refuses %s", (_, fixture) => expectRefusal(fixture, {}, "Without this import"));
});

describe("scope-rule on a rule that is imported", () => {
  const { expectMove, expectRefusal } = movesBy("scope-rule");
  const expected = { "CLAUDE.md": "Hello.\n", ".claude/rules/a.md": `${PATHS}a\n` };

  test.each([
    ["in the rule", "//- CLAUDE.md\nHello.\n\n@.claude/rules/a.md\n//- .claude/rules/a.md\n$0a\n"],
    ["on the import", "//- CLAUDE.md\nHello.\n\n$0@.claude/rules/a.md\n//- .claude/rules/a.md\na\n"],
  ])("%s, takes the import out", async (_, fixture) => {
    const { after } = await expectMove(fixture, { paths: ["api/**"] }, expected);
    expect(atLaunch(after)).toEqual(["CLAUDE.md"]);
  });

  test("leaves the user's own file alone", () =>
    expectRefusal(
      "//- ~/.claude/CLAUDE.md\n@/repo/.claude/rules/a.md\n//- .claude/rules/a.md\n$0a\n",
      { paths: ["api/**"] },
      "Remove that import first",
    ));
});

test.each([
  ["move-import-to-folder", "available", `${CART}//- CLAUDE.md\n$0@src/cart/NOTES.md\n`],
  ["move-import-to-folder", "hidden", "//- docs/build.ts\n//- docs/a.md\na\n//- CLAUDE.md\n$0@docs/a.md\n"],
  ["move-import-to-folder", "hidden", `${CART}//- src/cart/CLAUDE.md\n$0@NOTES.md\n`],
  ["drop-import", "available", `${RULES}//- CLAUDE.md\n$0@.claude/rules/a.md\n`],
  ["drop-import", "hidden", `${CART}//- CLAUDE.md\n$0@src/cart/NOTES.md\n`],
  ["scope-rule", "available", `${RULES}//- CLAUDE.md\n$0@.claude/rules/a.md\n`],
])("%s is %s in %j", async (id, availability, fixture) => {
  const { snapshot } = await analyse(fixture);
  const refactor = REFACTORS.find((candidate) => candidate.id === id);
  expect(refactor.availability(parseFixture(fixture).target, snapshot)).toBe(availability);
});
