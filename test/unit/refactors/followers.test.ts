import { describe, test } from "vitest";
import { movesBy } from "../../support/move-harness";

const RULE = '---\npaths:\n  - "api/**"\n---\n\n';
const TO_RULE = { paths: ["api/**"], name: "api" };

describe("in a move to a rule", () => {
  const { expectMove, expectRefusal } = movesBy("move-to-rule");

  test("links follow their heading", () =>
    expectMove(
      "//- api/a.ts\n//- CLAUDE.md\n[a](#api) [b](#web)\n\n## Web\n\n$0## API\nPage.\n//- web/CLAUDE.md\n[a](../CLAUDE.md#api)\n",
      TO_RULE,
      {
        "CLAUDE.md": "[a](.claude/rules/api.md#api) [b](#web)\n\n## Web\n",
        "web/CLAUDE.md": "[a](../.claude/rules/api.md#api)\n",
        ".claude/rules/api.md": `${RULE}## API\nPage.\n`,
      },
    ));

  test("a suppression of the whole file is copied, unless it is about its size", () => {
    const [paths, size] = ["stale-path", "line-budget"].map((check) => `<!-- rulelens-ignore-file ${check} -->\n\n`);
    return expectMove(`//- api/a.ts\n//- CLAUDE.md\n${paths}${size}Stay.\n\n$0## API\nPage.\n`, TO_RULE, {
      "CLAUDE.md": `${paths}${size}Stay.\n`,
      ".claude/rules/api.md": `${RULE}${paths}## API\nPage.\n`,
    });
  });

  test("a path in an HTML tag is re-based", () =>
    expectMove('//- api/a.png\n//- CLAUDE.md\nStay.\n\n$0See <img src="api/a.png">.\n', TO_RULE, {
      "CLAUDE.md": "Stay.\n",
      ".claude/rules/api.md": `${RULE}See <img src="../../api/a.png">.\n`,
    }));

  test("an imported file may be emptied", () =>
    expectMove("//- api/a.ts\n//- CLAUDE.md\n@a.md\n//- a.md\n$0Page.\n", TO_RULE, {
      "a.md": "",
      ".claude/rules/api.md": `${RULE}Page.\n`,
    }));

  test("a whole rule gets its `paths` where it is", () =>
    expectMove(
      "//- api/a.ts\n//- .claude/rules/a.md\n$0# API\nPage.\n",
      { paths: ["api/**"] },
      { ".claude/rules/a.md": `${RULE}# API\nPage.\n` },
    ));

  const NESTED = "//- web/api/a.ts\n//- docs/a.md\n//- web/CLAUDE.md\nStay.\n\n$0Page.\n";

  test("a glob from the root is written from the nested file's folder", () =>
    expectMove(
      NESTED,
      { ...TO_RULE, paths: ["web/api/**"] },
      { "web/CLAUDE.md": "Stay.\n", "web/.claude/rules/api.md": `${RULE}Page.\n` },
    ));

  test("a glob for files outside that folder is refused", () =>
    expectRefusal(NESTED, { paths: ["docs/**"] }, "outside it"));
});

test("text that comes back under its own title does not repeat it", () =>
  movesBy("make-shared").expectMove(
    "//- CLAUDE.md\n# Shop\n\n- a\n//- CLAUDE.local.md\n# Shop\n\n- $0b\n- c\n",
    {},
    {
      "CLAUDE.md": "# Shop\n\n- a\n- b\n",
      "CLAUDE.local.md": "# Shop\n\n- c\n",
    },
  ));
