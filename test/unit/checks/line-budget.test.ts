import { expect, test } from "vitest";
import { lineBudget } from "../../../server/src/checks/line-budget";
import { harnessFor } from "../../support/check-harness";

const { expectFindings, findings } = harnessFor(lineBudget);

test("the range starts at the first line over, and unsent text does not count", () =>
  expectFindings(`
    //- .rulelens.json
    { "budgets": { "fileLines": 3 } }
    //- CLAUDE.md
    ---
    title: Notes
    ---
    # Notes
    <!-- for people
    only -->
    - One
    - Two
    - Three
    //<^^^^ line-budget
    - Four
  `));

test("200 lines are within the budget, and 201 are not", async () => {
  expect(await findings({ "CLAUDE.md": "- A line.\n".repeat(200) })).toEqual([]);
  const [finding] = await findings({ "CLAUDE.md": "- A line.\n".repeat(201) });
  expect(finding.message).toContain("201 lines, 1 over its budget of 200");
});
