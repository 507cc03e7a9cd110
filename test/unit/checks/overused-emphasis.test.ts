import { expect, test } from "vitest";
import { overusedEmphasis } from "../../../server/src/checks/overused-emphasis";
import { harnessFor } from "../../support/check-harness";

const { expectFindings, findings } = harnessFor(overusedEmphasis);

const file = (line, shouted, calm) => ({
  "CLAUDE.md": `- ${line}\n`.repeat(shouted) + "- Prices are in cents.\n".repeat(calm),
});

test.each([
  [6, 0, 1],
  [5, 0, 0],
  [6, 23, 1],
  [6, 24, 0],
])("%i shouted statements among %i calm ones give %i findings", async (shouted, calm, count) =>
  expect(await findings(file("NEVER guess, and ALWAYS ask.", shouted, calm))).toHaveLength(count),
);

test.each([
  "**DO NOT** guess.",
  "_NEVER_ guess.",
  "É OBRIGATÓRIO perguntar.",
  "NA\u0303O adivinhe.",
  "IMPORTANT：先确认。",
  "你MUST先确认。",
  "**必须**先确认。",
  "【重要】先确认。",
])("counts %s", async (line) => expect(await findings(file(line, 6, 0))).toHaveLength(1));

test.each([
  "Never guess.",
  "必须先确认。",
  "**金额**必须是整数。",
  "Send JSON over HTTP.",
  "Set `ALWAYS` there.",
  "Set IS_REQUIRED or MUST_RETRY.",
  "See IMPORTANT.md now.",
])("does not count %s", async (line) => expect(await findings(file(line, 6, 0))).toEqual([]));

test("the finding is on the first shouted word", () =>
  expectFindings(`
    //- CLAUDE.md
    - The API MUST answer.
    //        ^^^^ overused-emphasis
    - NEVER guess. ALWAYS ask. NEVER wait. ALWAYS log. NEVER retry.
  `));
